"""The HMM demo's stage and frames."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Vector
from core.hmm import filtering
from core.hmm import model as hidden_markov_model
from core.hmm.model import long_run
from drawing.charts import SYMBOL_MARKS, chart
from drawing.hmm import story
from drawing.hmm.diagram import Diagram
from drawing.hmm.timeline import BLANK, DAYS_ALIGNED, DAYS_IN_STRIP, BeliefChart, day_buttons, initials
from drawing.markup import Element, Node, key_entry, scroller, slot, tag, tone
from drawing.show import Frame, Show
from scenarios.hmm import HmmScenario
from scenarios.words import clip

DAYS_STEPPED = 120
SOURCES = (filtering, hidden_markov_model)


def draw(scenario: HmmScenario) -> Show:
    run = scenario.filter_while_possible()
    model, observed, states = run.model, len(run.evidence), len(scenario.states)
    # One more day than the evidence, so that there is always a button to add to it.
    last = observed + max(scenario.forecast, 1)
    aligned = last <= DAYS_ALIGNED
    predicted = np.exp([day.log_predicted for day in run.days]).reshape(-1, states)
    filtered = np.exp([day.log_filtered for day in run.days]).reshape(-1, states)
    beliefs = [model.prior, *filtered]
    stationary, settles = long_run(model, beliefs[-1])
    lines = BeliefChart(None if model.prior_at else model.prior, predicted, filtered, run.evidence, last)
    diagram = Diagram(scenario.states, model.transition)

    def frame(name: str, telling: story.Telling, day: int, belief: Vector, caption: str, updated: bool = True) -> Frame:
        first = 0 if aligned else max(day - 1, 0) // DAYS_IN_STRIP * DAYS_IN_STRIP + 1
        days = range(first, min(last + 1, first + (DAYS_ALIGNED + 1 if aligned else DAYS_IN_STRIP)))
        today = observed if name == "end" and not aligned else day
        slots: dict[str, Sequence[Node]] = {
            "belief": diagram.belief(belief),
            "caption": [caption],
            "days": day_buttons(scenario, days, today, 1 if last <= 24 else 5),
        }
        return Frame(name, *telling, slots, lines.until(day, updated))

    frames = [frame("prior", story.opening(run), 0, model.prior, f"Day {model.prior_at}: the prior")]
    stepped = days_to_step(len(run.days), observed)
    for day in stepped:
        seen = day <= observed and run.evidence[day - 1] is not None
        if day > model.prior_at:
            telling = story.predicting(run, day, beliefs[day - 1], predicted[day - 1])
            frames.append(
                frame(f"predict {day}", telling, day, predicted[day - 1], f"Day {day:,}: predicted", not seen)
            )
        if seen:
            telling = story.updating(run, day, predicted[day - 1], beliefs[day])
            frames.append(frame(f"update {day}", telling, day, beliefs[day], f"Day {day:,}: updated"))
    end = len(run.days)
    if run.impossible:
        stuck: story.Telling = (
            f"Filtering stops at day {end + 1:,}, where every state has probability 0.",
            [],
            4,
        )
        frames.append(frame("refused", stuck, end + 1, beliefs[-1], f"Day {end:,}: the last possible"))
    else:
        frames.append(frame("end", story.ending(run, beliefs, stationary, settles), end, beliefs[-1], f"Day {end:,}"))

    pace = f"Only {len(stepped)} of the {end:,} days are steps" * (len(stepped) < end)
    notices = run.notices + [f"The chart plots one day in {lines.stride}."] * (lines.stride > 1)
    levels = stationary if scenario.forecast and not run.impossible else None
    picture = stage(scenario, diagram, last + 1 if aligned else 0, levels is not None)
    figures = {"belief": lines.figure(levels, aligned)}
    return Show(picture, frames, story.PSEUDOCODE, SOURCES, figures, notices, pace, run.impossible)


def days_to_step(days: int, observed: int) -> list[int]:
    """All the days of a short run. Of a long one, the first few, an even spread, and the last observed."""
    if days <= DAYS_STEPPED:
        return list(range(1, days + 1))
    spread = np.linspace(1, days, DAYS_STEPPED - DAYS_IN_STRIP).round().astype(int).tolist()
    return sorted({*range(1, DAYS_IN_STRIP), *spread, min(max(observed, 1), days)})


def stage(scenario: HmmScenario, diagram: Diagram, aligned_days: int, has_levels: bool) -> Element:
    names = scenario.states[: len(SYMBOL_MARKS)]
    legend = tag(
        "div.legend",
        *(key_entry(tone(i), SYMBOL_MARKS[i], clip(state, 16)) for i, state in enumerate(names)),
        key_entry("muted", "○", "predicted"),
        key_entry("muted", "●", "updated"),
        key_entry("muted", "┈", "stationary") if has_levels else None,
    )
    short = [f"{mark} = {clip(symbol, 16)}" for symbol, mark in initials(scenario.symbols).items() if mark != symbol]
    timeline = tag(
        "div.timeline",
        chart("belief", "The probability of each state, day by day"),
        slot("days", "div.days"),
        style=f"--days:{aligned_days or DAYS_IN_STRIP}",
    )
    hint = tag(
        "p.hint",
        ",  ".join([*short[:8], f"{BLANK} = nothing observed."]),
        tag("span.editing", " Click a day to change it, or + to add one."),
    )
    return tag(
        "div.hmm",
        tag("div.column", tag("div.strip", legend), scroller("div.grows", "Timeline", timeline), hint),
        tag("div.column.diagram", slot("caption", "h2"), diagram.picture()),
    )
