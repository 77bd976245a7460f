"""A decision tree, and how rows travel down it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from core.arrays import Integers
from core.trees.data import MISSING, Data
from core.trees.gain import Candidates

LOW, HIGH = "<=", ">"
Path = tuple[tuple[str, str], ...]  # the attribute and branch of each test on the way from the root


class Stop(Enum):
    NO_ROWS = auto()
    PURE = auto()
    NOTHING_TO_ASK = auto()
    DEPTH_LIMIT = auto()


@dataclass(frozen=True)
class Split:
    attribute: int
    branches: tuple[str, ...]
    codes: Integers | None = None  # of a category: each branch's code, ascending
    threshold: float | None = None

    def divide(self, data: Data, rows: Integers) -> list[Integers]:
        """The rows of each branch, and last of all those whose value has no branch."""
        codes, numbers = data.codes[self.attribute][rows], data.attributes[self.attribute].numbers
        if self.codes is not None:
            branch = self.codes.searchsorted(codes)
            branch[self.codes.take(branch, mode="clip") != codes] = len(self.branches)
        else:
            assert numbers is not None and self.threshold is not None
            branch = np.where(codes == len(numbers), 2, codes >= numbers.searchsorted(self.threshold, "right"))
        ends = np.bincount(branch, minlength=len(self.branches) + 1).cumsum().tolist()
        in_order = rows[branch.argsort(kind="stable")]
        return [in_order[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def midpoint(low: float, high: float) -> float:
    """Halfway, as it would be written: 2.45, not 2.4499999999999997."""
    halfway = float(f"{low / 2 + high / 2:.15g}")
    return halfway if low <= halfway < high else low


def threshold_split(data: Data, rows: Integers, attribute: int, cut: int) -> Split:
    codes, numbers = data.codes[attribute][rows], data.attributes[attribute].numbers
    assert numbers is not None
    above = codes[(codes > cut) & (codes < len(numbers))]
    threshold = midpoint(numbers.item(cut), numbers.item(above.min() if len(above) else cut))
    branches = (LOW, HIGH, MISSING) if codes.max() == len(numbers) else (LOW, HIGH)
    return Split(attribute, branches, threshold=threshold)


@dataclass(eq=False, slots=True)
class Node:
    rows: Integers
    counts: Integers
    label: int  # the majority class, or the parent's where there are no rows
    parent: "Node | None" = None
    path: Path = ()
    stop: Stop | None = None
    candidates: Candidates | None = None
    split: Split | None = None
    children: "list[Node]" = field(default_factory=list)

    def walk(self, leaves: "frozenset[Node] | set[Node]" = frozenset()) -> "Iterator[Node]":
        """This node and all below it, parents first. It does not go below `leaves`."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            if node not in leaves:
                waiting += reversed(node.children)


def route(data: Data, root: Node, rows: Integers) -> dict[Node, tuple[Integers, Integers]]:
    """For each node that any of the rows reach: those that arrive, and those that can go no further.

    A row stops at a leaf, or at a test that never saw its value. Either way it takes that node's label.
    """
    reached, waiting = {}, [(root, rows)]
    while waiting:
        node, arrived = waiting.pop()
        *passed_on, stopped = node.split.divide(data, arrived) if node.split else [arrived]
        reached[node] = arrived, stopped
        waiting += [pair for pair in zip(node.children, passed_on, strict=True) if len(pair[1])]
    return reached
