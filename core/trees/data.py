"""Examples as ID3 sees them: every value replaced by a small whole number, its code."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.arrays import Flags, Integers, Vector

MISSING = "?"


@dataclass(frozen=True, eq=False)
class Attribute:
    """A category's code is its place in `values`; a number's is its place in `numbers`, which ascend.

    A missing number has the code after the last. A missing category is a value like any other.
    """

    name: str
    values: tuple[str, ...] = ()
    numbers: Vector | None = None

    @property
    def size(self) -> int:
        return len(self.values) if self.numbers is None else len(self.numbers)


@dataclass(frozen=True, eq=False)
class Data:
    attributes: tuple[Attribute, ...]
    codes: NDArray[np.int32]  # [attribute, row]
    classes: tuple[str, ...]
    labels: NDArray[np.int32]  # each row's place in `classes`

    @cached_property
    def numeric(self) -> Flags:
        return np.array([attribute.numbers is not None for attribute in self.attributes], dtype=bool)

    @cached_property
    def sizes(self) -> Integers:
        return np.array([attribute.size for attribute in self.attributes], dtype=np.intp)

    def count(self, rows: Integers) -> Integers:
        """How many of these rows each class has."""
        return np.bincount(self.labels[rows], minlength=len(self.classes))
