"""A linear Gaussian model.

x_t = F x_t−1 + noise of covariance Q   the state moves (Russell and Norvig write Σ_x for Q)
z_t = H x_t   + noise of covariance R   and is measured (they write Σ_z for R)
x_0 ~ N(mean, cov)                      the prior; the first measurement is of x_1

Measurements have a row for each step and a column for each sensor, with NaN where there is no reading.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Matrix, Vector, dice


class Model(NamedTuple):
    F: Matrix
    H: Matrix
    Q: Matrix
    R: Matrix
    mean: Vector
    cov: Matrix


def sensors_reporting(model: Model, seen: Sequence[bool]) -> tuple[Matrix, Matrix]:
    """H and R, with each silent sensor turned into one that reports pure noise, and so gets no weight."""
    if all(seen):
        return model.H, model.R
    mask = np.array(seen)
    return model.H * mask[:, None], np.where(np.outer(mask, mask), model.R, np.eye(len(mask)))


def deviations(cov: Matrix) -> Matrix:
    """The standard deviations of a covariance, or of each in a stack. Rounding can leave a 0 just below 0."""
    return np.sqrt(np.maximum(cov.diagonal(axis1=-2, axis2=-1), 0))


def in_units(cov: Matrix, units: Matrix) -> Matrix:
    """With each variable divided by its unit, so that what counts as nearly 0 does not depend on metres or miles."""
    return cov / units[..., :, None] / units[..., None, :]


def root(cov: Matrix) -> Matrix:
    """The symmetric L with L L = cov. Unlike Cholesky's factor, it exists for a singular covariance."""
    values, directions = np.linalg.eigh(cov)
    L: Matrix = directions * np.sqrt(np.maximum(values, 0))[..., None, :] @ directions.swapaxes(-1, -2)
    return L


def sample(model: Model, steps: int, seed: int) -> Matrix:
    """Measurements of a track that the model makes up."""
    random, (sensors, states) = dice(seed), model.H.shape
    x = model.mean + random.standard_normal(states) @ root(model.cov)
    track = [x := model.F @ x + push for push in random.standard_normal((steps, states)) @ root(model.Q)]
    z: Matrix = np.array(track) @ model.H.T + random.standard_normal((steps, sensors)) @ root(model.R)
    return z
