"""Filtering: the belief about today's state, given the evidence so far.

f   the forward message, log P(X_t | e_1:t)
e   one day's observation

Probabilities are logarithms here: read + as ×, − as ÷ and log_sum as Σ.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.arrays import Vector
from core.hmm.model import HMM, Evidence
from core.logs import log, log_sum


class Day(NamedTuple):
    log_predicted: Vector  # P(X_t | e_1:t−1)
    log_filtered: Vector  # P(X_t | e_1:t)
    log_evidence: float  # P(e_t | e_1:t−1), which is 1/α


class ImpossibleEvidence(ValueError):
    """No state that can be reached on this day can produce its observation."""


def predict(model: HMM, f: Vector) -> Vector:
    """P(X_t+1 | e_1:t) = Σ_x P(X_t+1 | x) P(x | e_1:t)"""
    return log_sum(f[:, None] + model.log_transition)


def update(model: HMM, predicted: Vector, e: int | None) -> tuple[Vector, float]:
    """P(X_t+1 | e_1:t+1) = α P(e | X_t+1) P(X_t+1 | e_1:t), and 1/α."""
    if e is None:
        return predicted, 0.0
    weighted = model.log_likelihoods[e] + predicted
    total = float(log_sum(weighted))
    if total == -np.inf:
        raise ImpossibleEvidence
    return weighted - total, total


def forward(model: HMM, evidence: Evidence) -> Iterator[Day]:
    """Yield the belief of each day, before and after its observation.

    >>> umbrella = HMM(np.array([.5, .5]), np.array([[.7, .3], [.3, .7]]), np.array([[.9, .1], [.2, .8]]))
    >>> [np.exp(day.log_filtered[0]).round(3).item() for day in forward(umbrella, [0, 0])]
    [0.818, 0.883]
    """
    f = log(model.prior)
    for t, e in enumerate(evidence, start=1):
        predicted = predict(model, f) if t > model.prior_at else f
        f, log_evidence = update(model, predicted, e)
        yield Day(predicted, f, log_evidence)
