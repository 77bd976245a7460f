"""Viterbi's trellis: a column for each day, a row for each state, and a page of days at a time."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

import numpy as np

from drawing.hmm import viterbi
from drawing.hmm.diagram import text
from drawing.hmm.steps import DAYS_STEPPED_TWICE, Step, leading, message, name, pace_of, strip
from drawing.hmm.timeline import BLANK, day_edits
from drawing.markup import Element, Node, arrowhead, key_entry, slot, tag, tone, xy
from drawing.maths import number
from drawing.show import Frame, Show
from drawing.zooming import viewport
from scenarios.hmm import HmmRun
from scenarios.words import clip

DAYS, ROWS = 7, 7  # on a page, which starts with the last day of the page before
CELLS_STEPPED = 120
LEFT, TOP, HALF = 116, 66, 46  # the room for names and for days, and half a cell's width
MOST_TIES = 3


def box(kind: str, at: complex, half_width: float, half_height: float) -> Element:
    x, y = round(at.real - half_width), round(at.imag - half_height)
    return tag(kind, x=x, y=y, width=2 * half_width, height=2 * half_height, rx=8)


class Trellis:
    """Points are complex numbers. A page is drawn once, and its parts say in which steps they show."""

    def __init__(self, run: HmmRun, steps: Sequence[Step]) -> None:
        self.run, self.steps, self.days = run, steps, len(run.evidence)
        self.rows, columns = min(len(run.model.prior), ROWS), min(self.days, DAYS)
        self.across, self.down = min(200, 1010 // columns), max(38, min(130, 264 // self.rows))
        self.width, self.height = LEFT + columns * self.across + 44, TOP + self.rows * self.down
        self.filled = [(s.day, len(run.model.prior) if s.state is None else s.state) for s in steps if not s.finished]
        self.walked = [-step.day for step in steps if step.finished]
        self.daily = viterbi.daily_best(run)
        self.pages: dict[int, tuple[list[int], list[Element]]] = {}

    def first_day(self, step: Step) -> int:
        """Filling looks at the day before, and walking back at the day after."""
        first = max(step.day - 2 + step.finished, 0) // (DAYS - 1) * (DAYS - 1) + 1
        return max(1, min(first, self.days - DAYS + 1))

    def at(self, column: int, row: int) -> complex:
        return complex(LEFT + (column + 0.5) * self.across, TOP + (row + 0.5) * self.down)

    def slots(self, step: Step) -> dict[str, Sequence[Node]]:
        first = self.first_day(step)
        if first not in self.pages:
            days = range(first, min(first + DAYS, self.days + 1))
            m = self.run.log_m[first - 1 : days.stop - 1]
            weights = np.exp(m - m.max(axis=1, keepdims=True)).max(axis=0)
            weights[self.run.trellis.path[first - 1 : days.stop - 1]] = 2
            states = leading(weights, ROWS)
            self.pages[first] = states, list(self.page(days, states))
        states, page = self.pages[first]
        return {"page": page, "ways": list(self.ways(step, first, states))}

    def page(self, days: range, states: list[int]) -> Iterator[Element]:
        for row, state in enumerate(states):
            yield text(f"text.name.{tone(state)}", name(self.run, state, 10), complex(LEFT - 2, self.at(0, row).imag))
        for column, day in enumerate(days):
            yield from self.heading(day, self.at(column, 0).real)
            for row, state in enumerate(states):
                yield from self.cell(day, state, column, row, states)
        if days.stop > self.days:
            yield self.day_button(days.stop, complex(self.width - 22, 44), "+", 16)

    def heading(self, day: int, x: float) -> Iterator[Element]:
        yield text("text.muted", f"day {day:,}", complex(x, 13))
        seen = clip(self.run.scenario.evidence[day - 1] or BLANK, 12)
        yield self.day_button(day, complex(x, 44), seen, min(self.across // 2 - 6, 70))

    def day_button(self, day: int, at: complex, words: str, half_width: int) -> Element:
        kind, edits = "g.seen" + ".editing" * (day > self.days), day_edits(self.run.scenario, day)
        return tag(kind, box("rect", at, half_width, 15), text("text", words, at), role="button", tabindex=0, **edits)

    def cell(self, day: int, state: int, column: int, row: int, states: list[int]) -> Iterator[Element]:
        at, path, value = self.at(column, row), self.run.trellis.path, message(self.run.log_m[day - 1, state])
        filled = bisect_left(self.filled, (day, state))
        walked = len(self.filled) + bisect_left(self.walked, -day)
        on_path, half_height = path[day - 1] == state, min(self.down // 2 - 3, 25)
        ways = viterbi.sources(self.run, day, state)[:MOST_TIES] if column else []
        for rank, source in enumerate(ways):
            if source in states:
                start, end = at - HALF, self.at(column - 1, states.index(source)) + HALF
                lit = (len(self.filled) + bisect_left(self.walked, 1 - day), None) if on_path and not rank else None
                label = text("text.haloed", "tie", start + (end - start) * 0.4) if rank == 1 else None
                kind = "g.pointer" + ".tied" * (rank > 0)
                yield tag(kind, *arrow(start, end), label, data_shown=(filled, None), data_lit=lit)
        size = f"font-size:{max(15, min(24, 150 // len(value)))}px"
        yield tag(
            f"g.cell.{tone(state)}",
            box("rect", at, HALF, half_height),
            tag(
                "text.haloed" if len(value) > 10 else "text",
                value,
                x=round(at.real),
                y=round(at.imag),
                style=size,
                data_shown=(filled, None),
            ),
            data_lit=(walked, None) if on_path else None,
        )
        if self.daily[day - 1] == state:
            star = text("text.star.haloed", "★", at + complex(HALF - 2, 2 - half_height))
            yield tag("g", star, data_shown=(len(self.steps) - 1, None))

    def ways(self, step: Step, first: int, states: list[int]) -> Iterator[Element]:
        """The band on the day in hand, and the ways into the cell in hand."""
        column, half = step.day - first, self.down / 2
        if step.name == "end":
            return
        if step.state is None:
            middle = complex(self.at(column, 0).real, (TOP + self.height) / 2)
            yield tag("g.lit", box("rect.band", middle, HALF + 8, self.rows * half), data_follow=True)
            return
        at = self.at(column, states.index(step.state))
        yield tag("g.lit", box("rect.band", at, HALF + 9, min(half + 1, 34)), data_follow=True)
        for row, source in enumerate([] if step.finished else states):
            if p := self.run.model.transition[source, step.state]:
                start, end = self.at(column - 1, row) + HALF, at - HALF
                along = (end - start) / abs(end - start)
                aside = along * (22j if along.imag < 0 else -22j) if along.imag else -18j
                label = text("text.haloed", f"×{number(p, 2)}", start + along * 38 + aside)
                roomy = self.across > 160 and self.rows <= 4 and p >= 0.001
                yield tag(f"g.way.{tone(source)}", tag("path", d=f"M{xy(start)}L{xy(end)}"), label if roomy else None)


def arrow(start: complex, end: complex) -> list[Element]:
    heading = (end - start) / abs(end - start)
    return [tag("path.shaft", d=f"M{xy(start)}L{xy(end - heading * 10)}"), tag("path", d=arrowhead(end, heading))]


def draw(run: HmmRun) -> Show:
    states, days = len(run.model.prior), len(run.evidence)
    cell_by_cell = states <= ROWS and days <= DAYS_STEPPED_TWICE and states * days <= CELLS_STEPPED
    steps = list(viterbi.steps(run, cell_by_cell))
    trellis = Trellis(run, steps)
    frames = [Frame(step.name, *step.telling, trellis.slots(step)) for step in steps]
    legend = strip(
        key_entry("muted", "←", "pointer"),
        key_entry("muted", "⇠", "tie"),
        key_entry("ink", "⬅", "best path"),
        key_entry("c4", "★", "each day’s best, smoothed"),
    )
    label = "The trellis: the best path to each state on each day"
    picture = viewport("svg.trellis", trellis.width, trellis.height, label, slot("ways", "g"), slot("page", "g"))
    notices = run.notices + [f"Each page shows {ROWS} of the {states} states: the path’s, then the likeliest."] * (
        states > ROWS
    )
    pace = pace_of(steps, days) or "A step is a day" * (not cell_by_cell)
    stage = tag("div.hmm.column", legend, picture)
    return Show(stage, frames, viterbi.PSEUDOCODE, viterbi.SOURCES, notices=notices, pace=pace)
