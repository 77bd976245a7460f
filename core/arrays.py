"""Names for the kinds of array that the algorithms pass around."""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Matrix = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]


def dice(seed: int) -> np.random.RandomState:
    """Random numbers that a link can rely on: numpy never changes RandomState's stream."""
    return np.random.RandomState(seed)
