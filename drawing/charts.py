"""Plotly figures as plain dicts, which cost a three-hundredth of what graph_objects do.

Between steps only the data of scatter traces changes, since Plotly can repaint that without a new layout.
"""

import html
import math
from collections.abc import Iterable, Sequence
from typing import Any

from drawing.markup import Element, tag
from scenarios.words import clip

Trace = dict[str, Any]
Figure = dict[str, Any]
FONT_SIZE = 15
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "star", "cross", "x")
SYMBOL_MARKS = "●■◆▲▼★✚✖"


def chart(name: str, description: str) -> Element:
    """The place on the stage where the named figure is drawn."""
    return tag(f"div.chart.{name}", data_figure=name, role="img", aria_label=description)


def colour(name: str) -> str:
    """A colour of the style sheet; the player looks it up, so figures follow the theme."""
    return f"var(--{name})"


def label(text: str, width: int = 36) -> str:
    """Text for a figure. Plotly would read HTML in it."""
    return html.escape(clip(text, width), quote=False)


def rounded(values: Iterable[float]) -> list[float]:
    return [float(f"{value:.5g}") for value in values]


def round_marks(low: float, high: float, most: int) -> list[float]:
    """Round values in a range, for an axis that is labelled by hand."""
    least = (high / 2 - low / 2) / most * 2
    if least < 1e-300:
        return [float(low)]
    unit = 10.0 ** math.floor(math.log10(least))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
    return [float(f"{n * step:.15g}") for n in range(math.ceil(low / step), math.floor(high / step) + 1)]


def trace(uid: str, x: Sequence[Any] = (), y: Sequence[Any] = (), mode: str = "lines", **style: Any) -> Trace:
    return {"type": "scatter", "uid": uid, "x": list(x), "y": list(y), "mode": mode, **style}


def stroke(name: str, width: float = 3, dash: str = "solid") -> dict[str, Any]:
    return {"color": colour(name), "width": width, "dash": dash}


def dots(name: str, size: float = 8, symbol: str | list[str] = "circle", outline: float = 0) -> dict[str, Any]:
    return {
        "color": colour(name),
        "size": size,
        "symbol": symbol,
        "line": {"color": colour(name), "width": outline},
    }


def axis(title: str, low: float, high: float, **options: Any) -> dict[str, Any]:
    """An axis with a fixed range, so that nothing moves between steps."""
    return {
        "title": {"text": label(title), "standoff": 6, "font": {"size": FONT_SIZE + 1}},
        "type": "linear",
        "range": [low, high],
        "fixedrange": True,
        "gridcolor": colour("grid"),
        "zeroline": False,
        "showline": True,
        "linecolor": colour("edge"),
        "tickangle": 0,
        "nticks": 7,
        **options,
    }


def figure(traces: Iterable[Trace], left: int = 58, bottom: int = 46, **layout: Any) -> Figure:
    return {
        "data": list(traces),
        "layout": {
            "font": {"size": FONT_SIZE, "color": colour("ink")},
            "margin": {"l": left, "r": 14, "t": 10, "b": bottom},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "showlegend": False,
            **layout,
        },
    }
