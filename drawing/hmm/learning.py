"""Baum-Welch: the likelihood rising, beside the tables as they change."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from core.arrays import Matrix
from core.hmm import baum_welch, smoothing
from drawing.charts import Figure, axis, chart, dots, figure, stroke, trace
from drawing.hmm.steps import named, strip
from drawing.markup import Element, Node, key_entry, scroller, slot, table, tag, tone
from drawing.maths import answer, chance, line, number, probability
from drawing.show import Frame, Show, Telling
from scenarios.hmm import HmmRun
from scenarios.hmm.learning import SETTLED, Stage
from scenarios.words import clip, count

PSEUDOCODE = (
    "start from the given tables",
    "repeat:",
    "    E: smooth, and count what is expected",
    "    M: each row ← its counts / their sum",
    "until the likelihood stops rising",
    "return the tables",
)
STATES, SYMBOLS = 5, 6  # that the tables show
ROUNDS_IN_TWO_STEPS = 5
MOVED = 0.0005


def tables(run: HmmRun, stage: Stage, before: Stage | None = None, counts: bool = False) -> list[Element]:
    """A stage's probabilities, marked where they moved, or else the counts that it expects."""
    states = [named(run, i, 10) for i in range(min(len(run.model.prior), STATES))]
    symbols = [clip(symbol, 12 if len(run.scenario.symbols) < 4 else 6) for symbol in run.scenario.symbols[:SYMBOLS]]

    def rows(key: str, heads: Sequence[Node], width: int) -> Iterator[Element]:
        now: Matrix = np.atleast_2d(getattr(stage.model, key))
        change = now - np.atleast_2d(getattr((before or stage).model, key))
        expected = np.atleast_2d(getattr(stage, key))
        for i, head in enumerate(heads):
            cells = []
            for j in range(width):
                if counts:
                    cells.append(tag("td.count", f"{expected[i, j]:,.2f}"))
                    continue
                mark = "" if abs(change[i, j]) < MOVED else "▲" if change[i, j] > 0 else "▼"
                cells.append(tag("td", chance(now[i, j], 3), tag("i", mark), style=f"--p:{now[i, j]:.0%}"))
            yield tag("tr.muted" if key == "prior" else f"tr.{tone(i)}", tag("th", head, scope="row"), *cells)

    moves = [*rows("transition", states, len(states)), *rows("prior", ["prior"], len(states))]
    return [
        table("table.learned", ["from ↓ to →", *states], moves),
        table("table.learned", ["sensor", *symbols], rows("sensor", states, len(symbols))),
    ]


def most_moved(old: Matrix, new: Matrix, columns: int) -> tuple[int, int]:
    """The row and column, among those on show."""
    change = abs(new - old)[:STATES, :columns]
    return divmod(int(change.round(12).argmax()), len(change[0]))


def entries(run: HmmRun, old: Stage, new: Stage) -> Iterator[tuple[list[Node], float, float, float]]:
    """For the entry of each table that moves most: its name, its count, its row's count, and its new value."""
    i, j = most_moved(old.model.transition, new.model.transition, STATES)
    label: list[Node] = [named(run, i, 14), " → ", named(run, j, 14)]
    yield label, old.transition[i, j], old.transition[i].sum(), new.model.transition[i, j]
    i, e = most_moved(old.model.sensor, new.model.sensor, SYMBOLS)
    label = [named(run, i, 14), f" gives {clip(run.scenario.symbols[e], 14)}"]
    yield label, old.sensor[i, e], old.sensor[i].sum(), new.model.sensor[i, e]


def expecting(run: HmmRun, n: int, old: Stage, new: Stage) -> Telling:
    say = f"Round {n}, E step: the states are hidden, so smoothing estimates how often each event happened."
    maths = [
        line(*label, ": Σ over the days of its probability = ", answer(number(part, 2)), f" of {number(whole, 2)}")
        for label, part, whole, _ in entries(run, old, new)
    ]
    return say, maths, 2


def maximising(run: HmmRun, n: int, old: Stage, new: Stage) -> Telling:
    gain = new.log_likelihood - old.log_likelihood
    effect = f"ln P(evidence) rises by {number(gain)}" if gain > 1e-9 else "the likelihood stays as it was"
    say = f"Round {n}, M step: each row becomes the shares of its expected counts, and {effect}."
    maths = [
        line(
            *label,
            f" = {number(part, 2)} / {number(whole, 2)} = " if whole else ": no counts, so still ",
            answer(probability(p)),
        )
        for label, part, whole, p in entries(run, old, new)
    ]
    return say, [*maths, rise(old, new)], 3


def rise(old: Stage, new: Stage) -> Element:
    return line(f"ln P(evidence): {number(old.log_likelihood, 4)} → ", answer(number(new.log_likelihood, 4)))


def ending(run: HmmRun) -> Telling:
    stages, outcome, _ = run.learning
    rounds, reached = count(len(stages) - 1, "round"), number(stages[-1].log_likelihood, 4)
    if outcome == "converged":
        say = f"After {rounds} ln P(evidence) has stopped rising, at {reached}; another start may reach a higher value."
    else:
        say = f"The limit of {rounds} is reached with ln P(evidence) at {reached}, and still rising."
    gain = max(round(stages[-1].log_likelihood - stages[-2].log_likelihood, 9), 0)
    sign = "<" if outcome == "converged" else "≥"
    return say, [rise(stages[0], stages[-1]), line(f"last gain = {number(gain, 5)} {sign} {number(SETTLED, 4)}")], 5


def likelihood_chart(history: list[float]) -> Figure:
    rounds, margin = len(history) - 1, max((history[-1] - history[0]) * 0.06, 0.01)
    marks = dots("c2", 10 if rounds <= 30 else 5)
    return figure(
        [trace("likelihood", range(rounds + 1), history, "lines+markers", line=stroke("c2"), marker=marks)],
        left=88,
        xaxis=axis("round", -0.03 * rounds, 1.03 * rounds, **({"dtick": 1} if rounds < 7 else {})),
        yaxis=axis("ln P(evidence)", history[0] - margin, history[-1] + margin, tickformat=",~f"),
    )


def draw(run: HmmRun) -> Show:
    stages, scenario = run.learning.stages, run.scenario

    def frame(name: str, telling: Telling, caption: str, shown: list[Element], done: int) -> Frame:
        return Frame(name, *telling, {"caption": [caption], "working": shown}, {"likelihood": {"upto": done + 1}})

    say = f"Baum-Welch starts from guessed tables, and sees only {count(len(run.evidence), 'day')} of evidence."
    opening = (say, [line(f"ln P(evidence) = {number(stages[0].log_likelihood, 4)}")], 0)
    frames = [frame("start", opening, "The first guess", tables(run, stages[0]), 0)]
    for n, (old, new) in enumerate(pairwise(stages), start=1):
        if n <= ROUNDS_IN_TWO_STEPS:
            counts = tables(run, old, counts=True)
            frames.append(frame(f"E {n}", expecting(run, n, old, new), f"Round {n}: expected counts", counts, n - 1))
        frames.append(frame(f"M {n}", maximising(run, n, old, new), f"Round {n}: new tables", tables(run, new, old), n))
    learned = tables(run, stages[-1], stages[0])
    frames.append(frame("end", ending(run), "Learned, against the first guess", learned, len(stages) - 1))

    stage = tag(
        "div.hmm.column",
        strip(key_entry("muted", "▲", "rose"), key_entry("muted", "▼", "fell")),
        tag(
            "div.halves.grows",
            chart("likelihood", "The log likelihood of the evidence after each round"),
            tag("div.column.diagram", slot("caption", "h2"), scroller("div.grows", "The tables", slot("working"))),
        ),
    )
    notices = [*run.notices, *run.learning.notices]
    if len(scenario.states) > STATES or len(scenario.symbols) > SYMBOLS:
        notices.append(f"The tables show at most {STATES} states and {SYMBOLS} symbols; the CSV export has them all.")
    pace = f"After round {ROUNDS_IN_TWO_STEPS}, a step is a round" * (len(stages) - 1 > ROUNDS_IN_TWO_STEPS)
    figures = {"likelihood": likelihood_chart([stage.log_likelihood for stage in stages])}
    return Show(stage, frames, PSEUDOCODE, (baum_welch, smoothing), figures, notices, pace)
