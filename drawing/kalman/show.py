"""The Kalman demo's stage and frames."""

from dataclasses import replace

import numpy as np

from core.kalman import filtering, model, smoothing
from drawing.charts import chart
from drawing.kalman import panel
from drawing.kalman.pictures import Curves, Picture, picture_of
from drawing.kalman.story import PSEUDOCODE, Story
from drawing.kalman.traces import Phase, Traces
from drawing.markup import Element, scroller, slot, tag
from drawing.show import Frame, Show, Telling
from scenarios.kalman.scenario import KalmanScenario

STEPS_TOLD = 40
FIRST_TOLD = 10


def steps_to_tell(steps: int) -> list[int]:
    """All the steps of a short run. Of a long one, the first few and an even spread."""
    if steps <= STEPS_TOLD:
        return list(range(1, steps + 1))
    return [*range(1, FIRST_TOLD), *np.linspace(FIRST_TOLD, steps, STEPS_TOLD - FIRST_TOLD + 1).astype(int).tolist()]


def draw(scenario: KalmanScenario) -> Show:
    run = scenario.filter_while_sound()
    last, story = len(run.readings), Story(run)
    told = steps_to_tell(last)
    smoothed = scenario.smooth and last > 1 and not run.refusal
    picture = picture_of(run, told, smoothed)
    traces = Traces(picture)

    def frame(telling: Telling, step: int, phase: Phase, name: str = "") -> Frame:
        slots = {"beliefs": panel.beliefs(traces, step, phase), "gain": panel.gain(picture, step, phase)}
        return Frame(name or f"{phase} {step}", *telling, slots, traces.at(step, phase))

    frames = [frame(story.opening(), 0, "prior")]
    for step in told:
        frames.append(frame(story.predicting(step), step, "predict"))
        if not np.isnan(run.readings[step - 1]).all():
            frames.append(frame(story.measuring(step), step, "measure"))
        frames.append(frame(story.updating(step), step, "update"))
    if smoothed:
        frames += [frame(story.smoothing(step), step, "smooth") for step in told[-2::-1]]
    end = frame(story.ending(smoothed), last, "smooth" if smoothed else "update" if last else "prior", "end")
    if traces.smoothed:
        end = replace(end, traces={**end.traces, **traces.smoothed.reaching(1)})

    pace = f"Only {len(told)} of the {last:,} steps are told" * (len(told) < last)
    thinned = [f"The picture has {len(picture.drawn) - 1} of the {last:,} steps."] * (len(picture.drawn) <= last)
    figures, sources = {"belief": traces.figure()}, (filtering, smoothing, model)
    return Show(stage(picture), [*frames, end], PSEUDOCODE, sources, figures, thinned, pace, run.refusal)


def stage(picture: Picture) -> Element:
    run, axes = picture.run, picture.sightings.axes
    spread = "Bands" if len(axes) == 1 else "Ellipses"
    mixed = np.delete(run.model.H[run.model.H[:, axes].any(axis=1)], axes, axis=1).any()
    partial = mixed or any(len(sighting.blind) for sighting in picture.seen.values())
    hint = tag(
        "p.hint",
        "Time runs down, below the curves. " * isinstance(picture, Curves),
        f"{spread} reach 2 standard deviations. ",
        "□ is a missing reading. " * bool(np.isnan(run.readings).all(axis=1).any()),
        "What a ✖ leaves open is drawn as predicted. " * bool(partial),
        tag("span.editing", "Drag a ✖ to move it."),
    )
    side = scroller("div.numbers", "This step’s numbers", slot("beliefs"), slot("gain"))
    drawing = tag("div.column", chart("belief", picture.description), hint)
    return tag("div.kalman.column", slot("quick"), tag("div.tracking", drawing, side))
