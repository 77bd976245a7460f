"""A board of the wumpus world, as far as it is known.

square   (column, row), counted from 1
breezes  the visited squares, each with whether it is breezy; none holds a pit (the slides' known and b)
query    the unvisited square that is asked about
fringe   the other unvisited squares next to a visited one
other    the rest; no breeze depends on them, so they sum out to 1
model    one way to place pits on the fringe

Weights are Decimals, because a product over a hundred squares can be too small for a float.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import product

Square = tuple[int, int]


@dataclass(frozen=True)
class World:
    size: int
    prior: float
    breezes: Mapping[Square, bool]

    @cached_property
    def unvisited(self) -> list[Square]:
        lines = range(1, self.size + 1)
        return [square for square in product(lines, lines) if square not in self.breezes]

    @cached_property
    def frontier(self) -> list[Square]:
        """The unvisited squares next to a visited one."""
        return [square for square in self.unvisited if neighbours(square) & self.breezes.keys()]

    @cached_property
    def safe(self) -> set[Square]:
        """The squares next to a calm one."""
        return {near for square, breezy in self.breezes.items() if not breezy for near in neighbours(square)}

    @cached_property
    def P(self) -> dict[bool, Decimal]:
        """The prior of a pit in any one square, and of none."""
        p = Decimal(str(self.prior))
        return {True: p, False: 1 - p}

    def weight(self, pits: int, squares: int) -> Decimal:
        """The prior of one placement of so many pits on so many squares."""
        return self.P[True] ** pits * self.P[False] ** (squares - pits)

    def suspects(self, breezy: Square) -> set[Square]:
        """Where the pit that causes this breeze could be."""
        return neighbours(breezy).intersection(self.frontier) - self.safe

    def fringe(self, query: Square) -> list[Square]:
        return [square for square in self.frontier if square != query]

    def other(self, query: Square) -> list[Square]:
        return [square for square in self.unvisited if square != query and square not in self.frontier]


def conflicts(world: World) -> dict[Square, list[Square]]:
    """Each breeze that no pit can cause, with the visited squares that rule its causes out."""

    def witnesses(breezy: Square) -> list[Square]:
        unvisited = neighbours(breezy).intersection(world.frontier)
        calm = [square for square, felt in world.breezes.items() if not felt and neighbours(square) & unvisited]
        return sorted(calm or neighbours(breezy) & world.breezes.keys())

    breezy = sorted(square for square, felt in world.breezes.items() if felt)
    return {square: witnesses(square) for square in breezy if not world.suspects(square)}


def neighbours(square: Square) -> set[Square]:
    column, row = square
    return {(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)}
