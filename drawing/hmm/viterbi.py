"""The steps of Viterbi: what is said as the trellis is filled and then walked back."""

from collections.abc import Iterator, Sequence

import numpy as np

from core.hmm import viterbi
from core.hmm.viterbi import best, came_from
from core.logs import log_sum
from drawing.hmm.steps import LINES, Step, days_to_step, leading, log_share, main_terms, message, name, named
from drawing.markup import Element, Node
from drawing.maths import answer, from_log, joined, line, probability
from drawing.show import Telling
from scenarios.hmm import HmmRun
from scenarios.words import count, listing

PSEUDOCODE = (
    "m ← day 1’s forward message",
    "for each later day and state x′:",
    "    m(x′) ← P(e | x′) maxₓ P(x′ | x) m(x)",
    "    point back to the best x",
    "start at the last day’s largest m",
    "follow the pointers back",
    "return the path",
)
SOURCES = (viterbi,)
DAYS_LISTED = 8


def sources(run: HmmRun, day: int, state: int) -> list[int]:
    """Where a cell points back to: the pointer that is followed, then any that tie with it."""
    if day == 1 or run.log_m[day - 1, state] == -np.inf:
        return []
    ties: list[int] = np.flatnonzero(came_from(run.model, run.trellis.log_m[day - 2])[:, state]).tolist()
    return ties


def tie(run: HmmRun, states: Sequence[int]) -> str:
    return f"{listing((name(run, i, 14) for i in states), 3)} tie"


def cell_sum(run: HmmRun, day: int, j: int, most: int) -> Element:
    m, sensed = run.log_m, probability(np.exp(run.likelihoods[day - 1, j]))
    if day == 1:
        working: list[Node] = [f"{sensed} × {probability(np.exp(run.observed.log_predicted[0, j]))}"]
        working += [f" / {message(run.observed.log_totals[0])}"] * (run.scenario.messages == "normalised")
    else:
        T = run.model.transition[:, j]
        ways, size = main_terms(m[day - 2] + run.model.log_transition[:, j], most)
        terms = [part for i in ways for part in (", ", f"{probability(T[i])} × ", log_share(i, m[day - 2, i]))]
        working = [f"{sensed} × max(", *terms[1:], ", …" * (len(ways) < size), ")"]
    return line("m(", named(run, j, 14), ") = ", *working, " = ", answer(log_share(j, m[day - 1, j])))


def filling_cell(run: HmmRun, day: int, j: int) -> Telling:
    ways, here, maths = sources(run, day, j), f"{name(run, j)} on day {day:,}", [cell_sum(run, day, j, LINES)]
    if not ways:
        return f"No path that fits the evidence reaches {here}, so it gets 0 and no pointer.", maths, 2
    i = ways[0]
    way = message(run.log_m[day - 2, i] + run.model.log_transition[i, j])
    maths.append(line(f"the max is {way}, from ", *joined(" or ", [named(run, i, 14) for i in ways[:LINES]])))
    if len(ways) > 1:
        return f"Into {here}, {tie(run, ways)}: the pointer takes the one listed first.", maths, 3
    return f"The best way into {here} is from {name(run, i)}, so its pointer goes back there.", maths, 3


def filling_day(run: HmmRun, day: int) -> Telling:
    m = run.log_m[day - 1]
    say = f"Day {day:,}: each state keeps only its best way in, and {name(run, int(best(m).argmax()))} now leads."
    if day == 1:
        scaled = "normalised on this day only" if run.scenario.messages == "normalised" else "not normalised"
        say = f"On day 1 a path is a single state, so m is the forward message, {scaled}."
    return say, [cell_sum(run, day, j, 2) for j in leading(m, LINES)], 2 * (day > 1)


def route(run: HmmRun, states: Sequence[int], arrow: str = " → ") -> list[Node]:
    width = 60 // min(len(states), DAYS_LISTED) + 1
    shown: list[Node] = [named(run, i, min(width, 20)) for i in states[:DAYS_LISTED]]
    return joined(arrow, shown + ["…"] * (len(states) > DAYS_LISTED))


def walking_back(run: HmmRun, day: int) -> Telling:
    path, m = run.trellis.path, run.log_m[day - 1]
    here, maths = name(run, path[day - 1]), [line(f"from day {day:,}: ", *route(run, path[day - 1 :]))]
    if day == len(path):
        ends = np.flatnonzero(best(run.trellis.log_m[-1])).tolist()
        values = joined(", ", [log_share(i, m[i]) for i in leading(m, LINES)])
        maths.insert(0, line("max(", *values, ", …" * (len(m) > LINES), ") = ", answer(message(m.max()))))
        why = f"{tie(run, ends)}, so the first is taken:" if len(ends) > 1 else "the largest m wins:"
        return f"The trellis is full. On the last day {why} the best path ends in {here}.", maths, 4
    say = f"{name(run, path[day])} on day {day + 1:,} points back to {here} on day {day:,}"
    if len(ways := sources(run, day + 1, path[day])) > 1:
        say += f"; {name(run, ways[1])} ties with it, and gives a path just as likely"
    elif not best(run.trellis.log_m[day - 1])[path[day - 1]]:
        say += f", although {name(run, int(m.argmax()))} had the larger m that day"
    return say + ".", maths, 5


def daily_best(run: HmmRun) -> list[int]:
    """The likeliest state of each day by itself, after smoothing. In a tie, the path's own."""
    path, days = np.array(run.trellis.path), np.arange(len(run.evidence))
    as_good = run.smoothed[days, path] >= run.smoothed.max(axis=1) - 1e-9
    states: list[int] = np.where(as_good, path, run.smoothed.argmax(axis=1)).tolist()
    return states


def ending(run: HmmRun) -> Telling:
    path, daily, log_m = run.trellis.path, daily_best(run), run.trellis.log_m
    differ = [day for day, (a, b) in enumerate(zip(path, daily, strict=True), start=1) if a != b]
    chance = from_log(min(log_m[-1].max() - run.log_likelihood, 0))
    ways_in = log_m[:-1] + run.model.log_transition.T[path[1:]]
    tied = best(log_m[-1]).sum() > 1 or (best(ways_in.T).sum(axis=0) > 1).any()
    words = f"runs from {name(run, path[0], 12)} to {name(run, path[-1], 12)}"
    if len(path) <= 6:
        words = "is " + ", ".join(name(run, i, 9) for i in path)
    say = f"The pointers reach day 1. {'One of the tied best paths' if tied else 'The best path'} {words}"
    if differ:
        days = f"day {differ[0]:,}" if len(differ) == 1 else count(len(differ), "day")
        say += f"; on {days} another state is likelier"
    possible = run.model.transition[daily[:-1], daily[1:]].all()
    maths = [
        line("path: ", *route(run, path), ",  P(path | evidence) = ", answer(chance)),
        line("★ each day’s best: ", *route(run, daily, ", "), "" if possible else ", which no path can follow"),
    ]
    return say + ".", maths, 6


def steps(run: HmmRun, cell_by_cell: bool) -> Iterator[Step]:
    """A step's belief is each state's share of that day's m."""
    days, path = days_to_step(run, len(run.evidence)), run.trellis.path
    shares = {day: np.exp(run.log_m[day - 1] - log_sum(run.log_m[day - 1])) for day in days}
    for day in days:
        caption = f"Day {day:,}: the best path to each square"
        if day == 1 or not cell_by_cell:
            yield Step(f"fill {day}", filling_day(run, day), day, shares[day], caption, False)
            continue
        for j in range(len(run.model.prior)):
            yield Step(f"fill {day} {j}", filling_cell(run, day, j), day, shares[day], caption, False, j)
    for day in reversed(days):
        caption = f"Day {day:,}: walking back"
        yield Step(f"back {day}", walking_back(run, day), day, shares[day], caption, True, path[day - 1])
    yield Step("end", ending(run), 1, shares[1], "The best path", True)
