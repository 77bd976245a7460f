"""The Kalman filter: predict, then move towards the measurement by as much as it deserves.

mean, cov   the belief N(μ, Σ) about the state, given the measurements so far
P           the covariance of the prediction
S           the covariance of the innovation, which is the measurement less the one predicted
K           the gain: how far each state moves for each unit of innovation

A.dot(B) is A @ B, in half the time on matrices this small.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.arrays import Matrix, Vector
from core.kalman.model import Model, sensors_reporting

Step = tuple[Vector, Matrix, Vector, Matrix, Matrix, Vector, Matrix]


class Filtering(NamedTuple):
    """The parts of a step, each with a row for every step."""

    predicted: Matrix
    P: Matrix
    innovation: Matrix
    S: Matrix
    K: Matrix
    mean: Matrix
    cov: Matrix


def inverse(S: Matrix) -> Matrix:
    """One or two sensors are usual, and there numpy's checks take several times as long as the schoolbook formula."""
    if len(S) == 1:
        return np.reciprocal(S)
    if len(S) == 2:
        (a, b), (c, d) = S.tolist()
        if (det := a * d - b * c) > 1e-300:
            return np.array(((d / det, -b / det), (-c / det, a / det)))
    return np.asarray(np.linalg.inv(S), dtype=float)


def weigh(cov: Matrix, F: Matrix, Q: Matrix, H: Matrix, R: Matrix, identity: Matrix, blank: bool) -> tuple[Matrix, ...]:
    """The half of a step that does not depend on what was measured."""
    P = F.dot(cov).dot(F.T) + Q  # P = F Σ Fᵀ + Q
    if blank:
        return P, R, np.zeros(H.T.shape), P
    PHt = P.dot(H.T)
    S = H.dot(PHt) + R  # S = H P Hᵀ + R
    K = PHt.dot(inverse(S))  # K = P Hᵀ S⁻¹
    # The book's Σ = (I − K H) P is a difference of nearly equal numbers when the sensor is good, and rounding can
    # make it 0 or negative. Joseph's form is equal to it, but adds two covariances, and is one whatever K's error.
    kept = identity - K.dot(H)
    return P, S, K, kept.dot(P).dot(kept.T) + K.dot(R).dot(K.T)  # Σ = (I − K H) P (I − K H)ᵀ + K R Kᵀ


def steps(model: Model, measurements: Matrix) -> Iterator[Step]:
    """They end early if S has no inverse."""
    F, _, Q, _, mean, cov = model
    identity, present = np.eye(len(F)), ~np.isnan(measurements)
    reporting = list(map(tuple, present.tolist()))
    sensors = {seen: sensors_reporting(model, seen) for seen in set(reporting)}
    # Σ usually settles to the last digit, and from then on every step weighs as an earlier one did.
    weighed: dict[object, tuple[Matrix, ...]] = {}
    for z, seen in zip(np.where(present, measurements, 0), reporting, strict=True):
        H, R = sensors[seen]
        case = cov.tobytes(), seen
        try:
            P, S, K, cov = weighed.get(case) or weighed.setdefault(
                case, weigh(cov, F, Q, H, R, identity, not any(seen))
            )
        except np.linalg.LinAlgError:
            return
        predicted = F.dot(mean)  # μ⁻ = F μ
        innovation = z - H.dot(predicted)
        mean = predicted + K.dot(innovation)  # μ = μ⁻ + K (z − H μ⁻)
        yield predicted, P, innovation, S, K, mean, cov


def forward(model: Model, measurements: Matrix) -> Filtering:
    """All the steps. Overflow and division by 0 pass in silence: `soundness` finds where they begin.

    >>> one = np.eye(1)
    >>> run = forward(Model(F=one, H=one, Q=2 * one, R=one, mean=np.zeros(1), cov=one), np.array([[2.5]]))
    >>> run.mean.item(), run.cov.item()
    (1.875, 0.75)
    """
    with np.errstate(all="ignore"):
        parts = list(zip(*steps(model, measurements), strict=True))
    if not parts:
        m, n = model.H.shape
        return Filtering(*(np.empty((0, *shape)) for shape in ([n], [n, n], [m], [m, m], [n, m], [n], [n, n])))
    return Filtering(*map(np.array, parts))
