"""Exact filtering by rolling up: add today's slice, and eliminate yesterday's.

X     the query variable
e     one day's evidence
kept  the variables that the belief is about: X, and those with an arc into tomorrow
f     the belief, one factor over them all. They soon depend on each other, so it cannot be split.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Vector
from core.bayes.elimination import eliminate
from core.bayes.factors import Factor, pointwise_product
from core.bayes.network import Evidence
from core.bayes.ordering import Plan, plan_for
from core.dbn.model import DBN
from core.logs import log, log_sum
from core.refusal import Refusal


class ImpossibleDay(Refusal):
    def __init__(self, day: int) -> None:
        self.day = day
        since = ", given the days before it" * (day > 1)
        super().__init__(
            f"The evidence of day {day} is impossible{since}. Change an observation, or a zero in a table."
        )


class Day(NamedTuple):
    predicted: Factor  # P(kept_t | e_1:t−1)
    filtered: Factor  # P(kept_t | e_1:t)
    log_likelihood: float  # P(e_t | e_1:t−1), which is 1/α


def kept_for(dbn: DBN, X: int) -> list[int]:
    return sorted({X, *dbn.carried})


def plan_day(dbn: DBN, X: int) -> Plan:
    """The order and cost of one roll-up, from the arcs alone. The kept variables come last."""
    kept = kept_for(dbn, X)
    scopes = [[Y - dbn.n for Y in kept], kept, *([*variable.parents, variable.number] for variable in dbn.today)]
    states = {Y: len(dbn.variable(Y).states) for scope in scopes for Y in scope}
    return plan_for(scopes, states, X, first=[Y for Y in plan_for(scopes, states, X).order if Y not in kept])


def roll_up(dbn: DBN, f: Factor, e: Evidence, order: Sequence[int]) -> Factor:
    """Σ f(yesterday) × today's tables, over all but the kept variables."""
    yesterday = Factor(tuple(Y - dbn.n for Y in f.variables), f.log_values)
    seen = [Factor((Y,), log(np.eye(len(dbn.variable(Y).states))[y])) for Y, y in e.items()]  # 0 for other states
    (last,) = deque(eliminate([yesterday, *(variable.factor for variable in dbn.today), *seen], order), maxlen=1)
    return last.result


def exact_filter(dbn: DBN, X: int, evidence: Iterable[Evidence]) -> Iterator[Day]:
    """This does not first check that the factors fit; see `plan_day` for that.

    >>> from core.bayes.network import Variable
    >>> def variable(number, parents, table): return Variable(number, "", ("yes", "no"), parents, np.array(table))
    >>> rain, umbrella = variable(2, (0,), [[.7, .3], [.3, .7]]), variable(3, (2,), [[.9, .1], [.2, .8]])
    >>> dbn = DBN([variable(0, (), [.5, .5]), variable(1, (), [.5, .5])], [rain, umbrella])
    >>> [marginal(day.filtered, 2).round(3).item(0) for day in exact_filter(dbn, 2, [{3: 0}, {3: 0}])]
    [0.818, 0.883]
    """
    kept = kept_for(dbn, X)
    order = [Y for Y in plan_day(dbn, X).order if Y not in kept]
    f = Factor(tuple(kept), pointwise_product([dbn.variable(Y - dbn.n).factor for Y in kept]).log_values)
    for t, e in enumerate(evidence, start=1):
        predicted = roll_up(dbn, f, {}, order)
        joint = roll_up(dbn, f, e, order) if e else predicted
        total = float(log_sum(joint.log_values.ravel()))
        if total == -np.inf:
            raise ImpossibleDay(t)
        f = Factor(joint.variables, joint.log_values - total)
        yield Day(predicted, f, total)


def log_marginal(f: Factor, X: int) -> Vector:
    by_state = np.moveaxis(f.log_values, f.variables.index(X), 0)
    return log_sum(by_state.reshape(len(by_state), -1), axis=1)


def marginal(f: Factor, X: int) -> Vector:
    return np.exp(log_marginal(f, X))
