"""The perceptron demo's views, and the first of them: the boundary beside the angle to V*."""

from typing import Any

import numpy as np

from core.arrays import Matrix
from core.perceptron.margin import Margin, Overlap
from core.refusal import Refusal
from drawing.charts import SYMBOL_MARKS, chart
from drawing.markup import Element, key_entry, tag, tone
from drawing.perceptron import story
from drawing.perceptron.angle import dial, dial_reading, proof_chart, weight_chart, weight_names
from drawing.perceptron.misprint import draw_misprint
from drawing.perceptron.proof import draw_proof
from drawing.perceptron.stage import SOURCES, boundary_after, plane_figure, stage, witness
from drawing.perceptron.weight_space import draw_weight_space
from drawing.plane import NOTHING, Plane
from drawing.show import Frame, Show, Telling
from scenarios.perceptron import PerceptronRun, PerceptronScenario
from scenarios.perceptron_misprint import MisprintRun


def draw(scenario: PerceptronScenario) -> Show:
    try:
        run = scenario.solve()
    except Refusal as refusal:
        plane = Plane(scenario.labelled_points(), scenario.window)
        waiting = Frame("refused", "Training starts again as soon as the points allow it.")
        figures = {"plane": plane.figure()}
        return Show(stage(plane), [waiting], story.PSEUDOCODE, SOURCES, figures, refusal=str(refusal))

    if isinstance(run, MisprintRun):
        return draw_misprint(run, Plane(run.points, scenario.window))
    plane = Plane(run.points, scenario.window, run.verdict.V_star[:-1] if isinstance(run.verdict, Margin) else None)
    return {"boundary": draw_boundary, "proof": draw_proof, "weight space": draw_weight_space}[scenario.view](
        run, plane
    )


def draw_boundary(run: PerceptronRun, plane: Plane) -> Show:
    verdict, W = run.verdict, run.weights()
    tests, pace = story.tests_to_show(run)
    ns = sorted({0, *(test.fixes for test in tests)})
    after = {n: pictures_after(run, plane, W, n, place) for place, n in enumerate(ns)}

    def frame(name: str, telling: Telling, n: int, **marks: dict[str, Any]) -> Frame:
        slots, traces = after[n]
        return Frame(name, *telling, slots, traces | marks)

    frames = [frame("start", story.opening(run), 0)]
    for test in tests:
        current = plane.at(run.order[test.turn % len(run.F)])
        settled = {} if test.fixed else {"previous": NOTHING}
        frames.append(frame(f"turn {test.turn}", story.testing(run, W, test), test.fixes, current=current, **settled))
    closing = dict.fromkeys(["current", "previous"], NOTHING)
    if isinstance(verdict, Overlap):
        closing |= witness(run, plane, verdict) | dict.fromkeys(["above", "below"], NOTHING)
    frames.append(frame("end", story.ending(run, W[-1]), ns[-1], **closing))

    if isinstance(verdict, Margin):
        history = proof_chart(verdict, ns[1:], verdict.cosines(W[ns[1:]]), run.F.unit_length)
        beside = [tag("div.dial-frame", dial()), chart("history", "The cosine and the angle after each FIX")]
    else:
        history = weight_chart(ns, W)
        names = enumerate(weight_names(W.shape[1]).values())
        entries = (key_entry(tone(n + 2), SYMBOL_MARKS[n], name) for n, name in names)
        heading = tag("div.strip", tag("b", "No V* exists, so there is no angle."), *entries)
        beside = [tag("div.column.wander", heading, chart("history", "The weights after each FIX"))]
    figures = {"plane": plane_figure(plane, verdict), "history": history}
    picture = stage(plane, *beside, has_best=isinstance(verdict, Margin))
    return Show(picture, frames, story.PSEUDOCODE, SOURCES, figures, [*run.notices, *plane.caveats()], pace)


def pictures_after(
    run: PerceptronRun, plane: Plane, W: Matrix, n: int, place: int
) -> tuple[dict[str, list[Element]], dict[str, Any]]:
    """The slots and traces after n FIXes, the last of which is the place-th one shown."""
    traces = boundary_after(plane, W, n)
    if not isinstance(run.verdict, Margin):
        return {}, traces | {f"w{k}": {"upto": place + 1} for k in range(len(weight_names(W.shape[1])))}
    now, before = (float(run.verdict.cosines(W[[k]])[0]) if k > 0 else None for k in (n, n - 1))
    reading = dial_reading(now, before, float(run.verdict.floor(np.array([n]))[0]))
    return {"dial": reading}, traces | {"cosine": {"upto": place}, "angle": {"upto": place}}
