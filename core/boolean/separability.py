"""Which truth tables one neuron can compute, and how many there are. Every verdict comes with its proof.

No:   two rows that must fire add up to the same vector as two rows that must not.
Yes:  whole weights that give the table.

Up to six inputs every table has one proof or the other: `catalogue` stops only when it has shown that.

influence   of an input: how many more of the table's 1s have it on than off
canonical   a table in which turning an input on, or moving a 1 to an earlier input, never turns the output off

Negate the inputs that have negative weights and sort by weight, and any neuron's table becomes canonical.
So it is enough to examine those: 1,173 tables for six inputs, rather than 2⁶⁴.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import factorial, prod
from typing import NamedTuple

import numpy as np

from core.boolean.neuron import Neuron, Row, Table, inputs_of, place_of, rows, rows_with, tabulate


class Contradiction(NamedTuple):
    """Each pair adds up to `total`, so W·total would be both above 2θ and at most 2θ."""

    firing: tuple[Row, Row]
    silent: tuple[Row, Row]

    @property
    def total(self) -> tuple[int, ...]:
        return tuple(a + b for a, b in zip(*self.firing, strict=True))


def decide(table: Table) -> Neuron | Contradiction:
    """
    >>> decide("0001")
    Neuron(weights=(1, 1), threshold=1.5)
    >>> decide("0110")
    Contradiction(firing=((0, 1), (1, 0)), silent=((0, 0), (1, 1)))
    """
    return contradiction(table) or smallest_neuron(table)


def contradiction(table: Table) -> Contradiction | None:
    """The one that is shortest to write out, if there is any."""
    firing, silent = pairs_by_sum(rows_with(table, 1)), pairs_by_sum(rows_with(table, 0))
    clashes = (Contradiction(firing[total], silent[total]) for total in sorted(firing.keys() & silent.keys()))
    return min(clashes, key=lambda clash: sum(clash.total), default=None)


def pairs_by_sum(some_rows: list[Row]) -> dict[int, tuple[Row, Row]]:
    """Read as decimal numbers, two rows add without a carry: 011 + 110 = 121."""
    numbered = [(int("".join(map(str, row))), row) for row in some_rows]
    return {a + b: (first, second) for (a, first), (b, second) in combinations(numbered, 2)}


def influences(table: Table) -> list[int]:
    ones = rows_with(table, 1)
    return [sum(1 if row[i] else -1 for row in ones) for i in range(inputs_of(table))]


def smallest_neuron(table: Table) -> Neuron:
    """For a table with no contradiction: make it canonical, look up its weights, and undo the changes."""
    n, influence = inputs_of(table), influences(table)
    strongest_first = sorted(range(n), key=lambda i: -abs(influence[i]))
    rank = [strongest_first.index(i) for i in range(n)]
    negated = [influence[i] < 0 for i in range(n)]
    canonical = tabulate(lambda row: int(table[place_of([row[rank[i]] ^ negated[i] for i in range(n)])]), n)
    sizes, threshold = catalogue(n)[canonical]
    weights = tuple(-sizes[rank[i]] if negated[i] else sizes[rank[i]] for i in range(n))
    return Neuron(weights, threshold + sum(weight for weight in weights if weight < 0))


@cache
def canonical_tables(inputs: int) -> list[Table]:
    """Row by row: the output must be 1 if that of a row just weaker is, and otherwise it may be either."""
    tables = [""]
    for row in rows(inputs):
        turned_off = [(*row[:i], 0, *row[i + 1 :]) for i in range(inputs) if row[i]]
        moved_later = [(*row[:i], 0, 1, *row[i + 2 :]) for i in range(inputs) if row[i : i + 2] == (1, 0)]
        weaker = [place_of(other) for other in turned_off + moved_later]
        tables = [start + end for start in tables for end in ("1" if "1" in [start[i] for i in weaker] else "01")]
    return tables


def descending(total: int, length: int, most: int) -> Iterator[tuple[int, ...]]:
    """Every way to share a total among whole weights, largest first."""
    if length == 1:
        yield (total,)
        return
    for first in range(-(-total // length), min(total, most) + 1):
        for rest in descending(total - first, length - 1, first):
            yield (first, *rest)


@cache
def catalogue(inputs: int) -> dict[Table, Neuron]:
    """The smallest neuron for each canonical table that has one. Weights grow until no table is left undecided."""
    undecided = {table for table in canonical_tables(inputs) if not contradiction(table)}
    found, total = {}, 0
    while undecided:
        candidates = list(descending(total, inputs, most=total))
        sums = np.array(candidates) @ np.array(rows(inputs)).T
        for threshold in (whole - 0.5 for whole in range(total + 2)):
            digits = (sums > threshold).astype(np.uint8) + ord("0")
            for weights, table in zip(candidates, map(bytes.decode, digits.view(f"S{2**inputs}").flat), strict=True):
                if table in undecided:
                    undecided.remove(table)
                    found[table] = Neuron(weights, threshold)
        total += 1
    return found


def variants(canonical: Table) -> int:
    """How many tables come from this one by reordering and negating its inputs.

    Inputs of equal influence can be swapped, and those of none negated, without changing it.
    """
    influence = influences(canonical)
    orders = factorial(len(influence)) // prod(map(factorial, Counter(influence).values()))
    return orders << sum(map(bool, influence))


class Census(NamedTuple):
    canonical: int  # tables examined
    families: Counter[int]  # of those that have weights, how many have each number of variants

    @property
    def threshold_functions(self) -> int:
        return sum(size * tables for size, tables in self.families.items())


@cache
def census(inputs: int) -> Census:
    """
    >>> [census(n).threshold_functions for n in (1, 2, 3, 4)]
    [4, 14, 104, 1882]
    """
    return Census(len(canonical_tables(inputs)), Counter(map(variants, catalogue(inputs))))
