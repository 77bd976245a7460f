"""Gibbs sampling: a Markov chain that redraws each unobserved variable in turn, given all the others.

e      the evidence
state  a state for every variable
mb(Y)  the Markov blanket of Y: its parents, its children and their other parents
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import itemgetter

import numpy as np

from core.arrays import Matrix, Vector
from core.bayes.draw import upper_ends
from core.bayes.factors import Factor
from core.bayes.network import Evidence, Network


def states_of(variables: Sequence[int]) -> Callable[[Sequence[int]], object]:
    return itemgetter(*variables) if variables else lambda _: ()


class Chain:
    def __init__(self, network: Network, e: Evidence) -> None:
        self.hidden = [Y for Y in range(len(network)) if Y not in e]
        self.factors: dict[int, list[Factor]] = {Y: [] for Y in range(len(network))}  # its own, then its children's
        for variable in network:
            for Y in variable.factor.variables:
                self.factors[Y].append(variable.factor)
        self.blankets = {Y: sorted({Z for f in self.factors[Y] for Z in f.variables} - {Y}) for Y in self.hidden}
        # P(Y | mb(Y)) is worked out only the first time that the blanket is in those states.
        self.known: dict[int, dict[object, list[float]]] = {Y: {} for Y in self.hidden}

    def log_terms(self, Y: int, state: Sequence[int]) -> Matrix:
        """P(y | parents), then P(child | its parents) for each child: a row each, with a column for each y."""
        return np.array(
            [f.log_values[tuple(slice(None) if Z == Y else state[Z] for Z in f.variables)] for f in self.factors[Y]]
        )

    def given_blanket(self, Y: int, state: Sequence[int]) -> Vector:
        """P(Y | mb(Y)) = α P(Y | parents) Π P(child | its parents)"""
        log_product = self.log_terms(Y, state).sum(axis=0)
        product: Vector = np.exp(log_product - log_product.max())
        return product / float(product.sum())

    def sweeps(self, start: Sequence[int], numbers: Iterable[Sequence[float]]) -> Iterator[list[int]]:
        """Yield the state after each sweep, which uses one row of random numbers. The same list is changed in place."""
        state = list(start)
        turns = [(Y, states_of(self.blankets[Y]), self.known[Y]) for Y in self.hidden]
        for u in numbers:
            for Y, blanket_of, known in turns:
                blanket = blanket_of(state)
                ends = known.get(blanket)
                if ends is None:
                    ends = known[blanket] = upper_ends(self.given_blanket(Y, state)).tolist()
                state[Y] = bisect_right(ends, u[Y])
            yield state

    def cannot_move(self, state: Sequence[int]) -> bool:
        """Whether a change to any one variable would make this state impossible."""
        options = (np.isfinite(self.log_terms(Y, state)).all(axis=0).sum() for Y in self.hidden)
        return bool(self.hidden) and all(n == 1 for n in options)
