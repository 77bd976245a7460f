"""A third coordinate, computed from the first two. A plane up there is a curve down here."""

from typing import Literal

import numpy as np

from core.arrays import Matrix

Lift = Literal["none", "product", "squares"]


def lifted(points: Matrix, lift: Lift) -> Matrix:
    """
    >>> lifted(np.array([[2.0, 3]]), "product").tolist(), lifted(np.array([[2.0, 3]]), "squares").tolist()
    ([[2.0, 3.0, 6.0]], [[2.0, 3.0, 13.0]])
    """
    if lift == "none":
        return points
    x1, x2 = points.T
    return np.column_stack([x1, x2, x1 * x2 if lift == "product" else x1**2 + x2**2])
