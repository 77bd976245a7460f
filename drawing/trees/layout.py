"""Where each node of a tree goes. The finished tree is laid out once, so nothing moves as it grows."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import TypeVar

T = TypeVar("T")
GAP = 12
Outline = list[tuple[float, float]]  # a subtree's left and right edge at each level, from its root


def tidy(
    nodes: Sequence[T], children: Callable[[T], Sequence[T]], width: Callable[[T], float]
) -> dict[T, float]:
    """Each node's centre, with subtrees pushed as close as their outlines allow. Parents come first in `nodes`."""
    outlines: dict[T, Outline] = {}
    offsets: dict[T, float] = {}
    for node in reversed(nodes):
        below: Outline = []
        for child in children(node):
            outline = outlines.pop(child)
            offsets[child] = shift = max(
                (a[1] - b[0] + GAP for a, b in zip(below, outline, strict=False)), default=0
            )
            moved = [(left + shift, right + shift) for left, right in outline]
            below = [((a or b)[0], (b or a)[1]) for a, b in zip_longest(below, moved)]
        middle = offsets[children(node)[-1]] / 2 if below else 0
        for child in children(node):
            offsets[child] -= middle
        outlines[node] = [(-width(node) / 2, width(node) / 2), *((a - middle, b - middle) for a, b in below)]

    centres = {nodes[0]: -min(left for left, _ in outlines[nodes[0]])}
    for node in nodes:
        centres |= {child: centres[node] + offsets[child] for child in children(node)}
    return centres
