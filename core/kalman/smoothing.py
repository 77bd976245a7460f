"""The Rauch–Tung–Striebel smoother: the belief about each state, given the later measurements too.

C   the smoother's gain: how far a state moves for each unit that the next one was moved from its prediction
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Matrix
from core.kalman.filtering import Filtering
from core.kalman.model import Model, deviations, in_units


class Smoothing(NamedTuple):
    """A row for each step; the last step has no C."""

    C: Matrix
    mean: Matrix
    cov: Matrix


def divided(A: Matrix, P: Matrix, negligible: float) -> Matrix:
    """A P⁻¹ for a stack, leaving out the directions in which P is 0 but for rounding: nothing is learnt along those.

    It divides direction by direction. P⁻¹ as one matrix would spread the error of its huge entries over all of them.
    """
    spread = deviations(P)
    units = np.maximum(spread, 1e-5 * spread.max(axis=-1, keepdims=True) + 1e-140)
    values, directions = np.linalg.eigh(in_units(P, units).clip(-2, 2))
    directions = directions / units[:, :, None]
    return np.asarray(
        A @ directions / np.where(values > negligible, values, np.inf)[:, None] @ directions.swapaxes(1, 2)
    )


def smooth(model: Model, run: Filtering) -> Smoothing:
    F, Q = model.F, model.Q
    # A direction is worth its rounding error only if some sensor is sharp enough to see it. I − H K is R S⁻¹.
    noise_share = np.abs(1 - (model.H @ run.K).diagonal(axis1=1, axis2=2)).min(initial=1)
    negligible = max(1e-9 * noise_share, 1e-12)
    C = divided(run.cov[:-1] @ F.T, run.P[1:], negligible)  # C = Σ Fᵀ P⁻¹, with the next step's P
    # Σˢ = Σ + C (next Σˢ − P) Cᵀ, written as a sum of covariances for the same reason as in the filter.
    kept = np.eye(len(F)) - C @ F
    if_next_known = kept @ run.cov[:-1] @ kept.swapaxes(1, 2) + C @ Q @ C.swapaxes(1, 2)
    mean, cov = list(run.mean), list(run.cov)
    for t, gain in reversed(list(enumerate(C))):
        mean[t] = mean[t] + gain.dot(mean[t + 1] - run.predicted[t + 1])  # μˢ = μ + C (next μˢ − next μ⁻)
        cov[t] = if_next_known[t] + gain.dot(cov[t + 1]).dot(gain.T)
    return Smoothing(C, np.reshape(mean, run.mean.shape), np.reshape(cov, run.cov.shape))
