"""Adaline: Widrow and Hoff's delta rule, one pass over all the examples at a time.

y  the target, +1 or −1
Z  an example with each coordinate standardised (mean 0, deviation 1), and a 1 appended
U  the weights on Z
η  the learning rate. Descent is stable if η < 2/λ, where λ is the largest eigenvalue of mean(Z Zᵀ)
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.arrays import Matrix, Vector

LEVEL = 1e-6  # a slope this gentle counts as the bottom
RUNAWAY = 1e6  # an error this large, from a start of 1, is not coming back


class Pass(NamedTuple):
    eta: float
    downhill: Vector  # mean((y − U·Z) Z), before the pass
    U: Vector  # after it
    W: Vector  # the same boundary, in the points' own units
    error: float  # mean((y − U·Z)²)


def adaline(points: Matrix, y: Vector, rate: float) -> Iterator[Pass]:
    """Yield each pass, with η = rate/λ. Below a rate of 2 it tends to the least-squares fit, at any scale.

    >>> *_, last = adaline(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1.0, -1, -1, 1]), 0.5)
    >>> last.W.round(4).tolist()
    [1.0, 1.0, -1.5]
    """
    mean, deviation = points.mean(axis=0), points.std(axis=0)
    deviation[(np.ptp(points, axis=0) == 0) | (deviation == 0)] = np.inf  # a constant coordinate gets no weight
    Z = np.column_stack([(points - mean) / deviation, np.ones(len(y))])
    eta = rate / float(np.linalg.eigvalsh(Z.T @ Z / len(y))[-1])
    U, errors = np.zeros(Z.shape[1]), y
    while True:
        downhill = errors @ Z / len(y)
        U = U + eta * downhill
        errors = y - Z @ U
        w, error = U[:-1] / deviation, float(errors @ errors) / len(y)
        yield Pass(eta, downhill, U, np.append(w, U[-1] - w @ mean), error)
        if downhill @ downhill < LEVEL**2 or error > RUNAWAY:
            return
