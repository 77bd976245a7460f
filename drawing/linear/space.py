"""Lifted points and a plane among them, projected into SVG.

Everything is first scaled into a box: the window is its floor, from −1 to 1 each way, and z runs up from 0 to HEIGHT.
"""

import math
from collections.abc import Iterable
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from core.arrays import Flags, Integers, Matrix, Vector
from core.linear.lift import Lift, lifted
from drawing.markup import Element, tag, text_width
from drawing.plane import BEST, NEGATIVE, POSITIVE, Plane
from scenarios.words import clip

SIZE = (560, 420)
SCALE = 165
HEIGHT = 1.3
TEXT = 23
FLOOR = np.array([[-1.0, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]])
STEMS_DRAWN = 120


class View(NamedTuple):
    turn: float  # about the z axis, in degrees
    tilt: float  # of the eye above the floor

    def axes(self) -> Matrix:
        """The screen's right, its up, and the way to the eye."""
        (sin, rise), (cos, level) = np.sin(np.radians(self)), np.cos(np.radians(self))
        return np.array([[cos, sin, 0], [-sin * rise, cos * rise, level], [sin * level, -cos * level, rise]])

    def towards(self, other: "View", share: float) -> "View":
        return View(*(mine + share * (theirs - mine) for mine, theirs in zip(self, other, strict=True)))


class Space:
    def __init__(self, plane: Plane, lift: Lift, W: Vector, support: Integers) -> None:
        self.plane, self.lift = plane, lift
        left, right, bottom, top = plane.window
        points = lifted(plane.xy, lift)
        low, high = float(points[:, 2].min()), float(points[:, 2].max())
        rise = high - low or abs(high) or 1.0
        # The floor is z = 0, unless that would put points under it, or crowd them at the top.
        self.floor = 0.0 if 0 <= low <= rise else low - rise / 8
        self.unit = np.array([(right - left) / 2, (top - bottom) / 2, (low + rise - self.floor) / HEIGHT])
        self.origin = np.array([(left + right) / 2, (bottom + top) / 2, self.floor])
        self.points = self.boxed(points[plane.drawn])
        self.positive, self.support = plane.points.positive[plane.drawn], np.isin(plane.drawn, support)
        self.normal, self.offset = W[:-1] * self.unit, float(W[:-1] @ self.origin + W[-1])
        self.sheet = self.cut()

    def boxed(self, points: Matrix) -> Matrix:
        inside: Matrix = (points - self.origin) / self.unit
        return inside

    def cut(self) -> Matrix:
        """The corners, in order, of the part of the plane that is inside the box."""
        corners = np.array(list(product((-1.0, 1), (-1.0, 1), (0, HEIGHT))))
        heights = corners @ self.normal + self.offset
        found = [
            p + (q - p) * g / (g - h)
            for (p, g), (q, h) in combinations(zip(corners, heights, strict=True), 2)
            if (p != q).sum() == 1 and (g > 0) != (h > 0)
        ]
        if not found:
            return np.empty((0, 3))
        around = np.delete(found - np.mean(found, axis=0), np.abs(self.normal).argmax(), axis=1)
        return np.array([found[n] for n in np.arctan2(*around.T).argsort()])

    def edge_on(self, near: float, extra: float) -> View:
        """An eye in the plane: level with the floor, as near to a turn as may be, then turned `extra` further."""
        a, b, c = self.normal.tolist()
        level = math.degrees(math.atan2(b, a)) if math.hypot(a, b) > 1e-9 * abs(c) else near - extra
        turn = near + (level + extra - near + 90) % 180 - 90
        lean = b * math.cos(math.radians(turn)) - a * math.sin(math.radians(turn))
        lean *= abs(lean) > 1e-9 * math.hypot(a, b, c)
        return View(turn, math.degrees(math.atan2(lean * math.copysign(1, c), abs(c))))

    def curve(self, flat: dict[str, list[Any]], on_floor: bool = False) -> Matrix:
        """A path of the flat picture, lifted. Rows of NaN lift the pen, as they do where it leaves the box."""
        points = self.boxed(lifted(np.array([flat["x"], flat["y"]], dtype=float).T, self.lift))
        points[:, 2] *= not on_floor
        points[np.abs(points[:, 2] - HEIGHT / 2) > HEIGHT / 2] = np.nan
        return points

    def scene(self, view: View, raised: float, sheet: bool = False, curves: Iterable[Matrix] = ()) -> list[Element]:
        """The points at a share of their height, with or without the plane and any curves."""
        axes = view.axes()
        points = self.points * (1, 1, raised)
        feet = self.points * (1, 1, 0)
        stems = list(np.stack([feet, points], axis=1)) if len(points) <= STEMS_DRAWN else []
        facing = (points @ self.normal + self.offset) * (axes[2] @ self.normal) >= 0
        front = facing if sheet else np.ones(len(points), dtype=bool)
        return [
            tag("path.floor", d=outline(axes, [FLOOR]) + "Z"),
            tag(
                "path.post",
                d=outline(axes, [np.array([corner, corner + np.array([0, 0, HEIGHT])]) for corner in FLOOR]),
            ),
            tag("path.stem", d=outline(axes, stems)),
            *self.marks(axes, points, ~front),
            tag(f"path.sheet.{BEST}", d=outline(axes, [self.sheet]) + "Z" if sheet and len(self.sheet) else ""),
            tag(f"path.curve.{BEST}", d=outline(axes, curves)),
            *self.marks(axes, points, front),
            tag(f"path.ring.{BEST}", d=circles(on_screen(axes, points[self.support & sheet]), self.radius + 5)),
            *self.names(axes),
        ]

    @property
    def radius(self) -> int:
        return self.plane.dot_size // 2

    def marks(self, axes: Matrix, points: Matrix, shown: Flags) -> list[Element]:
        r = self.radius
        corners = on_screen(axes, points[shown & ~self.positive])
        squares = "".join(f"M{x - r:.0f} {y - r:.0f}h{2 * r}v{2 * r}h{-2 * r}z" for x, y in corners)
        rounds = circles(on_screen(axes, points[shown & self.positive]), r)
        return [tag(f"path.mark.{NEGATIVE}", d=squares), tag(f"path.mark.{POSITIVE}", d=rounds)]

    def names(self, axes: Matrix) -> list[Element]:
        """Each axis is named at its nearer edge of the floor, unless that is seen too nearly end-on."""
        names = []
        for along, title in enumerate(self.plane.titles):
            middle = np.zeros(3)
            middle[1 - along] = math.copysign(1, axes[2, 1 - along])
            ((x, y),) = on_screen(axes, middle[None])
            name = clip(title, 12)
            width, across, up = text_width(name, TEXT), abs(axes[0, along]), abs(axes[1, along])
            drop = 34 + min(width / 2 * up / max(across, 0.01), 24)
            fits = 2 * SCALE * across > width
            names.append(tag("text", name * int(fits), x=round(x), y=round(min(y + drop, SIZE[1] - 6))))
        x, y = min(on_screen(axes, FLOOR + np.array([0, 0, HEIGHT])))
        return [*names, tag("text", "z", x=round(x - 16), y=round(y + 12))]


def on_screen(axes: Matrix, points: Matrix) -> list[list[float]]:
    # From a steep angle the box looks taller, and is shrunk to fit.
    scale = min(SCALE, (SIZE[1] / 2 - 14) / (np.abs(axes[1]) @ (1, 1, HEIGHT / 2)))
    places: list[list[float]] = (
        (points - (0, 0, HEIGHT / 2)) @ axes[:2].T * (scale, -scale) + np.divide(SIZE, 2)
    ).tolist()
    return places


def outline(axes: Matrix, pieces: Iterable[Matrix]) -> str:
    pen_up = np.full((1, 3), np.nan)
    moves, pen = [], "M"
    for x, y in on_screen(axes, np.vstack([pen_up, *(part for piece in pieces for part in (piece, pen_up))])):
        moves += [] if math.isnan(x) else [f"{pen}{x:.1f} {y:.1f}"]
        pen = "M" if math.isnan(x) else "L"
    return "".join(moves)


def circles(centres: Iterable[list[float]], r: int) -> str:
    return "".join(f"M{x - r:.0f} {y:.0f}a{r} {r} 0 0 0 {2 * r} 0a{r} {r} 0 0 0 {-2 * r} 0" for x, y in centres)
