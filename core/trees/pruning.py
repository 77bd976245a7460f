"""Pruning: working up from the leaves, turn a test back into a leaf unless it earns its place."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from core.arrays import Integers
from core.trees.data import Data
from core.trees.tree import Node, route


class ChiSquared(NamedTuple):
    node: Node
    pruned: bool
    deviation: float  # Δ
    freedom: int
    p: float  # the chance that an irrelevant attribute would deviate this much


class ReducedError(NamedTuple):
    node: Node
    pruned: bool
    rows: int
    errors_as_test: int
    errors_as_leaf: int


def bottom_up(root: Node) -> list[Node]:
    """Every node, each after all those below it."""
    return list(root.walk())[::-1]


def chi_squared_pruning(root: Node, significance: float) -> Iterator[ChiSquared]:
    """Prune a test above leaves if chance alone could well have sorted the classes as it does."""
    leaves = set()
    for node in bottom_up(root):
        if not node.children:
            leaves.add(node)
        elif leaves.issuperset(node.children):
            observed = np.array([child.counts[node.counts > 0] for child in node.children if len(child.rows)])
            expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
            deviation = float(((observed - expected) ** 2 / expected).sum())
            freedom = (observed.shape[0] - 1) * (observed.shape[1] - 1)
            p = float(chdtrc(freedom, deviation))
            if p > significance:
                leaves.add(node)
            yield ChiSquared(node, node in leaves, deviation, freedom, p)


def reduced_error_pruning(data: Data, root: Node, validation: Integers) -> Iterator[ReducedError]:
    """Prune a test if a leaf in its place makes no more errors, on rows that the tree was not grown from."""
    reached, nobody = route(data, root, validation), validation[:0]
    errors: dict[Node, int] = {}
    for node in bottom_up(root):
        arrived, stopped = reached.get(node, (nobody, nobody))
        as_leaf = int((data.labels[arrived] != node.label).sum())
        as_test = int((data.labels[stopped] != node.label).sum()) + sum(errors[child] for child in node.children)
        errors[node] = min(as_leaf, as_test)
        if node.children:
            yield ReducedError(node, as_leaf <= as_test, len(arrived), as_test, as_leaf)
