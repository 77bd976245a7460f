"""Probabilities as logarithms, so that a long product cannot underflow. Read + as ×, − as ÷ and log_sum as Σ."""

import numpy as np

from core.arrays import Matrix, Vector

MANY_TERMS = 300


def log(probabilities: Vector) -> Vector:
    with np.errstate(divide="ignore"):
        return np.log(probabilities)


def log_sum(log_terms: Matrix, axis: int = 0) -> Vector:
    total: Vector = np.logaddexp.reduce(log_terms, axis=axis)
    return total


def log_dot(log_rows: Matrix, table: Matrix, log_table: Matrix) -> Matrix:
    """Σ_i row(i) × table(i, j), for each j and each row."""
    if log_rows.size * len(table) > MANY_TERMS:
        # A plain product is many times faster, and as exact unless a sum comes near the smallest float.
        top = log_rows.max(axis=-1, keepdims=True, initial=-1e300)
        sums = np.matmul(np.exp(log_rows - top), table, out=np.empty_like(log_rows))
        if sums.min() > 1e-250:
            return np.asarray(np.log(sums) + top)
    return log_sum(log_rows[..., None] + log_table, axis=-2)
