"""Belief over time, and under it the evidence as a row of buttons."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.arrays import Matrix, Vector
from core.hmm.model import Evidence
from drawing.charts import SYMBOLS, Figure, axis, chart, colour, dots, figure, rounded, stroke, trace
from drawing.hmm.steps import leading
from drawing.markup import Element, scroller, slot, tag, tone
from scenarios.hmm import HmmScenario
from scenarios.words import clip

DAYS_ALIGNED = 60  # up to here every day has a button under its place in the chart
DAYS_IN_STRIP = 20
POINTS_PER_LINE = 1500
PREDICTED_EARLY = 0.3  # of a day, so that the updates of two states do not hide each other
ALL_PLOTTED, SOME_PLOTTED = 20, 5  # states
BLANK = "–"


def initials(symbols: Sequence[str]) -> dict[str, str]:
    """A label for each symbol that fits a narrow button."""
    if max(map(len, symbols)) <= 2:
        return {symbol: symbol for symbol in symbols}
    for length in (1, 2):
        short = [symbol[:length].capitalize() for symbol in symbols]
        if len(set(short)) == len(short):
            return dict(zip(symbols, short, strict=True))
    return {symbol: str(n) for n, symbol in enumerate(symbols, start=1)}


def day_button(scenario: HmmScenario, day: int, short: Mapping[str, str]) -> Element:
    past_evidence = day > len(scenario.evidence)
    symbol = None if past_evidence else scenario.evidence[day - 1]
    return tag(
        "button" + ".future" * past_evidence,
        "+" if past_evidence else BLANK if symbol is None else short.get(symbol, symbol),
        title=symbol,
        **day_edits(scenario, day),
    )


def day_edits(scenario: HmmScenario, day: int) -> dict[str, object]:
    """The attributes of whatever is clicked to change a day."""
    seen = "add an observation" if day > len(scenario.evidence) else scenario.evidence[day - 1] or "nothing observed"
    return {"aria_label": f"Day {day}: {seen}", "data_edit": ("cycle_day", day), "data_other_edit": ("blank_day", day)}


def labels(scenario: HmmScenario) -> dict[str, str]:
    return {} if scenario.maze else initials(scenario.symbols)


def day_buttons(scenario: HmmScenario, days: range, today: int, numbered_every: int = 1) -> list[Element]:
    short = labels(scenario)

    def cell(day: int) -> Element:
        number = tag("span.number", str(day) if day % numbered_every == 0 else "")
        mark = day_button(scenario, day, short) if day else None
        return tag("div.day" + ".lit" * (day == today), number, mark, data_follow=True)

    return [cell(day) for day in days]


def page_with(day: int, last: int, size: int) -> range:
    first = max(day - 1, 0) // size * size + 1
    return range(first, min(last + 1, first + size))


def day_strip(scenario: HmmScenario, day: int, today: int, last: int) -> list[Element]:
    """Every day if they fit under the chart, or else the page of them that holds `day`."""
    days = range(last + 1) if last <= DAYS_ALIGNED else page_with(day, last, DAYS_IN_STRIP)
    return day_buttons(scenario, days, today, 1 if last <= 24 else 5)


def timeline(description: str, last: int) -> Element:
    columns = last + 1 if last <= DAYS_ALIGNED else DAYS_IN_STRIP
    both = tag("div.timeline", chart("belief", description), slot("days", "div.days"), style=f"--days:{columns}")
    return scroller("div.grows", "Timeline", both)


def symbol_hint(scenario: HmmScenario) -> Element:
    short = [f"{mark} = {clip(symbol, 16)}" for symbol, mark in labels(scenario).items() if mark != symbol]
    return tag(
        "p.hint",
        ",  ".join([*short[:8], f"{BLANK} = nothing observed."]),
        tag("span.editing", " Click a day to change it, or + to add one."),
    )


class BeliefChart:
    """Each state's line slants as the day is predicted, and jumps as it is updated."""

    def __init__(
        self, prior: Vector | None, predicted: Matrix, filtered: Matrix, evidence: Evidence, last: int
    ) -> None:
        self.last, self.evidence, self.states = last, len(evidence), filtered.shape[1]
        self.plotted = leading(filtered.sum(axis=0), self.states if self.states <= ALL_PLOTTED else SOME_PLOTTED)
        self.detailed = last <= DAYS_ALIGNED * 2
        self.stride = -(-last // POINTS_PER_LINE)
        days = np.arange(1, len(filtered) + 1)
        if self.detailed:
            seen = np.array([e is not None for e in [*evidence, *[None] * last][: len(days)]], dtype=bool)
            self.x = np.column_stack([days - PREDICTED_EARLY * seen, days]).ravel()
            self.y = np.stack([predicted, filtered], axis=1).reshape(-1, self.states)
        else:
            kept = (days % self.stride == 0) | (days == len(days))
            self.x, self.y = days[kept], filtered[kept]
        self.start = int(prior is not None)
        if prior is not None:
            self.x, self.y = np.append(0, self.x), np.vstack([prior, self.y])

    def figure(self, stationary: Vector | None, aligned: bool) -> Figure:
        size = 13 if self.last <= 20 else 8
        lines = []
        for i in self.plotted:
            symbol, name = SYMBOLS[i % len(SYMBOLS)], tone(i)
            symbols = [symbol] * self.start + [f"{symbol}-open", symbol] * (len(self.x) // 2 * self.detailed)
            lines.append(
                trace(
                    f"state{i}",
                    self.x.tolist(),
                    rounded(self.y[:, i]),
                    "lines+markers" if self.detailed else "lines",
                    line=stroke(name, 3 if self.last <= 20 else 2, "solid" if i < len(SYMBOLS) else "dash"),
                    marker=dots(name, size, symbols or symbol, 2),
                )
            )
        levels = [
            {"type": "line", "x0": self.evidence + 0.5, "x1": self.last + 0.5, "y0": p, "y1": p, "layer": "below"}
            | {"line": stroke(tone(i), 2, "dot")}
            for i, p in enumerate([] if stationary is None else rounded(stationary))
            if i in self.plotted
        ]
        future = {
            "type": "rect",
            "x0": self.evidence + 0.5,
            "x1": self.last + 0.5,
            "yref": "paper",
            "y0": 0,
            "y1": 1,
        }
        return figure(
            [trace("today", line=stroke("c4", 16), opacity=0.22), *lines],
            bottom=6 if aligned else 28,
            xaxis=axis("", -0.5, self.last + 0.5, showticklabels=not aligned, showgrid=False),
            yaxis=axis("probability", -0.04, 1.04, tickvals=[0, 0.25, 0.5, 0.75, 1]),
            shapes=[future | {"fillcolor": colour("forbidden"), "line": {"width": 0}, "layer": "below"}, *levels],
        )

    def until(self, day: int, updated: bool) -> dict[str, dict[str, object]]:
        points = int(self.x.searchsorted(day, side="right")) - (self.detailed and not updated)
        lines: dict[str, dict[str, object]] = {f"state{i}": {"upto": points} for i in self.plotted}
        return lines | {"today": {"x": [day - PREDICTED_EARLY * (not updated)] * 2, "y": [-0.04, 1.04]}}
