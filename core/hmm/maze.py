"""A robot in a maze, as an HMM: the state is its square, and the evidence is where it senses walls.

ε   the chance that one of its four sensors is wrong
d   how many of the four differ between a reading and a square's true walls
"""

import numpy as np

from core.arrays import Flags
from core.hmm.model import HMM, shares

SIDES = {"N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1)}
READINGS = np.array([[n >> side & 1 for side in range(4)] for n in range(16)], dtype=bool)  # a wall on each side?


def robot(walls: Flags, error: float) -> HMM:
    """It starts anywhere, and moves to a free neighbour at random. The states are the free squares, row by row.

    >>> robot(np.array([[False, False, False]]), 0.1).transition.tolist()
    [[0.0, 1.0, 0.0], [0.5, 0.0, 0.5], [0.0, 1.0, 0.0]]
    """
    squares = np.argwhere(~walls)
    n, around = len(squares), squares[:, None] + np.array(list(SIDES.values()))
    leads_to = (around[:, :, None] == squares).all(axis=-1)  # [from, side, to]
    transition = shares(leads_to.sum(axis=1), np.eye(n))  # walled in, it stays
    blocked = ~leads_to.any(axis=-1)
    d = (blocked[:, None] != READINGS).sum(axis=-1)
    return HMM(np.full(n, 1 / n), transition, (1 - error) ** (4 - d) * error**d)
