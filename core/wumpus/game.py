"""Exploring a hidden cave for its gold, by hand or by always taking the least risk."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import product
from typing import Literal, NamedTuple

from core.arrays import dice
from core.wumpus.elimination import posteriors, sweep, totals
from core.wumpus.world import Square, World, neighbours

START = (1, 1)
Outcome = Literal["exploring", "gold", "pit", "walled in"]


class Cave(NamedTuple):
    size: int
    prior: float
    pits: frozenset[Square]
    gold: Square


class Turn(NamedTuple):
    square: Square  # the one just entered
    risk: float  # of a pit there, as it was known before
    world: World
    weights: dict[Square, tuple[Decimal, Decimal]]  # of the models with a pit in a fringe square, and without
    pits: dict[Square, float]
    safest: list[Square]  # the fringe squares of least risk, nearest first
    outcome: Outcome


def hidden_cave(size: int, prior: float, seed: int) -> Cave:
    """The gold is placed without regard to the pits, even in one, so not finding it says nothing about them."""
    chance = dice(seed)
    squares = [(column, row) for column, row in product(range(1, size + 1), repeat=2) if (column, row) != START]
    pits = frozenset(square for square in squares if chance.random_sample() < prior)
    return Cave(size, prior, pits, squares[chance.randint(len(squares))])


def explore(cave: Cave, moves: Iterable[Square], agent: bool) -> Iterator[Turn]:
    """Make the given moves. After them, the agent goes on to the end."""
    turn = enter(cave, World(cave.size, cave.prior, {}), START, 0.0)
    yield turn
    given = iter(moves)
    while turn.outcome == "exploring" and (square := next(given, turn.safest[0] if agent else None)):
        if square in cave.pits:
            turn = turn._replace(square=square, risk=turn.pits[square], outcome="pit")
        else:
            turn = enter(cave, turn.world, square, turn.pits[square])
        yield turn


def enter(cave: Cave, before: World, here: Square, risk: float) -> Turn:
    world = World(cave.size, cave.prior, {**before.breezes, here: bool(neighbours(here) & cave.pits)})
    weights = totals(sweep(world), world.P)
    pits = posteriors(world, weights)
    open_squares = [square for square, (_, without_pit) in weights.items() if without_pit]
    least = min((pits[square] for square in open_squares), default=1.0)
    safest = [square for square in open_squares if pits[square] == least]
    safest.sort(key=lambda square: (abs(square[0] - here[0]) + abs(square[1] - here[1]), square))
    outcome: Outcome = "gold" if here == cave.gold else "exploring" if safest else "walled in"
    return Turn(here, risk, world, weights, pits, safest, outcome)
