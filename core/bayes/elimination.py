"""Inference by variable elimination: enumeration with each sum moved inwards, and worked out only once.

X  the query variable
e  the evidence
Y  a hidden variable
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Vector
from core.bayes.factors import Factor, pointwise_product, restrict, sum_out
from core.bayes.network import Evidence, Network, ancestors, normalise
from core.bayes.ordering import plan
from core.logs import log


class Elimination(NamedTuple):
    variable: int | None  # None for the last product, in which only the query is left
    factors: Sequence[Factor]  # those that were multiplied
    product: Factor
    result: Factor


def make_factors(network: Network, X: int, e: Evidence) -> list[Factor]:
    """One for each relevant variable, with the evidence filled in."""
    others = {Y: state for Y, state in e.items() if Y != X}
    factors = [restrict(network[Y].factor, others) for Y in ancestors(network, [X, *e])]
    if X in e:  # an observed query keeps its axis, with 0 for every other state
        factors.append(Factor((X,), log(np.eye(len(network[X].states))[e[X]])))
    return factors


def eliminate(factors: Sequence[Factor], order: Sequence[int]) -> Iterator[Elimination]:
    """Yield the elimination of each variable, and then the product of what is left: P(X, e)."""
    for Y in order:
        with_Y = [factor for factor in factors if Y in factor.variables]
        product = pointwise_product(with_Y)
        summed = sum_out(Y, product)
        factors = [factor for factor in factors if Y not in factor.variables] + [summed]
        yield Elimination(Y, with_Y, product, summed)
    product = pointwise_product(factors)
    yield Elimination(None, factors, product, product)


def answer(factors: Sequence[Factor], order: Sequence[int]) -> tuple[Vector, float]:
    """P(X | e), and log P(e)."""
    (last,) = deque(eliminate(factors, order), maxlen=1)
    return normalise(last.result.log_values)


def elimination_ask(network: Network, X: int, e: Evidence) -> Vector:
    """P(X | e). This does not first check that the factors fit; see `ordering.plan` for that.

    >>> from core.bayes.network import Variable
    >>> rain = Variable(0, "Rain", ("yes", "no"), (), np.array([0.5, 0.5]))
    >>> umbrella = Variable(1, "Umbrella", ("yes", "no"), (0,), np.array([[0.9, 0.1], [0.2, 0.8]]))
    >>> elimination_ask([rain, umbrella], 0, {1: 0}).round(3).tolist()
    [0.818, 0.182]
    """
    factors = make_factors(network, X, e)
    return answer(factors, plan(factors, X).order)[0]
