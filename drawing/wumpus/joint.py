"""The joint model by hand: the breeze term and the prior of the pits that were placed."""

from collections.abc import Iterator

import core.wumpus.joint
from core.wumpus.joint import joint_entry
from core.wumpus.world import Square, World, neighbours
from drawing.markup import Element, Node, frame_ranges, tag
from drawing.maths import answer, aside, line, probability, shortened, term
from drawing.show import Frame, Show
from drawing.wumpus.board import STATES, cell, cover, face, in_reading_order, laid_out, region, stage
from drawing.wumpus.numbers import power, weight
from scenarios.words import count, listing
from scenarios.wumpus.runs import JointRun, named

PSEUDOCODE = (
    "place the pits",
    "for each visited square:",
    "    1 if the pits give what was felt there, else 0",
    "P(b | pits) ← the product of those",
    "P(pits) ← p for each pit × (1 − p) for each other",
    "P(b, pits) ← P(b | pits) × P(pits)",
)
HINT = "Click a square to place or remove a pit."
BREEZE, PRIOR = "c2", "c3"


def draw_joint(run: JointRun, query: Square | None) -> Show:
    world, entry = run.world, run.entry
    others = [square for square in world.unvisited if region(world, query, square) == "other"]
    toggled = next((square for square in others if square in run.placed), others[-1] if others else None)
    frames = [opening(run), *checks(run), *products(run), *([toggling(run, toggled)] if toggled else []), closing(run)]
    at = {frame.name: number for number, frame in enumerate(frames)}

    def drawn(square: Square) -> Element:
        part, pit, agrees = region(world, query, square), square in run.placed, entry.agrees.get(square)
        lit = [at[f"check {near}"] for near in (neighbours(square) if pit else {square}) & world.breezes.keys()]
        lit += [at["prior"]] * pit + ([at["other"]] if square == toggled else [])
        if agrees is None:
            shown, about, edit = face(world, square, "●" * pit, part), "a pit" if pit else "no pit", "toggle_pit"
        else:
            mark = tag("span.answer", "✓" if agrees else "✗")
            verdict = tag("span.answer", "✓ fits" if agrees else "✗ fails")
            shown = face(world, square, "", verdict, mark)
            about, edit = f"breeze factor {agrees:d}", "toggle_breeze"
        button = cover(world, square, part, about, data_edit=(edit, square))
        return cell(
            part, shown, button, flags=".holds" * pit + ".fails" * (agrees is False), data_lit=frame_ranges(lit)
        )

    def card(colour: str, frame: str, name: str, value: str, how: Node) -> Element:
        parts = (tag("span", name), tag("strong.answer", value), tag("span.how.answer", how))
        return tag(f"div.quantity.{colour}", *parts, data_lit=(at[frame], at[frame] + 1))

    wrong = [named(square) for square, agrees in entry.agrees.items() if not agrees]
    verdict = f"fails at {listing(wrong, 3)}" if wrong else "every visited square fits"
    cards = tag(
        "div.quantities",
        card(BREEZE, "likelihood", "P(b | pits)", str(entry.likelihood), verdict),
        card(PRIOR, "prior", "× P(pits)", weight(entry.prior), prior_product(world, len(run.placed))),
        card("ink", "joint", "= P(b, pits)", weight(entry.joint), "one entry of the joint distribution"),
    )
    picture = stage(laid_out(world.size, map(drawn, in_reading_order(world.size))), HINT, cards)
    return Show(picture, frames, PSEUDOCODE, [core.wumpus.world, core.wumpus.joint])


def prior_product(world: World, pits: int) -> Element:
    p = world.prior
    return tag("span", power(pits, probability(p)), " × ", power(world.size**2 - pits, probability(1 - p)))


def opening(run: JointRun) -> Frame:
    return Frame(
        "placement",
        f"With {count(len(run.placed), 'pit')} placed, how likely are just these pits together with the breezes felt?",
        [
            line("P(b, pits) = ", term(BREEZE, "P(b | pits)"), " × ", term(PRIOR, "P(pits)")),
            line("pits: ", listing(map(named, sorted(run.placed))) or "none"),
        ],
        0,
    )


def checks(run: JointRun) -> Iterator[Frame]:
    for square, agrees in run.entry.agrees.items():
        felt, near = run.world.breezes[square], sorted(neighbours(square) & run.placed)
        cause = f"has {'a pit' if len(near) == 1 else 'pits'} beside it, in {listing(map(named, near))}"
        yield Frame(
            f"check {square}",
            f"{named(square)} is {STATES[felt]} {'and' if agrees else 'but'} "
            f"{cause if near else 'has no pit beside it'}, so its factor is {agrees:d}.",
            [line(term(BREEZE, f"P({'' if felt else '¬'}b{named(square)} | pits)"), " = ", answer(f"{agrees:d}"))],
            2,
        )


def products(run: JointRun) -> Iterator[Frame]:
    entry, pits = run.entry, len(run.placed)
    factors = [f"{agrees:d}" for agrees in entry.agrees.values()]
    if len(factors) > 12:  # zeros first, so that shortening cannot hide them
        factors = shortened(sorted(factors), 12)
    working = " × ".join(factors) + " = " if len(factors) > 1 else None
    yield Frame(
        "likelihood",
        "No visited square contradicts these pits, so the breeze term is 1."
        if entry.likelihood
        else "Pits decide the breezes outright, so one square that does not fit makes the breeze term 0.",
        [line(term(BREEZE, "P(b | pits)"), " = ", working, answer(str(entry.likelihood)))],
        3,
    )
    yield Frame(
        "prior",
        f"Pits are independent, so the prior is a product over the board: {count(pits, 'square')} with a pit, "
        f"and {run.world.size**2 - pits} without.",
        [line(term(PRIOR, "P(pits)"), " = ", prior_product(run.world, pits), " = ", answer(weight(entry.prior)))],
        4,
    )


def toggling(run: JointRun, square: Square) -> Frame:
    before, after = run.entry, joint_entry(run.world, run.placed ^ {square})
    had_pit, P = square in run.placed, run.world.P
    return Frame(
        "other",
        f"{'Removing the' if had_pit else 'Adding a'} pit in {named(square)} would leave the breeze term at "
        f"{after.likelihood}, because no visited square touches an “other” square.",
        [
            line(term(BREEZE, "P(b | pits)"), f": {before.likelihood} → ", answer(str(after.likelihood))),
            line(
                term(PRIOR, "P(pits)"),
                f": {weight(before.prior)} × {weight(P[not had_pit])} / {weight(P[had_pit])} = ",
                answer(weight(after.prior)),
            ),
        ],
        3,
    )


def closing(run: JointRun) -> Frame:
    entry = run.entry
    return Frame(
        "joint",
        f"Multiplying the two terms ends it: these pits and breezes have joint probability {weight(entry.joint)}.",
        [
            line(
                "P(b, pits) = ",
                term(BREEZE, str(entry.likelihood)),
                " × ",
                term(PRIOR, weight(entry.prior)),
                " = ",
                answer(weight(entry.joint)),
            ),
            aside("Full enumeration adds one such entry for every placement of pits."),
        ],
        5,
    )
