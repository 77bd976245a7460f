"""The convergence proof, as numbers.

Each FIX adds V*·X ≥ ε to V*·W, and 2 W·X + |X|² ≤ R² to |W|². So after n of them

    nε ≤ V*·W ≤ |W| ≤ R√n

and the two ends can keep that order only while n ≤ (R/ε)². Examples of unit length have R = 1.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Vector
from core.perceptron.margin import Margin


class Squeeze(NamedTuple):
    floor: float  # nε
    along: float  # V*·W
    length: float  # |W|
    ceiling: float  # R√n


def squeeze(margin: Margin, n: int, W: Vector) -> Squeeze:
    """The four terms after n FIXes.

    >>> squeeze(Margin(np.array([1.0, 0]), epsilon=0.5, R=3), 4, np.array([3.0, 4]))
    Squeeze(floor=2.0, along=3.0, length=5.0, ceiling=6.0)
    """
    terms = np.array([n * margin.epsilon, margin.V_star @ W, np.linalg.norm(W), margin.R * np.sqrt(n)])
    # Neighbours are often equal by hand, and a float's last digit must not put them out of order.
    return Squeeze(*np.maximum.accumulate(terms).tolist())
