"""How a tree's tests, branches and rules are written."""

from collections.abc import Sequence

from core.arrays import Integers
from core.trees.data import MISSING, Data
from core.trees.tree import HIGH, LOW, Node
from drawing.maths import exact
from scenarios.words import clip, listing


def attribute_of(data: Data, node: Node) -> str:
    assert node.split
    return data.attributes[node.split.attribute].name


def branch_to(node: Node) -> str:
    """The label on the branch that leads to this node."""
    if not node.parent or not node.parent.split:
        return ""
    branch, threshold = node.path[-1][1], node.parent.split.threshold
    if threshold is None or branch == MISSING:
        return branch
    return f"{ {LOW: '≤', HIGH: '>'}[branch] } {exact(threshold)}"


def condition(node: Node) -> str:
    branch = branch_to(node)
    relation = " = " if branch == node.path[-1][1] else " "
    return clip(node.path[-1][0], 28) + relation + clip(branch, 28)


def ancestry(node: Node) -> Sequence[Node]:
    """The nodes below the root that lead to this one, ending with it."""
    nodes = []
    while node.parent:
        nodes.append(node)
        node = node.parent
    return nodes[::-1]


def place_of(node: Node) -> str:
    return f"Under {condition(node)}" if node.parent else "At the root"


def class_of(data: Data, node: Node) -> str:
    return clip(data.classes[node.label], 30)


def tally(data: Data, counts: Integers, most: int = 4) -> str:
    present = sorted(counts.nonzero()[0].tolist(), key=lambda label: -counts[label] * (len(counts) > most))
    return listing((f"{counts[label]:,} × {clip(data.classes[label], 20)}" for label in present), most) or "no rows"
