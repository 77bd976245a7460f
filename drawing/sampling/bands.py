"""The exact answer in a chart, with the errors allowed around it."""

from collections.abc import Iterable, Sequence
from typing import Any

from drawing.charts import Trace, axis, colour, stroke, trace
from drawing.markup import Element, key_entry, tag
from drawing.maths import number, probability
from drawing.sampling.words import followed
from scenarios.sampling.scenario import SamplingRun

BOTH = ("absolute", "relative")


def margin(run: SamplingRun, error: str) -> float:
    return run.scenario.epsilon * ((run.target or 0) if error == "relative" else 1)


def bands(run: SamplingRun, left: float, right: float, errors: Sequence[str] = BOTH) -> list[Trace]:
    if (p := run.target) is None:
        return []

    def band(error: str) -> Trace:
        low, high = max(0, p - margin(run, error)), min(1, p + margin(run, error))
        style: dict[str, Any] = {"fill": "toself", "fillcolor": colour("c0"), "line": {"width": 0}}
        shade = 0.14 if error == "absolute" else 0.26
        return trace(error, [left, right, right, left], [low, low, high, high], opacity=shade, **style)

    return [*map(band, errors), trace("exact", [left, right], [p, p], line=stroke("c0", 2, "dash"))]


def band_legend(run: SamplingRun, errors: Sequence[str] = BOTH) -> Element:
    if run.target is None:
        return tag("div.legend", tag("b", followed(run)), tag("span.hint", "No exact answer: the network is too large"))
    entries = (
        tag("span.entry.c0", tag(f"span.swatch.{error}"), f"{error} ±{number(margin(run, error))}") for error in errors
    )
    exact = tag("span.answer", key_entry("c0", "╍", f"exact {probability(run.target)}"))
    return tag("div.legend", tag("b", followed(run)), exact, *entries)


def estimate_axis(shown: Iterable[float]) -> dict[str, Any]:
    """Just wide enough for these values."""
    values = list(shown) or [0, 1]
    low, high = max(0, min(values)), min(1, max(values))
    room = max(high - low, 1e-6) * 0.07
    return axis("estimate", low - room, high + room, nticks=6, exponentformat="e")
