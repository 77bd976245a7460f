"""The sampling demo's stage: the network, beside the estimates."""

from core.bayes import draw as drawing_one
from core.bayes import estimates, gibbs, sampling
from core.bayes.network import ImpossibleEvidence
from core.refusal import Refusal
from drawing.bayes.diagram import Diagram, cells_of, legend
from drawing.charts import chart
from drawing.markup import Element, Node, slot, tag
from drawing.sampling import repeats
from drawing.sampling.bands import band_legend
from drawing.sampling.first import FirstSamples, Told
from drawing.sampling.race import Race
from drawing.sampling.words import BEGIN, LOOKS, PSEUDOCODE, RETURN
from drawing.show import Frame, Show
from drawing.zooming import zoom_buttons
from scenarios.sampling.scenario import SamplingRun, SamplingScenario

SOURCES = (sampling, drawing_one, gibbs, estimates)


def draw(scenario: SamplingScenario) -> Show:
    network, X, e, _ = scenario.question()
    diagram = Diagram(network, None if scenario.readings else cells_of(scenario, network))
    readings = range(len(scenario.network), len(network))
    try:
        run = scenario.solve()
        if scenario.view == "race":
            return draw_race(run, diagram, readings)
        return draw_repeats(run, diagram.picture(X, e, locked=readings))
    except Refusal as refusal:
        say = (
            "No sample can agree with this evidence." if isinstance(refusal, ImpossibleEvidence) else "No run is made."
        )
        picture, lines = diagram.picture(X, e, locked=readings), PSEUDOCODE[scenario.method]
        return Show(stage(picture), [Frame("refused", say)], lines, SOURCES, refusal=str(refusal))


def draw_race(run: SamplingRun, diagram: Diagram, readings: range) -> Show:
    race, first, (_, X, e, _) = Race(run), FirstSamples(run), run.question
    frames: list[Frame] = []

    def add(name: str, told: Told, place: int | None = None) -> None:
        """Without a place in the race, the chart and the scores stay as they were."""
        first.mark(told, len(frames))
        bars = {} if told.node is None or told.chances is None else {told.node: told.chances}
        scores, traces = ({}, {}) if place is None else ({"working": [race.board(place)]}, race.traces(place))
        frames.append(Frame(name, told.say, told.maths, told.line, {"bars": diagram.beliefs(bars), **scores}, traces))

    add("start", first.start(), -1)
    for n in range(len(first.samples)):
        *nodes, counted = first.steps(n)
        for told in nodes:
            add(f"sample {n + 1}, node {told.node}", told)
        add(f"sample {n + 1}", counted._replace(maths=counted.maths + race.arithmetic(n)), n)
    last = len(race.marks) - 1
    for place in range(len(first.samples), last if first.samples else 0):
        told = Told(race.progress(place), race.arithmetic(place), BEGIN, {}, X, race.belief(place))
        add(f"after {race.marks[place]}", told, place)
    add("end", Told(*race.ending(), RETURN, {}, X, race.belief(last)), last)

    picture = diagram.picture(X, e, [slot("bars", "g")], first.lit, picked=first.picked, locked=readings)
    beside = (band_legend(run), chart("estimates", "Each method’s estimate against the samples drawn"), slot("working"))
    return Show(
        stage(picture, *beside, colour=LOOKS[race.chosen].colour),
        frames,
        PSEUDOCODE[race.chosen],
        SOURCES,
        {"estimates": race.figure()},
        run.caveats(run.race),
        pace="Later steps add many samples" * (last > len(first.samples)),
    )


def draw_repeats(run: SamplingRun, picture: Element) -> Show:
    frames = list(repeats.run_frames(run))
    beside = (band_legend(run, [run.scenario.error]), chart("estimates", "The estimate of each run"), slot("working"))
    return Show(
        stage(picture, *beside),
        frames,
        repeats.PSEUDOCODE,
        SOURCES,
        {"estimates": repeats.runs_figure(run)},
        [*run.question.notices, *run.repeats.notices],
        pace="Later steps add many runs" * (len(run.repeats.estimates) > 4),
    )


def stage(picture: Element, *beside: Node, colour: str = "ink") -> Element:
    hint = tag("span.hint.editing", "Click a state or a name.")
    left = tag("div.column.zooms", tag("div.strip", legend(), hint, zoom_buttons("network")), picture)
    right = tag("div.column", *beside, data_thumbnail=True)
    return tag("div.sampling", tag("div.strip.settings", slot("quick")), left, right, style=f"--method:var(--{colour})")
