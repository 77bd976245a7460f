"""What is drawn over the painted figure: a triple, the blank cells that triples caught, and corners."""

import numpy as np

from core.arrays import Flags, Integers
from drawing.cells import SIDE, centre
from drawing.markup import Element, tag

GAP, QUIET, OUTER, INNER = "c1", "ink", "c2", "c3"


def triple_marks(X: Flags, triple: Integers | None) -> list[Element]:
    if triple is None:
        return []
    cells = triple.tolist()
    (x1, y1), _, (x2, y2) = points = [centre(cell) for cell in cells]
    size = round(SIDE * max(*X.shape, 6) / 12)  # the same on screen, however fine the grid
    fires = not X[tuple(cells[1])]
    ends = {"x1": x1, "y1": y1, "x2": x2, "y2": y2}
    parts = [tag("line.halo", **ends, stroke_width=size / 4), tag("line", **ends, stroke_width=size / 8)]
    for letter, (x, y) in zip("pqr", points, strict=True):
        disc = tag("circle", cx=x, cy=y, r=size * 0.47, stroke_width=size / 11)
        name = tag("text", letter, x=x, y=y + size * 0.16, font_size=size * 0.72)
        parts.append(tag("g.unpainted" if fires and letter == "q" else "g", disc, name))
    return [tag(f"g.triple.answer.{GAP if fires else QUIET}", *parts)]


def gap_marks(firing: Integers) -> list[Element]:
    """A cross on each blank cell that lies between two painted ones."""
    arm = SIDE // 6
    middles = map(centre, np.unique(firing[:, 1], axis=0).tolist())
    crosses = "".join(f"M{x - arm} {y - arm}l{2 * arm} {2 * arm}m0 -{2 * arm}l-{2 * arm} {2 * arm}" for x, y in middles)
    return [tag(f"path.gaps.answer.{GAP}", d=crosses)] if crosses else []


def corner_marks(outer: Integers, inner: Integers) -> list[Element]:
    """Discs for outer corners and squares for inner ones, just inside the sensor's middle cell."""

    def places(firing: Integers) -> list[tuple[int, int]]:
        return [
            (centre(q)[0] + (r[1] - q[1]) * SIDE // 3, centre(q)[1] + (p[0] - q[0]) * SIDE // 3)
            for p, q, r in firing.tolist()
        ]

    discs = "".join(f"M{x - 9} {y}a9 9 0 1 0 18 0a9 9 0 1 0 -18 0z" for x, y in places(outer))
    squares = "".join(f"M{x - 8} {y - 8}h16v16h-16z" for x, y in places(inner))
    return [tag(f"path.turns.answer.{colour}", d=d) for colour, d in ((OUTER, discs), (INNER, squares)) if d]
