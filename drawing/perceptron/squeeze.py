"""The proof's three charts: V*·W above its floor, |W|² under its ceiling, and the two closing in."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Matrix, Vector
from core.perceptron.margin import Margin
from core.perceptron.proof import Squeeze
from drawing.markup import Element, Node, slot, svg, tag
from drawing.maths import number
from drawing.perceptron.sketch import dot, stroke, words
from drawing.plane import BEST, WEIGHTS

CEILING = "c4"
WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 270, 330, 8, 260, 30, 296


@dataclass(frozen=True)
class Axes:
    """From 0 to the given ends; or, given `least`, logarithmic from n = 1 and that height."""

    last: float
    top: float
    least: float | None = None

    def place(self, n: Sequence[float] | Vector, heights: Sequence[float] | Vector) -> Matrix:
        x, y = np.array(n, dtype=float), np.array(heights, dtype=float)
        if self.least:
            x, y = np.log(x) / math.log(self.last), np.log(y / self.least) / math.log(self.top / self.least)
        else:
            x, y = x / self.last, y / self.top
        return np.column_stack([LEFT + x * (RIGHT - LEFT), BOTTOM - y * (BOTTOM - TOP)])

    def draw(self, label: str, *parts: Node) -> Element:
        return svg(
            "svg.sketch",
            WIDTH,
            HEIGHT,
            label,
            *parts,
            tag("path.axis", d=f"M{LEFT} {TOP}V{BOTTOM}H{RIGHT}"),
            words("muted", number(self.top, 2) + " (log scales)" * bool(self.least), 0, TOP - 10),
            words("muted", "1" if self.least else "0", 2, HEIGHT - 8),
            words("end", f"n = {number(self.last, 2)}", WIDTH - 2, HEIGHT - 8),
        )


def ruled_out(name: str, edge: Matrix, *corners: tuple[float, float]) -> list[Element]:
    return [stroke("ruled-out", *edge, *np.array(corners)), stroke(f"limit.{name}", *edge)]


def history(xy: Matrix, starts: Sequence[int], name: str = "mark") -> list[Element]:
    """Each FIX's mark appears at its step."""
    size = 6 if len(xy) <= 20 else 3
    return [dot(f"{name}.{WEIGHTS}", at, size, data_shown=(start, None)) for at, start in zip(xy, starts, strict=True)]


def charts(
    margin: Margin, squeezes: Mapping[int, Squeeze], steps: Sequence[Sequence[int]], unit_length: bool
) -> list[Element]:
    """`steps` has, for each chart, the step at which each FIX is worked through in it."""
    ns, R = list(squeezes), "" if unit_length else "R"
    floors, alongs, lengths, ceilings = np.array(list(squeezes.values())).T
    below, above = ((RIGHT, BOTTOM), (LEFT, BOTTOM)), ((RIGHT, TOP), (LEFT, TOP))

    axes = Axes(ns[-1], alongs[-1])
    numerator = axes.draw(
        "V*·W after each FIX, on or above nε",
        *ruled_out(BEST, axes.place([0, ns[-1]], [0, floors[-1]]), *below),
        words(f"name.end.{BEST}", "floor nε", RIGHT - 6, BOTTOM - 12),
        *history(axes.place(ns, alongs), steps[0]),
    )
    axes = Axes(ns[-1], ceilings[-1] ** 2)
    ceiling = "n" if unit_length else "nR²"
    denominator = axes.draw(
        f"|W|² after each FIX, on or below {ceiling}",
        *ruled_out(CEILING, axes.place([0, ns[-1]], [0, axes.top]), *above),
        words(f"name.{CEILING}", f"ceiling {ceiling}", LEFT + 8, TOP + 28),
        *history(axes.place(ns, lengths**2), steps[1]),
    )
    far = margin.bound > 8 * ns[-1]
    axes = Axes(margin.bound, margin.bound * margin.epsilon, margin.epsilon if far else None)
    n = np.array([1, margin.bound]) if far else np.linspace(0, 1, 30) ** 2 * margin.bound
    spans = zip(axes.place(ns, alongs), axes.place(ns, lengths), steps[2], strict=True)
    closing = axes.draw(
        "V*·W and |W| between a floor and a ceiling that meet at the bound",
        *ruled_out(BEST, axes.place(n, n * margin.epsilon), *below),
        *ruled_out(CEILING, axes.place(n, margin.R * np.sqrt(n)), *above),
        words(f"name.end.{BEST}", "nε", RIGHT - 6, BOTTOM - 12),
        words(f"name.{CEILING}", f"{R}√n", LEFT + 8, TOP + 28),
        dot("mark.ink", np.array([RIGHT, TOP]), 6),
        *(stroke(f"span.{WEIGHTS}", low, high, data_shown=(start, None)) for low, high, start in spans),
    )
    titles = ("V*·W ≥ nε", f"|W|² ≤ {ceiling}", f"nε ≤ V*·W ≤ |W| ≤ {R}√n")
    return [
        tag("div.column.claim", tag("b", title), slot(f"claim{k}"), picture, data_lit=lit_in(steps, k))
        for k, (title, picture) in enumerate(zip(titles, (numerator, denominator, closing), strict=True))
    ]


def lit_in(steps: Sequence[Sequence[int]], k: int) -> list[int]:
    """The ranges of steps that are about the k-th chart alone. The last step of all is about the squeeze."""
    alone = [step for step, other in zip(steps[k], steps[k - 1], strict=True) if step != other]
    return [end for step in alone + [steps[2][-1] + 1] * (k == 2) for end in (step, step + 1)]
