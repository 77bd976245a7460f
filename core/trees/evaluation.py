"""How well a tree does on some rows, kept up to date as its tests are added and pruned."""

import numpy as np

from core.arrays import Integers
from core.trees.data import Data
from core.trees.tree import Node, route


class Score:
    """Starts with the root as a leaf. Each change costs only the rows that reach the changed node."""

    def __init__(self, data: Data, root: Node, rows: Integers) -> None:
        self.data, self.size = data, len(rows)
        self._reached = route(data, root, rows)
        self._guesses = np.full(len(data.labels), root.label)
        self.confusion: Integers = np.zeros((len(data.classes),) * 2, dtype=np.intp)  # [true, guessed]
        self.confusion[:, root.label] = data.count(rows)

    @property
    def right(self) -> int:
        return int(self.confusion.trace())

    @property
    def accuracy(self) -> float:
        return self.right / self.size

    def split(self, node: Node) -> None:
        for child in node.children:
            self.make_leaf(child)

    def make_leaf(self, node: Node) -> None:
        if node in self._reached:
            rows, _ = self._reached[node]
            truth = self.data.labels[rows]
            np.subtract.at(self.confusion, (truth, self._guesses[rows]), 1)
            self.confusion[:, node.label] += self.data.count(rows)
            self._guesses[rows] = node.label


def accuracy(data: Data, root: Node, rows: Integers) -> float:
    """The share of the rows that the whole tree gets right."""
    stops = route(data, root, rows).items()
    return sum(int((data.labels[stopped] == node.label).sum()) for node, (_, stopped) in stops) / len(rows)
