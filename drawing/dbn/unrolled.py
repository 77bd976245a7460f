"""The network unrolled: a column for each day, and a row for each variable. A click changes an observation."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence

from core.arrays import Vector
from core.bayes.network import Variable
from drawing.bayes.diagram import EVIDENCE, QUERY, arrow_along
from drawing.markup import Element, tag, text_width
from drawing.maths import chance
from drawing.zooming import viewport
from scenarios.dbn.run import Question
from scenarios.dbn.scenario import MAX_DAYS, DbnScenario
from scenarios.words import SUBSCRIPT, clip

MARGIN, ADD_WIDTH = 4, 52


def dated(variable: Variable, day: int) -> str:
    """Rain₃"""
    return clip(variable.name, 12) + str(day).translate(SUBSCRIPT)


class Unrolled:
    def __init__(self, scenario: DbnScenario, question: Question) -> None:
        self.question, self.dbn, self.state = question, question.dbn, scenario.state
        names = [node.name for node in scenario.variables]
        self.rows = {variable.number: names.index(variable.name) for variable in self.dbn.today}
        titles = [text_width(clip(variable.name, 12), 16) + 26 for variable in self.dbn.today]
        values = [
            text_width(clip(state, 8)) + (78 if state[-1].isdigit() else 56)
            for variable in self.dbn.today
            for state in variable.states
        ]
        self.width = math.ceil(max(titles + values))
        crossing = any(v.number - Y != self.dbn.n for v in self.dbn.today for Y in v.parents if Y not in self.rows)
        self.gap = 56 if crossing else 26
        self.tall, self.row_gap = (54, 40) if len(names) <= 2 else (41, 17)
        self.height = len(names) * (self.tall + self.row_gap) - self.row_gap

    def top(self, X: int) -> int:
        return self.rows[X] * (self.tall + self.row_gap)

    def arrow(self, parent: int, child: int) -> str:
        end = self.top(child) + self.tall / 2
        if parent < self.dbn.n:
            start = self.top(parent + self.dbn.n) + self.tall / 2
            lean = 9 * ((start > end) - (start < end))
            return arrow_along([(-self.gap, start), (-2, end + lean)])
        start = self.top(parent) + self.tall / 2
        down = 1 if end > start else -1
        if abs(self.rows[parent] - self.rows[child]) == 1:
            return arrow_along(
                [(self.width / 2, y) for y in (start + down * self.tall / 2, end - down * (self.tall / 2 + 1))]
            )
        # It goes round the cards in between.
        edge, lane = self.width, self.width + 14
        return arrow_along(
            [(edge, start + 8 * down), (lane, start + 20 * down), (lane, end - 22 * down), (edge, end - 8 * down)]
        )

    def card(self, variable: Variable, day: int, belief: Vector | None, known_from: Sequence[int]) -> list[Element]:
        X, y, middle = variable.number, self.top(variable.number), self.width / 2
        seen = self.question.evidence[day - 1].get(X) if day else None
        colour = EVIDENCE if seen is not None else QUERY if self.question.query == X else "ink"
        upper, lower = y + round(self.tall * 0.29), y + round(self.tall * 0.73)
        box = {"y": y, "width": self.width, "height": self.tall, "rx": 7}
        parts = [
            tag(f"rect.card.{colour}", **box),
            tag(f"text.title.{colour}", dated(variable, day), x=middle, y=upper),
        ]
        if seen is not None:
            parts.append(tag(f"text.value.seen.{colour}", f"✓ {clip(variable.states[seen], 8)}", x=middle, y=lower))
        elif belief is not None:
            x = variable.states.index(self.state) if self.state and self.question.query == X else int(belief.argmax())
            state, p = clip(variable.states[x], 8), chance(belief.item(x))
            words = f"P({state}) {'= ' * p[0].isdigit()}{p}" if state[-1].isdigit() else f"{state}: {p}"
            parts.append(tag("text.value.answer", words, x=middle, y=lower, data_shown=known_from))
        if day:
            label = f"Day {day}: {clip(variable.name, 30)} " + (
                "not observed" if seen is None else f"= {clip(variable.states[seen], 30)}"
            )
            edits = {
                "data_edit": ("cycle_day", day, self.rows[X]),
                "data_other_edit": ("observe", day, self.rows[X], None),
            }
            parts.append(tag("rect.target", **box, role="button", tabindex=0, aria_label=label, **edits))
        return parts

    def picture(
        self, beliefs: Sequence[Mapping[int, Vector]], days: Sequence[int], known: Mapping[int, int]
    ) -> Element:
        """`days` has the day of each frame, and `known` the frame in which each day's beliefs are reached."""
        dbn, end, pitch = self.dbn, len(days), self.width + self.gap
        arcs = tag(
            "path.arc", d="".join(self.arrow(Y, variable.number) for variable in dbn.today for Y in variable.parents)
        )
        glow = {
            "x": -MARGIN,
            "y": -MARGIN,
            "width": self.width + 2 * MARGIN,
            "height": self.height + 2 * MARGIN,
            "rx": 9,
        }
        veil = glow | {"x": 3 - self.gap, "width": pitch}
        # The view follows a mark as wide as the days on either side, and only as tall as the query's card.
        mark = {"x": -pitch, "y": self.top(self.question.query), "width": 3 * pitch - self.gap, "height": self.tall}

        def column(day: int) -> Element:
            own = beliefs[day - 1] if 0 < day <= len(beliefs) else {}
            own = own if day else {X: dbn.variable(X - dbn.n).table for X in dbn.carried}
            variables = dbn.today if day else map(dbn.variable, dbn.carried)
            shown = [known.get(day, 0), end]
            cards = (part for v in variables for part in self.card(v, day, own.get(v.number), shown))
            first = bisect_left(days, day)
            lit = [first, first + days.count(day)] if day in days else None
            return tag(
                "g",
                tag("rect.today", **glow, data_lit=lit),
                tag("rect.mark", **mark, data_lit=lit, data_follow=True),
                arcs if day else None,
                *cards,
                tag("rect.veil", **veil, data_shown=[0, first]) if day > 1 and days[-1] else None,
                transform=f"translate({MARGIN + day * pitch} {MARGIN})",
            )

        last = len(self.question.evidence)
        x = MARGIN + last * pitch + self.width + 18
        box = {"x": x, "y": MARGIN, "width": ADD_WIDTH, "height": self.tall, "rx": 7}
        add = tag(
            "g.editing",
            tag("rect.card.ink.new", **box),
            tag("text.value", "+ day", x=x + ADD_WIDTH / 2, y=MARGIN + self.tall / 2),
            tag("rect.target", **box, role="button", tabindex=0, aria_label="Add a day", data_edit=("add_day",)),
        )
        size = (x + ADD_WIDTH + MARGIN, self.height + 2 * MARGIN)
        shapes = [*map(column, range(last + 1)), *[add] * (last < MAX_DAYS)]
        return viewport("svg.bayes-net", *size, "The network, unrolled", *shapes)
