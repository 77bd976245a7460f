"""A perceptron of order three that decides whether a figure is convex.

X          the figure: X[row, column] is True where that cell is painted
convex     in one piece, with no blank cell centred on the line between two painted cells' centres
order      the most cells that any one sensor reads
p, q, r    a triple of cells, with q on the line between p and r

The lecture's perceptron has a sensor for each triple. On a grid, two far-apart cells may have no centre
between them, so sensors for corners, of three cells each, make sure that the figure is one piece.
Outer less inner corners is 4 for one piece, at least 2 more for each further piece, and at most 4 less
for each hole. A hole fires at least two triples, so at a weight of −3 they outweigh it.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import gcd
from typing import NamedTuple

import numpy as np

from core.arrays import Flags, Integers

WEIGHTS = {"gap": -3, "outer": -1, "inner": 1}
THRESHOLD = -5
SLOPES = ("rows", "columns", "diagonals", "knight’s moves", "other slopes")


class Tally(NamedTuple):
    """A family of sensors with one weight. Arrays are indexed [sensor, which of its three cells, row or column]."""

    name: str
    weight: int
    sensors: Integers
    firing: Integers

    @property
    def total(self) -> int:
        return self.weight * len(self.firing)


class Verdict(NamedTuple):
    total: int
    convex: bool


def slope(down: int, across: int) -> str:
    return {(0, 1): SLOPES[0], (1, 0): SLOPES[1], (1, 1): SLOPES[2], (1, 2): SLOPES[3], (2, 1): SLOPES[3]}.get(
        (down, abs(across)), SLOPES[4]
    )


@lru_cache(maxsize=8)
def triples(rows: int, columns: int) -> dict[str, Integers]:
    """Every (p, q, r), by the slope of its line."""
    cells = np.argwhere(np.ones((rows, columns)))
    found = {name: [np.empty((0, 3, 2), dtype=np.intp)] for name in SLOPES}
    for reach in product(range(rows), range(1 - columns, columns)):
        if reach > (0, 0) and (steps := gcd(*reach)) > 1:
            step = np.array(reach) // steps
            p = cells[((cells + reach >= 0) & (cells + reach < (rows, columns))).all(axis=1)]
            found[slope(*step)] += [np.stack([p, p + n * step, p + reach], axis=1) for n in range(1, steps)]
    return {name: np.concatenate(parts) for name, parts in found.items()}


def corners(rows: int, columns: int) -> Integers:
    """Every cell, between a neighbour above or below it and one beside it."""
    q = np.argwhere(np.ones((rows, columns)))
    turns = np.array([[(down, 0), (0, 0), (0, across)] for down, across in product((-1, 1), repeat=2)])
    sensors: Integers = (q[:, None, None] + turns).reshape(-1, 3, 2)
    return sensors


def firing(sensors: Integers, X: Flags, pattern: tuple[int, int, int]) -> Integers:
    """The sensors whose three cells show the pattern. Beyond the grid, all is blank."""
    seen = np.pad(X, 1)[sensors[..., 0] + 1, sensors[..., 1] + 1]
    fired: Integers = sensors[(seen == pattern).all(axis=1)]
    return fired


def decide(X: Flags) -> Iterator[Tally | Verdict]:
    """Yield each family's tally, then the verdict.

    >>> *_, verdict = decide(np.array([[1, 0, 0], [1, 0, 0], [1, 1, 1]], dtype=bool))  # an L
    >>> verdict
    Verdict(total=-7, convex=False)
    """
    families = [(name, WEIGHTS["gap"], sensors, (1, 0, 1)) for name, sensors in triples(*X.shape).items()]
    families.append(("outer corners", WEIGHTS["outer"], corners(*X.shape), (0, 1, 0)))
    families.append(("inner corners", WEIGHTS["inner"], corners(*X.shape), (1, 0, 1)))
    total = 0
    for name, weight, sensors, pattern in families:
        tally = Tally(name, weight, sensors, firing(sensors, X, pattern))
        total += tally.total
        yield tally
    yield Verdict(total, total > THRESHOLD)
