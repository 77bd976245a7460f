"""What the perceptron's views share: the points with W's boundary, and the evidence that classes overlap."""

from typing import Any

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from core.arrays import Integers, Matrix
from core.perceptron import examples, learning, margin
from core.perceptron.margin import Margin, Overlap
from drawing.charts import Figure, chart, colour, dots, stroke, trace
from drawing.markup import Element, Node, key_entry, tag
from drawing.plane import BEST, NEGATIVE, NOTHING, POSITIVE, WEIGHTS, Plane, path
from scenarios.perceptron import PerceptronRun

SOURCES = (learning, examples, margin)
HULLS = {"positive_hull": POSITIVE, "negative_hull": NEGATIVE}


def stage(plane: Plane, *beside: Node, has_best: bool = False, layout: str = "") -> Element:
    keys = key_entry(WEIGHTS, "━", "W"), key_entry(BEST, "╍", "V*") if has_best else None
    pictures = tag("div.perceptron" + layout, chart("plane", "The examples and the boundary"), *beside)
    return tag("div.column", plane.strip(*keys), pictures)


def class_colour(positive: object) -> str:
    return POSITIVE if positive else NEGATIVE


def plane_figure(plane: Plane, verdict: Margin | Overlap) -> Figure:
    if isinstance(verdict, Margin):
        return plane.figure(trace("best", line=stroke(BEST, 2.5, "dash")) | plane.sides(verdict.V_star)["boundary"])
    drawing = plane.figure(
        trace("positive_mix", line=stroke(POSITIVE, 3, "dot")),
        trace("negative_mix", line=stroke(NEGATIVE, 3, "dot")),
        trace("witness", mode="markers", marker=dots("ink", 32, "star")),
    )
    # Underneath the rest, where they are not repainted at each step.
    hulls = [
        trace(uid, fill="toself", fillcolor=colour(name), opacity=0.3, line=stroke(name, 8))
        for uid, name in HULLS.items()
    ]
    return drawing | {"data": [*hulls, *drawing["data"]]}


def boundary_after(plane: Plane, W: Matrix, n: int) -> dict[str, Any]:
    """The plane's traces after n FIXes."""
    traces: dict[str, Any] = plane.sides(W[n])
    traces["previous"] = plane.sides(W[n - 1])["boundary"] if n else NOTHING
    if plane.projected:
        fired = plane.points.coordinates[plane.drawn] @ W[n, :-1] + W[n, -1]
        wrong = np.where(plane.points.positive[plane.drawn], fired, -fired) <= 0
        traces["wrong"] = plane.at(*plane.drawn[wrong]) if n else NOTHING
    return traces


def hull(xy: Matrix) -> Integers:
    """The corners of the points' convex hull in order; its two ends if it is flat."""
    spread = np.ptp(xy, axis=0)
    try:
        return np.array(ConvexHull((xy - xy[0]) / np.where(spread > 0, spread, 1)).vertices, dtype=int)
    except QhullError:
        along = xy[:, spread.argmax()]
        return np.array([along.argmin(), along.argmax()])


def hulls(plane: Plane) -> dict[str, Any]:
    def outline(xy: Matrix) -> dict[str, list[float]]:
        corners = xy[hull(xy)].tolist()
        return path([*corners, corners[0]])

    positive = plane.points.positive
    return dict(zip(HULLS, (outline(plane.xy[positive]), outline(plane.xy[~positive])), strict=True))


def witness(run: PerceptronRun, plane: Plane, overlap: Overlap) -> dict[str, Any]:
    """Both hulls and the point that they share, with a spoke to each example that it is mixed from."""
    centre = ((overlap.point - plane.origin) @ plane.basis).tolist()

    def spokes(positive: bool) -> dict[str, list[float]]:
        members = run.order[(overlap.shares > 0) & (run.F.positive == positive)]
        return path([corner for end in plane.xy[members].tolist() for corner in (centre, end)])

    return hulls(plane) | {"witness": path([centre]), "positive_mix": spokes(True), "negative_mix": spokes(False)}
