"""Sounds, tables of numbers and paths as small pictures that stretch to fit. Their text is HTML, and does not."""

import base64
import io
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
from PIL import Image

from core.arrays import Matrix, Vector
from core.speech.words import WordModel
from drawing.markup import Element, Node, svg, tag
from drawing.maths import chance

# Dark for little and bright for much, in either theme and in grey.
RAMP = np.array([(16, 18, 44), (66, 48, 122), (176, 70, 110), (246, 150, 74), (255, 248, 200)])
PALETTE = np.array([np.interp(np.arange(256), np.linspace(0, 255, len(RAMP)), part) for part in RAMP.T], np.uint8).T
SIDE = 1000
CHAIN_WIDTH = 360


def stretched(name: str, label: str, *children: Node) -> Element:
    return svg(f"svg.{name}", SIDE, SIDE, label, *children, preserveAspectRatio="none")


def heat_map(label: str, values: Matrix, low: float, high: float, smooth: bool = False) -> Element:
    """A column for each row of values, with the first value at the bottom."""
    image = Image.fromarray(np.interp(values.T[::-1], (low, high), (0, 255)).astype(np.uint8))
    image.putpalette(PALETTE.tobytes())
    image.save(content := io.BytesIO(), "png", compress_level=1)
    url = "data:image/png;base64," + base64.b64encode(content.getvalue()).decode()
    look = {"preserveAspectRatio": "none", "image_rendering": None if smooth else "pixelated"}
    return stretched("heat", label, tag("image", href=url, width=SIDE, height=SIDE, **look))


def curve(label: str, values: Vector, low: float, high: float) -> Element:
    xs, ys = np.linspace(0, SIDE, len(values)).round(1), np.interp(values, (low, high), (SIDE - 10, 10))
    points = " ".join(f"{x:g},{y:.0f}" for x, y in zip(xs.tolist(), ys.tolist(), strict=True))
    return stretched("curve", label, tag("polyline", points=points, vector_effect="non-scaling-stroke"))


def waveform(label: str, signal: Vector, columns: int = 400) -> Element:
    """Each column is a stroke from its lowest sample to its highest."""
    starts = np.linspace(0, len(signal), columns, endpoint=False).astype(int)
    extremes = np.column_stack([np.minimum.reduceat(signal, starts), np.maximum.reduceat(signal, starts)])
    return curve(label, extremes.ravel(), -abs(signal).max(), abs(signal).max())


def bars(label: str, values: Vector) -> Element:
    width, heights = SIDE / len(values), values / (abs(values).max() or 1) * SIDE / 2
    outline = "".join(f"M{n * width:.0f} 500v{-height:.0f}h{0.8 * width:.0f}V500z" for n, height in enumerate(heights))
    return stretched("columns", label, tag("path", d=outline))


def stays(path: Sequence[int]) -> list[int]:
    """How many frames a left-to-right path spends in each state."""
    return [len(list(frames)) for _, frames in groupby(path)]


def segments(name: str, path: Sequence[int], lit: int | None = None, **attributes: Any) -> Element:
    """A path as a numbered stretch for each state."""
    parts = (
        tag(
            "span" + ".lit" * (state == lit),
            tag("b", str(state + 1)) if frames > len(path) / 40 or state == lit else None,
            style=f"width:{frames / len(path):.3%}",
        )
        for state, frames in enumerate(stays(path))
    )
    return tag(f"div.{name}", *parts, **attributes)


def chain(model: WordModel, lit: int | None = None) -> Element:
    """The states in a row, each with its chance of lasting another frame."""
    states = len(model.prior)
    gap, parts = CHAIN_WIDTH / states, []
    for state, stay in enumerate(model.transition.diagonal()):
        onward = f"M12 56H{gap - 13:.0f}m-4-4 4 4-4 4" * (state < states - 1)
        parts.append(
            tag(
                "g" + ".lit" * (state == lit),
                tag("path", d=f"M-6 45C-17 16 17 16 6 44m-2-6 2 6 6-3{onward}"),
                tag("circle", cy=56, r=12),
                tag("text", str(state + 1), y=61),
                tag("text", chance(stay).replace("0.", "."), y=16),
                transform=f"translate({(state + 0.5) * gap:.1f})",
            )
        )
    return svg("svg.chain", CHAIN_WIDTH, 72, f"{states} states, from left to right", *parts)
