"""The four figures, the sensors' windows on them, and the sum under each."""

from collections.abc import Collection, Sequence
from fractions import Fraction

import numpy as np

from core.arrays import Flags
from core.shapes.connectedness import CONNECTED, HEIGHT, Reading, Sensor, figure
from drawing.cells import SIDE, block, patch
from drawing.markup import Element, Node, slot, svg, tag
from drawing.maths import answer, exact, joined, term
from scenarios.shapes import pieces_of

COLOURS = {"left": "c1", "middle": "muted", "right": "c3", "both ends": "c2"}


def signed(value: Fraction) -> str:
    return exact(float(value)).replace("-", "−")


def addend(value: Fraction) -> str:
    return f"({signed(value)})" if value < 0 else signed(value)


def truth(connected: bool) -> str:
    return "connected" if connected else "not connected"


def picture(X: Flags, label: str, *over: Node) -> Element:
    rows, columns = X.shape
    ruling = [f"M0 {n * SIDE}H{columns * SIDE}" for n in range(rows + 1)]
    ruling += [f"M{n * SIDE} 0V{rows * SIDE}" for n in range(columns + 1)]
    return svg(
        "svg.bars",
        columns * SIDE,
        rows * SIDE,
        label,
        patch("path.piece", np.argwhere(X).tolist()),
        tag("path.ruling", d="".join(ruling)),
        *over,
    )


def card(name: str, length: int, lit: tuple[int, ...]) -> Element:
    X = figure(name, length)
    pieces = pieces_of(X)
    loose = [block("rect.loose", row, 0, 1, length) for row in (0, HEIGHT - 1) if pieces[row, 0] != pieces[2, 0]]
    return tag(
        "div.specimen",
        tag("h2", f"{name}: {truth(CONNECTED[name])}", slot(f"says {name}", "span")),
        tag("div.holder", picture(X, f"Figure {name}, {truth(CONNECTED[name])}", *loose, slot("windows", "g"))),
        slot(f"sum {name}", "p.addition"),
        data_lit=lit,
    )


def window(sensors: Sequence[Sensor]) -> list[Element]:
    """All that these sensors of one group see between them."""
    if not sensors:
        return []
    first, last = sensors[0], sensors[-1]
    height, width = first.pattern.shape
    rows, columns = last.top - first.top + height, last.left - first.left + width
    return [block(f"rect.window.{COLOURS[first.group]}", first.top, first.left, rows, columns)]


def addition(reading: Reading, groups: Sequence[str], known: Collection[str], summed: bool) -> list[Node]:
    parts = (term(COLOURS[g], f"{g} ", answer(signed(reading.part(g)) if g in known else "?")) for g in groups)
    return [*joined(" + ", parts), " = ", answer(signed(reading.total) if summed else "?")]


def says(name: str, reading: Reading) -> list[Node]:
    right = reading.says_connected == CONNECTED[name]
    mark = "✓ right" if right else "✗ wrong"
    return [tag("span.term.c2" if right else "span.fault", f"says “{truth(reading.says_connected)}” {mark}")]
