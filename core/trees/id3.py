"""ID3: grow a decision tree by always asking the most informative question.

rows        the examples that reach a node
attributes  the questions still open there; a category is asked once, a number may be asked again
gain        how much an answer lowers the entropy of the class, in bits (see gain.py)
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from core.arrays import Integers
from core.trees.data import Data
from core.trees.gain import Candidates, Criterion, weigh
from core.trees.tree import Node, Path, Split, Stop, threshold_split


@dataclass(frozen=True)
class Settings:
    criterion: Criterion = "gain"
    max_depth: int | None = None
    forced: Mapping[Path, int] = field(default_factory=dict)  # attributes chosen by hand


def id3(data: Data, examples: Integers, settings: Settings) -> Iterator[Node]:
    """Yield each node as it is decided, depth first. The first one is the root."""

    def grow(node: Node, attributes: Integers) -> Iterator[Node]:
        if len(node.rows) == 0:
            node.stop = Stop.NO_ROWS
        elif node.counts[node.label] == len(node.rows):
            node.stop = Stop.PURE
        elif len(node.path) == settings.max_depth:
            node.stop = Stop.DEPTH_LIMIT
        else:
            node.candidates = weigh(data, node.rows, attributes, settings.criterion)
            # A gain of zero is no reason to stop: XOR gains nothing until its second test.
            if len(node.candidates.usable) == 0:
                node.stop = Stop.NOTHING_TO_ASK
            else:
                node.split = split = choose(node, node.candidates)
                name, groups = data.attributes[split.attribute].name, split.divide(data, node.rows)
                node.children = [
                    new_node(data, rows, node, (*node.path, (name, branch)))
                    for branch, rows in zip(split.branches, groups, strict=False)
                ]
                if split.threshold is None:
                    attributes = attributes[attributes != split.attribute]
        yield node
        for child in node.children:
            yield from grow(child, attributes)

    def choose(node: Node, candidates: Candidates) -> Split:
        """The best attribute, or the earliest of several, unless one was chosen by hand."""
        usable = candidates.usable
        by_hand = usable[candidates.attributes[usable] == settings.forced.get(node.path, -1)]
        place = by_hand[0] if len(by_hand) else candidates.best()[0]
        A = candidates.attributes.item(place)
        return threshold_split(data, node.rows, A, candidates.cuts[place]) if data.numeric[A] else by_value(A)

    @cache
    def by_value(A: int) -> Split:
        """A branch for every value that any example has, even if none at this node does."""
        codes = np.flatnonzero(np.bincount(data.codes[A][examples]))
        return Split(A, tuple(data.attributes[A].values[code] for code in codes), codes)

    return grow(new_node(data, examples, None, ()), np.arange(len(data.attributes)))


def new_node(data: Data, rows: Integers, parent: Node | None, path: Path) -> Node:
    """A node labelled with its majority class. In a tie, the class that comes first in the table."""
    counts = data.count(rows)
    label = parent.label if parent and len(rows) == 0 else int(counts.argmax())
    return Node(rows, counts, label, parent, path)
