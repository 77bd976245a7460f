"""The multilayer demo's stage and frames."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from core import multilayer
from core.multilayer import Network, forward
from core.refusal import Refusal
from drawing.charts import Figure, chart, colour, dots, stroke, trace
from drawing.markup import Element, Node, key_entry, slot, tag
from drawing.maths import number
from drawing.multilayer import story
from drawing.multilayer.network import HIDDEN, INPUTS_DRAWN, OUTPUT, Diagram, indexed
from drawing.multilayer.panels import HiddenSpace, LossCurve, canvas
from drawing.multilayer.walk import Walk
from drawing.plane import GAP, NOTHING, Corner, Plane, Window, path
from drawing.show import Frame, Show
from scenarios.multilayer import GOOD_LOSS, MILESTONES, MultilayerRun, MultilayerScenario

SOURCES = (multilayer,)


def draw(scenario: MultilayerScenario) -> Show:
    try:
        run = scenario.solve()
    except Refusal as refusal:
        plane = Plane(scenario.labelled_points(), scenario.window)
        waiting = Frame("refused", "Training starts again as soon as the points allow it.")
        figures = {"plane": plane_figure(plane)}
        return Show(stage(plane), [waiting], story.PSEUDOCODE, SOURCES, figures, refusal=str(refusal))

    plane = Plane(run.points, scenario.window)
    epochs = [n for n in run.epochs if n in MILESTONES or n == run.last.number]
    diagram, curve = Diagram(run.S.shape[1], scenario.hidden), LossCurve(run)
    space = HiddenSpace(run, plane.drawn, (run.epochs[n].network for n in epochs))

    def pictures(n: int) -> tuple[dict[str, list[Node]], dict[str, Any]]:
        network = run.epochs[n].network
        slots: dict[str, list[Node]] = {
            "heading": [f"Weights after epoch {n:,}"],
            "weights": diagram.weights(network),
            "notes": [],
            "hidden": space.under(network),
            "loss": [f"Loss {number(run.losses[n], 5 if run.losses[n] < GOOD_LOSS else 4)}, {story.score(run, n)}"],
            "now": [curve.dot(n)],
        }
        return slots, plane_traces(run, plane, network)

    frames = []
    slots, traces = pictures(0)
    for stride in Walk(run).strides():
        drawn: dict[str, list[Node]] = {
            "heading": [stride.heading],
            "weights": diagram.weights(run.epochs[0].network, stride.links, stride.slopes),
            "notes": diagram.notes(stride.notes, stride.lit),
        }
        current = NOTHING if stride.notes.s is None else plane.at(run.example)
        frames.append(
            Frame(stride.name, stride.say, stride.maths, stride.line, {**slots, **drawn}, traces | {"current": current})
        )
    beside = network_panel(diagram, run), tag("div.readings", space.panel(), curve.panel(epochs, len(frames)))
    frames += [Frame(f"epoch {n}", *story.training(run, before, n), *pictures(n)) for before, n in pairwise(epochs)]
    frames.append(Frame("end", *story.ending(run)))

    notices = [*run.notices, *plane.caveats()]
    pace = "Only some epochs are steps" * (len(epochs) <= run.last.number)
    figures = {"plane": plane_figure(plane)}
    return Show(stage(plane, *beside), frames, story.PSEUDOCODE, SOURCES, figures, notices, pace)


def stage(plane: Plane, *beside: Node) -> Element:
    keys = key_entry(OUTPUT, "━", "y = ½"), key_entry(HIDDEN, "╍", "h = ½")
    points = chart("plane", "The examples, the network’s boundary and each hidden unit’s line")
    pictures = tag("div.multilayer", tag("div.column", points, data_thumbnail=True), *beside)
    return tag("div.column", plane.strip(*keys), pictures)


def network_panel(diagram: Diagram, run: MultilayerRun) -> Element:
    inputs = run.S.shape[1]
    left_out = tag("span.hint", f"{INPUTS_DRAWN} of {inputs} inputs") if inputs > INPUTS_DRAWN else None
    parts = slot("weights", "g"), slot("notes", "g"), *diagram.units()
    picture = canvas("network", "The network, with its weights", *parts)
    return tag("div.column", tag("div.caption", slot("heading", "h2"), left_out), picture)


def plane_figure(plane: Plane) -> Figure:
    font = {"color": colour(HIDDEN), "size": 20, "weight": 700}
    figure = plane.figure(
        trace("units", line=stroke(HIDDEN, 2.5, "dash")),
        trace("unit_names", mode="markers+text", marker=dots(HIDDEN, 7), textfont=font, cliponaxis=False),
    )
    # An unused trace between those that change would be repainted with them.
    return figure | {"data": [part for part in figure["data"] if part["uid"] != "previous"]}


def plane_traces(run: MultilayerRun, plane: Plane, network: Network) -> dict[str, Any]:
    traces: dict[str, Any] = plane.regions(lambda X: forward(network, run.scaling.inputs(X)).z)
    traces |= unit_lines(run, plane, network) | {"current": NOTHING}
    if plane.projected:
        fires = forward(network, run.S[plane.drawn]).z > 0
        traces["wrong"] = plane.at(*plane.drawn[fires != run.points.positive[plane.drawn]])
    return traces


def unit_lines(run: MultilayerRun, plane: Plane, network: Network) -> dict[str, Any]:
    """Where each hidden unit is ½, in the user's own coordinates, and its name beside that line."""
    W = network.W / run.scaling.deviation[:, None]
    corners: list[Any] = []
    spots: list[Corner] = []
    names, sides = [], []
    for j, weights in enumerate(np.column_stack([W.T, network.b - run.scaling.mean @ W])):
        ends = sorted(zip(*plane.sides(weights)["boundary"].values(), strict=True))
        if len(ends) == 2:
            corners += [*ends, GAP]
            spots.append(free_spot(ends, spots, plane.window))
            names.append(indexed("h", j))
            sides.append("top right" if ends[1][1] < ends[0][1] else "bottom right")
    return {"units": path(corners[:-1]), "unit_names": path(spots) | {"text": names, "textposition": sides}}


def free_spot(ends: Sequence[Corner], taken: Sequence[Corner], window: Window) -> Corner:
    """A place on a line that is clear of the other names, if there is one."""
    (x0, y0), (x1, y1) = ends
    left, right, bottom, top = window
    spots = [(x0 + along * (x1 - x0), y0 + along * (y1 - y0)) for along in (0.12, 0.85, 0.3, 0.7, 0.5)]

    def is_clear(spot: Corner) -> bool:
        return all(abs(spot[0] - x) > (right - left) / 8 or abs(spot[1] - y) > (top - bottom) / 6 for x, y in taken)

    return next(filter(is_clear, spots), spots[-1])
