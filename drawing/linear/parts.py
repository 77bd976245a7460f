"""What the two views of the linear demo share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import Vector
from core.linear.svm import Push
from drawing.charts import Trace, stroke, trace
from drawing.markup import Element, Node, key_entry, tag
from drawing.maths import answer, line, number, term, vector
from drawing.plane import BEST, WEIGHTS, Plane
from scenarios.linear import LinearRun

COLOURS = {"perceptron": WEIGHTS, "pocket": "c4", "adaline": "c6", "svm": BEST}


def staged(plane: Plane, body: Element, *entries: Node | None) -> Element:
    return tag("div.column.linear", plane.strip(*entries), body)


def support_key() -> Element:
    return key_entry(BEST, "◯", "support vector")


def svm_traces(plane: Plane) -> list[Trace]:
    margins = trace("svm_margins", line=stroke(BEST, 2, "dash"))
    return [*plane.boundary_traces(BEST, "svm_"), margins, plane.rings("svm_support", BEST, 9)]


def margin_edges(W: Vector) -> list[Vector]:
    """The two boundaries w·x + b = ±1."""
    return [np.append(W[:-1], W[-1] + side) for side in (-1, 1)]


def joined_paths(paths: Sequence[dict[str, list[Any]]]) -> dict[str, list[Any]]:
    return {key: [at for piece in paths if piece[key] for at in (None, *piece[key])][1:] for key in "xy"}


def support_rings(plane: Plane, push: Push) -> dict[str, list[float]]:
    return plane.at(*np.intersect1d(push.support, plane.drawn))


def weights(name: str, W: Vector) -> Element:
    return term(COLOURS[name], vector(W.tolist(), 4))


def svm_line(run: LinearRun, push: Push) -> Element:
    W = run.tidy(push.W)
    length = float(np.linalg.norm(W[:-1]))
    margin: list[Node] = [f",  margin = 1/|w| = 1/{number(length)} = ", answer(number(1 / length))] if length else []
    return line("w = Σ α y x = ", weights("svm", W[:-1]), f",  b = {number(W[-1])}", *margin)
