"""The McCulloch-Pitts neuron, and the truth tables that it is measured against.

X        a row: one value, 0 or 1, for each input
table    an output for each row, as the rows count up from all 0: AND is "0001"
W, θ     the weights and the threshold. The neuron fires when W·X > θ.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple, TypeAlias

Row: TypeAlias = tuple[int, ...]
Table: TypeAlias = str

PLACES = 3  # the most decimal places of a weight or a threshold


class Neuron(NamedTuple):
    """
    >>> implies = Neuron((-1, 1), -0.5)
    >>> tabulate(implies.output, 2)
    '1101'
    """

    weights: tuple[float, ...]
    threshold: float

    def total(self, x: Sequence[float]) -> float:
        """W·X, rounded so that 0.1 + 0.2 does not pass a threshold of 0.3."""
        return round(sum(weight * value for weight, value in zip(self.weights, x, strict=True)), PLACES)

    def output(self, x: Sequence[float]) -> int:
        return int(self.total(x) > self.threshold)


@cache
def rows(inputs: int) -> tuple[Row, ...]:
    return tuple(product((0, 1), repeat=inputs))


def inputs_of(table: Table) -> int:
    return len(table).bit_length() - 1


def place_of(row: Sequence[int]) -> int:
    return sum(bit << power for power, bit in enumerate(reversed(row)))


def rows_with(table: Table, output: int) -> list[Row]:
    return [row for row, given in zip(rows(inputs_of(table)), table, strict=True) if int(given) == output]


def tabulate(function: Callable[[Row], int], inputs: int) -> Table:
    return "".join(str(function(row)) for row in rows(inputs))
