"""Smoothing: the backward pass revises the past, on one plot with the filtered belief."""

from collections.abc import Iterator, Sequence

import numpy as np

from core.arrays import Vector
from core.hmm import filtering, smoothing
from core.logs import log_sum
from drawing.charts import SYMBOL_MARKS, SYMBOLS, axis, dots, figure, rounded, stroke, trace
from drawing.hmm.steps import (
    LINES,
    Step,
    days_to_step,
    distribution,
    leading,
    log_share,
    log_vector,
    main_terms,
    message,
    name,
    named,
    pace_of,
    share,
    strip,
    summed,
)
from drawing.hmm.timeline import DAYS_ALIGNED, POINTS_PER_LINE, day_strip, symbol_hint, timeline
from drawing.markup import Element, Node, key_entry, meter, scroller, slot, tag, tone
from drawing.maths import answer, line, probability
from drawing.show import Frame, Show, Telling
from scenarios.hmm import HmmRun
from scenarios.words import quote

PSEUDOCODE = (
    "filter forwards, keeping each day’s f",
    "b ← 1 for every state",
    "for each day, from the last to the first:",
    "    smoothed ← α f × b",
    "    b(x) ← Σ P(x′ | x) P(e | x′) b(x′)",
    "return the smoothed beliefs",
)
SOURCES = (smoothing, filtering)
PLOTTED, LISTED = 4, 3  # states


def backward_sum(run: HmmRun, day: int, i: int, later: Vector, most: int = LINES) -> list[Node]:
    """The terms of a day's b for state i, given the next day's."""
    T, sensed = run.model.transition[i], run.likelihoods[day]
    targets, size = main_terms(run.model.log_transition[i] + sensed + later, most)
    factors = [f"{probability(T[j])} × {probability(np.exp(sensed[j]))} × " for j in targets]
    return summed([[both, log_share(j, later[j])] for both, j in zip(factors, targets, strict=True)], size)


def passing_back(run: HmmRun, day: int) -> Telling:
    b, seen = run.log_b[day - 1], run.scenario.evidence[day]
    what = quote(seen) if seen else "a blank"
    rest = " and all that follows" * (day + 1 < len(run.evidence))
    say = f"Back to day {day:,}: b says how well each state explains {what} on day {day + 1:,}{rest}."
    sums = ((i, backward_sum(run, day, i, run.log_b[day])) for i in leading(run.smoothed[day - 1], LINES))
    return say, [line("b(", named(run, i), ") = ", *terms, " = ", answer(log_share(i, b[i]))) for i, terms in sums], 4


def revised(run: HmmRun, day: int) -> str:
    before, after = run.filtered[day - 1], run.smoothed[day - 1]
    # Of two states only the first is plotted.
    i = 0 if len(before) == 2 else int(abs(after - before).argmax())
    if probability(before[i]) == probability(after[i]):
        return "leaves the belief as it was"
    verb = "raises" if after[i] > before[i] else "lowers"
    return f"{verb} {name(run, i)} from {probability(before[i])} to {probability(after[i])}"


def combining(run: HmmRun, day: int) -> Telling:
    f, b, smoothed = run.observed.log_filtered[day - 1], run.log_b[day - 1], run.smoothed[day - 1]
    say = f"Smooth day {day:,}: weighing the filtered belief by the later evidence {revised(run, day)}."
    if day == len(run.evidence):
        say = f"Nothing comes after day {day:,}, so b is 1 and its smoothed belief is the filtered one."
    total = message(float(log_sum(f + b)))
    maths = [
        line(
            named(run, i),
            " = α × ",
            log_share(i, f[i]),
            f" × {message(b[i])} = {message(f[i] + b[i])} / {total} = ",
            answer(share(i, smoothed[i])),
        )
        for i in leading(smoothed, LINES)
    ]
    return say, maths, 3


def steps(run: HmmRun) -> Iterator[Step]:
    last, filtered, smoothed = len(run.evidence), run.filtered, run.smoothed
    say = "The forward pass has filtered every day, but each belief knows only the evidence up to its own day."
    maths = [line(f"f on day {last:,} = ", *distribution(filtered[-1])), line("b = ", *log_vector(run.log_b[-1]))]
    yield Step("forward", (say, maths, 0), last, filtered[-1], f"Day {last:,}: filtered", False)
    for day in reversed(days_to_step(run, last)):
        if day < last:
            yield Step(f"back {day}", passing_back(run, day), day, filtered[day - 1], f"Day {day:,}: filtered", False)
        yield Step(f"smooth {day}", combining(run, day), day, smoothed[day - 1], f"Day {day:,}: smoothed")
    day = int(abs(smoothed - filtered).sum(axis=1).argmax()) + 1
    most = f"Hindsight matters most on day {day:,}, where it {revised(run, day)}"
    if np.allclose(smoothed, filtered, rtol=0, atol=5e-5):
        most = "Hindsight changes no day’s belief"
    maths = [
        line(f"day {day:,}, {kind}: ", *distribution(beliefs[day - 1]))
        for kind, beliefs in (("filtered", filtered), ("smoothed", smoothed))
    ]
    ending = (f"The backward pass has reached day 1. {most}.", maths, 5)
    yield Step("end", ending, day, smoothed[day - 1], f"Day {day:,}: smoothed")


def factors(run: HmmRun, step: Step) -> list[Element]:
    """The day's f, b and their product, as bars."""
    f, b, smoothed = run.filtered[step.day - 1], run.log_b[step.day - 1], run.smoothed[step.day - 1]
    shown = leading(f + smoothed, LISTED)

    def bars(title: str, lengths: Vector, values: Sequence[str], kind: str) -> Element:
        rows = (
            tag(f"div.{tone(i)}", named(run, i, 12), meter(lengths[i]), tag("b", value))
            for i, value in zip(shown, values, strict=True)
        )
        return tag(f"section.bars{kind}", tag("p", title), *rows)

    return [
        bars("f: the evidence so far", f, [probability(f[i]) for i in shown], ""),
        bars(
            "× b: the later evidence", np.exp(b - b.max()), [message(b[i]) for i in shown], ".lit" * (not step.finished)
        ),
        bars(
            "smoothed: all the evidence",
            smoothed * step.finished,
            [probability(smoothed[i]) if step.finished else "?" for i in shown],
            ".lit" * step.finished,
        ),
    ]


def draw(run: HmmRun) -> Show:
    scenario, days, told = run.scenario, len(run.evidence), list(steps(run))
    plotted = [0] if len(scenario.states) == 2 else leading(run.smoothed.sum(axis=0), PLOTTED)
    stride, aligned = -(-days // POINTS_PER_LINE), days < DAYS_ALIGNED
    x = np.arange(days, 0, -stride)  # backwards, which is the order in which the smoothed line appears
    mode = "lines+markers" if aligned else "lines"
    size, width = (14, 4) if days <= 20 else (8, 2.5)
    lines = [trace("today", line=stroke("c4", 16), opacity=0.22)]
    for place, i in enumerate(plotted):
        before, after = rounded(run.filtered[x - 1, i]), rounded(run.smoothed[x - 1, i])
        hollow, solid = dots(tone(i), size, f"{SYMBOLS[place]}-open", 2), dots(tone(i), size, SYMBOLS[place])
        faint = stroke(tone(i), 2, "dash") if aligned else stroke(tone(i), 1)
        lines += [
            trace(f"filtered{i}", x.tolist(), before, mode, line=faint, marker=hollow, opacity=0.8 if aligned else 0.5),
            trace(f"smoothed{i}", x.tolist(), after, mode, line=stroke(tone(i), width), marker=solid),
        ]
    plot = figure(
        lines,
        bottom=6 if aligned else 28,
        xaxis=axis("", -0.5, days + 1.5, showticklabels=not aligned, showgrid=False),
        yaxis=axis("probability", -0.04, 1.04, tickvals=[0, 0.25, 0.5, 0.75, 1]),
    )

    def frame(step: Step) -> Frame:
        done = len(x) if step.name == "end" else int((x > step.day - step.finished).sum())
        traces: dict[str, dict[str, object]] = {f"smoothed{i}": {"upto": done} for i in plotted}
        slots: dict[str, Sequence[Node]] = {
            "caption": [f"Day {step.day:,}"],
            "factors": factors(run, step),
            "days": day_strip(scenario, step.day, step.day, days + 1),
        }
        return Frame(step.name, *step.telling, slots, traces | {"today": {"x": [step.day] * 2, "y": [-0.04, 1.04]}})

    legend = strip(
        *(key_entry(tone(i), SYMBOL_MARKS[place], name(run, i, 16)) for place, i in enumerate(plotted)),
        key_entry("muted", "╌○╌" if aligned else "─", "filtered"),
        key_entry("ink", "━●━" if aligned else "━", "smoothed"),
    )
    chart = timeline("Filtered and smoothed probability, day by day", days + 1)
    stage = tag(
        "div.hmm.beside",
        tag("div.column", legend, chart, symbol_hint(scenario)),
        tag("div.column.diagram", slot("caption", "h2"), scroller("div.factors.answer", "This day", slot("factors"))),
    )
    notices = run.notices + [f"The chart plots one day in {stride}."] * (stride > 1)
    return Show(stage, list(map(frame, told)), PSEUDOCODE, SOURCES, {"belief": plot}, notices, pace_of(told, days))
