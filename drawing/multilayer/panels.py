"""The hidden space and the loss. They are SVG, which leaves Plotly only the plane to repaint at each step."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from core.arrays import Integers, Matrix
from core.multilayer import Network, forward
from drawing.charts import round_marks
from drawing.markup import Element, Node, slot, tag
from drawing.maths import number
from drawing.multilayer.network import HIDDEN, OUTPUT, line_between, per_cent, text_at
from drawing.plane import NEGATIVE, POSITIVE, Plane, projection
from scenarios.multilayer import MultilayerRun

ROOM = 0.08  # round the unit square, since trained units are near 0 or 1
SIDE = 1000  # of the square in which paths are drawn, before it is stretched to its box


def canvas(name: str, label: str, *children: Node | None) -> Element:
    """A drawing that fills its box, whatever the shape."""
    return tag(f"div.canvas.{name}", tag("svg", *children, role="img", aria_label=label, overflow="visible"))


def stretched(*paths: Node) -> Element:
    return tag("svg", *paths, viewBox=f"0 0 {SIDE} {SIDE}", preserveAspectRatio="none", overflow="visible")


def stroked(name: str, d: str, **attributes: Any) -> Element:
    return tag(f"path.{name}", d=d, vector_effect="non-scaling-stroke", **attributes)


def pen_places(shares: Matrix) -> list[str]:
    """Shares of a box's width and height, from its bottom left, as a path writes them."""
    return [f"{x} {SIDE - y}" for x, y in (shares * SIDE).round().astype(int).tolist()]


def polyline(shares: Matrix) -> str:
    return "M" * bool(len(shares)) + "L".join(pen_places(shares))


class HiddenSpace:
    """The examples as the output unit sees them.

    With more than two units, across is the distance from the output's flat boundary, so each point's side is true.
    """

    def __init__(self, run: MultilayerRun, drawn: Integers, networks: Iterable[Network]) -> None:
        self.S, self.positive = run.S[drawn], run.points.positive[drawn]
        self.units = run.scenario.hidden
        square = replace(run.points, coordinates=np.zeros((0, 2)), axes=("", ""))
        self.square = Plane(square, (-ROOM, 1 + ROOM, -ROOM, 1 + ROOM))
        if self.units > 2:
            last = run.last.network
            h = forward(last, self.S).h
            self.upwards = projection(h - h.mean(axis=0), last.v if last.v.any() else None)[:, 1]
            # The sign of an eigenvector is arbitrary, and rounding must not choose it.
            self.upwards *= np.sign(self.upwards @ np.sqrt(np.arange(1, self.units + 1))) or 1
            views = np.vstack([np.column_stack(self.view(network)) for network in networks])
            self.reach = max(float(np.abs(views[:, 0]).max()), 1e-9)
            self.bottom, self.height = float(views[:, 1].min()), max(float(np.ptp(views[:, 1])), 1e-9)

    def view(self, network: Network) -> tuple[Matrix, Matrix]:
        h, z, _ = forward(network, self.S)
        return z / (np.linalg.norm(network.v) or 1), h @ self.upwards

    def panel(self) -> Element:
        if self.units > 2:
            labels = [text_at("muted", "distance from the boundary", (50, 100), dy=13)]
        else:
            ends = list(enumerate(100 * self.shares(np.array([0.0, 1.0]))))
            labels = [text_at("ink", str(end), (at, 100), dy=13) for end, at in ends]
            labels.append(text_at(f"name.{HIDDEN}", "h₁", (50, 100), dy=12))
            if self.units == 2:
                labels += [text_at("ink", str(end), (0, 100 - at), dx=-11) for end, at in ends]
                labels.append(text_at(f"name.{HIDDEN}", "h₂", (0, 50), dx=-14))
        description = "The examples placed by their hidden values, and the output’s straight boundary"
        picture = canvas("hidden-space", description, stretched(slot("hidden", "g")), *labels)
        return tag("div.column", tag("h2", "Hidden space" + ", projected" * (self.units > 2)), picture)

    @staticmethod
    def shares(values: Matrix) -> Matrix:
        return (values + ROOM) / (1 + 2 * ROOM)

    def under(self, network: Network) -> list[Node]:
        if self.units > 2:
            across, up = self.view(network)
            xy = np.column_stack([0.5 + 0.5 * across / self.reach, (up - self.bottom) / self.height])
            weights = np.array([1, 0, -0.5])
        else:
            xy, weights = np.full((len(self.S), 2), 0.5), np.array([0, 0, network.c[0]])
            xy[:, : self.units], weights[: self.units] = forward(network, self.S).h, network.v
        sides = {
            name: polyline(self.shares(np.column_stack([side["x"], side["y"]])))
            for name, side in self.square.sides(weights).items()
        }
        size = 16 if len(xy) <= 12 else 10 if len(xy) <= 200 else 6

        def marks(colour: str, members: Matrix, cap: str, size: float) -> Element:
            # The cap of a stroke with next to no length keeps its shape when the drawing is stretched.
            d = "".join(f"M{place}h.1" for place in pen_places(self.shares(members)))
            return stroked(f"marks.{colour}", d, stroke_linecap=cap, stroke_width=size)

        return [
            tag(f"path.side.{POSITIVE}", d=sides["above"]),
            tag(f"path.side.{NEGATIVE}", d=sides["below"]),
            stroked(f"curve.{OUTPUT}", sides["boundary"]),
            # Larger, so that it shows round a positive example that has been moved to the same place.
            marks(NEGATIVE, xy[~self.positive], "square", size * 1.125),
            marks(POSITIVE, xy[self.positive], "round", size),
        ]


class LossCurve:
    def __init__(self, run: MultilayerRun) -> None:
        self.losses = run.losses
        self.top = max(1.05 * float(run.losses.max()), 0.05)
        self.shares = np.column_stack([np.linspace(0, 1, len(run.losses)), run.losses / self.top])

    def panel(self, epochs: Sequence[int], first_frame: int) -> Element:
        """Each stretch between two of the epochs appears with its frame."""
        last = len(self.losses) - 1
        stretches = (
            stroked("curve.ink", polyline(self.shares[self.outline(*ends)]), data_shown=(frame, None))
            for frame, ends in enumerate(pairwise(epochs), start=first_frame)
        )
        axes: list[Node] = [line_between("axis", (0, 0), (0, 100))]
        for mark in round_marks(0, self.top, 4):
            y = 100 - 100 * mark / self.top
            axes += [line_between("rule" if mark else "axis", (0, y), (100, y))]
            axes += [text_at("ink.end", number(mark), (0, y), dx=-5)]
        axes += [
            text_at("ink", "0", (0, 100), dy=13),
            text_at("ink", "epoch", (50, 100), dy=13),
            text_at("ink.end", f"{last:,}", (100, 100), dx=6, dy=13),
        ]
        picture = canvas("loss", "The loss after each epoch", *axes, stretched(*stretches), slot("now", "g"))
        return tag("div.column", slot("loss", "h2"), picture)

    def outline(self, first: int, last: int) -> list[int]:
        """A few epochs of a stretch, among them its highs and lows, so that a zigzag is not smoothed away."""
        if last - first <= 24:
            return list(range(first, last + 1))
        edges = np.linspace(first, last, 7).astype(int).tolist()
        pieces = [(start, self.losses[start:stop]) for start, stop in pairwise(edges)]
        return sorted(
            {first, last, *(start + int(at) for start, part in pieces for at in (part.argmin(), part.argmax()))}
        )

    def dot(self, epoch: int) -> Element:
        x, y = (100 * self.shares[epoch]).tolist()
        return tag("circle.now", **per_cent((x, 100 - y), "cx", "cy"), r=6)
