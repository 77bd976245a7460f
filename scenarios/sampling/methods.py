"""Running a sampling method on a question, within a budget."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from typing import Any, Literal

import numpy as np

from core.arrays import Integers, Matrix, Vector, dice
from core.bayes.estimates import Tally, effective_in_chain, tallies
from core.bayes.gibbs import Chain
from core.bayes.sampling import Sampler, rejection_sample, weighted_sample
from core.bayes.zeros import GaveUp, Zeros
from scenarios.bayes.query import Question
from scenarios.words import listing, quote

Method = Literal["prior", "rejection", "weighting", "gibbs"]
METHODS: dict[Method, str] = {
    "prior": "Prior sampling",
    "rejection": "Rejection sampling",
    "weighting": "Likelihood weighting",
    "gibbs": "Gibbs sampling",
}
# Prior and rejection sampling share a stream, since the one is the other before any sample is thrown away.
STREAMS = {"prior": 0, "rejection": 0, "weighting": 2**30, "gibbs": 2**31}
BATCH = 4096
FIRST = 3  # samples that are kept whole, to be shown
# Work is reckoned from the network's shape, not timed, so that a link always gives the same run. A unit is about 1 ns.
FULL_WORK = 2_000_000_000
RIVAL_WORK: dict[Method, int] = {"rejection": 120_000_000, "weighting": 120_000_000, "gibbs": 400_000_000}


def dice_for(method: Method, seed: int) -> np.random.RandomState:
    return dice((seed + STREAMS[method]) % 2**32)


def random_rows(rolls: np.random.RandomState, n: int, variables: int) -> Iterator[Matrix]:
    """A row for each sample, in batches. So a longer run begins with the same samples."""
    for done in range(0, n, BATCH):
        yield rolls.random_sample((min(BATCH, n - done), variables))


@dataclass(frozen=True)
class Drawn:
    states: int
    x: Integers  # the query's state in each sample
    log_w: Vector
    first: Sequence[tuple[list[Any], list[float]]] = ()  # whole samples, each with its random numbers
    start: Sequence[int] = ()  # of a chain

    def tallies(self, marks: Iterable[int]) -> list[Tally]:
        return list(tallies(self.x, self.log_w, self.states, marks))

    @cached_property
    def tally(self) -> Tally:
        return self.tallies([len(self.x)])[0]

    def effective(self, tally: Tally, state: int) -> float | None:
        return effective_in_chain(self.x[: tally.drawn] == state) if self.start else tally.effective

    def unweighted(self) -> "Drawn":
        return replace(self, log_w=np.zeros(len(self.x)))


class Methods:
    def __init__(self, question: Question) -> None:
        self.network, self.X, self.e, _ = question
        self.states = len(self.network[self.X].states)

    @cached_property
    def chain(self) -> Chain:
        return Chain(self.network, self.e)

    @cached_property
    def zeros(self) -> Zeros:
        return Zeros(self.network, self.e)

    def affordable(self, method: Method, n: int, budget: int) -> int:
        """As many of n samples as the budget allows."""
        if method != "gibbs":
            return min(n, budget // sum(12 + 3 * len(Y.parents) + 5 * len(Y.states) for Y in self.network))
        chain = self.chain
        sweep = 300 + 30 * len(self.network) + sum(200 + 20 * len(own) for own in chain.blankets.values())
        tables = [
            (
                prod(len(self.network[Z].states) for Z in chain.blankets[Y] if Z not in self.e),
                12_000 + 150 * len(self.network[Y].states) + 500 * sum(len(f.variables) for f in chain.factors[Y]),
            )
            for Y in chain.hidden
        ]

        def work(sweeps: int) -> int:
            return sweeps * sweep + sum(min(sweeps, rows) * cost for rows, cost in tables)

        return max(1, bisect_right(range(1, n + 1), budget, key=work))

    def run(self, method: Method, n: int, rolls: np.random.RandomState) -> Drawn:
        """Prior samples come weighted as rejection weights them, since only those that agree with e bear on it."""
        if method == "gibbs":
            return self.walk(n, rolls)
        return self.independent(weighted_sample if method == "weighting" else rejection_sample, n, rolls)

    def independent(self, sampler: Sampler, n: int, rolls: np.random.RandomState) -> Drawn:
        x, log_w, first = [], [], list[tuple[list[Any], list[float]]]()
        for u in random_rows(rolls, n, len(self.network)):
            samples, weights = sampler(self.network, self.e, u.T)
            first = first or [([own.item(i) for own in samples.values()], u[i].tolist()) for i in range(min(n, FIRST))]
            x.append(samples[self.X])
            log_w.append(weights)
        return Drawn(self.states, np.concatenate(x), np.concatenate(log_w), first)

    def walk(self, n: int, rolls: np.random.RandomState) -> Drawn:
        try:
            start = state = self.zeros.possible_state(rolls)
        except GaveUp:
            return Drawn(self.states, np.zeros(0, dtype=np.intp), np.zeros(0))
        x, first = list[int](), list[tuple[list[Any], list[float]]]()
        for batch in random_rows(rolls, n, len(self.network)):
            numbers = batch.tolist()
            for u, state in zip(numbers, self.chain.sweeps(state, numbers), strict=True):  # noqa: B020
                if len(x) < FIRST:
                    first.append((list(state), u))
                x.append(state[self.X])
        return Drawn(self.states, np.array(x), np.zeros(n), first, start)

    def is_stuck(self, drawn: Drawn) -> bool:
        """A chain that cannot move is no fault if there is nowhere else to be."""
        return bool(drawn.start) and self.chain.cannot_move(drawn.start) and bool(self.zeros.traps())

    def chain_warning(self, drawn: Drawn) -> str:
        if not drawn.start:
            return "Gibbs sampling found no possible state to start from. The evidence may be impossible."
        if self.is_stuck(drawn):
            return "The Gibbs chain cannot move: changing any one variable gives a state of probability 0."
        if traps := self.zeros.traps():
            names = listing((quote(self.network[Y].name) for Y in traps), 3)
            return f"Zeros in the table of {names} may trap the Gibbs chain, so its estimate may be wrong."
        return ""
