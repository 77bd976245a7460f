"""Where each node of a tree goes. The finished tree is laid out once, so nothing moves as it grows.

A tree is drawn from the top down, as in the book. One that would be far wider than a screen becomes an
indented outline instead, a line for each node, which needs scrolling in one direction only.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from core.trees.tree import Node

MARGIN, GAP = 8, 12
BOX, LEVEL, WIDEST = 46, 92, 900
LINE, INDENT = 36, 26
Children = Callable[[Node], Sequence[Node]]
Edges = list[tuple[float, float]]  # a subtree's left and right edge at each level, from its root


class Sizes(NamedTuple):
    """The widths of a node's texts."""

    branch: float
    name: float
    counts: float

    @property
    def box(self) -> float:
        return max(52, self.name + 16, self.counts + 10)


class Spot(NamedTuple):
    """SVG attributes for a node's box and the centres of its texts, and paths from its parent."""

    box: dict[str, float]
    branch: dict[str, float]
    name: dict[str, float]
    counts: dict[str, float]
    edge: str
    stub: str  # the rest of the way, for as long as the node itself is not there


Layout = tuple[dict[Node, Spot], float, float]  # with the width and height


def at(x: float, y: float, **size: float) -> dict[str, float]:
    return {name: round(value) for name, value in ({"x": x, "y": y} | size).items()}


def arrange(nodes: Sequence[Node], children: Children, sizes: Mapping[Node, Sizes]) -> Layout:
    """`nodes` lists each node before those below it, depth first."""
    layout = top_down(nodes, children, sizes)
    return layout if layout[1] <= WIDEST else outline(nodes, sizes)


def top_down(nodes: Sequence[Node], children: Children, sizes: Mapping[Node, Sizes]) -> Layout:
    def room(node: Node) -> float:
        return max(sizes[node].box, sizes[node].branch)

    centres, spots = tidy(nodes, children, room), {}
    for node in nodes:
        x, y, width = centres[node] + MARGIN, len(node.path) * LEVEL + MARGIN, sizes[node].box
        fork = f"M{centres[node.parent or node] + MARGIN:.0f} {y - LEVEL + BOX}v12H{x:.0f}V{y - 21}"
        box = at(x - width / 2, y, width=width, height=BOX)
        spots[node] = Spot(box, at(x, y - 11), at(x, y + 13), at(x, y + 31), fork, f"V{y + BOX}")
    width = max(centres[node] + room(node) / 2 for node in nodes) + 2 * MARGIN
    return spots, width, max(len(node.path) for node in nodes) * LEVEL + BOX + 2 * MARGIN


def outline(nodes: Sequence[Node], sizes: Mapping[Node, Sizes]) -> Layout:
    middles, spots, right = {}, {}, 0.0
    for line, node in enumerate(nodes):
        left, (branch, name, counts) = len(node.path) * INDENT + MARGIN, sizes[node]
        middles[node] = y = MARGIN + line * LINE + LINE / 2
        x, width = left + branch + 6 * bool(branch), name + counts + 26
        elbow = f"M{left - INDENT + 6} {middles[node.parent or node] + 15:.0f}V{y:.0f}H{left - 3}"
        texts = at(left + branch / 2, y), at(x + 10 + name / 2, y - 2), at(x + 18 + name + counts / 2, y - 2)
        spots[node] = Spot(at(x, y - 15, width=width, height=30), *texts, elbow, "h12")
        right = max(right, x + width)
    return spots, right + MARGIN, len(nodes) * LINE + 2 * MARGIN


def tidy(nodes: Sequence[Node], children: Children, width: Callable[[Node], float]) -> dict[Node, float]:
    """Each node's centre, with subtrees pushed as close as their edges allow."""
    edges: dict[Node, Edges] = {}
    offsets: dict[Node, float] = {}
    for node in reversed(nodes):
        below: Edges = []
        for child in children(node):
            own = edges.pop(child)
            offsets[child] = shift = max((a[1] - b[0] + GAP for a, b in zip(below, own, strict=False)), default=0)
            moved = [(left + shift, right + shift) for left, right in own]
            below = [((a or b)[0], (b or a)[1]) for a, b in zip_longest(below, moved)]
        middle = offsets[children(node)[-1]] / 2 if below else 0
        for child in children(node):
            offsets[child] -= middle
        edges[node] = [(-width(node) / 2, width(node) / 2), *((a - middle, b - middle) for a, b in below)]

    centres = {nodes[0]: -min(left for left, _ in edges[nodes[0]])}
    for node in nodes:
        centres |= {child: centres[node] + offsets[child] for child in children(node)}
    return centres
