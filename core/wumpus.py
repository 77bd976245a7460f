"""The probability of a pit in the wumpus world, by summing over the fringe.

square   (column, row), counted from 1
breezes  the visited squares, each with whether it is breezy; none holds a pit (the slides' known and b)
query    the unvisited square that is asked about
fringe   the other unvisited squares next to a visited one
other    the rest; no breeze depends on them, so they sum out to 1
model    one way to place pits on the fringe
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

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

    def suspects(self, breezy: Square) -> set[Square]:
        """Where the pit that causes this breeze could be."""
        return neighbours(breezy).intersection(self.frontier) - self.safe

    def fringe(self, query: Square) -> list[Square]:
        return [square for square in self.frontier if square != query]

    def other(self, query: Square) -> list[Square]:
        return [square for square in self.unvisited if square != query and square not in self.frontier]


class Model(NamedTuple):
    query_has_pit: bool
    pits: frozenset[Square]  # on the fringe
    weight: float  # P(fringe)


class Answer(NamedTuple):
    sums: tuple[float, float]  # Σ P(b | known, query, fringe) P(fringe): with a pit in the query, and without
    joint: tuple[float, float]  # the same, times P(query)
    pits: dict[Square, float]  # P(pit | known, b) for every unvisited square


def fringe_sum(world: World, query: Square) -> Iterator[Model | Answer]:
    """Yield each model that explains the breezes, then the answer.

    >>> slide = World(4, 0.2, {(1, 1): False, (1, 2): True, (2, 1): True})
    >>> *models, answer = fringe_sum(slide, (1, 3))
    >>> len(models), round(answer.pits[1, 3], 2)
    (5, 0.31)
    """
    p, fringe = world.prior, world.fringe(query)
    P_query = {True: p, False: 1 - p}
    sums = {True: 0.0, False: 0.0}
    with_pit = dict.fromkeys([query, *fringe], 0.0)
    # P(b | known, query, fringe) is 1 for these placements and 0 for all the rest.
    for pits in explanations(world, sorted(with_pit)):
        has_pit, on_fringe = query in pits, pits - {query}
        weight = p ** len(on_fringe) * (1 - p) ** (len(fringe) - len(on_fringe))
        yield Model(has_pit, on_fringe, weight)
        sums[has_pit] += weight
        for square in pits:
            with_pit[square] += P_query[has_pit] * weight

    joint = (P_query[True] * sums[True], P_query[False] * sums[False])
    alpha = 1 / sum(joint)
    posterior = {square: min(alpha * mass, 1.0) for square, mass in with_pit.items()}
    yield Answer((sums[True], sums[False]), joint, dict.fromkeys(world.unvisited, p) | posterior)


def explanations(world: World, squares: Sequence[Square]) -> Iterator[frozenset[Square]]:
    """Every set of pits among the squares that gives exactly the breezes that were felt."""
    needs = [world.suspects(square) for square, breezy in world.breezes.items() if breezy]
    # A breeze can be checked as soon as the last of its suspects has been decided.
    due = [[need for need in needs if max(need, key=squares.index) == square] for square in squares]

    def extend(pits: frozenset[Square], decided: int) -> Iterator[frozenset[Square]]:
        if decided == len(squares):
            yield pits
            return
        if squares[decided] not in world.safe:
            yield from extend(pits | {squares[decided]}, decided + 1)
        if all(pits & need for need in due[decided]):
            yield from extend(pits, decided + 1)

    return extend(frozenset(), 0)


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
