"""The picture of weight space: the cuts, the cone that they leave, and W's walk."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Matrix, Vector
from core.perceptron.margin import Margin
from drawing.markup import Element, Node, slot, svg, tag
from drawing.maths import number
from drawing.perceptron.cone import QUARTER, Globe, Sheet
from drawing.perceptron.sketch import arrow, dot, stroke, words
from drawing.perceptron.stage import class_colour
from drawing.plane import BEST, WEIGHTS
from scenarios.perceptron import PerceptronRun

SIZE = 400
EDGES_DRAWN = 30


@dataclass(frozen=True)
class Lens:
    """A square of weight space."""

    name: str
    caption: str
    centre: Vector
    reach: float

    def pixels(self, xy: Matrix | Vector) -> Matrix:
        return SIZE / 2 + (xy - self.centre) * (1, -1) * SIZE / 2 / self.reach


class WeightPicture:
    def __init__(self, run: PerceptronRun, margin: Margin, W: Matrix, others: Matrix) -> None:
        """W has the weights at the start and after each FIX that is shown; `others`, where other orders end."""
        self.F, self.V_star = run.F, margin.V_star
        dimensions, everything = W.shape[1], np.vstack([others, W])
        self.space = Globe(margin.V_star) if dimensions == 3 else Sheet(margin.V_star, everything)
        self.walk, self.others = self.space.place(W), self.space.place(others)
        if isinstance(self.space, Globe):
            caption = "W’s direction, projected: a globe seen along V*"
            self.lenses = [Lens("whole", caption, np.zeros(2), QUARTER * 1.02)]
            narrowest = float((run.F.X @ margin.V_star / np.linalg.norm(run.F.X, axis=1)).min())
            reach = max(1.3 * float(np.hypot(*np.vstack([self.others, self.walk[-1]]).T).max()), 4 * narrowest, 1e-4)
            if reach < QUARTER / 2:
                caption = f"Close-up, to {number(float(np.degrees(reach)), 1)}° from V*"
                self.lenses.append(Lens("close", caption, np.zeros(2), reach))
        else:
            xy = self.space.place(everything)
            caption = f"A slice of {dimensions} weights through V* and the last W; the rest is projected"
            caption = "The weight plane: w₁ →, the bias ↑" if dimensions == 2 else caption
            self.lenses = [Lens("whole", caption, (xy.min(0) + xy.max(0)) / 2, 0.8 * float(np.ptp(xy, axis=0).max()))]

    def panels(self, cuts: Sequence[int], labels: Sequence[str], walk_from: int, others_from: int) -> list[Element]:
        """Step k + 1 makes the k-th cut. From the step after those, every example has made its own."""
        X, done = self.F.X, len(cuts) + 1
        cones = [*(self.space.cone(X[list(cuts[:k])]) for k in range(1, done)), self.space.cone(X)]
        rest = [i for i in range(0, len(X), 1 + len(X) // EDGES_DRAWN) if i not in cuts]
        edges = {i: self.space.edge(X[i]) for i in [*rest, *cuts]}

        def panel(lens: Lens) -> Element:
            parts: list[Node] = [self.world(lens, "ruled-out"), self.world(lens, f"left.{BEST}", data_shown=(0, 1))]
            for step, i in enumerate(cuts, start=1):
                name, shown = f"cut.{class_colour(self.F.positive[i])}", {"data_shown": (step, step + 1)}
                lost = stroke(name, *lens.pixels(cones[step - 2]), **shown) if step > 1 else None
                parts.append(lost or self.world(lens, name, **shown))
                parts.append(stroke(f"left.{BEST}", *lens.pixels(cones[step - 1]), **shown))
            parts += [stroke(f"left.{BEST}", *lens.pixels(cones[-1]), data_shown=(done, None)), *self.guides(lens)]
            for i, edge in edges.items():
                name = f"edge.{class_colour(self.F.positive[i])}" + ".minor" * (i not in cuts)
                first = cuts.index(i) + 1 if i in cuts else done
                parts.append(stroke(name, *lens.pixels(edge), data_shown=(first, None)))
            for step, (i, label) in enumerate(zip(cuts, labels, strict=True), start=1):
                parts += self.edge_label(lens, edges[i], label, class_colour(self.F.positive[i]), step, done)
            walk = lens.pixels(self.walk)
            for k in range(1 + isinstance(self.space, Globe), len(walk)):
                parts.append(stroke(f"trail.{WEIGHTS}", walk[k - 1], walk[k], data_shown=(walk_from + k - 1, None)))
            parts += [dot("other.ink", at, 7, data_shown=(others_from, None)) for at in lens.pixels(self.others)]
            inside = tag("svg", *parts, *self.best(lens), slot(lens.name, "g"), width=SIZE, height=SIZE)
            return tag(
                "div.column", tag("p.caption", lens.caption), svg("svg.sketch", SIZE, SIZE, lens.caption, inside)
            )

        return [panel(lens) for lens in self.lenses]

    def world(self, lens: Lens, name: str, **attributes: object) -> Element:
        radius = QUARTER / lens.reach * SIZE / 2 if isinstance(self.space, Globe) else SIZE
        return dot(name, np.full(2, SIZE / 2), round(min(radius, SIZE), 1), **attributes)

    def guides(self, lens: Lens) -> list[Element]:
        origin = lens.pixels(np.zeros(2))
        if isinstance(self.space, Sheet):
            x, y = origin.round(1).tolist()
            return [tag("path.axis", d=f"M0 {y}H{SIZE}M{x} 0V{SIZE}"), words("muted.end", "0", x - 6, y + 22)]
        radii = {degrees: np.radians(degrees) / lens.reach * SIZE / 2 for degrees in (45, 90) if lens.name == "whole"}
        return [
            part
            for degrees, radius in radii.items()
            for part in (
                dot("guide", origin, round(radius, 1)),
                words("muted", f"{degrees}°", *(origin + radius * 0.72 + (0, 16))),
            )
        ]

    def edge_label(self, lens: Lens, edge: Matrix, text: str, colour: str, step: int, done: int) -> list[Element]:
        """Near one end of the edge; where there are many, only while it is being cut."""
        line = lens.pixels(np.linspace(edge[0], edge[1], 200) if len(edge) == 2 else edge[3:-3])
        visible = line[(np.abs(line - SIZE / 2) < SIZE / 2 - 24).all(axis=1)]
        if lens.name != "whole" or not len(visible):
            return []
        if np.hypot(*(visible[-1] - lens.pixels(np.zeros(2)))) > np.hypot(*(visible[0] - lens.pixels(np.zeros(2)))) + 1:
            visible = visible[::-1]  # away from the origin, where flat edges all meet
        shown = (step, None if done <= 7 else step + 1)
        return [words(f"name.{colour}", text, *(visible[0] + (0, 8)), text_anchor="middle", data_shown=shown)]

    def best(self, lens: Lens) -> list[Element]:
        origin = lens.pixels(np.zeros(2))
        if isinstance(self.space, Globe):
            return [dot(f"mark.{BEST}", origin, 5), words(f"name.end.{BEST}", "V*", origin[0] - 9, origin[1] - 7)]
        ray = lens.pixels(np.linspace(0, self.space.far, 200)[:, None] * self.space.place(self.V_star[None]))
        tip = ray[(np.abs(ray - SIZE / 2) < SIZE / 2 - 28).all(axis=1)][-1]
        return [stroke(f"ray.{BEST}", origin, ray[-1]), words(f"name.end.{BEST}", "V*", tip[0] + 6, tip[1] + 8)]

    def slots(self, k: int, example: int | None) -> dict[str, list[Element]]:
        """W after the k-th FIX that is shown, and the edge of the example that it was for."""

        def marks(lens: Lens) -> list[Element]:
            before, now = lens.pixels(self.walk[k - 1 : k + 1])
            parts = [dot(f"mark.{WEIGHTS}", now, 7), words(f"name.{WEIGHTS}", "W", now[0] + 9, now[1] + 22)]
            if example is None:
                return parts
            edge = lens.pixels(self.space.edge(self.F.X[example]))
            moved = [arrow(WEIGHTS, before, now)] if k > 1 or isinstance(self.space, Sheet) else []
            return [stroke(f"edge.current.{class_colour(self.F.positive[example])}", *edge), *moved, *parts]

        return {lens.name: marks(lens) for lens in self.lenses}
