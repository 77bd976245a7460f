"""Filtering: belief over time, beside the state diagram."""

from collections.abc import Iterator, Sequence

import numpy as np

from core.hmm import filtering
from core.hmm import model as hidden_markov_model
from core.hmm.model import long_run
from drawing.charts import SYMBOL_MARKS
from drawing.hmm import story
from drawing.hmm.diagram import Diagram
from drawing.hmm.steps import DAYS_STEPPED, Step, days_to_step, name, pace_of, strip
from drawing.hmm.timeline import DAYS_ALIGNED, BeliefChart, day_strip, symbol_hint, timeline
from drawing.markup import Node, key_entry, slot, tag, tone
from drawing.show import Frame, Show, Telling
from scenarios.hmm import HmmRun

SOURCES = (filtering, hidden_markov_model)


def steps(run: HmmRun) -> Iterator[Step]:
    model, predicted = run.model, np.exp(run.filtering.log_predicted)
    beliefs, end = np.vstack([model.prior, np.exp(run.filtering.log_filtered)]), len(predicted)
    yield Step("prior", story.opening(run), 0, model.prior, f"Day {model.prior_at}: the prior")
    for day in days_to_step(run, end, DAYS_STEPPED):
        seen = day <= len(run.evidence) and run.evidence[day - 1] is not None
        if day > model.prior_at:
            telling = story.predicting(run, day, beliefs[day - 1], predicted[day - 1])
            yield Step(f"predict {day}", telling, day, predicted[day - 1], f"Day {day:,}: predicted", not seen)
        if seen:
            telling = story.updating(run, day, predicted[day - 1], beliefs[day])
            yield Step(f"update {day}", telling, day, beliefs[day], f"Day {day:,}: updated")
    if run.impossible:
        stuck: Telling = (f"Filtering stops at day {end + 1:,}, where every state has probability 0.", [], 4)
        yield Step("refused", stuck, end + 1, beliefs[-1], f"Day {end:,}: the last possible")
    else:
        yield Step("end", story.ending(run, beliefs), end, beliefs[-1], f"Day {end:,}")


def draw(run: HmmRun) -> Show:
    scenario, model, observed = run.scenario, run.model, len(run.evidence)
    # One more day than the evidence, so that there is always a button to add to it.
    last = observed + max(scenario.forecast, 1)
    aligned = last <= DAYS_ALIGNED
    predicted, filtered = np.exp(run.filtering.log_predicted), np.exp(run.filtering.log_filtered)
    lines = BeliefChart(None if model.prior_at else model.prior, predicted, filtered, run.evidence, last)
    diagram, told = Diagram(scenario.states, model.transition), list(steps(run))

    def frame(step: Step) -> Frame:
        today = observed if step.name == "end" and not aligned else step.day
        slots: dict[str, Sequence[Node]] = {
            "belief": diagram.belief(step.belief),
            "caption": [step.caption],
            "days": day_strip(scenario, step.day, today, last),
        }
        return Frame(step.name, *step.telling, slots, lines.until(step.day, step.finished))

    levels = long_run(model, told[-1].belief)[0] if scenario.forecast and not run.impossible else None
    marks = len(SYMBOL_MARKS)
    legend = strip(
        *(key_entry(tone(i), SYMBOL_MARKS[i % marks], name(run, i, 16)) for i in lines.plotted[:marks]),
        key_entry("muted", "○", "predicted"),
        key_entry("muted", "●", "updated"),
        None if levels is None else key_entry("muted", "┈", "stationary"),
    )
    stage = tag(
        "div.hmm.beside",
        tag("div.column", legend, timeline("The probability of each state, day by day", last), symbol_hint(scenario)),
        tag("div.column.diagram", slot("caption", "h2"), diagram.picture()),
    )
    notices = run.notices + [f"The chart plots one day in {lines.stride}."] * (lines.stride > 1)
    if len(lines.plotted) < len(scenario.states):
        notices.append(f"The chart and the bars show the likeliest of the {len(scenario.states)} states.")
    figures, pace = {"belief": lines.figure(levels, aligned)}, pace_of(told, len(filtered))
    return Show(stage, list(map(frame, told)), story.PSEUDOCODE, SOURCES, figures, notices, pace, run.impossible)
