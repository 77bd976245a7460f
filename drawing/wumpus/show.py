"""The wumpus demo's steps: the question, the derivation, the models, the answer."""

from collections.abc import Iterator, Sequence

import core.wumpus
from core.refusal import Refusal
from core.wumpus import Model, Square, conflicts
from drawing.markup import Element, Node, scroller, slot, tag
from drawing.maths import answer, aside, chance, joined, line, probability, shortened, term
from drawing.show import Frame, Show
from drawing.wumpus.board import COLOURS, board, model_card
from drawing.wumpus.derivation import MOVES, derivation, formula
from scenarios.words import count, listing
from scenarios.wumpus import WumpusRun, WumpusScenario, named

MODELS_DRAWN = 12  # for each value of the query
PSEUDOCODE = (
    "sort the squares into known, query, fringe, other",
    "write P(query | known, b) as a sum over unknown",
    "sum out other, which no breeze depends on",
    "for each fringe model that explains the breezes:",
    "    add P(fringe) to the sum for its query value",
    "multiply each sum by P(query)",
    "normalise",
)
HINT = "Click a square: unvisited → calm → breezy. Its ? makes it the query."


def draw(scenario: WumpusScenario) -> Show:
    try:
        run = scenario.solve()
    except Refusal as refusal:
        impossible = conflicts(scenario.world)
        marked = {square for breezy, others in impossible.items() for square in (breezy, *others)}
        picture = stage(board(scenario.world, scenario.query, {}, marked))
        waiting = Frame("refused", "The sum starts again as soon as the board allows it.")
        return Show(picture, [waiting], PSEUDOCODE, [core.wumpus], refusal=str(refusal))

    frames = [*opening(run), *derivation_frames(run)]
    first_model = len(frames)
    groups = []
    for has_pit in (True, False):
        models = sorted((m for m in run.models if m.query_has_pit == has_pit), key=lambda m: -m.weight)
        groups.append(model_group(run, has_pit, models, len(frames)))
        frames += model_frames(run, has_pit, models)
    frames += closing(run)
    picture = stage(
        board(run.world, run.query, run.answer.pits),
        tag("div.derivation", *derivation(run.query, first_model - len(MOVES)), data_shown=(0, first_model)),
        glossary(run, until=first_model - len(MOVES)),
        tag(
            "div.models",
            line(*formula("P(Q | known, b) = " + MOVES[-1].formula, run.query)),
            *groups,
            data_shown=(first_model, None),
        ),
    )
    return Show(picture, frames, PSEUDOCODE, [core.wumpus])


def stage(squares: Element, *working: Node) -> Element:
    return tag(
        "div.wumpus",
        tag("div.board-frame", squares),
        tag(
            "div.beside",
            tag("div.strip", slot("quick"), tag("span.hint.editing", HINT)),
            scroller("div.sums", "The working", *working),
        ),
    )


def glossary(run: WumpusRun, until: int) -> Element:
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


def opening(run: WumpusRun) -> Iterator[Frame]:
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


def derivation_frames(run: WumpusRun) -> Iterator[Frame]:
    p = run.world.prior
    fringe, other = len(run.world.fringe(run.query)), len(run.world.other(run.query))

    def power(n: int) -> Element:
        return tag("span", "2", tag("sup", str(n)))

    everything = count(2 ** (fringe + other), "term")
    whole = line(f"{count(fringe + other, 'unknown square')}: ", power(fringe + other), f" = {everything}")
    fringe_terms, other_terms = term(COLOURS["fringe"], power(fringe)), term(COLOURS["other"], power(other))
    parted = line(fringe_terms, " × ", other_terms, f" = {2**fringe:,} × {2**other:,} = {everything}")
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
        answer(f"{2**fringe:,}"),
    )
    for n, (move, terms) in enumerate(zip(MOVES, [whole] * 2 + [parted] * 4 + [collapse, left], strict=True)):
        say = move.reason
        if move is MOVES[-1]:
            say = f"{say[:-1]}, which leaves {2**fringe:,} of the {everything}."
        yield Frame(f"move {n}", say, [line("= ", *formula(move.formula, run.query)), terms], move.line)


def case(query: Square, has_pit: bool) -> str:
    return f"{'a pit' if has_pit else 'no pit'} in {named(query)}"


def model_group(run: WumpusRun, has_pit: bool, models: Sequence[Model], first_frame: int) -> Element:
    cards = [model_card(run.world, run.query, model, first_frame + n) for n, model in enumerate(models[:MODELS_DRAWN])]
    done = first_frame + len(cards) - (0 < len(models) <= MODELS_DRAWN)
    rest = f"{len(models) - len(cards):,} more, " * (len(models) > len(cards))
    total = f"{rest}sum {probability(run.answer.sums[not has_pit])}"
    return tag(
        "section",
        tag("h2", term(COLOURS["query"], "With " + case(run.query, has_pit))),
        tag("div.cards", *cards, tag("p.total", total, data_shown=(done, None))),
        data_shown=(first_frame, None),
    )


def model_frames(run: WumpusRun, has_pit: bool, models: Sequence[Model]) -> Iterator[Frame]:
    given, fringe, p = f"With {case(run.query, has_pit)}", run.world.fringe(run.query), run.world.prior
    for n, model in enumerate(models[:MODELS_DRAWN], start=1):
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
        so_far = [probability(earlier.weight) for earlier in models[:n]]
        total = probability(sum(earlier.weight for earlier in models[:n]))
        yield Frame(
            f"model {has_pit} {n}",
            f"{given}, model {n} of {len(models):,} has {pits}; it explains every breeze, so its weight counts.",
            [
                line(*formula("P(fringe) = ", run.query), product, " = ", term("c1", probability(model.weight))),
                line(
                    "sum so far = ",
                    " + ".join(shortened(so_far, 6)) + " = " if n > 1 else None,
                    answer(total),
                ),
            ],
            4,
        )
    total_line = line("sum = ", answer(probability(run.answer.sums[not has_pit])))
    if not models:
        yield Frame(f"rest {has_pit}", f"{given}, no model explains the breezes, so this sum is 0.", [total_line], 3)
    elif len(models) > MODELS_DRAWN:
        rest = count(len(models) - MODELS_DRAWN, "more model")
        say = f"{given}, the heaviest are drawn, and this one step adds the weight of {rest}."
        yield Frame(f"rest {has_pit}", say, [total_line], 4)


def closing(run: WumpusRun) -> Iterator[Frame]:
    p, query, (sums, joint, pits) = run.world.prior, run.query, run.answer

    def pair(parts: Sequence[Node]) -> Element:
        return tag("span", "⟨", *joined(", ", parts), "⟩")

    products = [
        tag("span", term("c0", probability(prior)), " × ", term("c1", probability(total)))
        for prior, total in zip((p, 1 - p), sums, strict=True)
    ]
    asked, unscaled = formula("P(Q | known, b) = α′ ", query), pair([probability(mass) for mass in joint])
    yield Frame(
        "weigh",
        f"Each sum is multiplied by the prior of its own case: a pit in {named(query)}, or none.",
        [line(*asked, pair(products)), line("= α′ ", unscaled)],
        5,
    )
    posterior = pits[query]
    shares = pair([answer(probability(posterior)), probability(joint[1] / sum(joint))])
    unmoved = aside("The query touches no visited square, so the breezes leave it at the prior.")
    yield Frame(
        "answer",
        f"Scaling the two to sum to 1 ends the computation: the probability of a pit in {named(query)} "
        f"is {chance(posterior) if 0.01 <= posterior <= 0.99 else probability(posterior)}.",
        [
            line(f"α′ = 1 / ({probability(joint[0])} + {probability(joint[1])})"),
            line(*asked, unscaled, " = ", shares),
            *[unmoved] * (query not in run.world.frontier),
        ],
        6,
    )
