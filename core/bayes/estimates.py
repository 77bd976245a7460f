"""What samples say about the query, and how far to trust it.

x      the query's state in each sample
log_w  the logarithm of each sample's weight
ε, δ   the error allowed, and the chance allowed of a larger one
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from core.arrays import Flags, Integers, Vector
from core.bayes.network import normalise
from core.logs import log, log_sum

MOST_BLOCKS = 2000


class Tally(NamedTuple):
    drawn: int
    kept: int  # with a weight above 0
    log_totals: Vector  # Σw, for each state of the query
    log_squares: float  # Σw²

    @property
    def estimate(self) -> Vector | None:
        return normalise(self.log_totals)[0] if self.kept else None

    @property
    def log_total(self) -> float:
        return float(log_sum(self.log_totals))

    @property
    def effective(self) -> float:
        """(Σw)² / Σw²: about how many unweighted samples would be as good."""
        return math.exp(2 * self.log_total - self.log_squares) if self.kept else 0


def tallies(x: Integers, log_w: Vector, states: int, marks: Iterable[int]) -> Iterator[Tally]:
    """Yield the tally of the first n samples, for each n in turn."""
    drawn, kept, log_totals, log_squares = 0, 0, np.full(states, -np.inf), -np.inf
    for n in marks:
        new, drawn = slice(drawn, n), min(n, len(x))
        heaviest = log_w[new].max(initial=-np.inf)
        if heaviest > -np.inf:
            w = np.exp(log_w[new] - heaviest)  # as shares of the heaviest, they cannot all underflow
            kept += int(np.isfinite(log_w[new]).sum())
            log_totals = np.logaddexp(log_totals, heaviest + log(np.bincount(x[new], w, states).astype(float)))
            log_squares = np.logaddexp(log_squares, 2 * heaviest + math.log(np.square(w).sum()))
        yield Tally(drawn, kept, log_totals, float(log_squares))


def effective_in_chain(hits: Flags) -> float | None:
    """How many independent samples would estimate this share as well. None if the chain has shown no variation.

    The variance of a chain's mean is the sum of its autocovariances, which is cut off where they fade into noise.
    """
    if hits.all() or not hits.any():
        return None
    size = math.ceil(len(hits) / MOST_BLOCKS)
    blocks = hits[len(hits) % size :].reshape(-1, size).mean(axis=1)
    spectrum = np.abs(np.fft.rfft(blocks - blocks.mean(), 2 * len(blocks))) ** 2
    covariances = np.fft.irfft(spectrum)[: len(blocks)] / len(blocks)
    variance = (covariances[0] + 2 * covariances[1 : np.argmax(covariances <= 0)].sum()) / len(blocks)
    return float(hits.var() / max(variance, hits.var() / len(hits)))


def hoeffding_samples(epsilon: float, delta: float) -> int:
    """With this many independent samples, P(|estimate − p| > ε) ≤ 2 exp(−2Nε²) ≤ δ.

    >>> hoeffding_samples(0.05, 0.05)
    738
    """
    return math.ceil(math.log(2 / delta) / (2 * epsilon**2))


def chernoff_samples(epsilon: float, delta: float, p: float) -> int:
    """With this many independent samples, P(|estimate − p| > εp) ≤ 2 exp(−Npε²/3) ≤ δ.

    >>> chernoff_samples(0.1, 0.05, 0.5)
    2214
    """
    return math.ceil(3 * math.log(2 / delta) / (p * epsilon**2))
