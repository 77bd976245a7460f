"""Perceptrons, judged on the points that they were trained on and on points that they never saw.

F       labelled points, as the vectors X that should all have W·X > 0
error   the share of a set's points that W gets wrong
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from core.arrays import Flags, Integers, Matrix, Vector
from core.perceptron.examples import Examples
from core.perceptron.learning import perceptron


class Trial(NamedTuple):
    W: Vector
    training_error: float
    test_error: float


def mistakes(W: Matrix, F: Examples) -> Integers:
    """How many examples each row of W gets wrong.

    >>> AND = Examples(np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 0, 0, 1]) > 0, False)
    >>> mistakes(np.array([[1, 1, -1.5], [1, 1, -0.5]]), AND).tolist()
    [0, 2]
    """
    wrong: Integers = (W @ F.X.T <= 0).sum(axis=-1)
    return wrong


def error(W: Vector, F: Examples) -> float:
    return int(mistakes(W, F)) / len(F)


def pocket(weights: Iterator[Vector], F: Examples, max_fixes: int) -> Vector:
    """The W with the fewest mistakes on the way: with noisy labels, a perceptron may never settle."""
    seen = list(islice(weights, max_fixes))
    if not mistakes(seen[-1], F):
        return seen[-1]
    return seen[int(mistakes(np.array(seen), F).argmin())]


def learning_curve(
    points: Matrix, positive: Flags, unseen: Examples, sizes: Sequence[int], max_fixes: int
) -> Iterator[Trial]:
    """Train afresh on ever more of the points, and test each time on the same unseen ones."""
    for size in sizes:
        F = Examples(points[:size], positive[:size], unit_length=True)
        W = pocket((fix.W for fix in perceptron(F)), F, max_fixes)
        yield Trial(W, error(W, F), error(W, unseen))


def separators(points: Matrix, positive: Flags, max_fixes: int, dice: RandomState) -> Iterator[Vector]:
    """Line after line for the same points, each from another order and other starting weights."""
    # Training in standard units makes the random starts equally varied, whatever the points' scale.
    centre, spread = points.mean(axis=0), np.maximum(points.std(axis=0), 1e-100)
    spread[np.ptp(points, axis=0) == 0] = 1
    while True:
        order = dice.permutation(len(points))
        F = Examples((points[order] - centre) / spread, positive[order], unit_length=True)
        start = dice.standard_normal(F.X.shape[1:])
        W = pocket(chain([start], (fix.W for fix in perceptron(F, start))), F, max_fixes)
        yield np.append(W[:-1] / spread, W[-1] - W[:-1] / spread @ centre)


def disputed(lines: Matrix, points: Matrix) -> Flags:
    """The points that some of the lines call positive, and others do not."""
    fires = points @ lines[:, :-1].T + lines[:, -1] > 0
    votes = fires.sum(axis=1)
    split: Flags = (votes > 0) & (votes < len(lines))
    return split
