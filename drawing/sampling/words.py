"""How the methods and their estimates are named and coloured."""

from typing import NamedTuple

from drawing.markup import Element, key_entry, tag
from drawing.maths import number
from scenarios.sampling.methods import Method
from scenarios.sampling.scenario import SamplingRun
from scenarios.words import clip


class Look(NamedTuple):
    name: str
    colour: str
    symbol: int  # its place in charts.SYMBOLS


LOOKS: dict[Method, Look] = {
    "prior": Look("Prior", "c4", 3),
    "rejection": Look("Rejection", "c6", 1),
    "weighting": Look("Weighting", "c3", 0),
    "gibbs": Look("Gibbs", "c5", 2),
}

# Every method's lines are in the same places.
BEGIN, DRAW, OBSERVED, COUNT, RETURN = 0, 2, 3, 4, 5
PSEUDOCODE: dict[Method, list[str]] = {
    "prior": [
        "repeat N times:",
        "  for each Y, parents first:",
        "    draw y from P(Y | parents)",
        "    (evidence plays no part)",
        "  count the query’s state",
        "return counts / N",
    ],
    "rejection": [
        "repeat N times:",
        "  for each Y, parents first:",
        "    draw y from P(Y | parents)",
        "    if y contradicts e: reject",
        "  if kept, count the query’s state",
        "return counts / number kept",
    ],
    "weighting": [
        "repeat N times, from w = 1:",
        "  for each Y, parents first:",
        "    if hidden: draw from P(Y | parents)",
        "    if observed: w ← w × P(y | parents)",
        "  add w to the query’s state",
        "return totals / Σw",
    ],
    "gibbs": [
        "start in a possible state; N times:",
        "  for each unobserved Y:",
        "    redraw y from P(Y | its blanket)",
        "    (the evidence stays fixed)",
        "  count the query’s state",
        "return counts / N",
    ],
}


def followed(run: SamplingRun, given: bool = True) -> str:
    """P(Rain = true | e)"""
    network, X, e, _ = run.question
    return f"P({clip(network[X].name, 16)} = {clip(network[X].states[run.state], 11)}{' | e' * bool(e and given)})"


def marked(colour: str, mark: str, label: str) -> Element:
    """A name with its mark from the chart, which means nothing in a worked solution."""
    return tag(f"span.entry.{colour}", tag("span", key_entry(colour, mark, ""), data_screen_only=True), label)


def size(effective: float) -> str:
    return number(round(effective, 1)) if effective < 10 else f"{effective:,.0f}"
