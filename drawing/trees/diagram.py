"""The tree as one drawing, each part marked with the steps in which it is seen."""

import heapq
from collections.abc import Collection
from dataclasses import dataclass, field

from core.trees.data import Data
from core.trees.tree import Node, Path
from drawing.markup import Element, key_entry, scroller, svg, tag, text_width, tone
from drawing.maths import joined
from drawing.trees.layout import tidy
from drawing.trees.wording import attribute_of, branch_to, tally
from scenarios.words import clip, count

BOX, LEVEL, MARGIN = 46, 92, 8
NAME_LENGTH = 22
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


def zoom_buttons() -> Element:
    buttons = (("−", "Zoom out", 0.8), ("+", "Zoom in", 1.25), ("Fit", "Fit the whole tree", 0))
    return tag(
        "div.zoom", *(tag("button", text, aria_label=name, data_zoom=by) for text, name, by in buttons)
    )


@dataclass
class Schedule:
    """The frames in which things happen to each drawn node."""

    decided: dict[Node, int] = field(default_factory=dict)
    pruned: dict[Node, int] = field(default_factory=dict)
    lit: dict[Node, list[int]] = field(default_factory=dict)

    def light(self, node: Node, frame: int) -> None:
        self.lit.setdefault(node, []).extend((frame, frame + 1))


class Diagram:
    MOST_BRANCHES = 150

    def __init__(self, data: Data, root: Node, opened: set[Node], foldable: bool = True) -> None:
        self.data, self.opened, self.foldable = data, opened, foldable
        self.nodes, waiting = [], [root]
        while waiting:
            self.nodes.append(node := waiting.pop())
            waiting += reversed(self.children(node))

    def children(self, node: Node) -> list[Node]:
        return node.children[: self.MOST_BRANCHES] if node in self.opened else []

    def test_name(self, node: Node) -> str:
        return clip(attribute_of(self.data, node), NAME_LENGTH) + ("?" if node in self.opened else " …")

    def leaf_name(self, node: Node) -> str:
        return clip(self.data.classes[node.label], NAME_LENGTH)

    def counts(self, node: Node) -> list[tuple[str, str]]:
        if len(node.counts) > CLASSES_COUNTED:
            right, rows = node.counts[node.label], len(node.rows)
            return [
                ("ink", count(rows, "row") if node.children or right == rows else f"{right:,} of {rows:,}")
            ]
        return [(tone(label), f"{n:,}") for label, n in enumerate(node.counts.tolist())]

    def picture(self, schedule: Schedule, ghost: bool, path: Collection[Node] = (), end: int = 0) -> Element:
        """`path` is highlighted from frame `end`. A ghost shows where the tree is going to grow."""
        widths = {}
        for node in self.nodes:
            names = [self.test_name(node)] if node.children else []
            names += [self.leaf_name(node)] * (not node.children or node in schedule.pruned)
            numbers = " : ".join(text for _, text in self.counts(node))
            widths[node] = max(52, text_width(numbers) + 10, *(text_width(name, 17) + 16 for name in names))

        def room(node: Node) -> float:
            return max(widths[node], text_width(clip(branch_to(node), NAME_LENGTH), 16))

        centres = tidy(self.nodes, self.children, room)
        gone: dict[Node, int | None] = {}
        edges, boxes = [], []
        for node in self.nodes:
            parent, x, y = node.parent, round(centres[node] + MARGIN), len(node.path) * LEVEL + MARGIN
            appears = schedule.decided[parent] if parent else 0
            gone[node] = schedule.pruned.get(parent, gone[parent]) if parent else None
            shown = (appears, gone[node])
            label = None
            if parent:
                top, foot = y - LEVEL + BOX, y - 21
                route = f"M{round(centres[parent] + MARGIN)} {top}v{(foot - top) // 2}H{x}V{foot}"
                taken = (end, None) if node in path else None
                edges.append(tag("path.edge", d=route, data_shown=shown, data_lit=taken))
                if ghost:
                    edges.insert(
                        0, tag("path.edge.ghost", d=route + f"V{y + BOX // 2}", data_shown=(0, appears))
                    )
                label = tag("text.branch", clip(branch_to(node), NAME_LENGTH), y=-11)
            boxes.append(
                tag(
                    "g.node",
                    tag("title", " ".join([branch_to(node), f"({tally(self.data, node.counts, 20)})"])),
                    label,
                    *self.faces(node, round(widths[node]), schedule),
                    transform=f"translate({x} {y})",
                    data_shown=shown,
                    data_lit=schedule.lit.get(node),
                    data_follow=True,
                )
            )
        width = max(centres[node] + room(node) / 2 for node in self.nodes) + 2 * MARGIN
        height = max(len(node.path) for node in self.nodes) * LEVEL + BOX + 2 * MARGIN
        style = f"--width:{width:.0f};--height:{height}"
        drawing = svg(
            "svg.tree", width, height, "The decision tree", *edges, *boxes, style=style, role="group"
        )
        return scroller("div.viewport", "The tree; drag or scroll to move it", drawing)

    def faces(self, node: Node, width: int, schedule: Schedule) -> list[Element]:
        """A node is a question mark, then a test or a leaf, and a test may turn into a leaf."""

        def face(kind: str, name: str, shown: tuple[int, int | None], **attributes: object) -> Element:
            box = tag("rect", x=-width / 2, width=width, height=BOX, rx=14 if kind.startswith("leaf") else 4)
            return tag(f"g.{kind}", box, tag("text.name", name, y=13), data_shown=shown, **attributes)

        decided, pruned = schedule.decided[node], schedule.pruned.get(node)
        faces = [face("open", "?", (0, decided))]
        if node.children:
            verb, edit = ("Fold", "fold") if node in self.opened else ("Unfold", "unfold")
            name = self.test_name(node)
            clickable = {
                "data_edit": (edit, node.path),
                "role": "button",
                "tabindex": 0,
                "aria_label": f"{verb} {name}",
            }
            faces.append(face("test", name, (decided, pruned), **(clickable if self.foldable else {})))
        if not node.children or pruned is not None:
            kind = f"leaf.{tone(node.label)}" + ".empty" * (len(node.rows) == 0)
            faces.append(face(kind, self.leaf_name(node), (decided if pruned is None else pruned, None)))

        numbers = joined(" : ", (tag(f"tspan.{colour}", text) for colour, text in self.counts(node)))
        bars, left = [], 10 - width / 2
        for label in node.counts.nonzero()[0].tolist():
            length = (width - 20) * node.counts.item(label) / len(node.rows)
            bars.append(tag(f"path.share.{tone(label)}", d=f"M{left:.1f} {BOX - 4}h{length:.1f}"))
            left += length
        return [*faces, tag("text.counts", *numbers, y=31), *bars]

    def legend(self) -> Element:
        classes = self.data.classes
        if len(classes) > CLASSES_COUNTED:
            return tag("div.legend", f"{len(classes)} classes; the bar shows their shares")
        entries = (key_entry(tone(label), "", clip(name, 14)) for label, name in enumerate(classes))
        return tag("div.legend.tight", "Counts are", *joined(":", entries))
