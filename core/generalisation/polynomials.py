"""Least-squares polynomials of rising degree.

x, y   the training points
q      a polynomial of the current degree: of length 1 on the training x, and at right angles there to all earlier q
fit    the sum of (q·y) q over the degrees so far

The powers 1, x, x², … soon look so alike that solving for their coefficients loses every digit. Making each new q
from x times the last one (Arnoldi's method) gives the same polynomials without that loss.
"""

from collections.abc import Iterator

import numpy as np

from core.arrays import Vector

TOO_CLOSE = 1e-7  # below this, what is left of a new q is too near rounding error to trust


def fits(x: Vector, y: Vector, elsewhere: Vector) -> Iterator[tuple[Vector, Vector]]:
    """For degree 0, 1, 2, …: the best fit's values at x, and elsewhere. It ends when the x allow no higher degree.

    >>> [far.round(9).tolist() for _, far in fits(np.array([0.0, 1, 2]), np.array([1.0, 1, 4]), np.array([3.0]))]
    [[2.0], [5.0], [10.0]]
    """
    # A repeated x is held once and weighted, or rounding could split it in two and fit both of its y.
    places, place_of, times = np.unique(x, return_inverse=True, return_counts=True)
    n, totals = len(places), np.bincount(place_of, y)
    # Each polynomial is held as its values, those at the n training places first.
    everywhere = np.concatenate([places, elsewhere]) - x.mean()
    q, fit = np.ones(len(everywhere)), np.zeros(len(everywhere))
    earlier = np.empty((0, len(everywhere)))
    while (length := np.sqrt(times @ q[:n] ** 2)) > TOO_CLOSE:
        q = q / length
        fit = fit + (q[:n] @ totals) * q
        yield fit[place_of], fit[n:]
        earlier = np.vstack([earlier, q])
        q = everywhere * q
        for _ in range(2):  # the second round removes what rounding left of the first
            q = q - (earlier[:, :n] @ (times * q[:n])) @ earlier


def rms(misses: Vector) -> float:
    """The root of the mean squared miss. `hypot` does not overflow where a wild fit's squares would."""
    return float(np.hypot.reduce(np.abs(misses)) / np.sqrt(len(misses)))
