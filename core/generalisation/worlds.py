"""Two made-up worlds. Their rules are known, so unseen cases never run out."""

import numpy as np
from numpy.random import RandomState

from core.arrays import Flags, Matrix, Vector

REACH = 2.0  # every input lies between −REACH and REACH
TRUE_LINE = np.array([-1 / 2, 1, -1 / 3])  # positive where x₂ > x₁/2 + 1/3


def labelled_sample(size: int, noise: float, dice: RandomState) -> tuple[Matrix, Flags]:
    """Points labelled by the true line. Each label is then flipped with probability `noise`."""
    # A row of throws for each point, so a larger sample begins with the smaller one.
    throws = dice.uniform(size=(size, 3))
    points = (REACH * (2 * throws[:, :2] - 1)).round(2) + 0
    return points, (points @ TRUE_LINE[:-1] + TRUE_LINE[-1] > 0) != (throws[:, 2] < noise)


def true_curve(x: Vector) -> Vector:
    return np.sin(np.pi * x / REACH)


def measured_sample(size: int, noise: float, dice: RandomState) -> Matrix:
    """Rows (x, y), one in each of `size` equal slices of x. `noise` is the standard deviation of y about the curve."""
    x = (REACH * (2 * (np.arange(size) + dice.uniform(size=size)) / size - 1)).round(3)
    y = (true_curve(x) + noise * dice.normal(size=size)).round(3)
    return np.column_stack([x, y]) + 0
