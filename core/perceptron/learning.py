"""The perceptron learning rule, in the form that the convergence proof uses.

F    the examples, each with a 1 appended and the negative ones negated
X    one example; it is classified correctly when W·X > 0
W    the weights; the last is the bias, which is minus the threshold
FIX  the correction W ← W + X
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.arrays import Vector
from core.perceptron.examples import Examples, Loop


class Fix(NamedTuple):
    turn: int  # how many examples were presented before this one
    example: int
    product: float  # W·X before the FIX
    W: Vector  # after it


def perceptron(F: Examples, start: Vector | None = None) -> Iterator[Fix]:
    """Yield each FIX. This ends if, and only if, a line separates the examples.

    >>> F = Examples(np.array([[2.0, 1], [1, 3]]), np.array([True, False]), unit_length=False)
    >>> [fix.W.tolist() for fix in perceptron(F)][-1]
    [4.0, -3.0, 1.0]
    """
    W = np.zeros(F.X.shape[1]) if start is None else start
    loop = Loop(F)
    while (i := loop.next_mistake(W)) is not None:  # W·X ≤ 0
        W = W + F.X[i]  # FIX
        yield Fix(loop.turn, i, loop.product, W)
