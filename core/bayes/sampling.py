"""Prior sampling, rejection sampling and likelihood weighting, each for many samples at once.

e        the evidence
u        random numbers in [0, 1): a row for each variable, a column for each sample
samples  for each variable, its state in every sample
log_w    the logarithm of each sample's weight; a rejected sample has weight 0
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Matrix, Vector
from core.bayes.continuous import Gaussian
from core.bayes.draw import draw
from core.bayes.network import Evidence, Network

Samples = dict[int, NDArray[Any]]
Sampler = Callable[[Network, Evidence, Matrix], tuple[Samples, Vector]]


def prior_sample(network: Network, u: Matrix) -> Samples:
    samples: Samples = {}
    for Y, variable in enumerate(network):
        if isinstance(variable, Gaussian):
            samples[Y] = variable.draw(samples[variable.parents[0]], u[Y])
        else:
            samples[Y] = draw(variable, samples, u[Y])
    return samples


def rejection_sample(network: Network, e: Evidence, u: Matrix) -> tuple[Samples, Vector]:
    samples, log_w = prior_sample(network, u), np.zeros(u.shape[1])
    for Y, state in e.items():
        variable = network[Y]
        log_w[samples[Y] != (variable.value if isinstance(variable, Gaussian) else state)] = -np.inf
    return samples, log_w


def weighted_sample(network: Network, e: Evidence, u: Matrix) -> tuple[Samples, Vector]:
    """The evidence is fixed, not drawn, and each sample is weighted by how likely it makes that evidence.

    >>> from core.bayes.network import Variable
    >>> cause = Variable(0, "A", ("yes", "no"), (), np.array([0.1, 0.9]))
    >>> effect = Variable(1, "E", ("yes", "no"), (0,), np.array([[0.9, 0.1], [0.1, 0.9]]))
    >>> samples, log_w = weighted_sample([cause, effect], {1: 0}, np.array([[0.05, 0.5], [0, 0]]))
    >>> samples[0].tolist(), np.exp(log_w).round(3).tolist()
    ([0, 1], [0.9, 0.1])
    """
    samples: Samples = {}
    log_w = np.zeros(u.shape[1])
    for Y, variable in enumerate(network):
        if Y in e:
            samples[Y] = np.full(len(log_w), e[Y])
            log_w += variable.factor.log_values[tuple(samples[Z] for Z in variable.factor.variables)]
        else:
            samples[Y] = draw(variable, samples, u[Y])
    return samples, log_w
