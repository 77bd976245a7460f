"""The probability of a pit, by the lecture's sum over the fringe."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from core.wumpus.world import Square, World


class Model(NamedTuple):
    query_has_pit: bool
    pits: frozenset[Square]  # on the fringe
    weight: Decimal  # P(fringe)


class Answer(NamedTuple):
    sums: tuple[Decimal, Decimal]  # Σ P(b | known, query, fringe) P(fringe): with a pit in the query, and without
    joint: tuple[Decimal, Decimal]  # the same, times P(query)
    pits: dict[Square, float]  # P(pit | known, b) for every unvisited square


def fringe_sum(world: World, query: Square) -> Iterator[Model | Answer]:
    """Yield each model that explains the breezes, then the answer.

    >>> slide = World(4, 0.2, {(1, 1): False, (1, 2): True, (2, 1): True})
    >>> *models, answer = fringe_sum(slide, (1, 3))
    >>> len(models), round(answer.pits[1, 3], 2)
    (5, 0.31)
    """
    P, fringe = world.P, world.fringe(query)
    sums = {True: Decimal(0), False: Decimal(0)}
    with_pit = dict.fromkeys([query, *fringe], Decimal(0))
    # P(b | known, query, fringe) is 1 for these placements and 0 for all the rest.
    for pits in explanations(world, sorted(with_pit)):
        has_pit, on_fringe = query in pits, pits - {query}
        weight = world.weight(len(on_fringe), len(fringe))
        yield Model(has_pit, on_fringe, weight)
        sums[has_pit] += weight
        for square in pits:
            with_pit[square] += P[has_pit] * weight

    joint = (P[True] * sums[True], P[False] * sums[False])
    alpha = 1 / sum(joint, Decimal(0))
    posterior = {square: float(alpha * mass) for square, mass in with_pit.items()}
    yield Answer((sums[True], sums[False]), joint, dict.fromkeys(world.unvisited, world.prior) | posterior)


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
