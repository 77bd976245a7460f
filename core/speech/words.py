"""Recognising one word: the word that maximises P(sound | word) P(word).

Each word is an HMM whose states are its parts in order. A state may last another frame, or pass to the next.
e      the sound, as a row of features for each frame
μ, σ²  the features that a state expects, and how widely they vary

A likelihood is a density, and is carried as its logarithm: read + as ×.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from core.arrays import Matrix, Vector
from core.hmm.baum_welch import Round, baum_welch
from core.hmm.filtering import forward
from core.hmm.model import Chain
from core.hmm.viterbi import Trellis, viterbi
from core.logs import log_sum

LEAST_VARIANCE = 1.0  # or a state that has met few frames would accept nothing but those


@dataclass(frozen=True)
class WordModel(Chain):
    means: Matrix  # a row for each state
    variances: Matrix

    def log_densities(self, e: Matrix) -> Matrix:
        """P(e_t | state) = Π N(e_t; μ, σ²) over the features, with a row for each frame."""
        distances = ((e[:, None] - self.means) ** 2 / self.variances).sum(axis=2)
        densities: Matrix = -(distances + np.log(2 * np.pi * self.variances).sum(axis=1)) / 2
        return densities

    def log_likelihoods(self, evidence: Matrix) -> Matrix:
        """The whole word must be said, so only the last state can give the last frame."""
        likelihoods = self.log_densities(evidence)
        likelihoods[-1, :-1] = -np.inf
        return likelihoods

    def with_sensor_for(self, sequences: Sequence[Matrix], weights: Sequence[Matrix]) -> Self:
        e, belonging = np.concatenate(sequences), np.concatenate(weights)
        shares = (belonging / belonging.sum(axis=0)).T
        means = shares @ e
        return replace(self, means=means, variances=np.maximum(shares @ e**2 - means**2, LEAST_VARIANCE))


def equal_parts(frames: int, states: int) -> list[int]:
    return [t * states // frames for t in range(frames)]


def first_guess(takes: Sequence[Matrix], states: int) -> WordModel:
    """Cut each take into equal parts, one for each state. A take needs at least a frame for each."""
    leave = states * len(takes) / sum(map(len, takes))
    transition = (1 - leave) * np.eye(states) + leave * np.eye(states, k=1)
    transition[-1, -1] = 1
    parts = [np.eye(states)[equal_parts(len(take), states)] for take in takes]
    unknown = np.empty((states, 0))
    return WordModel(np.eye(states)[0], transition, unknown, unknown, prior_at=1).with_sensor_for(takes, parts)


def train(takes: Sequence[Matrix], states: int, rounds: int) -> list[Round[WordModel]]:
    """The first guess, and the model after each round. A transition that starts at 0 stays there."""
    return list(islice(baum_welch(first_guess(takes, states), takes), rounds + 1))


class Match(NamedTuple):
    log_likelihood: float  # P(e | word), summed over every path
    path: list[int]  # the likeliest one: a state for each frame
    log_path: float  # P(e, that path | word)


def log_likelihood(model: WordModel, e: Matrix) -> float:
    return float(forward(model, model.log_likelihoods(e)).log_totals[-1])


def align(model: WordModel, e: Matrix) -> Trellis:
    return viterbi(model, model.log_likelihoods(e))


def match(model: WordModel, e: Matrix) -> Match:
    trellis = align(model, e)
    return Match(log_likelihood(model, e), trellis.path, float(trellis.log_m[-1, -1]))


def log_posterior(log_likelihoods: Vector, log_priors: Vector) -> Vector:
    """P(word | e) = α P(e | word) P(word)

    >>> np.exp(log_posterior(np.log([0.3, 0.1]), np.log([0.1, 0.9]))).round(2).tolist()
    [0.25, 0.75]
    """
    joint = log_likelihoods + log_priors
    return joint - log_sum(joint)
