"""Inference by enumeration: P(X | e) = α Σ_y P(X, e, y).

X  the query variable
e  the evidence
y  a state for each hidden variable
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from core.arrays import Vector
from core.bayes.network import Evidence, Network, ancestors
from core.logs import log


class Term(NamedTuple):
    event: Evidence  # a state for every relevant variable
    entries: Sequence[float]  # P(x_i | parents) for each of them
    log_value: float  # their product
    log_sums: Vector  # so far, for each state of X


def enumeration(network: Network, X: int, e: Evidence) -> Iterator[Term]:
    """Yield each term of the sum. The last one's sums are P(X, e)."""
    relevant = ancestors(network, [X, *e])
    free = [Y for Y in dict.fromkeys([X, *relevant]) if Y not in e]
    sums = np.full(len(network[X].states), -np.inf)
    for states in product(*(range(len(network[Y].states)) for Y in free)):
        event = {**e, **dict(zip(free, states, strict=True))}
        entries = [network[Y].p(event) for Y in relevant]
        value = float(log(np.array(entries)).sum())
        sums[event[X]] = np.logaddexp(sums[event[X]], value)
        yield Term(event, entries, value, sums.copy())
