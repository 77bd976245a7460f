"""Whether the examples can be separated, with the evidence either way.

Both answers come from the point of F's convex hull that is nearest the origin. If it is the origin,
no W has W·X > 0 for every X. Otherwise it points along V*, and its length is ε.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls

from core.arrays import Matrix, Vector
from core.perceptron.examples import FLOAT_ERROR, Examples
from core.refusal import Refusal

BATCH = 300


@dataclass(frozen=True)
class Margin:
    """V* is the unit vector with the largest ε such that V*·X ≥ ε for every example."""

    V_star: Vector
    epsilon: float
    R: float

    @property
    def bound(self) -> float:
        """The most FIXes that any order of the examples can need."""
        return (self.R / self.epsilon) ** 2

    def floor(self, n: Vector) -> Vector:
        """The least that the cosine between V* and W can be after n FIXes."""
        return np.minimum(self.epsilon / self.R * np.sqrt(n), 1.0)

    def cosines(self, W: Matrix) -> Vector:
        cosines: Vector = np.clip(W @ self.V_star / np.linalg.norm(W, axis=1), -1, 1)
        return cosines


@dataclass(frozen=True)
class Overlap:
    """A point that is both a mixture of positive examples and a mixture of negative ones.

    Any line would have to put it on both of its sides.
    """

    point: Vector
    shares: Vector  # each example's part in its class's mixture


def separate(F: Examples) -> Margin | Overlap:
    return overlap(F) or widest_margin(F)


def overlap(F: Examples) -> Overlap | None:
    # Shifting and stretching an axis changes no answer, and keeps rounding small.
    spread = np.ptp(F.points, axis=0)
    varied, spread = F.points[:, spread > 0], spread[spread > 0]
    standard = Examples((varied - varied.mean(axis=0)) / spread, F.positive, unit_length=False).X
    mixture = nearest_mixture(standard)
    rounding = 8 * FLOAT_ERROR * standard.shape[1] * (np.abs(varied) / spread).max(initial=1)
    if np.abs(mixture @ standard).max() > rounding:
        return None
    shares = np.where(mixture > 1e-14, 2 * mixture, 0)
    return Overlap(shares[F.positive] @ F.points[F.positive], shares)


def widest_margin(F: Examples) -> Margin:
    nearest = F.X[nearest_mixture(F.X / F.R) > 0]
    # Solving V·X = 1 on the nearest examples keeps the digits that summing the mixture would cancel.
    V = np.linalg.lstsq(nearest, np.ones(len(nearest)), rcond=1e-15)[0]
    if (F.X @ V).min() < 1 - 1e-4:
        raise Refusal(
            "The gap between the classes is too thin, for numbers of this size, to compute V* reliably. "
            "Move the closest points apart, or rescale the coordinates to lie near 1."
        )
    V_star = V / np.linalg.norm(V)
    return Margin(V_star, float((F.X @ V_star).min()), F.R)


def nearest_mixture(X: Matrix) -> Vector:
    """Shares, non-negative and summing to 1, that bring the mixture of X's rows nearest the origin."""
    # Few rows end up with a share, so a large set is taken in by batches of its most promising rows.
    rows = np.arange(min(len(X), BATCH))
    while True:
        system = np.vstack([X[rows].T, np.ones(len(rows))])
        mixture = np.zeros(len(X))
        mixture[rows] = nnls(system, np.eye(len(system))[-1], maxiter=100 * sum(system.shape))[0]
        mixture /= mixture.sum()
        nearest = mixture @ X
        reach = X @ nearest
        promising = np.setdiff1d(np.flatnonzero(reach < nearest @ nearest), rows)
        if not len(promising) or np.abs(nearest).max() < FLOAT_ERROR:
            return mixture
        rows = np.append(rows, promising[reach[promising].argsort()[:BATCH]])
