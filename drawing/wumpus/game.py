"""A game in a hidden cave: a step for each move."""

from functools import cache

import core.wumpus.game
from core.wumpus.game import Cave, Turn
from core.wumpus.world import Square, neighbours
from drawing.markup import Edit, Element, Node, key_entry, meter, slot, table, tag
from drawing.maths import answer, chance, line, probability
from drawing.show import Frame, Show
from drawing.wumpus.board import STATES, cell, cover, face, in_reading_order, laid_out, place, region, stage
from drawing.wumpus.derivation import formula
from drawing.wumpus.numbers import weight
from scenarios.words import count, listing
from scenarios.wumpus import WumpusScenario
from scenarios.wumpus.runs import GameRun, named

PSEUDOCODE = (
    "start in [1,1]",
    "repeat:",
    "    feel for a breeze, and update every P(pit)",
    "    step to a fringe square; ★ has the least risk",
    "until gold, a pit, or only certain pits are left",
)
KEY = (("c0", "★", "safest"), ("ink", "▲", "here"), ("ink", "●", "pit"), ("c4", "◆", "gold"), ("c2", "≈", "breezy"))
RANKED = 8


def draw_game(run: GameRun, scenario: WumpusScenario) -> Show:
    cave, playing, squares = run.cave, scenario.view == "play", list(in_reading_order(scenario.size))

    @cache  # most squares look the same from one move to the next
    def drawn(square: Square, felt: bool | None, part: str, risk: str, sign: str, edit: Edit | None) -> Element:
        words = [word for _, mark, word in KEY if mark in sign]
        mark = tag("span.answer", sign)
        caption = part if not words else tag("span.answer", f"{sign} {words[-1]}" if len(words) < 3 else sign)
        about = ", ".join([f"pit probability {risk}", *words])
        button = cover(turn.world, square, part, about, data_edit=edit, disabled=edit is None)
        flags = "".join(f".{word}" for word in words)
        return cell(part, face(turn.world, square, risk, caption, mark), button, flags=flags)

    frames = []
    for number, turn in enumerate(run.turns):
        latest, over = turn is run.turns[-1], turn.outcome != "exploring"
        slots = {"working": [ranking(turn)]}
        for square in squares:
            part = region(turn.world, None, square)
            edit: Edit | None = None
            if playing and not over and latest and part != "known":
                edit = ("step_to", square)
            elif playing and not over and part == "fringe":
                edit = ("step_to", square, number)
            sign = signs(cave, turn, square, over or scenario.reveal)
            risk = chance(turn.pits.get(square, 0))
            slots[place(square)] = [drawn(square, turn.world.breezes.get(square), part, risk, sign, edit)]
        say = sentence(run, number, by_agent=number > len(scenario.moves))
        frames.append(Frame(f"turn {number}", say, arithmetic(run, number), 4 if over else 3 if number else 0, slots))

    picture = stage(
        laid_out(cave.size, (slot(place(square), "div.berth") for square in squares)),
        "Click a fringe square to step there." if playing else "The agent always takes the least risk.",
        tag("div.legend", *(key_entry(*entry) for entry in KEY)),
        slot("working", "div.answer"),
    )
    return Show(picture, frames, PSEUDOCODE, [core.wumpus.game, core.wumpus.elimination], notices=run.notices)


def signs(cave: Cave, turn: Turn, square: Square, revealed: bool) -> str:
    safest = turn.outcome == "exploring" and square in turn.safest
    hidden = "●" * (square in cave.pits) + "◆" * (square == cave.gold)
    return "★" * safest + "▲" * (square == turn.square) + hidden * revealed


def ranking(turn: Turn) -> Element:
    """The fringe, from the least risk to the most."""
    squares = [*turn.safest, *sorted(set(turn.weights) - set(turn.safest), key=lambda at: (turn.pits[at], at))]
    starred = turn.safest if turn.outcome == "exploring" else []
    rows = [
        tag(
            "tr.c0" if square in starred else "tr.c1",
            tag("td.term", named(square) + " ★" * (square in starred)),
            tag("td", chance(turn.pits[square])),
            tag("td.wide", meter(turn.pits[square])),
        )
        for square in squares[:RANKED]
    ]
    if len(squares) > RANKED:
        rows[-1] = tag("tr", tag("td", f"and {len(squares) - RANKED + 1} more", colspan=3))
    return table("table.listed", ["Fringe", "P(pit)", ""], rows)


def sentence(run: GameRun, number: int, by_agent: bool) -> str:
    turn = run.turns[number]
    here, who = named(turn.square), "The agent" if by_agent else "The explorer"
    risk = f"at a risk of {chance(turn.risk)}" if turn.risk else "at no risk"
    move = f"{who} steps to {here} {risk}" if number else f"The search for the gold starts in {here}"
    if turn.outcome == "pit":
        best = turn.safest[0]
        verdict = "no square was safer" if turn.square in turn.safest else f"{named(best)} was safer"
        return f"{move} and falls into a pit, which ends the game; {verdict}."
    if turn.outcome == "gold":
        return f"{move} and finds the gold, which ends the game after {count(number, 'move')}."
    felt = f"{move}; it is {STATES[turn.world.breezes[turn.square]]}"
    if turn.outcome == "walled in":
        return f"{felt}, and the game ends because every square in reach is certain to be a pit."
    safest = listing(map(named, turn.safest), 3)
    return f"{felt}, and the safest {'square is' if len(turn.safest) == 1 else 'squares are'} now {safest}."


def arithmetic(run: GameRun, number: int) -> list[Element]:
    turn, lines = run.turns[number], []
    if turn.outcome in ("exploring", "pit"):
        square = turn.square if turn.outcome == "pit" else turn.safest[0]
        pit, none = map(weight, turn.weights[square])
        calm = sorted(near for near in neighbours(square) if turn.world.breezes.get(near) is False)
        value = answer(probability(turn.pits[square]))
        working: list[Node] = (
            [value, f", since {named(calm[0])} is calm"] if calm else [f"{pit} / ({pit} + {none}) = ", value]
        )
        lines.append(line(*formula("P(Q | known, b) = ", square), *working))
    step = f"{probability(run.survival(number - 1))} × {probability(1 - turn.risk)} = " if number else None
    return [*lines, line("chance of surviving the risks taken: ", step, answer(probability(run.survival(number))))]
