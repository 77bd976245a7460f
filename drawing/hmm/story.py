"""What is said at each step of filtering, and the arithmetic under it."""

import math

from core.arrays import Matrix, Vector
from core.hmm.model import long_run
from core.logs import log
from drawing.hmm.steps import (
    ALL_BARS,
    LINES,
    TERMS,
    distribution,
    leading,
    log_evidence,
    main_terms,
    name,
    named,
    share,
)
from drawing.markup import Element, Node, tone
from drawing.maths import answer, aside, line, number, probability, term
from drawing.show import Telling
from scenarios.hmm import HmmRun
from scenarios.words import quote

PSEUDOCODE = (
    "f ← the prior",
    "for each day:",
    "    predict: f(x′) ← Σₓ P(x′ | x) f(x)",
    "    if something, e, was observed:",
    "        update: f(x′) ← α P(e | x′) f(x′)",
    "return f",
)


def opening(run: HmmRun) -> Telling:
    day = run.model.prior_at
    say = f"The prior gives the belief on day {day}, before anything has been observed."
    states = ", ".join(name(run, i) for i in range(min(len(run.model.prior), 6))) + ", …" * (len(run.model.prior) > 6)
    return say, [line(f"f = ⟨{states}⟩ = ", *distribution(run.model.prior))], 0


def predicting(run: HmmRun, day: int, before: Vector, predicted: Vector) -> Telling:
    def sum_into(j: int) -> Element:
        T = run.model.transition[:, j]
        sources, size = main_terms(log(T * before), TERMS)
        terms: list[Node] = []
        for i in sources:
            terms += [" + ", f"{probability(T[i])} × ", share(i, before[i])]
        rest = " + …" * (len(sources) < size)
        return line(term(tone(j), name(run, j)), " = ", *terms[1:], rest, " = ", answer(share(j, predicted[j])))

    if day > len(run.evidence):
        say = f"Day {day:,} is past the evidence, so only the transitions move the belief."
    elif run.evidence[day - 1] is None:
        say = f"Predict day {day:,}: nothing was observed, so the transitions alone give its belief."
    elif run.scenario.maze:
        say = f"Predict day {day:,}: the robot moves, so each square gathers belief from the squares next to it."
    else:
        say = f"Predict day {day:,}: each state gathers yesterday’s belief along the arrows that lead to it."
    return say, [sum_into(j) for j in leading(predicted, LINES)], 2


def updating(run: HmmRun, day: int, predicted: Vector, filtered: Vector) -> Telling:
    e = run.evidence[day - 1]
    assert e is not None
    likelihood, gained = run.model.sensor[:, e], int((filtered - predicted).argmax())
    weighted = likelihood * predicted
    effect = (
        f"which raises {name(run, gained)} from {probability(predicted[gained])} to {probability(filtered[gained])}"
        if filtered[gained] - predicted[gained] > 1e-12
        else "which leaves the belief as it was"
    )
    say = (
        f"Update day {day:,}: each state is weighed by how well it explains {quote(run.scenario.symbols[e])}, {effect}."
    )
    total = probability(math.exp(log_evidence(run, day)))
    maths = [
        line(
            term(tone(i), name(run, i)),
            f" = α × {probability(likelihood[i])} × ",
            share(i, predicted[i]),
            f" = {probability(weighted[i])} / {total} = ",
            answer(share(i, filtered[i])),
        )
        for i in leading(filtered, LINES)
    ]
    if len(filtered) < LINES:
        maths.append(line(f"1/α = {' + '.join(map(probability, weighted))} = {total}"))
    return say, maths, 4


def ending(run: HmmRun, beliefs: Matrix) -> Telling:
    """`beliefs` starts with the prior, so that it is indexed by day."""
    last = len(run.evidence)
    top = int(beliefs[last].argmax())
    state = f"{name(run, top)} has probability {probability(beliefs[last][top])}"
    say = f"The evidence ends on day {last:,}, where {state}" if last else f"There is no evidence, so at first {state}"
    maths = [
        line(
            f"day {last:,}: ",
            *distribution(beliefs[last]),
            f",  ln P(evidence) = {number(run.log_likelihood, 4)}",
        )
    ]
    if run.scenario.forecast:
        stationary, settles = long_run(run.model, beliefs[-1])
        say += "; after it the belief " + (
            "drifts to the stationary distribution" if settles else "circles the stationary distribution for ever"
        )
        maths += [
            line(f"day {len(run.filtering.log_totals):,}: ", *distribution(beliefs[-1])),
            line("stationary: ", *distribution(stationary.round(12))),
        ]
    if len(run.model.prior) > ALL_BARS or run.scenario.maze:
        likeliest: list[list[Node]] = [
            [named(run, i, 12), " ", share(i, beliefs[last][i])] for i in leading(beliefs[last], LINES)
        ]
        listed = [part for parts in likeliest for part in (",  ", *parts)][1:]
        maths = [
            line(f"likeliest on day {last:,}: ", *listed),
            line(f"ln P(evidence) = {number(run.log_likelihood, 4)}"),
        ]
    elif len(run.model.prior) > 6:
        maths[2:] = [aside("The bars show every state.")]
    return say + ".", maths, 5
