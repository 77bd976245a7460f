"""A hidden Markov model, and what follows from it before any evidence.

Probabilities are carried as logarithms, so a product is a sum. Normalising alone is not enough: after
a long run one state can fall below the smallest float, and be the only one that explains the next day.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from core.arrays import Matrix, Vector, dice
from core.logs import log

Evidence = Sequence[int | None]  # a symbol for each day, or None where nothing was observed


@dataclass(frozen=True)
class Chain(ABC):
    """The hidden part of a model. What its states give off, symbols or sounds, is for a subclass to say."""

    prior: Vector
    transition: Matrix  # [i, j] is P(state j tomorrow | state i today)
    prior_at: int = field(default=0, kw_only=True)  # the day that the prior describes; evidence starts on day 1

    @cached_property
    def log_transition(self) -> Matrix:
        return log(self.transition)

    @abstractmethod
    def log_likelihoods(self, evidence: Any) -> Matrix:
        """P(e_t | state), with a row for each day."""

    @abstractmethod
    def with_sensor_for(self, sequences: Sequence[Any], weights: Sequence[Matrix]) -> Self:
        """With the sensor model that fits best, if each day belongs to each state by its weight."""


@dataclass(frozen=True)
class HMM(Chain):
    sensor: Matrix  # [i, e] is P(symbol e | state i)

    def log_likelihoods(self, evidence: Evidence) -> Matrix:
        # Observing nothing favours no state.
        by_symbol = np.vstack([log(self.sensor).T, np.zeros(len(self.prior))])
        return by_symbol.T.take(np.array([-1 if e is None else e for e in evidence], dtype=np.intp), axis=1).T

    def symbol_counts(self, sequences: Sequence[Evidence], weights: Sequence[Matrix]) -> Matrix:
        """[i, e] is how often state i gave symbol e, if each day belongs to each state by its weight."""
        blank = self.sensor.shape[1]
        seen = np.array([blank if e is None else e for evidence in sequences for e in evidence], dtype=np.intp)
        return np.array([np.bincount(seen, own, blank + 1)[:blank] for own in np.concatenate(weights).T], dtype=float)

    def with_sensor_for(self, sequences: Sequence[Evidence], weights: Sequence[Matrix]) -> Self:
        return replace(self, sensor=shares(self.symbol_counts(sequences, weights), self.sensor))


def shares(counts: Matrix, otherwise: Matrix) -> Matrix:
    """Each row scaled to sum to 1. Where nothing was counted, the other table's row stays."""
    totals = counts.sum(axis=-1, keepdims=True)
    scaled: Matrix = np.divide(counts, totals, out=otherwise.astype(float), where=totals > 0)
    return scaled


def sample(model: HMM, days: int, seed: int) -> list[int]:
    """Symbols as the model itself would produce them."""
    return [symbol for _, symbol in simulate(model, days, seed)]


def simulate(model: HMM, days: int, seed: int) -> list[tuple[int, int]]:
    """For each day, the hidden state and the symbol that it gives."""
    random = dice(seed)

    def draw(distribution: Vector) -> int:
        cumulative = distribution.cumsum()
        return int(cumulative.searchsorted(random.random_sample() * cumulative[-1], side="right"))

    state, history = draw(model.prior), []
    for day in range(1, days + 1):
        if day > model.prior_at:
            state = draw(model.transition[state])
        history.append((state, draw(model.sensor[state])))
    return history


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
