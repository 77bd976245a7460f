"""What the whole sequence says about the past: smoothing, and the most likely path.

b   the backward message, log P(e_k+1:t | X_k)
m   the Viterbi message: for each state, the log probability of the best path that ends there

Probabilities are logarithms here: read + as ×, − as ÷ and log_sum as Σ.
"""

from collections.abc import Sequence

import numpy as np

from core.arrays import Vector
from core.hmm.filtering import Day
from core.hmm.model import HMM, Evidence
from core.logs import log_sum


def smooth(model: HMM, evidence: Evidence, days: Sequence[Day]) -> list[Vector]:
    """P(X_k | e_1:t) = α f_1:k × b_k+1:t, for each day k that filtering went through."""
    b = np.zeros(len(model.prior))
    smoothed = []
    for e, day in zip(reversed(evidence), reversed(days), strict=True):
        weighted = day.log_filtered + b
        total = log_sum(weighted)
        smoothed.append(np.exp(weighted - total))
        b = log_sum((model.log_likelihoods[e] + b - total)[:, None] + model.log_transition.T)
    return smoothed[::-1]


def viterbi(model: HMM, evidence: Evidence, days: Sequence[Day]) -> list[int]:
    """The most likely states for days 1..t. It starts from day 1's belief, so day 0 is summed out."""
    if not days:
        return []
    m = days[0].log_filtered
    came_from = []
    for e in evidence[1:]:
        paths = m[:, None] + model.log_transition
        came_from.append(paths.argmax(axis=0))
        m = model.log_likelihoods[e] + paths.max(axis=0)

    path = [int(m.argmax())]
    for previous in reversed(came_from):
        path.append(int(previous[path[-1]]))
    return path[::-1]
