"""The tree as one drawing, each part marked with the steps in which it is seen."""

import heapq
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from core.trees.data import Data
from core.trees.tree import Node, Path
from drawing.markup import Element, key_entry, tag, text_width, tone
from drawing.maths import joined
from drawing.trees.layout import Sizes, Spot, arrange
from drawing.trees.wording import attribute_of, branch_to, tally
from drawing.zooming import viewport
from scenarios.words import clip, count

NAME_LENGTH = 24
MOST_BRANCHES = 150
CLASSES_COUNTED = 4  # with more, a node shows their total, and the bar shows their shares


def nodes_to_open(root: Node, budget: int, folded: Collection[Path], unfolded: Collection[Path]) -> set[Node]:
    """The tests whose branches are drawn: those with the most rows, until the budget of nodes is spent."""
    wanted = {path[:length] for path in unfolded for length in range(len(path) + 1)}
    opened, waiting = set(), [(0, 0, root)]
    arrivals = 0
    while waiting:
        *_, node = heapq.heappop(waiting)
        fits = len(node.children) <= budget or node is root or node.path in wanted
        if node.children and node.path not in folded and fits:
            opened.add(node)
            budget -= len(node.children) * (node.path not in wanted)
            for child in node.children:
                arrivals += 1
                heapq.heappush(waiting, (-len(child.rows), arrivals, child))
    return opened


@dataclass
class Schedule:
    """The frames in which things happen to each drawn node."""

    decided: dict[Node, int] = field(default_factory=dict)
    pruned: dict[Node, int] = field(default_factory=dict)
    lit: dict[Node, list[int]] = field(default_factory=dict)

    def light(self, node: Node, frame: int) -> None:
        self.lit.setdefault(node, []).extend((frame, frame + 1))


class Labels(NamedTuple):
    branch: str
    test: str  # empty if the node is never a test
    leaf: str  # empty if it is never a leaf
    counts: list[tuple[str, str]]  # each with its colour

    def sizes(self) -> Sizes:
        name = max(text_width(self.test, 17), text_width(self.leaf, 17))
        return Sizes(text_width(self.branch, 16), name, text_width(" : ".join(text for _, text in self.counts)))


class Diagram:
    def __init__(self, data: Data, root: Node, opened: set[Node], foldable: bool = True) -> None:
        self.data, self.opened, self.foldable = data, opened, foldable
        self.nodes, waiting = [], [root]
        while waiting:
            self.nodes.append(node := waiting.pop())
            waiting += reversed(self.children(node))

    def children(self, node: Node) -> list[Node]:
        return node.children[:MOST_BRANCHES] if node in self.opened else []

    def labels(self, node: Node, pruned: bool) -> Labels:
        if len(node.counts) > CLASSES_COUNTED:
            right, rows = node.counts[node.label], len(node.rows)
            counts = [("ink", count(rows, "row") if node.children or right == rows else f"{right:,} of {rows:,}")]
        else:
            counts = [(tone(label), f"{n:,}") for label, n in enumerate(node.counts.tolist())]
        ending = "?" if node in self.opened else " …"
        test = clip(attribute_of(self.data, node), NAME_LENGTH) + ending if node.children else ""
        leaf = clip(self.data.classes[node.label], NAME_LENGTH) if pruned or not node.children else ""
        return Labels(clip(branch_to(node), NAME_LENGTH), test, leaf, counts)

    def picture(self, schedule: Schedule, ghost: bool, path: Collection[Node] = (), end: int = 0) -> Element:
        """`path` is highlighted from frame `end`. A ghost shows where the tree is going to grow."""
        labels = {node: self.labels(node, node in schedule.pruned) for node in self.nodes}
        spots, width, height = arrange(self.nodes, self.children, {node: labels[node].sizes() for node in self.nodes})
        gone: dict[Node, int | None] = {}
        ghosts, edges, taken, boxes = [], [], [], []
        for node, spot in spots.items():
            parent = node.parent
            appears = schedule.decided[parent] if parent else 0
            gone[node] = schedule.pruned.get(parent, gone[parent]) if parent else None
            shown = (appears, gone[node])
            if parent:
                ghosts += [tag("path.edge.ghost", d=spot.edge + spot.stub, data_shown=(0, appears))] * ghost
                edges.append(tag("path.edge", d=spot.edge, data_shown=shown))
                taken += [tag("path.edge.taken", d=spot.edge, data_shown=(end, None))] * (node in path)
            parts = self.parts(node, labels[node], spot, schedule)
            boxes.append(tag("g.node", *parts, data_shown=shown, data_lit=schedule.lit.get(node), data_follow=True))
        return viewport("svg.tree", width, height, "The decision tree", *ghosts, *edges, *taken, *boxes)

    def parts(self, node: Node, labels: Labels, spot: Spot, schedule: Schedule) -> list[Element]:
        """A node is a question mark, then a test or a leaf, and a test may turn into a leaf."""

        def face(kind: str, name: str, shown: tuple[int, int | None], **attributes: object) -> Element:
            box = tag("rect", **spot.box, rx=13 if kind.startswith("leaf") else 4)
            return tag(f"g.{kind}", box, tag("text.name", name, **spot.name), data_shown=shown, **attributes)

        decided, pruned = schedule.decided[node], schedule.pruned.get(node)
        parts = [
            tag("title", f"{branch_to(node)} ({tally(self.data, node.counts, 20)})".lstrip()),
            tag("text.branch", labels.branch, **spot.branch),
            face("open", "?", (0, decided)),
        ]
        if labels.test:
            edit = "fold" if node in self.opened else "unfold"
            spoken = f"{edit.capitalize()} {labels.test}"
            clickable = {"data_edit": (edit, node.path), "role": "button", "tabindex": 0, "aria_label": spoken}
            parts.append(face("test", labels.test, (decided, pruned), **(clickable if self.foldable else {})))
        if labels.leaf:
            kind = f"leaf.{tone(node.label)}" + ".empty" * (len(node.rows) == 0)
            parts.append(face(kind, labels.leaf, (decided if pruned is None else pruned, None)))

        numbers = joined(" : ", (tag(f"tspan.{colour}", text) for colour, text in labels.counts))
        parts.append(tag("text.counts", *numbers, **spot.counts))
        left, foot = spot.box["x"] + 10, spot.box["y"] + spot.box["height"] - 4
        for label in node.counts.nonzero()[0].tolist():
            length = (spot.box["width"] - 20) * node.counts.item(label) / len(node.rows)
            parts.append(tag(f"path.share.{tone(label)}", d=f"M{left:.1f} {foot}h{length:.1f}"))
            left += length
        return parts

    def legend(self) -> Element:
        classes = self.data.classes
        if len(classes) > CLASSES_COUNTED:
            return tag("div.legend", f"{len(classes)} classes; the bar shows their shares")
        entries = (key_entry(tone(label), "", clip(name, 14)) for label, name in enumerate(classes))
        return tag("div.legend.tight", "Counts are", *joined(":", entries))
