"""Polytrees: networks with at most one path, whatever the arcs' directions, between any two variables."""

from collections.abc import Mapping, Sequence

from networkx.utils import UnionFind


def as_polytree(parents: Mapping[int, Sequence[int]]) -> dict[int, list[int]]:
    """Each variable's parents, without the arcs that close a loop."""
    joined: UnionFind[int] = UnionFind()
    kept: dict[int, list[int]] = {child: [] for child in parents}
    for child, own in parents.items():
        for parent in own:
            if joined[parent] != joined[child]:
                joined.union(parent, child)
                kept[child].append(parent)
    return kept
