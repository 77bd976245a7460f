"""What the HMM's views share: which days are steps, and the small pieces of their words and arithmetic."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Vector
from drawing.markup import Element, Node, slot, tag, tone
from drawing.maths import from_log, joined, probability, term
from drawing.show import Telling
from scenarios.hmm import HmmRun
from scenarios.words import clip

DAYS_STEPPED = 120
DAYS_STEPPED_TWICE = 60  # by the views that go there and back
DAYS_IN_FOCUS = 19
ALL_BARS = 20  # the most states that are listed in full
LINES = 3
TERMS = 4


class Step(NamedTuple):
    """A step apart from its picture, which may be a chart, a trellis or a map."""

    name: str
    telling: Telling
    day: int
    belief: Vector
    caption: str
    finished: bool = True  # whether the day's work is done
    state: int | None = None  # the one in hand, if not all of them


def days_to_step(run: HmmRun, days: int, most: int = DAYS_STEPPED_TWICE) -> list[int]:
    """All the days of a short run. Of a long one, a few from the focus on, an even spread, and the last observed."""
    if days <= most:
        return list(range(1, days + 1))
    spread = np.linspace(1, days, most - DAYS_IN_FOCUS - 1).round().astype(int).tolist()
    focus = range(run.scenario.focus, min(run.scenario.focus + DAYS_IN_FOCUS, days))
    return sorted({*focus, *spread, min(max(len(run.evidence), 1), days)})


def pace_of(steps: Sequence[Step], days: int) -> str:
    return days_pace(len({step.day for step in steps if 1 <= step.day <= days}), days)


def days_pace(stepped: int, days: int) -> str:
    return f"Only {stepped} of the {days:,} days are steps" * (stepped < days)


def strip(*legend: Node | None) -> Element:
    return tag("div.strip", slot("quick"), tag("div.legend", *legend))


def name(run: HmmRun, state: int, width: int = 20) -> str:
    return clip(run.scenario.states[state], width)


def named(run: HmmRun, state: int, width: int = 20) -> Element:
    return term(tone(state), name(run, state, width))


def leading(weights: Vector, most: int) -> list[int]:
    """The states that matter most, in their own order."""
    return sorted(np.argsort(-weights, kind="stable")[:most].tolist())


def main_terms(log_terms: Vector, most: int) -> tuple[list[int], int]:
    """The terms of a sum to write out, and how many it has. Among many states, the zeros are not counted."""
    size = len(log_terms) if len(log_terms) <= ALL_BARS else max(int((log_terms > -np.inf).sum()), 1)
    return leading(log_terms, min(most, size)), size


def log_evidence(run: HmmRun, day: int) -> float:
    """P(e_t | e_1:t−1), which is 1/α."""
    totals = run.filtering.log_totals
    return float(totals[day - 1] - (totals[day - 2] if day > 1 else 0))


def message(log_value: float) -> str:
    """To the book's four places, until those would lose its digits.

    >>> message(math.log(0.021)), message(0), message(-1000)
    ('0.0210', '1', '5.08×10⁻⁴³⁵')
    """
    return f"{math.exp(log_value):.4f}" if math.log(0.01) < log_value < -5e-5 else from_log(log_value, 3)


def share(state: int, p: float) -> Element:
    return term(tone(state), probability(p))


def log_share(state: int, log_value: float) -> Element:
    return term(tone(state), message(log_value))


def bracketed(first: list[Node], size: int) -> list[Node]:
    return ["⟨", *joined(", ", first + ["…"] * (size > len(first))), "⟩"]


def distribution(belief: Vector, most: int = 6) -> list[Node]:
    return bracketed([share(i, p) for i, p in enumerate(belief[:most].tolist())], len(belief))


def log_vector(log_values: Vector, most: int = 4) -> list[Node]:
    return bracketed([log_share(i, value) for i, value in enumerate(log_values[:most].tolist())], len(log_values))


def summed(terms: Sequence[Sequence[Node]], size: int) -> list[Node]:
    """The terms that are shown, of a sum that has `size`."""
    return [*[part for parts in terms for part in (" + ", *parts)][1:], " + …" * (len(terms) < size)]
