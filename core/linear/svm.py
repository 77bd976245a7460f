"""The support vector machine: the boundary w·x + b = 0 with the widest margin, 1/|w|.

y  a point's class, +1 or −1. The point is clear of the margin when y(w·x + b) ≥ 1
α  how hard a point pushes on the boundary: w = Σ α y x and Σ α y = 0. Support vectors have α > 0
C  the most that α may be, so the price of entering the margin. It is infinite for a hard margin
S  the points that are held exactly on the margin

This is the active-set method on the dual problem. Like SMO it mends the worst violation at each step,
but it moves every α in S rather than two, so it ends at the exact optimum, in few steps at any scale.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.linalg import qr

from core.arrays import Integers, Matrix, Vector
from core.refusal import Refusal

TOLERANCE = 1e-8  # in y(w·x + b)
DUST = 1e-12
MAX_WORK = 4e9  # roughly, multiplications
TOO_HARD = (
    "The SVM cannot be solved exactly in the time allowed. "
    "Use fewer points or coordinates, or rescale the coordinates to lie near 1."
)


class Push(NamedTuple):
    point: int  # the worst violator
    before: float  # its y(w·x + b)
    support: Integers  # the points with α > 0 afterwards
    alpha: Vector  # theirs
    W: Vector  # w, then b


def svm(points: Matrix, y: Vector, C: float = np.inf) -> Iterator[Push]:
    """Yield each step. With no limit C, the points must be separable.

    >>> *_, last = svm(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1.0, -1, -1, 1]))
    >>> last.W.round(9).tolist(), last.support.tolist(), last.alpha.round(9).tolist()
    ([2.0, 2.0, -3.0], [1, 2, 3], [2.0, 2.0, 4.0])
    """
    centre = points.mean(axis=0)
    dual = Dual(points - centre, y, C)
    i, before = dual.worst_violator()
    while i is not None:
        dual.S.append(i)
        while (blocked := dual.move_onto_margin()) is not None:
            dual.S.remove(blocked)  # its α has reached 0 or C
        following = dual.worst_violator()
        w, support = dual.clean_w(), np.flatnonzero(dual.alpha)
        yield Push(i, before, support, dual.alpha[support], np.append(w, dual.b - w @ centre))
        i, before = following


class Dual:
    def __init__(self, X: Matrix, y: Vector, C: float) -> None:
        self.X, self.y, self.C = X, y, C
        # C − α and w are carried along, not recomputed: on badly scaled data the sums would cancel.
        self.alpha, self.room = np.zeros(len(y)), np.full(len(y), float(C))
        self.w, self.b = np.zeros(X.shape[1]), 0.0
        self.S = [int(y.argmax())]
        spread = np.ptp(X, axis=0)
        self.spread = np.where(spread > 0, spread, 1.0)
        self.widest_first = np.argsort(-spread)
        self.work = 0.0

    def clean_w(self) -> Vector:
        """A weight is 0 if its sum has cancelled to rounding dust, and it moves no point."""
        size = np.abs(self.w)
        dust = (size < DUST * (self.alpha @ np.abs(self.X))) & (size * self.spread < TOLERANCE / 100)
        return np.where(dust, 0, self.w)

    def worst_violator(self) -> tuple[int | None, float]:
        """Sets b. A point violates if it is short of the margin with α < C, or beyond it with α > 0."""
        asked = self.y - self.X @ self.w  # the b that would put each point on the margin
        may_rise, may_fall = self.room > 0, self.alpha > 0
        floors = np.where(np.where(self.y > 0, may_rise, may_fall), asked, -np.inf)
        ceilings = np.where(np.where(self.y > 0, may_fall, may_rise), asked, np.inf)
        if floors.max() <= ceilings.min() + 2 * TOLERANCE:
            self.b = float(floors.max() + ceilings.min()) / 2  # where a range of b is best, its middle
            self.b *= abs(self.b) > DUST
            return None, 1.0
        self.b = float(asked[self.S[0]])
        i = int(np.maximum(floors - self.b, self.b - ceilings).argmax())
        if i in self.S:  # only rounding can have moved it off the margin
            raise Refusal(TOO_HARD)
        return i, float(1 + self.y[i] * (self.b - asked[i]))

    def move_onto_margin(self) -> int | None:
        """Changes the α's of S until all of S is on the margin, or one α meets a limit: that point is returned."""
        if len(self.S) == 1:
            return None
        self.work += 3e5 + self.X.size + 30 * len(self.y) + len(self.S) ** 2 * len(self.w)
        S = np.array(self.S)
        shares, dw, whole = self.direction(S[0], S[1:])
        d_alpha = self.y[S] * np.append(-shares.sum(), shares)
        d_alpha[np.abs(d_alpha) < DUST / 100 * np.abs(d_alpha).max()] = 0
        if whole == np.inf and (d_alpha.sum() < 0):
            d_alpha = -d_alpha  # w stays as it is, so the way that raises Σ α is the better
        free = np.where(d_alpha > 0, self.room[S], self.alpha[S])
        reach = np.divide(free, np.abs(d_alpha), out=np.full(len(S), np.inf), where=d_alpha != 0)
        t = min(whole, reach.min())
        if t == np.inf or self.work > MAX_WORK:
            raise Refusal(TOO_HARD)
        self.w = self.w + t * dw
        self.alpha[S] += t * d_alpha
        self.room[S] -= t * d_alpha
        stopped = reach <= t * (1 + DUST)
        self.alpha[S[stopped]] = np.where(d_alpha[stopped] > 0, self.C, 0)
        self.room[S[stopped]] = np.where(d_alpha[stopped] > 0, 0, self.C)
        return int(S[reach.argmin()]) if t < whole else None

    def direction(self, first: int, others: Integers) -> tuple[Vector, Vector, float]:
        """The change in α y for the others, the change in w, and how many times it is worth making."""
        D = self.X[others] - self.X[first]
        # Too many points for one margin: then some change in their α's leaves w alone.
        _, lengths, directions = np.linalg.svd((D / self.spread).T, full_matrices=len(D) > len(self.w))
        if len(D) > len(lengths) or lengths[-1] < DUST:
            return directions[-1], np.zeros(len(self.w)), np.inf
        # Otherwise the shortest dw with D dw = gaps. Taking the widest axes first keeps the narrow ones' digits.
        gaps = self.y[others] - self.y[first] - D @ self.w
        Q, R, pivots = qr(D.T[self.widest_first], mode="economic", pivoting=True, check_finite=False)
        along = np.linalg.solve(R.T, gaps[pivots])
        shares, dw = np.empty(len(D)), np.empty(len(self.w))
        shares[pivots], dw[self.widest_first] = np.linalg.solve(R, along), Q @ along
        return shares, dw, 1.0
