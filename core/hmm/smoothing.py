"""Smoothing: what the whole sequence says about each past day.

b   the backward message, P(e_k+1:t | X_k)

Probabilities are logarithms here: read + as ×, − as ÷, log_sum as Σ and log_dot as a matrix product.
"""

import numpy as np

from core.arrays import Matrix, Vector
from core.hmm.filtering import Filtering
from core.hmm.model import Chain
from core.hmm.scan import scan
from core.logs import log_dot, log_sum


def backward(chain: Chain, likelihoods: Matrix) -> Matrix:
    """b for each day; on the last there is nothing more to explain, and it is 1."""
    transposed = chain.transition.T.copy(), chain.log_transition.T.copy()  # numpy is slower on a view

    def day_before(b: Vector, e: Vector) -> Vector:
        """b_k(x) = Σ_x′ P(x′ | x) P(e_k+1 | x′) b_k+1(x′)"""
        return log_dot(e + b, *transposed)

    return scan(day_before, np.zeros(len(chain.prior)), likelihoods[::-1])[::-1]


def smooth(filtering: Filtering, b: Matrix) -> Matrix:
    """P(X_k | e_1:t) = α f_k × b_k, for each day k, and not as logarithms."""
    weighted = filtering.log_filtered + b
    return np.exp(weighted - log_sum(weighted, axis=-1)[..., None])
