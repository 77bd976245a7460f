"""The most likely path: filtering with max in place of Σ.

m   for each state, the probability of the best path that ends there, together with the evidence so far

Probabilities are logarithms here: read + as ×.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Flags, Matrix, Vector
from core.hmm.filtering import first_day, update
from core.hmm.model import Chain
from core.hmm.scan import scan

TIE = 1e-13  # relative to a logarithm's size
BATCH = 50_000  # ways between states that are compared at once, which bounds the memory


class Trellis(NamedTuple):
    log_m: Matrix  # a row for each day
    path: list[int]


def best(log_values: Vector) -> Flags:
    """The largest along the first axis, with any that only rounding sets apart from it."""
    top = log_values.max(axis=0)
    ties: Flags = log_values >= top - TIE * (1 + abs(top))
    return ties


def came_from(chain: Chain, m: Matrix) -> Flags:
    """[i, …, j] is whether a best path to tomorrow's state j passes through today's state i."""
    return best(np.moveaxis(m[..., None] + chain.log_transition, -2, 0).copy())  # numpy is slower on a view


def viterbi(chain: Chain, likelihoods: Matrix) -> Trellis:
    """The path covers days 1..t, so day 0 is summed out. A tie goes to the earlier state."""

    def next_day(arriving: Vector, e: Vector) -> Vector:
        best_ways: Vector = (update(arriving, e)[..., None] + chain.log_transition).max(axis=-2)
        return best_ways

    m = update(scan(next_day, first_day(chain), likelihoods, np.maximum), likelihoods)
    path = [int(best(last).argmax()) for last in m[-1:]]
    batches = np.array_split(m[:-1], 1 + m.size * m.shape[-1] // BATCH)
    pointers = np.concatenate([came_from(chain, days).argmax(axis=0) for days in batches])
    for day in reversed(range(len(pointers))):
        path.append(pointers.item(day, path[-1]))
    return Trellis(m, path[::-1])
