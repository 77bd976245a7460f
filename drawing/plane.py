"""Labelled points in a plane, with a boundary and its two sides."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator

from core.arrays import Matrix, Vector, dice
from drawing.charts import Figure, Trace, axis, colour, dots, figure, stroke, trace
from drawing.markup import Element, Node, key_entry, slot, tag
from scenarios.points import Points
from scenarios.words import clip

Window = tuple[float, float, float, float]  # left, right, bottom, top
Corner = tuple[float, float]
POINTS_DRAWN = 600
GAP = (None, None)  # lifts the pen between two pieces of a path
NOTHING: dict[str, list[Any]] = {"x": [], "y": []}
POSITIVE, NEGATIVE, WEIGHTS, BEST = "c0", "c1", "c3", "c2"


class Plane:
    """The points as drawn. With more than two coordinates they are projected, along `direction` first."""

    def __init__(
        self, points: Points, window: Window | None, direction: Vector | None = None, named: str = "V*"
    ) -> None:
        self.points = points
        size, dimensions = points.coordinates.shape
        self.projected = dimensions > 2
        self.origin = points.coordinates.mean(axis=0) if self.projected and size else np.zeros(dimensions)
        centred = points.coordinates - self.origin
        self.basis: Matrix = projection(centred, direction) if self.projected else np.eye(dimensions, 2)
        self.xy = centred @ self.basis
        self.drawn = np.sort(dice(0).permutation(size)[:POINTS_DRAWN]) if size > POINTS_DRAWN else np.arange(size)
        if self.projected:
            self.titles = (
                f"along {named}" if direction is not None else "widest spread",
                "widest remaining spread",
            )
        else:
            self.titles = (points.axes[0], points.axes[1] if dimensions == 2 else "")
        self.window = window if window and holds(window, self.xy) else (*span(self.xy[:, 0]), *span(self.xy[:, 1]))

    def at(self, *places: int) -> dict[str, list[float]]:
        return path(self.xy[list(places)].tolist())

    def sides(self, W: Vector) -> dict[str, dict[str, list[float]]]:
        """The boundary W·(x, 1) = 0 where it crosses the window, and the region on each side of it."""
        (a, b), c = (W[:-1] @ self.basis).tolist(), float(W[:-1] @ self.origin + W[-1])
        left, right, bottom, top = self.window
        corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
        heights = [a * x + b * y + c for x, y in corners]
        positive: list[Corner] = []
        negative: list[Corner] = []
        crossings = []
        for n in range(4):
            (x0, y0), (x1, y1), h0, h1 = corners[n - 1], corners[n], heights[n - 1], heights[n]
            if (h0 > 0) != (h1 > 0):
                share = h0 / (h0 - h1)
                crossings.append((x0 + share * (x1 - x0), y0 + share * (y1 - y0)))
                positive.append(crossings[-1])
                negative.append(crossings[-1])
            (positive if h1 > 0 else negative).append(corners[n])
        return {"boundary": path(crossings), "above": path(positive), "below": path(negative * any(heights))}

    def regions(self, score: Callable[[Matrix], Vector], fineness: int = 40) -> dict[str, dict[str, list[Any]]]:
        """As `sides`, for a curved boundary: where the score of a point, in all its coordinates, passes 0."""
        left, right, bottom, top = self.window
        x, y = np.meshgrid(np.linspace(left, right, fineness), np.linspace(bottom, top, fineness))
        heights = score(np.column_stack([x.ravel(), y.ravel()]) @ self.basis.T + self.origin).reshape(x.shape)
        if not heights.any():
            return {"boundary": NOTHING, "above": NOTHING, "below": NOTHING}
        contours = contour_generator(x, y, heights, line_type="Separate", fill_type="OuterOffset")
        places = 3 - math.floor(math.log10(min(right - left, top - bottom)))

        def outline(pieces: Iterable[Any]) -> dict[str, list[Any]]:
            return path([corner for piece in pieces for corner in (*piece.round(places).tolist(), GAP)][:-1])

        def area(low: float, high: float) -> dict[str, list[Any]]:
            polygons = zip(*contours.filled(low, high), strict=True)
            return outline(ring for corners, starts in polygons for ring in np.split(corners, starts[1:-1]))

        return {"boundary": outline(contours.lines(0)), "above": area(0, np.inf), "below": area(-np.inf, 0)}

    @property
    def dot_size(self) -> int:
        return 18 if len(self.drawn) <= 30 else 12 if len(self.drawn) <= 200 else 8

    def boundary_traces(self, name: str, prefix: str = "") -> list[Trace]:
        """The traces that `sides` and `regions` fill. Several planes on a page each take a prefix: see `prefixed`."""

        def shade(uid: str, side: str) -> Trace:
            return trace(prefix + uid, fill="toself", fillcolor=colour(side), opacity=0.16, line=stroke(side, 0))

        return [shade("above", POSITIVE), shade("below", NEGATIVE), trace(prefix + "boundary", line=stroke(name, 4.5))]

    def crosses(self, uid: str) -> Trace:
        return trace(uid, mode="markers", marker=dots("ink", self.dot_size + 4, "x-thin", 2.5))

    def rings(self, uid: str, name: str = "ink", gap: int = 16) -> Trace:
        return trace(uid, mode="markers", marker=dots(name, self.dot_size + gap, "circle-open", 3), cliponaxis=False)

    def figure(self, *extra: Trace) -> Figure:
        """Every trace adds to the cost of each step, so rare marks are `extra`."""
        *shades, boundary = self.boundary_traces(WEIGHTS)
        previous = trace("previous", line=stroke(WEIGHTS, 3), opacity=0.35)
        wrong = [self.crosses("wrong")] * self.projected
        return self.figure_of([*shades, previous, boundary, *extra, *wrong, self.rings("current")])

    def figure_of(self, traces: Iterable[Trace], prefix: str = "", **layout: Any) -> Figure:
        """The points, editable, over just the given traces. The two classes share one trace."""
        positive = self.points.positive[self.drawn].tolist()
        x, y = self.xy[self.drawn].T.tolist()
        members = {
            "size": self.dot_size,
            "color": [colour(POSITIVE if member else NEGATIVE) for member in positive],
            "symbol": ["circle" if member else "square" for member in positive],
            "line": {"color": colour("paper"), "width": 1},
        }
        left, right, bottom, top = self.window
        drawing = figure(
            [*traces, trace(prefix + "points", x, y, "markers", marker=members)],
            xaxis=axis(self.titles[0], left, right),
            yaxis=axis(self.titles[1], bottom, top, showticklabels=bool(self.titles[1])),
            **layout,
        )
        return drawing if self.projected else drawing | {"handles": self.handles()}

    def class_keys(self) -> list[Element]:
        positive, negative = (clip(name, 14) for name in self.points.classes)
        return [key_entry(POSITIVE, "●", positive), key_entry(NEGATIVE, "■", negative)]

    def strip(self, *keys: Node | None) -> Element:
        """Above the picture: the controls, and the legend."""
        wrong = key_entry("ink", "×", "wrong") if self.projected else None
        return tag("div.strip", tag("div.legend", *self.class_keys(), *keys, wrong), slot("quick"))

    def caveats(self) -> list[str]:
        size, dimensions = self.points.coordinates.shape
        projected = (
            f"The points are a projection of {dimensions} coordinates, and a boundary is drawn where it cuts the "
            "picture: trust the × marks, not the side. Every number uses all the coordinates."
        )
        sampled = f"{len(self.drawn)} of the {size:,} points are drawn; the run uses them all."
        return [projected] * self.projected + [sampled] * (len(self.drawn) < size)

    def handles(self) -> dict[str, Any]:
        """What the player needs to report clicks and drags on the points."""
        x, y = self.xy[self.drawn].T.tolist()
        edits = {"click": ("click_plane", self.window), "drag": ("move_point", self.window)}
        return {"x": x, "y": y, "ids": self.drawn.tolist(), **edits}


def path(corners: Sequence[Sequence[float | None]]) -> dict[str, list[Any]]:
    return {"x": [x for x, _ in corners], "y": [y for _, y in corners]}


def prefixed(prefix: str, changes: dict[str, Any]) -> dict[str, Any]:
    return {prefix + uid: change for uid, change in changes.items()}


def holds(window: Window, xy: Matrix) -> bool:
    left, right, bottom, top = window
    return left < right and bottom < top and bool(((xy >= (left, bottom)) & (xy <= (right, top))).all())


def span(values: Vector) -> tuple[float, float]:
    """A range with round ends and room to add points."""
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    width = high - low if high - low > max(1e-12 * abs(high), 1e-100) else max(2.0, abs(high) / 10)
    step = 10 ** math.floor(math.log10(width)) / 2
    room = width / 10 if high > low else width / 2
    return math.floor((low - room) / step) * step, math.ceil((high + room) / step) * step


def projection(centred: Matrix, direction: Vector | None) -> Matrix:
    """Two axes at right angles: the given direction, or that of most variance, then the best of the rest."""

    def widest(scatter: Matrix) -> Vector:
        found: Vector = np.linalg.eigh(scatter)[1][:, -1]
        return found if found[np.abs(found).argmax()] > 0 else -found

    scatter = centred.T @ centred
    first = widest(scatter) if direction is None else direction / np.linalg.norm(direction)
    across = np.eye(len(first)) - np.outer(first, first)
    # The added term keeps the second axis at right angles even where the points all lie on the first.
    return np.column_stack([first, widest(across @ scatter @ across + across * scatter.trace())])
