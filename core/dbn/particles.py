"""Likelihood weighting over time, and particle filtering. They differ in one step: resampling.

N        the number of samples, or particles
e        one day's evidence
samples  for each variable, its state in every sample
log_w    the logarithm of each sample's weight
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from core.arrays import Integers, Vector
from core.bayes.draw import draw, upper_ends
from core.bayes.network import Evidence, normalise
from core.dbn.model import DBN

Samples = dict[int, Integers]


class Day(NamedTuple):
    samples: Samples  # once propagated
    before: Vector  # each one's share of the weight, before today's evidence
    log_likelihoods: Vector  # P(e | sample)
    shares: Vector | None  # and after it; None if every weight is 0, which ends the run
    log_total: float  # Σw
    chosen: Integers | None  # the sample that each new particle copies


def from_prior(dbn: DBN, N: int, random: RandomState) -> Samples:
    return {X: draw(dbn.variable(X - dbn.n), {}, random.random_sample(N)) for X in dbn.carried}


def propagate(dbn: DBN, yesterday: Samples, e: Evidence, N: int, random: RandomState) -> Samples:
    """Draw today's variables, each given its parents. The evidence is fixed, not drawn."""
    samples = {X - dbn.n: yesterday[X] for X in dbn.carried}
    for variable in dbn.today:
        X = variable.number
        samples[X] = np.full(N, e[X]) if X in e else draw(variable, samples, random.random_sample(N))
    return samples


def weight(dbn: DBN, samples: Samples, e: Evidence, N: int) -> Vector:
    """P(e | sample): the product of P(observed state | parents)."""
    factors = (dbn.variable(X).factor for X in sorted(e))
    return sum((f.log_values[tuple(samples[Y] for Y in f.variables)] for f in factors), np.zeros(N))


def resample(shares: Vector, u: Vector) -> Integers:
    """Each random number picks a sample, with a chance in proportion to its weight.

    >>> resample(np.array([0.75, 0, 0.25]), np.array([0.1, 0.6, 0.75])).tolist()
    [0, 0, 2]
    """
    return upper_ends(shares).searchsorted(np.sort(u), side="right")  # sorted, so that copies stand together


def sample_filter(
    dbn: DBN, evidence: Iterable[Evidence], N: int, random: RandomState, resampling: bool
) -> Iterator[Day]:
    """With resampling this is particle filtering; without, likelihood weighting."""
    samples, log_w = from_prior(dbn, N, random), np.zeros(N)
    for e in evidence:
        samples, before = propagate(dbn, samples, e, N, random), normalise(log_w)[0]
        log_likelihoods = weight(dbn, samples, e, N)
        log_w = log_w + log_likelihoods
        if log_w.max() == -np.inf:
            yield Day(samples, before, log_likelihoods, None, -np.inf, None)
            return
        shares, log_total = normalise(log_w)
        chosen = resample(shares, random.random_sample(N)) if resampling else None
        yield Day(samples, before, log_likelihoods, shares, log_total, chosen)
        if chosen is not None:
            samples, log_w = {X: samples[X][chosen] for X in dbn.carried}, np.zeros(N)


def effective_samples(shares: Vector) -> float:
    """(Σw)² / Σw²: how many samples of equal weight these are worth."""
    return float(1 / np.square(shares).sum())
