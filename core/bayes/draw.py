"""Drawing one variable, in many samples at once."""

from collections.abc import Mapping

import numpy as np

from core.arrays import Integers, Matrix, Vector
from core.bayes.network import Variable


def upper_ends(probabilities: Matrix) -> Matrix:
    """The states share out the interval from 0 to 1. The last end is exactly 1, so an impossible state gets nothing."""
    sums = probabilities.cumsum(axis=-1)
    ends: Matrix = sums / sums[..., -1:]
    return ends


def draw(variable: Variable, samples: Mapping[int, Integers], u: Vector) -> Integers:
    """A state from P(variable | parents) for each sample, given its parents' states and a random number in [0, 1).

    >>> rain = Variable(1, "Rain", ("yes", "no"), (0,), np.array([[0.8, 0.2], [0.2, 0.8]]))
    >>> draw(rain, {0: np.array([0, 0, 1])}, np.array([0.5, 0.9, 0.5])).tolist()
    [0, 1, 1]
    """
    row: Integers | int = 0
    for parent, size in zip(variable.parents, variable.table.shape, strict=False):
        row = row * size + samples[parent]
    states = np.zeros(len(u), dtype=np.intp)
    for end in upper_ends(variable.table).reshape(-1, len(variable.states)).T[:-1]:
        states += u >= end[row]
    return states
