"""What the three experiments share: their colours, their stage, and the chart of errors."""

from collections.abc import Iterable, Sequence
from typing import Any

from core.arrays import Vector
from core.generalisation.worlds import REACH, TRUE_LINE
from drawing.charts import Figure, Trace, axis, chart, dots, figure, rounded, stroke, trace
from drawing.markup import Element, key_entry, slot, tag
from drawing.plane import BEST, GAP, Plane, Window, path

TRAINING, TEST, TRUTH = "ink", "c6", BEST
WINDOW: Window = (-1.1 * REACH, 1.1 * REACH, -1.1 * REACH, 1.1 * REACH)
TRAINING_KEY, TEST_KEY = key_entry(TRAINING, "●", "training error"), key_entry(TEST, "◆", "test error")


def percent(share: float) -> str:
    """
    >>> percent(0), percent(0.0002), percent(0.125), percent(0.5)
    ('0%', '0.02%', '12.5%', '50%')
    """
    return f"{100 * share:.2g}%" if share < 0.001 else f"{100 * share:.1f}".removesuffix(".0") + "%"


def stage(plane_keys: Iterable[Element | None], error_keys: Iterable[Element | None] = (), about: str = "") -> Element:
    """The points beside the chart of errors. `about` describes that chart, if there is one."""
    points = tag(
        "div.column",
        tag("div.legend", *plane_keys),
        chart("plane", "The training points, and what is learned from them"),
    )
    errors = tag("div.column.answer", tag("div.legend", *error_keys), chart("errors", about), data_thumbnail=True)
    return tag(
        "div.column",
        tag("div.strip.editing", slot("quick")),
        tag("div.generalisation", points, errors if about else None),
    )


def layered(plane: Plane, *layers: str | Trace) -> Figure:
    """The plane with only these traces, lowest first. A name picks one of the plane's own."""
    drawing = plane.figure()
    own = {part["uid"]: part for part in drawing["data"]}
    return drawing | {"data": [own[layer] if isinstance(layer, str) else layer for layer in layers]}


def truth(shape: dict[str, list[Any]]) -> Trace:
    return trace("truth", line=stroke(TRUTH, 3, "dash")) | shape


def true_line(plane: Plane) -> Trace:
    return truth(boundaries(plane, [TRUE_LINE]))


def boundaries(plane: Plane, lines: Iterable[Vector]) -> dict[str, list[Any]]:
    """Several lines as one path, since each trace adds to the cost of a step."""
    pieces = (plane.sides(W)["boundary"] for W in lines)
    return path([end for piece in pieces for end in (*zip(piece["x"], piece["y"], strict=True), GAP)][:-1])


def series(uid: str, x: Sequence[float], y: Iterable[float], colour: str, symbol: str, mode: str = "") -> Trace:
    return trace(uid, x, rounded(y), mode or "lines+markers", line=stroke(colour, 3.5), marker=dots(colour, 12, symbol))


def floor(x: Sequence[float], level: float) -> Trace:
    return trace("floor", x, rounded([level] * len(x)), line=stroke(TRUTH, 3, "dash"))


def error_chart(traces: Iterable[Trace], across: dict[str, Any], title: str, top: float, **style: Any) -> Figure:
    return figure(traces, left=68, xaxis=across, yaxis=axis(title, -0.04 * top, 1.05 * top, **style))


def first(n: int, *uids: str) -> dict[str, dict[str, Any]]:
    return {uid: {"upto": n} for uid in uids}
