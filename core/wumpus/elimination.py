"""The same sum by elimination: a square at a time, adding up at once the models that the rest cannot tell apart.

All that the squares still to come need to know is which breezes are waiting: beside an eliminated square, but
with no pit yet. So a table with a row for each set of waiting breezes stands for every model so far.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from heapq import heappop, heappush
from typing import NamedTuple, TypeVar

from core.wumpus.fringe import Answer, Model
from core.wumpus.world import Square, World

Waiting = frozenset[Square]
NONE = Waiting()
N = TypeVar("N", int, Decimal)
ONE_EACH = {True: 1, False: 1}  # with these in place of the prior, a sum of weights counts the models


class Stage(NamedTuple):
    square: Square
    # A row of the table before, whether the square has a pit, and the row of the next table that this leads to.
    products: list[tuple[Waiting, bool, Waiting]]


def sweep(world: World, query: Square | None = None) -> list[Stage]:
    """A stage for each square of the fringe, and for the query."""
    needs = {square: world.suspects(square) for square, breezy in world.breezes.items() if breezy}
    stages, rows, done = [], {NONE: NONE}, set[Square]()
    for square in in_order({*world.frontier, *filter(None, [query])}, list(needs.values())):
        beside = {breeze for breeze, need in needs.items() if square in need}
        first_chance = {breeze for breeze in beside if done.isdisjoint(needs[breeze])}
        done.add(square)
        last_chance = {breeze for breeze in beside if done >= needs[breeze]}
        products, following = [], dict[Waiting, Waiting]()
        for before in rows:
            for has_pit, after in ((True, before - beside), (False, before | first_chance)):
                if square not in world.safe if has_pit else after.isdisjoint(last_chance):
                    products.append((before, has_pit, following.setdefault(after, after)))
        stages.append(Stage(square, products))
        rows = following
    return stages


def in_order(squares: set[Square], needs: Sequence[set[Square]]) -> list[Square]:
    """Squares that breezes link are taken together, column by column, so that few breezes wait at once."""
    group = {square: {square} for square in squares}
    for need in needs:
        linked = set[Square]().union(*(group[square] for square in need))
        group |= dict.fromkeys(linked, linked)
    return sorted(squares, key=lambda square: (min(group[square]), square))


def tables(stages: Sequence[Stage], P: Mapping[bool, N]) -> Iterator[Mapping[Waiting, N]]:
    """The table before each stage, and the last, whose one row is the whole sum."""
    number = type(P[True])
    table = {NONE: number(1)}
    yield table
    for stage in stages:
        following: dict[Waiting, N] = defaultdict(number)
        for before, has_pit, after in stage.products:
            following[after] += table[before] * P[has_pit]
        yield (table := following)


def totals(stages: Sequence[Stage], P: Mapping[bool, N]) -> dict[Square, tuple[N, N]]:
    """For each square, the weight of the models with a pit there, and without. One sweep back gives them all."""
    number = type(P[True])
    found, rest = {}, {NONE: number(1)}
    for stage, table in reversed(list(zip(stages, tables(stages, P), strict=False))):
        total = {True: number(0), False: number(0)}
        earlier: dict[Waiting, N] = defaultdict(number)
        for before, has_pit, after in stage.products:
            onwards = P[has_pit] * rest[after]
            earlier[before] += onwards
            total[has_pit] += table[before] * onwards
        found[stage.square], rest = (total[True], total[False]), earlier
    return found


def posteriors(world: World, weights: Mapping[Square, tuple[Decimal, Decimal]]) -> dict[Square, float]:
    shares = {square: float(pit / (pit + none)) for square, (pit, none) in weights.items()}
    return dict.fromkeys(world.unvisited, world.prior) | shares


def eliminate(world: World, query: Square, stages: Sequence[Stage]) -> Answer:
    """
    >>> slide = World(4, 0.2, {(1, 1): False, (1, 2): True, (2, 1): True})
    >>> round(eliminate(slide, (1, 3), sweep(slide)).pits[2, 2], 2)
    0.86
    """
    weights = totals(stages, world.P)
    pit, none = weights[query]
    return Answer((pit / world.P[True], none / world.P[False]), (pit, none), posteriors(world, weights))


def heaviest(world: World, query: Square, query_has_pit: bool, stages: Sequence[Stage]) -> Iterator[Model]:
    """The models for one value of the query, heaviest first; equals come in the order of the fringe sum."""
    squares = sorted((stage.square for stage in stages), reverse=True)
    # A weight depends only on the number of pits, so costs can be whole numbers. Their low bits break ties.
    per_pit = ((world.prior < 0.5) - (world.prior > 0.5)) * 2 ** len(squares)
    cost = {square: per_pit - 2**place for place, square in enumerate(squares)}

    # For each row of each table, the ways on, each with the least cost of finishing by it.
    ways: list[dict[Waiting, list[tuple[int, bool, Waiting]]]] = []
    least = [{NONE: 0}]
    for square, products in reversed(stages):
        ways.insert(0, defaultdict(list))
        for before, has_pit, after in products:
            if after in least[0] and (square != query or has_pit == query_has_pit):
                ways[0][before].append((has_pit * cost[square] + least[0][after], has_pit, after))
        least.insert(0, {before: min(own)[0] for before, own in ways[0].items()})

    # Best-first search. Since it knows the cost of finishing exactly, it never takes a wrong turn.
    queue = [(total, 0, NONE, frozenset[Square]()) for total in least[0].values()]
    while queue:
        total, depth, row, pits = heappop(queue)
        if depth == len(stages):
            yield Model(query_has_pit, pits - {query}, world.weight(len(pits - {query}), len(stages) - 1))
            continue
        for onwards, has_pit, after in ways[depth][row]:
            placed = pits | {stages[depth].square} if has_pit else pits
            heappush(queue, (total - least[depth][row] + onwards, depth + 1, after, placed))
