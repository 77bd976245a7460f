"""Where a network's nodes stand: in layers, with every arc pointing down."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean

import numpy as np

Cell = tuple[float, float]  # column and row
Arc = tuple[int, int]
BEND_WIDTH = 0.15  # of a column: the lane that an arc takes through a layer
MOST_BENDS = 400


def layered(parents: Mapping[int, Sequence[int]]) -> tuple[dict[int, Cell], dict[Arc, list[Cell]]]:
    """Each node's cell, and the cells that each long arc passes through. Parents must come before children."""
    row = rows(parents)
    arcs = [(parent, child) for child, own in parents.items() for parent in own]
    routed = sum(row[child] - row[parent] - 1 for parent, child in arcs) <= MOST_BENDS
    layers: list[list[Hashable]] = [[node for node in parents if row[node] == n] for n in range(max(row.values()) + 1)]
    beside: dict[Hashable, list[Hashable]] = {node: [] for node in parents}
    bends = {arc: [(arc, n) for n in range(row[arc[0]] + 1, row[arc[1]]) if routed] for arc in arcs}
    for arc, own in bends.items():
        for bend in own:
            layers[bend[1]].append(bend)
        for upper, lower in pairwise([arc[0], *own, arc[1]]):
            beside.setdefault(upper, []).append(lower)
            beside.setdefault(lower, []).append(upper)

    column: dict[Hashable, float] = {}
    # Sweeping down and up, each node moves towards the mean of its neighbours, which undoes most crossings.
    for layer in [*layers, *layers[::-1]] * 3:
        placed = {node: [column[other] for other in beside[node] if other in column] for node in layer}
        wanted = {node: fmean(placed[node]) if placed[node] else column.get(node, 0.0) for node in layer}
        layer.sort(key=wanted.__getitem__)
        column |= spread(layer, wanted)
    left = min(column.values())
    cells = {node: (column[node] - left, float(row[node])) for node in parents}
    return cells, {arc: [(column[bend] - left, float(bend[1])) for bend in own] for arc, own in bends.items()}


def rows(parents: Mapping[int, Sequence[int]]) -> dict[int, int]:
    """A node stands just above its highest child. Nodes with no arcs at all are set out in rows of four."""
    row: dict[int, int] = {}
    for node, own in parents.items():
        row[node] = 1 + max((row[parent] for parent in own), default=-1)
    lowest: dict[int, int] = {}
    for node in reversed(list(parents)):
        row[node] = lowest.get(node, row[node])
        for parent in parents[node]:
            lowest[parent] = min(lowest.get(parent, row[node]), row[node] - 1)
    alone = [node for node, own in parents.items() if not own and node not in lowest]
    return row | {node: place // 4 for place, node in enumerate(alone)}


def spread(layer: Sequence[Hashable], wanted: Mapping[Hashable, float]) -> dict[Hashable, float]:
    """In this order, near where they want to be, and not overlapping: the mean of pushing right and pushing left."""
    widths = np.array([1 if isinstance(node, int) else BEND_WIDTH for node in layer])
    packed = widths.cumsum() - widths / 2
    slack = np.array([wanted[node] for node in layer]) - packed
    shifts = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return dict(zip(layer, (packed + shifts).tolist(), strict=True))
