"""Probabilities as logarithms, so that a long product cannot underflow. Read + as ×, − as ÷ and log_sum as Σ."""

import numpy as np

from core.arrays import Matrix, Vector


def log(probabilities: Vector) -> Vector:
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


def log_sum(log_terms: Matrix, axis: int = 0) -> Vector:
    total: Vector = np.logaddexp.reduce(log_terms, axis=axis)
    return total
