"""The dbn demo's stage: the unrolled network above today's belief, beside the chart."""

from core.dbn import exact, model, particles
from core.refusal import Refusal
from drawing.charts import chart
from drawing.dbn.story import PSEUDOCODE, WEIGH, Story
from drawing.dbn.timeline import LOOKS, Timeline
from drawing.dbn.unrolled import Unrolled
from drawing.markup import Element, Node, slot, tag
from drawing.show import Frame, Show
from drawing.zooming import zoom_buttons
from scenarios.dbn.run import DbnRun
from scenarios.dbn.scenario import DbnScenario
from scenarios.words import clip, large

SOURCES = (exact, particles, model)
LONG_RUN, DETAILED_DAYS = 40, 10


def draw(scenario: DbnScenario) -> Show:
    question = scenario.question()
    unrolled = Unrolled(scenario, question)
    try:
        run = DbnRun(question, scenario.samples, scenario.seed)
    except Refusal as refusal:
        day = refusal.day if isinstance(refusal, exact.ImpossibleDay) else 0
        say = f"No state can explain day {day}." if day else "No run is made."
        picture = stage(question.dbn, unrolled.picture([], [day], {}), "exact")
        return Show(picture, [Frame("refused", say)], PSEUDOCODE[scenario.view], SOURCES, refusal=str(refusal))

    method = "particles" if scenario.view == "exact" and not run.exact else scenario.view
    story = Story(run, method, scenario.state)
    timeline = Timeline(run, method, story.subject(clip(story.query.name, 10)))
    beliefs = [day.beliefs for day in run.exact] if method == "exact" else [day.beliefs for day in run.sampled[method]]
    last, long = len(beliefs), len(beliefs) > LONG_RUN
    steps = [story.start()]
    for t in range(1, last + 1):
        steps += [told for told in story.day(t) if not long or t <= DETAILED_DAYS or told.line == WEIGH]
    known = {told.day: place for place, told in enumerate(steps) if told.line == WEIGH}
    names = [f"day {told.day}, line {told.line}" for told in steps] + ["end"]
    steps.append(story.end(last, steps[-1].board))
    frames = [
        Frame(name, say, maths, line, {"working": [board]}, timeline.until(day if line >= WEIGH else max(day - 1, 0)))
        for name, (day, line, say, maths, board) in zip(names, steps, strict=True)
    ]
    picture = unrolled.picture(beliefs[: len(run.beliefs(method))], [told.day for told in steps], known)
    beside = (timeline.legend(), chart("beliefs", "The belief on each day, and the error of each sampler"))
    return Show(
        stage(question.dbn, picture, method, *beside),
        frames,
        PSEUDOCODE[method],
        SOURCES,
        {"beliefs": timeline.figure()},
        run.notices,
        pace=f"After day {DETAILED_DAYS}, a step is a day" * long,
    )


def stage(dbn: model.DBN, picture: Element, method: str, *beside: Node) -> Element:
    own, flat = (tag("b", large(sum(counted(dbn)))) for counted in (model.parameters, model.hmm_parameters))
    sizes = tag("span", "Parameters: ", own, ", or as an HMM ", flat)
    hint = tag("span.hint.editing", "Click a node to observe it.")
    left = tag("div.column.zooms", tag("div.strip", sizes, hint, zoom_buttons("network")), picture, slot("working"))
    right = tag("div.column", *beside, data_thumbnail=True)
    colour = f"--method:var(--{LOOKS[method].colour})"
    return tag("div.dbn", tag("div.strip.settings", slot("quick")), left, right, style=colour)
