"""A Bayesian network. Variables are numbered so that parents come before their children; states are numbered too."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Matrix, Vector
from core.bayes.factors import Factor
from core.logs import log, log_sum
from core.refusal import Refusal

Evidence = Mapping[int, int]  # each observed variable's state


@dataclass(frozen=True, eq=False)
class Variable:
    number: int
    name: str
    states: tuple[str, ...]
    parents: tuple[int, ...]
    table: Matrix  # P(state | parents), with an axis for each parent and then one for the state

    def p(self, event: Evidence) -> float:
        """P(x | parents), for an event that gives a state to this variable and to its parents."""
        return self.table.item(*(event[parent] for parent in self.parents), event[self.number])

    @cached_property
    def factor(self) -> Factor:
        family = (*self.parents, self.number)
        return Factor(tuple(sorted(family)), log(self.table).transpose(np.argsort(family)))


Network = Sequence[Variable]


class ImpossibleEvidence(Refusal):
    def __init__(self) -> None:
        super().__init__("The evidence is impossible in this network. Take back an observation, or change a zero.")


def ancestors(network: Network, variables: Iterable[int]) -> list[int]:
    """These variables and all their ancestors, in order. Any other variable sums to 1, and is irrelevant to them."""
    found = set(variables)
    for variable in reversed(network):
        if variable.number in found:
            found.update(variable.parents)
    return sorted(found)


def normalise(log_weights: Vector) -> tuple[Vector, float]:
    """α × weights, and the logarithm of their sum, which is P(e) = 1/α."""
    total = float(log_sum(log_weights))
    if total == -np.inf:
        raise ImpossibleEvidence
    return np.exp(log_weights - total), total
