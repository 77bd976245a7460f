"""Passing a message along the days. Filtering, smoothing and Viterbi differ only in the step that they repeat."""

import math
from collections.abc import Callable

import numpy as np

from core.arrays import Matrix, Vector
from core.logs import log

Step = Callable[[Vector, Vector], Vector]  # a message and one day's likelihoods, to the next message
MANY_DAYS, FEW_STATES = 150, 6


def scan(step: Step, message: Vector, days: Matrix, add: np.ufunc = np.logaddexp) -> Matrix:
    """The message as it arrives at each day. `add` is how the step combines alternatives."""
    if days.ndim == 3 and days.shape[1] == 1 and message.ndim == 1:  # a single sequence, which blocks can speed up
        return scan(step, message, days[:, 0], add)[:, None]
    if days.ndim == 2 and len(days) >= MANY_DAYS and len(message) <= FEW_STATES:
        return scan_in_blocks(step, message, days, add)
    arriving = np.empty_like(days)
    for t, likelihoods in enumerate(days):
        arriving[t] = message
        message = step(message, likelihoods)
    return arriving


def by_columns(rows: Matrix) -> Matrix:
    """The same numbers, stored so that numpy's inner loop runs down the many rows, not across the few states."""
    return rows.swapaxes(-1, -2).copy().swapaxes(-1, -2)


def scan_in_blocks(step: Step, message: Vector, days: Matrix, add: np.ufunc) -> Matrix:
    """The same messages, in about 3√t steps rather than t, by going through 2√t blocks side by side."""
    (t, states), length = days.shape, math.isqrt(len(days) // 4)
    blocks = by_columns(np.pad(days, ((0, -t % length), (0, 0))).reshape(-1, length, states).swapaxes(0, 1))
    # A step is linear, so what a block does to any message follows from what it does to each certain state.
    across = by_columns(np.repeat(log(np.eye(states))[:, None], blocks.shape[1], axis=1))
    for likelihoods in blocks:
        across = step(across, likelihoods)
    starts = []
    for block in across.swapaxes(0, 1):
        starts.append(message)
        message = add.reduce(message[:, None] + block)
    arriving = scan(step, by_columns(np.array(starts)), blocks)
    return by_columns(arriving.swapaxes(0, 1).reshape(-1, states)[:t])
