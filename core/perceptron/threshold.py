"""The training rule as the slide first gives it, with a threshold θ of its own.

The unit fires when W·x > θ. A missed positive adds x to W, and should lower θ; a negative that fires does
the opposite. The slide prints θ's move the wrong way round.
"""

from collections.abc import Iterator
from decimal import Decimal, localcontext
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Flags, Matrix
from core.perceptron.examples import BY_HAND

AS_PRINTED, CORRECTED = +1, -1  # what a missed positive adds to θ


class Trial(NamedTuple):
    example: int
    total: Decimal  # W·x
    fired: bool
    wrong: bool
    W: NDArray[Any]  # after any FIX
    theta: int


class Pass(NamedTuple):
    trials: list[Trial]
    endless: bool  # every later pass is certain to make the same mistakes


def threshold_rule(points: Matrix, positive: Flags, move: int) -> Iterator[Pass]:
    """Yield each pass, up to one with no mistake. Decimals keep a tie with θ exact.

    >>> square, either = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([False, True, True, True])
    >>> [done.trials[-1].theta for done in threshold_rule(square, either, CORRECTED)]
    [-1, -1, 0, 0]
    """
    xs = np.array([[Decimal(repr(value)) for value in point] for point in points.tolist()])
    W, theta = xs[0] * 0, 0
    while True:
        trials, W_before, theta_before = [], W, theta
        with localcontext(BY_HAND):
            for i, x in enumerate(xs):
                total = W @ x
                fired = total > theta
                error = int(positive[i]) - fired
                if error:  # FIX
                    W, theta = W + error * x, theta + error * move
                trials.append(Trial(i, total, fired, bool(error), W, theta))
            # The next pass meets each example with W·x − θ changed by this much.
            drifts = xs @ (W - W_before) - (theta - theta_before)
        mistaken = any(trial.wrong for trial in trials)
        same = all(drift >= 0 if trial.fired else drift <= 0 for trial, drift in zip(trials, drifts, strict=True))
        yield Pass(trials, endless=mistaken and same)
        if not mistaken:
            return
