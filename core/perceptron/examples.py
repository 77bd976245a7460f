"""The set F of the convergence proof, and the loop that presents it.

Three reductions turn labelled points into vectors X that should all have W·X > 0:
append a 1, negate the negative examples, and (optionally) scale to unit length.
"""

from decimal import Context, Decimal, localcontext
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Flags, Matrix, Vector

BY_HAND = Context(prec=120)
ZERO_BY_HAND = Decimal("1e-90")
FLOAT_ERROR = 4 * float(np.finfo(float).eps)
BLOCK = 256


class Examples:
    def __init__(self, points: Matrix, positive: Flags, unit_length: bool) -> None:
        self.points, self.positive, self.unit_length = points, positive, unit_length
        X = np.column_stack([points, np.ones(len(points))])
        X[~positive] *= -1
        lengths = np.sqrt((X * X).sum(axis=1))
        self.X: Matrix = X / lengths[:, None] if unit_length else X
        self.R = 1.0 if unit_length else float(lengths.max())

    def __len__(self) -> int:
        return len(self.X)

    def by_hand(self, i: int) -> NDArray[Any]:
        """Example i in decimals, where 0.1 is exactly a tenth."""
        X = np.array([Decimal(repr(x)) for x in [*self.points[i].tolist(), 1]])
        if self.unit_length:
            X /= (X @ X).sqrt()
        return X if self.positive[i] else -X


class Loop:
    """Presents the examples in order, pass after pass, and stops at each one with W·X ≤ 0.

    Floats can turn 0.1 + 0.2 − 0.3 into a small positive number. So a product within rounding
    error of zero is worked out again in decimals, from the mistakes that W is the sum of.
    """

    def __init__(self, F: Examples) -> None:
        self.F = F
        self.turn = -1
        self.product = 0.0
        self._mistakes = 0
        self._W_by_hand: NDArray[Any] = np.zeros(F.X.shape[1], dtype=object)
        self._not_yet_added: list[int] = []

    def next_mistake(self, W: Vector) -> int | None:
        """The next example that W gets wrong, or None once it gets them all right in a row."""
        X, (size, dimensions) = self.F.X, self.F.X.shape
        # After n FIXes |W| ≤ R√n, which bounds the error that has built up in it.
        doubt = FLOAT_ERROR * self.F.R**2 * (self._mistakes + dimensions) * self._mistakes**0.5
        turn = self.turn + 1
        while turn <= self.turn + size:
            first = turn % size
            products = X[first : first + BLOCK].dot(W)
            for offset in (products <= doubt).nonzero()[0].tolist():
                i, product = first + offset, products.item(offset)
                if self._mistakes and product >= -doubt:
                    product = self._product_by_hand(i)
                if product <= 0:
                    self.turn, self.product = turn + offset, product
                    self._mistakes += 1
                    self._not_yet_added.append(i)
                    return int(i)
            turn += len(products)
        return None

    def _product_by_hand(self, i: int) -> float:
        with localcontext(BY_HAND):
            while self._not_yet_added:
                self._W_by_hand += self.F.by_hand(self._not_yet_added.pop())
            product = self._W_by_hand @ self.F.by_hand(i)
        return float(product) if abs(product) > ZERO_BY_HAND else 0.0
