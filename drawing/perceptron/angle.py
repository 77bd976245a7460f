"""W against V*: the angle itself, and its history against what the proof promises."""

import math
from collections.abc import Sequence

import numpy as np

from core.arrays import Matrix, Vector
from core.perceptron.margin import Margin
from drawing.charts import SYMBOLS, Figure, Trace, axis, colour, dots, figure, rounded, stroke, trace
from drawing.markup import Element, slot, svg, tag, tone
from drawing.maths import number
from drawing.plane import BEST, WEIGHTS

CENTRE_X, CENTRE_Y, RADIUS = 22, 215, 165
WEIGHTS_DRAWN = 4


def tip(degrees: float, length: float) -> tuple[float, float]:
    """V* points straight up, and angles open clockwise."""
    turn = math.radians(degrees)
    return round(CENTRE_X + length * math.sin(turn), 1), round(CENTRE_Y - length * math.cos(turn), 1)


def arrow(name: str, degrees: float) -> Element:
    shaft = f"M{CENTRE_X} {CENTRE_Y}v{8 - RADIUS}"
    head = f"M{CENTRE_X} {CENTRE_Y - RADIUS}l7 16h-14z"
    return tag(name, tag("path", d=shaft + head), transform=f"rotate({degrees:.2f} {CENTRE_X} {CENTRE_Y})")


def wedge(name: str, degrees: float, length: float) -> Element:
    x, y = tip(degrees, length)
    return tag(name, d=f"M{CENTRE_X} {CENTRE_Y}v{-length}A{length} {length} 0 0 1 {x} {y}z")


def dial() -> Element:
    return svg(
        "svg.dial",
        220,
        300,
        "The angle between W and V*",
        wedge("path.quadrant", 90, RADIUS),
        slot("dial", "g"),
        arrow(f"g.arrow.{BEST}", 0),
        tag(f"text.name.{BEST}", "V*", x=CENTRE_X - 14, y=CENTRE_Y - RADIUS - 10),
    )


def dial_reading(cosine: float | None, before: float | None, floor: float) -> list[Element]:
    if cosine is None:
        return [tag(f"text.reading.{WEIGHTS}", "W = 0: no angle yet", x=CENTRE_X - 8, y=CENTRE_Y + 34)]
    degrees = math.degrees(math.acos(cosine))
    x, y = tip(max(degrees, 9), RADIUS + 14)
    return [
        wedge(f"path.allowed.{BEST}", math.degrees(math.acos(floor)), RADIUS),
        wedge(f"path.angle.{WEIGHTS}", degrees, 80),
        *([] if before is None else [arrow(f"g.arrow.faded.{WEIGHTS}", math.degrees(math.acos(before)))]),
        arrow(f"g.arrow.{WEIGHTS}", degrees),
        tag(f"text.name.{WEIGHTS}", "W", x=x - 6, y=y + 4),
        tag(f"text.reading.large.{WEIGHTS}", f"{degrees:.2f}°", x=CENTRE_X - 8, y=CENTRE_Y + 32),
        tag(f"text.reading.{WEIGHTS}", f"cosine {number(cosine, 4)}", x=CENTRE_X - 8, y=CENTRE_Y + 56),
        tag(f"text.reading.{BEST}", f"floor {number(floor, 4)}", x=CENTRE_X - 8, y=CENTRE_Y + 78),
    ]


def proof_chart(margin: Margin, ns: Sequence[int], cosines: Vector, unit_length: bool) -> Figure:
    """The cosine and the angle after each FIX in `ns`. A far bound gets a logarithmic axis."""
    bound, far = margin.bound, margin.bound > 8 * ns[-1]
    n = np.geomspace(1, bound, 60) if far else np.linspace(0, 1, 60) ** 2 * bound
    floor = margin.floor(n)
    low, high = (-0.03 * math.log10(bound), 1.04 * math.log10(bound)) if far else (0, 1.04 * bound)
    fixes = axis("FIXes, n" + " (log scale)" * far, low, high, anchor="y2", nticks=6)
    if far:
        fixes |= {"type": "log", "dtick": math.ceil(high / 5), "exponentformat": "power" if high > 5 else "none"}
    history = {
        "line": stroke(WEIGHTS),
        "marker": dots(WEIGHTS, 8 if len(ns) < 40 else 3),
        "cliponaxis": False,
    }
    promise: Trace = {"line": stroke(BEST, 2.5), "fillcolor": colour("forbidden"), "fill": "toself"}
    edge = [bound, float(n[0])]
    return figure(
        [
            trace("floor", rounded([*n, *edge]), [*rounded(floor), 0, 0], **promise),
            trace(
                "ceiling",
                rounded([*n, *edge]),
                [*rounded(np.degrees(np.arccos(floor))), 90, 90],
                yaxis="y2",
                **promise,
            ),
            trace("cosine", ns, rounded(cosines), "lines+markers", **history),
            trace("angle", ns, rounded(np.degrees(np.arccos(cosines))), "lines+markers", yaxis="y2", **history),
        ],
        xaxis=fixes,
        yaxis=axis("cosine", 0, 1.04, domain=[0.54, 1], tickvals=[0, 0.5, 1]),
        yaxis2=axis("angle", 0, 90, domain=[0, 0.46], tickvals=[0, 45, 90], ticksuffix="°"),
        annotations=[
            {
                "text": text,
                "xref": "paper",
                "x": 0.95,
                "xanchor": "right",
                "yref": reference,
                "y": y,
                "showarrow": False,
                "font": {"color": colour(BEST)},
            }
            for text, reference, y in (
                ("floor ε√n" if unit_length else "floor ε√n / R", "y", 0.12),
                (f"bound {number(bound, 1)} →", "y2", 79),
            )
        ],
    )


def weight_names(dimensions: int) -> dict[int, str]:
    """The weights that the chart of a wandering W follows, by their place in W."""
    return {place: f"w{place + 1}" for place in range(min(dimensions - 1, WEIGHTS_DRAWN - 1))} | {
        dimensions - 1: "bias"
    }


def weight_chart(ns: Sequence[int], W: Matrix) -> Figure:
    """With no V* to approach, the weights themselves, so that a cycle can be seen."""
    places = list(weight_names(W.shape[1]))
    reach = 1.2 * float(np.abs(W[:, places]).max()) or 1
    return figure(
        [
            trace(
                f"w{n}",
                ns,
                rounded(W[list(ns), place]),
                "lines+markers",
                line=stroke(tone(n + 2), 2.5, ("solid", "dash", "dot", "dashdot")[n]),
                marker=dots(
                    tone(n + 2), (20 - 6 * n) if len(ns) < 40 and n < 3 else 3, SYMBOLS[n] + "-open" * (n < 2), 2
                ),
            )
            for n, place in enumerate(places)
        ],
        xaxis=axis("FIXes, n", -0.03 * ns[-1], 1.03 * ns[-1]),
        yaxis=axis("weight", -reach, reach),
    )
