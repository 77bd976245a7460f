"""Maximum likelihood with complete data: P(x | parents) is the share of x among the rows with those parents."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Integers, Matrix


def counts(family: Sequence[Integers], states: Sequence[int]) -> Matrix:
    """Rows for each combination of the parents' and the variable's states, leaving out those with a gap (−1)."""
    complete = np.min(family, axis=0) >= 0
    cells = np.ravel_multi_index([column[complete] for column in family], states)
    return np.bincount(cells, minlength=int(np.prod(states))).reshape(states).astype(float)


def maximum_likelihood(counted: Matrix) -> Matrix:
    """Where no row has the parents' states, every distribution is as likely, and the uniform one is taken.

    >>> maximum_likelihood(np.array([[3.0, 1], [0, 0]])).tolist()
    [[0.75, 0.25], [0.5, 0.5]]
    """
    counted = counted + (counted.sum(axis=-1, keepdims=True) == 0)
    table: Matrix = counted / counted.sum(axis=-1, keepdims=True)
    return table
