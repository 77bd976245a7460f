"""The perceptron demo's stage and frames."""

from typing import Any

import numpy as np

from core.arrays import Matrix
from core.perceptron import examples, learning, margin
from core.perceptron.margin import Margin, Overlap
from core.refusal import Refusal
from drawing.charts import SYMBOL_MARKS, chart, dots, stroke, trace
from drawing.markup import Element, Node, key_entry, slot, tag, tone
from drawing.perceptron import story
from drawing.perceptron.angle import dial, dial_reading, proof_chart, weight_chart, weight_names
from drawing.plane import BEST, NEGATIVE, POSITIVE, WEIGHTS, Plane, path
from drawing.show import Frame, Show
from scenarios.perceptron import PerceptronRun, PerceptronScenario
from scenarios.words import clip

SOURCES = (learning, examples, margin)
NOTHING = path([])


def draw(scenario: PerceptronScenario) -> Show:
    try:
        run = scenario.solve()
    except Refusal as refusal:
        plane = Plane(scenario.labelled_points(), scenario.window)
        waiting = Frame("refused", "Training starts again as soon as the points allow it.")
        figures = {"plane": plane.figure()}
        return Show(stage(plane), [waiting], story.PSEUDOCODE, SOURCES, figures, refusal=str(refusal))

    verdict, W = run.verdict, run.weights()
    plane = Plane(run.points, scenario.window, verdict.V_star[:-1] if isinstance(verdict, Margin) else None)
    tests, pace = story.tests_to_show(run)
    ns = sorted({0, *(test.fixes for test in tests)})
    after = {n: pictures_after(run, plane, W, n, place) for place, n in enumerate(ns)}

    def frame(name: str, telling: story.Telling, n: int, **marks: dict[str, Any]) -> Frame:
        slots, traces = after[n]
        return Frame(name, *telling, slots, traces | marks)

    frames = [frame("start", story.opening(run), 0)]
    for test in tests:
        current = plane.at(run.order[test.turn % len(run.F)])
        settled = {} if test.fixed else {"previous": NOTHING}
        frames.append(frame(f"turn {test.turn}", story.testing(run, W, test), test.fixes, current=current, **settled))
    closing = dict.fromkeys(["current", "previous"], NOTHING)
    if isinstance(verdict, Overlap):
        closing |= witness(run, plane, verdict)
    frames.append(frame("end", story.ending(run, W[-1]), ns[-1], **closing))

    if isinstance(verdict, Margin):
        marks = [trace("best", line=stroke(BEST, 2.5, "dash")) | plane.sides(verdict.V_star)["boundary"]]
        history = proof_chart(verdict, ns[1:], verdict.cosines(W[ns[1:]]), scenario.unit_length)
        beside = [tag("div.dial-frame", dial()), chart("history", "The cosine and the angle after each FIX")]
    else:
        marks = [
            trace("positive_mix", line=stroke(POSITIVE, 3, "dot")),
            trace("negative_mix", line=stroke(NEGATIVE, 3, "dot")),
            trace("witness", mode="markers", marker=dots("ink", 32, "star")),
        ]
        history = weight_chart(ns, W)
        names = enumerate(weight_names(W.shape[1]).values())
        entries = (key_entry(tone(n + 2), SYMBOL_MARKS[n], name) for n, name in names)
        heading = tag("div.strip", tag("b", "No V* exists, so there is no angle."), *entries)
        beside = [tag("div.column.wander", heading, chart("history", "The weights after each FIX"))]
    figures = {"plane": plane.figure(*marks), "history": history}
    picture = stage(plane, *beside, has_best=isinstance(verdict, Margin))
    return Show(picture, frames, story.PSEUDOCODE, SOURCES, figures, [*run.notices, *caveats(plane)], pace)


def stage(plane: Plane, *beside: Node, has_best: bool = False) -> Element:
    positive, negative = plane.points.classes
    entries = tag(
        "div.legend",
        key_entry(POSITIVE, "●", clip(positive, 18)),
        key_entry(NEGATIVE, "■", clip(negative, 18)),
        key_entry(WEIGHTS, "━", "W"),
        key_entry(BEST, "╍", "V*") if has_best else None,
        key_entry("ink", "×", "wrong") if plane.projected else None,
    )
    points = chart("plane", "The examples and the boundary")
    return tag("div.column", tag("div.strip", entries, slot("quick")), tag("div.perceptron", points, *beside))


def caveats(plane: Plane) -> list[str]:
    size, dimensions = plane.points.coordinates.shape
    projected = (
        f"The picture is a projection of {dimensions} coordinates, and the line is where the boundary cuts it: "
        "trust the × marks, not the side. The run, V* and the angle use all coordinates."
    )
    sampled = f"{len(plane.drawn)} of the {size:,} points are drawn; the run uses them all."
    return [projected] * plane.projected + [sampled] * (len(plane.drawn) < size)


def pictures_after(
    run: PerceptronRun, plane: Plane, W: Matrix, n: int, place: int
) -> tuple[dict[str, list[Element]], dict[str, Any]]:
    """The slots and traces after n FIXes, the last of which is the place-th one shown."""
    traces: dict[str, Any] = plane.sides(W[n])
    traces["previous"] = plane.sides(W[n - 1])["boundary"] if n else NOTHING
    if plane.projected and n:
        fired = run.points.coordinates[plane.drawn] @ W[n, :-1] + W[n, -1]
        traces["wrong"] = plane.at(*plane.drawn[np.where(run.points.positive[plane.drawn], fired, -fired) <= 0])
    if not isinstance(run.verdict, Margin):
        return {}, traces | {f"w{k}": {"upto": place + 1} for k in range(len(weight_names(W.shape[1])))}
    now, before = (float(run.verdict.cosines(W[[k]])[0]) if k > 0 else None for k in (n, n - 1))
    reading = dial_reading(now, before, float(run.verdict.floor(np.array([n]))[0]))
    return {"dial": reading}, traces | {"cosine": {"upto": place}, "angle": {"upto": place}}


def witness(run: PerceptronRun, plane: Plane, overlap: Overlap) -> dict[str, Any]:
    """The point that both classes surround, with a spoke to each example that it is mixed from."""
    centre = ((overlap.point - plane.origin) @ plane.basis).tolist()

    def spokes(positive: bool) -> dict[str, list[float]]:
        members = run.order[(overlap.shares > 0) & (run.F.positive == positive)]
        return path([corner for end in plane.xy[members].tolist() for corner in (centre, end)])

    return {"witness": path([centre]), "positive_mix": spokes(True), "negative_mix": spokes(False)}
