"""A hidden Markov model, and what follows from it before any evidence.

Probabilities are carried as logarithms, so a product is a sum. Normalising alone is not enough: after
a long run one state can fall below the smallest float, and be the only one that explains the next day.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Matrix, Vector, dice
from core.logs import log

Evidence = Sequence[int | None]  # a symbol for each day, or None where nothing was observed


@dataclass(frozen=True)
class HMM:
    prior: Vector
    transition: Matrix  # [i, j] is P(state j tomorrow | state i today)
    sensor: Matrix  # [i, e] is P(symbol e | state i)
    prior_at: int = 0  # the day that the prior describes; evidence starts on day 1

    @cached_property
    def log_transition(self) -> Matrix:
        return log(self.transition)

    @cached_property
    def log_likelihoods(self) -> dict[int | None, Vector]:
        """log P(e | state) for each symbol e. Observing nothing favours no state."""
        return {None: np.zeros(len(self.prior)), **dict(enumerate(log(self.sensor).T))}


def sample(model: HMM, days: int, seed: int) -> list[int]:
    """Symbols as the model itself would produce them."""
    random = dice(seed)

    def draw(distribution: Vector) -> int:
        cumulative = distribution.cumsum()
        return int(cumulative.searchsorted(random.random_sample() * cumulative[-1], side="right"))

    state, symbols = draw(model.prior), []
    for day in range(1, days + 1):
        if day > model.prior_at:
            state = draw(model.transition[state])
        symbols.append(draw(model.sensor[state]))
    return symbols


def long_run(model: HMM, belief: Vector) -> tuple[Vector, bool]:
    """The stationary distribution that this belief leads to, and whether it settles there.

    A periodic chain circles for ever, and only its average is stationary.
    """
    # A chain that stays put half the time has the same stationary distributions, and no period.
    lazy = (model.transition + np.eye(len(belief))) / 2
    stationary = belief @ far_future(lazy)
    return stationary, bool(np.allclose(belief @ far_future(model.transition), stationary, rtol=0, atol=1e-9))


def far_future(transition: Matrix) -> Matrix:
    """The transition matrix for 2⁶⁴ days."""
    for _ in range(64):
        transition = transition @ transition
        transition /= transition.sum(axis=1, keepdims=True)
    return transition
