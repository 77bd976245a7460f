"""Baum-Welch, the EM algorithm for an HMM.

E step  smoothing says how often each state, and each transition, is expected to have occurred
M step  the tables become the shares of those expected counts, as if they had been observed
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from core.arrays import Matrix, Vector
from core.hmm.filtering import forward
from core.hmm.model import Chain, shares
from core.hmm.smoothing import backward, smooth
from core.logs import log_sum

Model = TypeVar("Model", bound=Chain)


class Expected(NamedTuple):
    log_likelihood: float  # of all the sequences
    first: Vector  # how many began in each state
    transitions: Matrix
    states: list[Matrix]  # for each sequence, P(X_k | e_1:t) for each day


class Round(Generic[Model], NamedTuple):
    model: Model
    expected: Expected  # under that model


def expectation(model: Chain, sequences: Sequence[Any]) -> Expected:
    # The sequences go side by side. Days on which nothing is seen pad the short ones, and stand for day 0.
    start, lengths = 1 - model.prior_at, np.array([len(evidence) for evidence in sequences])
    likelihoods = np.zeros((start + lengths.max(), len(sequences), len(model.prior)))
    for n, evidence in enumerate(sequences):
        likelihoods[start : start + lengths[n], n] = model.log_likelihoods(evidence)
    chain = replace(model, prior_at=1)
    filtering, b = forward(chain, likelihoods), backward(chain, likelihoods)
    states = smooth(filtering, b)

    # P(X_k = i, X_k+1 = j | e_1:t) = α f_k(i) P(j | i) P(e_k+1 | j) b_k+1(j)
    real = np.arange(1, len(likelihoods))[:, None] < start + lengths
    alpha = -log_sum(filtering.log_filtered + b, axis=-1)[:-1, :, None]
    # Copied with the days last, so that numpy's inner loop is the long one.
    before, after = (part[real].T.copy() for part in (alpha + filtering.log_filtered[:-1], (likelihoods + b)[1:]))
    transitions = np.exp(before[:, None] + chain.log_transition[..., None] + after).sum(axis=-1)
    own = [states[start : start + length, n] for n, length in enumerate(lengths)]
    return Expected(float(filtering.log_totals[-1].sum()), states[0].sum(axis=0), transitions, own)


def maximisation(model: Model, sequences: Sequence[Any], expected: Expected) -> Model:
    prior, transition = shares(expected.first, model.prior), shares(expected.transitions, model.transition)
    return replace(model.with_sensor_for(sequences, expected.states), prior=prior, transition=transition)


def baum_welch(model: Model, sequences: Sequence[Any]) -> Iterator[Round[Model]]:
    """Yield the given model and then each better one, for ever. The likelihood never falls."""
    while True:
        expected = expectation(model, sequences)
        yield Round(model, expected)
        model = maximisation(model, sequences, expected)
