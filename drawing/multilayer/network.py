"""The drawn network. Places are in per cent of its box, so its text keeps one size however the box is shaped."""

from dataclasses import dataclass
from typing import Literal

from core.arrays import Vector
from core.multilayer import Network, Place
from drawing.markup import Element, Node, tag
from drawing.maths import number
from drawing.plane import WEIGHTS

HIDDEN, OUTPUT, SLOPE = "c2", WEIGHTS, "c6"
INPUTS_DRAWN = 4
ROOMY = 3  # with more hidden units, only the first has room for its numbers
RADIUS = 20
SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
Layer = Literal["inputs", "hidden", "output"]
Spot = tuple[float, float]


def indexed(letter: str, *indices: int) -> str:
    """
    >>> indexed("w", 0, 1), indexed("w", 11, 1)
    ('w₁₂', 'w₁₂,₂')
    """
    return letter + ("," * (max(indices, default=0) > 8)).join(str(i + 1) for i in indices).translate(SUBSCRIPT)


def name_of(place: Place) -> str:
    return "c" if place.part == 3 else indexed("wbv"[place.part], *place.at)


def figure(value: float, places: int = 3) -> str:
    """A number, less the rounding dust that would stand where 0 belongs."""
    return number(round(float(value), 12), places)


def short(value: float, places: int) -> str:
    """For the picture, which has no room for powers of ten."""
    return "≈0" if 1e-12 < abs(value) < 1e-4 else figure(value, places if abs(value) < 100 else 1)


def per_cent(spot: Spot, x: str = "x", y: str = "y") -> dict[str, str]:
    return {x: f"{spot[0]:.1f}%", y: f"{spot[1]:.1f}%"}


def text_at(name: str, words: str, spot: Spot, dx: int = 0, dy: int = 0) -> Element:
    return tag(f"text.{name}", words, **per_cent(spot), dx=dx, dy=dy)


def line_between(name: str, start: Spot, end: Spot, width: float | None = None) -> Element:
    return tag(f"line.{name}", **per_cent(start, "x1", "y1"), **per_cent(end, "x2", "y2"), stroke_width=width)


@dataclass(frozen=True)
class Notes:
    """One example's numbers, as far as they have been worked out."""

    s: Vector | None = None
    h: Vector | None = None
    y: float | None = None
    t: float | None = None
    delta_output: float | None = None
    delta_hidden: Vector | None = None


class Diagram:
    def __init__(self, inputs: int, hidden: int) -> None:
        drawn = min(inputs, INPUTS_DRAWN)
        self.inputs = [(8.0, 4 + 96 * (i + 0.5) / drawn) for i in range(drawn)]
        if hidden <= ROOMY:
            self.hidden = [(55.0, 3 + 97 * (j + 0.5) / hidden) for j in range(hidden)]
        else:
            self.hidden = [(55.0, 18.0), *((55.0, 38 + 62 * (j + 0.5) / (hidden - 1)) for j in range(hidden - 1))]
        self.output = (89.0, 52.0)
        self.noted = hidden if hidden <= ROOMY else 1
        self.labelled = self.noted if inputs <= 2 else 1  # the units whose incoming weights have room

    def units(self) -> list[Element]:
        def unit(colour: str, name: str, spot: Spot, radius: int = RADIUS) -> Element:
            circle = tag("circle", **per_cent(spot, "cx", "cy"), r=radius)
            return tag(f"g.unit.{colour}", circle, text_at("name", name, spot))

        return [
            *(unit("ink", indexed("s", i), spot) for i, spot in enumerate(self.inputs)),
            *(
                unit(HIDDEN, indexed("h", j), spot, RADIUS if j < self.noted else 14)
                for j, spot in enumerate(self.hidden)
            ),
            unit(OUTPUT, "y", self.output),
        ]

    def weights(self, network: Network, lit: tuple[Layer, ...] = (), slopes: Network | None = None) -> list[Node]:
        """The connections, as thick as their weights and dashed if negative, labelled with those or with slopes."""
        shown, places = (network, 2) if slopes is None else (slopes, 3)
        ink = "ink" if slopes is None else SLOPE
        lines: list[Node] = []
        labels: list[Node] = []

        def connect(start: Spot, end: Spot, place: Place, into: Layer, label_at: float | None) -> None:
            weight = place.of(network)
            look = "link" + ".negative" * (weight < 0) + ".active" * (into in lit)
            lines.append(line_between(look, start, end, round(1.5 + min(abs(weight), 8) * 0.8, 1)))
            if label_at:
                spot = (start[0] + label_at * (end[0] - start[0]), start[1] + label_at * (end[1] - start[1]))
                labels.append(text_at(f"weight.{ink}", short(place.of(shown), places), spot))

        for j, unit in enumerate(self.hidden):
            for i, source in enumerate(self.inputs):
                connect(source, unit, Place(0, (i, j)), "hidden", 0.36 if j < self.labelled else None)
            connect(unit, self.output, Place(2, (j,)), "output", 0.5 if j < self.noted else None)
        biases = [(Place(1, (j,)), self.hidden[j]) for j in range(self.noted)] + [(Place(3, (0,)), self.output)]
        for place, spot in biases:
            words = f"{name_of(place)}: {short(place.of(shown), places)}"
            labels.append(text_at(f"weight.{ink}", words, spot, dy=RADIUS + 12))
        return [*lines, *labels]

    def notes(self, notes: Notes, lit: tuple[Layer, ...] = ()) -> list[Node]:
        """Each unit's value, its δ above that, and a ring round the units that are being worked out."""
        layers = {"inputs": self.inputs, "hidden": self.hidden[: self.noted], "output": [self.output]}
        y, delta = (None if value is None else [value] for value in (notes.y, notes.delta_output))
        rows = [
            (notes.s, "inputs", "ink", "", 0),
            (notes.h, "hidden", HIDDEN, "", 0),
            (y, "output", OUTPUT, "", 0),
            (delta, "output", SLOPE, "δ ", 1),
            (notes.delta_hidden, "hidden", SLOPE, "δ ", 1),
        ]
        marks: list[Node] = [
            tag("circle.ring", **per_cent(spot, "cx", "cy"), r=RADIUS + 2) for layer in lit for spot in layers[layer]
        ]
        for values, layer, colour, prefix, row in rows:
            for value, spot in zip(() if values is None else values, layers[layer], strict=False):
                marks.append(text_at(f"value.{colour}", prefix + short(value, 3), spot, dy=-RADIUS - 12 - 19 * row))
        if notes.t is not None:
            marks.append(text_at("value.ink", f"t = {notes.t:.0f}", self.output, dy=RADIUS + 33))
        return marks
