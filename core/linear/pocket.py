"""Gallant's pocket algorithm, with a ratchet: run the perceptron, and keep the best weights so far.

W  the weights, with the bias last, as for the perceptron
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.arrays import Flags, Vector
from core.perceptron.examples import FLOAT_ERROR, Examples
from core.perceptron.learning import Fix, perceptron


class Pocketed(NamedTuple):
    fix: Fix
    wrong: int  # how many examples the perceptron's W gets wrong after this FIX
    kept: Vector  # the W in the pocket
    fewest: int  # how many that one gets wrong


def mistakes(F: Examples, W: Vector) -> Flags:
    """A point on the boundary is a mistake, even if rounding puts it a hair to the right side."""
    wrong: Flags = F.X.dot(W) <= FLOAT_ERROR * np.abs(F.X).dot(np.abs(W))
    return wrong


def pocket(F: Examples) -> Iterator[Pocketed]:
    """Yield each FIX of the perceptron, with what is in the pocket after it.

    >>> XOR = Examples(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0]) == 1, False)
    >>> [(step.wrong, step.fewest) for _, step in zip(range(4), pocket(XOR))]
    [(2, 2), (3, 2), (2, 2), (4, 2)]
    """
    kept, fewest = np.zeros(F.X.shape[1]), len(F)
    for fix in perceptron(F):
        wrong = int(np.count_nonzero(mistakes(F, fix.W)))
        if wrong < fewest:
            kept, fewest = fix.W, wrong
        yield Pocketed(fix, wrong, kept, fewest)
