"""A dynamic Bayesian network, as two slices of n variables.

Yesterday's are numbered 0 to n − 1, and today's n to 2n − 1, so X − n is X a day earlier.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from typing import NamedTuple

from core.bayes.network import Network, Variable


@dataclass(frozen=True)
class DBN:
    prior: Sequence[Variable]  # yesterday's slice; its tables describe day 0
    today: Sequence[Variable]  # its tables are the transition and sensor models, the same on every day

    @property
    def n(self) -> int:
        return len(self.today)

    @cached_property
    def slices(self) -> Network:
        return [*self.prior, *self.today]

    def variable(self, X: int) -> Variable:
        return self.slices[X]

    @cached_property
    def carried(self) -> list[int]:
        """Today's variables that have an arc into tomorrow. The past matters only through them."""
        parents = {Y for variable in self.today for Y in variable.parents}
        return [variable.number for variable in self.today if variable.number - self.n in parents]

    @cached_property
    def sensors(self) -> list[Variable]:
        """Those that depend only on today, and on which nothing depends. The others make up the state."""
        parents = {Y for variable in self.today for Y in variable.parents}.union(self.carried)
        return [v for v in self.today if v.number not in parents and min(v.parents, default=0) >= self.n]


def unroll(dbn: DBN, days: int) -> Network:
    """An ordinary network with a copy of today's slice for each day."""
    shifts = range(0, days * dbn.n, dbn.n)
    copies = (
        replace(variable, number=variable.number + shift, parents=tuple(Y + shift for Y in variable.parents))
        for shift in shifts
        for variable in dbn.today
    )
    return [*dbn.prior, *copies]


class Parameters(NamedTuple):
    """Free ones: the last number of a row follows from the others."""

    prior: int
    transition: int
    sensor: int


def parameters(dbn: DBN) -> Parameters:
    def free(variable: Variable) -> int:
        return variable.table.size - variable.table.size // len(variable.states)

    sensor = sum(map(free, dbn.sensors))
    return Parameters(
        sum(free(dbn.variable(X - dbn.n)) for X in dbn.carried), sum(map(free, dbn.today)) - sensor, sensor
    )


def hmm_size(dbn: DBN) -> tuple[int, int]:
    """The equivalent HMM has a state for each combination of the state variables, and a symbol for each of sensors."""
    symbols = prod(len(variable.states) for variable in dbn.sensors)
    return prod(len(variable.states) for variable in dbn.today) // symbols, symbols


def hmm_parameters(dbn: DBN) -> Parameters:
    states, symbols = hmm_size(dbn)
    return Parameters(states - 1, states * (states - 1), states * (symbols - 1))
