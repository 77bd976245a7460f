"""How mixed a group of examples is.

With n examples, c of them in each class, both measures depend on one sum over the classes:

    n · entropy = n log₂ n − Σ c log₂ c          n · Gini = n − Σ c² / n

So the counts of thousands of groups can be scored at once, with no division by class.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Integers, Vector

Counts = NDArray[np.integer[Any]]


@dataclass(frozen=True)
class Impurity:
    term: Callable[[Counts], Vector]  # what a class of c examples adds to the sum
    weighted: Callable[[Counts, Vector], Vector]  # n · impurity, from n and that sum

    def __call__(self, counts: Integers) -> float:
        """The impurity of one group.

        >>> round(ENTROPY(np.array([9, 5])), 4), GINI(np.array([6, 6]))
        (0.9403, 0.5)
        """
        n = counts.sum()
        return float(self.weighted(n, self.term(counts).sum()) / max(n, 1))


def c_log_c(c: Counts) -> Vector:
    product: Vector = np.log2(np.maximum(c, 1.0)) * c
    return product


ENTROPY = Impurity(c_log_c, lambda n, total: c_log_c(n) - total)
GINI = Impurity(lambda c: np.square(c, dtype=float), lambda n, total: n - total / np.maximum(n, 1))
