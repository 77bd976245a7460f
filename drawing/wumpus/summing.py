"""The fringe sum's steps: the question, the derivation, the models, the answer."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

import core.wumpus.elimination
from core.wumpus.fringe import Model
from core.wumpus.world import Square
from drawing.markup import Element, Node, tag
from drawing.maths import answer, aside, chance, joined, line, probability, shortened, term
from drawing.show import Frame, Show
from drawing.wumpus.board import COLOURS, board, hint_for, stage
from drawing.wumpus.cards import model_card
from drawing.wumpus.derivation import MOVES, derivation, formula
from drawing.wumpus.numbers import many, power, weight
from scenarios.words import count, large, listing
from scenarios.wumpus.runs import MODELS_SUMMED, SumRun, named

SOURCES = (core.wumpus.world, core.wumpus.fringe, core.wumpus.elimination)
PSEUDOCODE = (
    "sort the squares into known, query, fringe, other",
    "write P(query | known, b) as a sum over unknown",
    "sum out other, which no breeze depends on",
    "for each fringe model that explains the breezes:",
    "    add P(fringe) to the sum for its query value",
    "multiply each sum by P(query)",
    "normalise",
)


def draw_sum(run: SumRun) -> Show:
    frames = [*opening(run), *derivation_frames(run)]
    first_model = len(frames)
    groups = []
    for has_pit in (True, False):
        models = run.heaviest(has_pit)
        groups.append(model_group(run, has_pit, models, len(frames)))
        frames += model_frames(run, has_pit, models)
    frames += closing(run)
    picture = stage(
        board(run.world, run.query, run.answer.pits),
        hint_for(run.world),
        tag("div.derivation", *derivation(run.query, first_model - len(MOVES)), data_shown=(0, first_model)),
        glossary(run, until=first_model - len(MOVES)),
        tag(
            "div.models",
            line(*formula("P(Q | known, b) = " + MOVES[-1].formula, run.query)),
            *groups,
            data_shown=(first_model, None),
        ),
    )
    return Show(picture, frames, PSEUDOCODE, SOURCES)


def glossary(run: SumRun, until: int) -> Element:
    world = run.world
    meanings = (
        ("known", len(world.breezes), "visited, so without a pit"),
        ("query", 1, "the one asked about"),
        ("fringe", len(world.fringe(run.query)), "unvisited, beside a visited one"),
        ("other", len(world.other(run.query)), "all the rest"),
    )
    lines = (line(term(COLOURS[name], answer(name)), f": {count(n, 'square')}, {what}") for name, n, what in meanings)
    return tag("div", *lines, line(answer("b"), ": the breezes that were felt, and not felt"), data_shown=(0, until))


def squares_line(name: str, squares: Sequence[Square]) -> list[Node]:
    shown = listing(map(named, squares), most=6) if squares else "none"
    return [term(COLOURS[name], name), f": {shown}"]


def opening(run: SumRun) -> Iterator[Frame]:
    world, query = run.world, run.query
    felt = [f"{'' if breezy else '¬'}b{named(square)}" for square, breezy in sorted(world.breezes.items())]
    clear = [f"¬p{named(square)}" for square in sorted(world.breezes)]
    yield Frame(
        "question",
        f"How likely is a pit in {named(query)}, given the breezes and that no visited square has a pit?",
        [
            line("b = ", " ∧ ".join(shortened(felt, 8)) or "nothing yet"),
            line(term(COLOURS["known"], "known"), " = ", " ∧ ".join(shortened(clear, 8)) or "nothing yet"),
            line(f"Before any evidence, each square has a pit with probability {probability(world.prior)}."),
        ],
        0,
    )
    yield Frame(
        "regions",
        "The unvisited squares beside a visited one are the fringe; the rest, which cause no breeze felt so far, "
        "are “other”.",
        [
            line(*squares_line("query", [query])),
            line(*squares_line("fringe", world.fringe(query))),
            line(*squares_line("other", world.other(query))),
        ],
        0,
    )


def derivation_frames(run: SumRun) -> Iterator[Frame]:
    p = run.world.prior
    fringe, other = len(run.world.fringe(run.query)), len(run.world.other(run.query))

    everything = many(2 ** (fringe + other), "term")
    whole = line(f"{count(fringe + other, 'unknown square')}: ", power(fringe + other), f" = {everything}")
    fringe_terms, other_terms = term(COLOURS["fringe"], power(fringe)), term(COLOURS["other"], power(other))
    parted = line(fringe_terms, " × ", other_terms, f" = {large(2**fringe)} × {large(2**other)} = {everything}")
    collapse = line(
        *formula("Σother P(other)", run.query),
        f" = ({probability(p)} + {probability(1 - p)})",
        tag("sup", str(other)),
        " = ",
        answer("1"),
    )
    left = line(
        f"{everything} {'become' if fringe + other else 'stays'} ",
        fringe_terms,
        " = ",
        answer(large(2**fringe)),
    )
    for n, (move, terms) in enumerate(zip(MOVES, [whole] * 2 + [parted] * 4 + [collapse, left], strict=True)):
        say = move.reason
        if move is MOVES[-1]:
            say = f"{say[:-1]}, which leaves {large(2**fringe)} of the {everything}."
        yield Frame(f"move {n}", say, [line("= ", *formula(move.formula, run.query)), terms], move.line)


def case(query: Square, has_pit: bool) -> str:
    return f"{'a pit' if has_pit else 'no pit'} in {named(query)}"


def model_group(run: SumRun, has_pit: bool, models: Sequence[Model], first_frame: int) -> Element:
    cards = [model_card(run.world, run.query, model, first_frame + n) for n, model in enumerate(models)]
    in_all = run.counts[not has_pit]
    done = first_frame + len(cards) - (0 < in_all == len(cards))
    rest = f"{in_all - len(cards):,} more, " * (in_all > len(cards))
    heading = f": the {len(cards)} heaviest of {in_all:,} models" if rest else None
    total = f"{rest}sum {weight(run.answer.sums[not has_pit])}"
    follow = {"data_lit": (done, done + 1), "data_follow": True} if rest else {}
    return tag(
        "section",
        tag("h2", term(COLOURS["query"], "With " + case(run.query, has_pit)), heading),
        tag("div.cards", *cards, tag("p.total", total, data_shown=(done, None), **follow)),
        data_shown=(first_frame, None),
    )


def model_frames(run: SumRun, has_pit: bool, models: Sequence[Model]) -> Iterator[Frame]:
    given, fringe, p = f"With {case(run.query, has_pit)}", run.world.fringe(run.query), run.world.prior
    in_all = run.counts[not has_pit]
    for n, model in enumerate(models, start=1):
        where = listing(map(named, sorted(model.pits)))
        pits = f"{'a pit in' if len(model.pits) == 1 else 'pits in'} {where}" if model.pits else "no fringe pit"
        factors = " × ".join(probability(p if square in model.pits else 1 - p) for square in fringe)
        if len(fringe) > 6:
            powers: list[Node] = [
                probability(p),
                tag("sup", str(len(model.pits))),
                f" × {probability(1 - p)}",
            ]
            product = tag("span", *powers, tag("sup", str(len(fringe) - len(model.pits))))
        else:
            product = tag("span", factors or "1")
        so_far = [weight(earlier.weight) for earlier in models[:n]]
        total = weight(sum((earlier.weight for earlier in models[:n]), Decimal(0)))
        yield Frame(
            f"model {has_pit} {n}",
            f"{given}, model {n} of {in_all:,} has {pits}; it explains every breeze, so its weight counts.",
            [
                line(*formula("P(fringe) = ", run.query), product, " = ", term("c1", weight(model.weight))),
                line(
                    "sum so far = ",
                    " + ".join(shortened(so_far, 6)) + " = " if n > 1 else None,
                    answer(total),
                ),
            ],
            4,
        )
    total_line = line("sum = ", answer(weight(run.answer.sums[not has_pit])))
    if not models:
        yield Frame(f"rest {has_pit}", f"{given}, no model explains the breezes, so this sum is 0.", [total_line], 3)
    elif in_all > len(models):
        rest = count(in_all - len(models), "more model")
        how = aside("Elimination finds this sum exactly, without listing the models.")
        say = f"{given}, the heaviest are drawn, and this one step adds the weight of {rest}."
        yield Frame(f"rest {has_pit}", say, [total_line, *[how] * (sum(run.counts) > MODELS_SUMMED)], 4)


def closing(run: SumRun) -> Iterator[Frame]:
    p, query, (sums, joint, pits) = run.world.prior, run.query, run.answer

    def pair(parts: Sequence[Node]) -> Element:
        return tag("span", "⟨", *joined(", ", parts), "⟩")

    products = [
        tag("span", term("c0", probability(prior)), " × ", term("c1", weight(total)))
        for prior, total in zip((p, 1 - p), sums, strict=True)
    ]
    asked, unscaled = formula("P(Q | known, b) = α′ ", query), pair([weight(mass) for mass in joint])
    yield Frame(
        "weigh",
        f"Each sum is multiplied by the prior of its own case: a pit in {named(query)}, or none.",
        [line(*asked, pair(products)), line("= α′ ", unscaled)],
        5,
    )
    posterior = pits[query]
    shares = pair([answer(probability(posterior)), weight(joint[1] / sum(joint))])
    unmoved = aside("The query touches no visited square, so the breezes leave it at the prior.")
    yield Frame(
        "answer",
        f"Scaling the two to sum to 1 ends the computation: the probability of a pit in {named(query)} "
        f"is {chance(posterior) if 0.01 <= posterior <= 0.99 else probability(posterior)}.",
        [
            line(f"α′ = 1 / ({weight(joint[0])} + {weight(joint[1])})"),
            line(*asked, unscaled, " = ", shares),
            *[unmoved] * (query not in run.world.frontier),
        ],
        6,
    )
