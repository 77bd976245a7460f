"""Filtering: the belief about today's state, given the evidence so far.

f            the forward message, P(X_t, e_1:t); normalised, it is the belief P(X_t | e_1:t)
likelihoods  P(e_t | X_t), with an axis for the days first and one for the states last.
             An axis in between holds several sequences at once.

Probabilities are logarithms here: read + as ×, − as ÷, log_sum as Σ and log_dot as a matrix product.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Matrix, Vector
from core.hmm.model import Chain
from core.hmm.scan import scan
from core.logs import log, log_dot, log_sum


class Filtering(NamedTuple):
    """A row for each day."""

    log_predicted: Matrix  # P(X_t | e_1:t−1)
    log_filtered: Matrix  # P(X_t | e_1:t)
    log_totals: Vector  # P(e_1:t), which turns the belief back into the raw message


class ImpossibleEvidence(ValueError):
    """No state that can be reached on this day, counted from 1, can produce its observation."""

    def __init__(self, day: int) -> None:
        self.day = day


def predict(chain: Chain, f: Vector) -> Vector:
    """P(X_t+1, e_1:t) = Σ_x P(X_t+1 | x) P(x, e_1:t)"""
    return log_dot(f, chain.transition, chain.log_transition)


def update(predicted: Vector, likelihoods: Vector) -> Vector:
    """P(X_t, e_1:t) = P(e_t | X_t) P(X_t, e_1:t−1)"""
    return likelihoods + predicted


def first_day(chain: Chain) -> Vector:
    """P(X_1)"""
    return log(chain.prior) if chain.prior_at == 1 else predict(chain, log(chain.prior))


def forward(chain: Chain, likelihoods: Matrix) -> Filtering:
    """The belief of each day, before and after its observation.

    >>> from core.hmm.model import HMM
    >>> umbrella = HMM(np.array([.5, .5]), np.array([[.7, .3], [.3, .7]]), np.array([[.9, .1], [.2, .8]]))
    >>> np.exp(forward(umbrella, umbrella.log_likelihoods([0, 0])).log_filtered[:, 0]).round(3).tolist()
    [0.818, 0.883]
    """
    predicted = scan(lambda today, e: predict(chain, update(today, e)), first_day(chain), likelihoods)
    f = update(predicted, likelihoods)
    totals = log_sum(f, axis=-1)
    if len(impossible := np.nonzero(totals == -np.inf)[0]):
        raise ImpossibleEvidence(int(impossible[0]) + 1)
    before = np.concatenate([np.zeros_like(totals[:1]), totals[:-1]])
    return Filtering(predicted - before[..., None], f - totals[..., None], totals)
