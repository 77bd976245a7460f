"""The panel under the gains, which shows one of: the node's rows, its thresholds, the test scores."""

from collections.abc import Sequence
from typing import Any

from core.trees.evaluation import Score
from core.trees.tree import Node
from drawing.charts import Figure, axis, chart, dots, figure, rounded, stroke, trace
from drawing.markup import Element, key_entry, scroller, slot, tag
from drawing.markup import Node as Markup
from drawing.trees.gains import threshold_curve, threshold_figure
from drawing.trees.tables import RowTables, confusion_table
from scenarios.id3 import TreeRun

Parts = tuple[dict[str, Sequence[Markup]], dict[str, dict[str, Any]]]  # slots and traces


class Rows:
    def __init__(self, run: TreeRun) -> None:
        self.run, self.tables = run, RowTables(run)

    def panel(self) -> Element:
        return scroller("div.grows", "The rows at this node", slot("rows"))

    def at(self, node: Node, revealed: bool) -> Parts:
        return {"rows": self.tables.of(node, revealed)}, {}

    def split(self, node: Node) -> None:
        """Told of each test as it is added."""

    def prune(self, node: Node) -> None:
        """Told of each test as it is pruned."""

    def figures(self) -> dict[str, Figure]:
        return {}


class Thresholds(Rows):
    def panel(self) -> Element:
        return tag("div.column", slot("caption", "p.hint"), chart("thresholds", "Gain against threshold"))

    def at(self, node: Node, revealed: bool) -> Parts:
        caption, traces = threshold_curve(self.run.data, node if revealed else None, self.run.scenario.criterion)
        return {"caption": [caption]}, traces

    def figures(self) -> dict[str, Figure]:
        criterion, nodes = self.run.scenario.criterion, self.run.tree.nodes
        gains = (float(node.candidates.gains.max(initial=0)) for node in nodes if node.candidates)
        return {"thresholds": threshold_figure(max(gains, default=0) or 1, criterion)}


class Testing(Rows):
    def __init__(self, run: TreeRun) -> None:
        super().__init__(run)
        self.scores = [Score(run.data, run.tree.root, rows) for rows in (run.training, run.test)]
        self.tests: set[Node] = set()
        self.history: list[tuple[float, ...]] = []
        self.pruning_from: int | None = None
        self.matrix = confusion_table(run.data, self.scores[1].confusion)

    def panel(self) -> Element:
        entries = [key_entry("muted", "●", "training"), key_entry("c3", "■", "test")]
        entries += [key_entry("c2", "◆", "test, while pruning")] * bool(self.run.tree.checks)
        curve = tag("div.column", tag("div.legend", *entries), chart("accuracy", "Accuracy as the tree grows"))
        return tag("div.testing", curve, scroller("div", "Confusion matrix of the test rows", slot("confusion")))

    def split(self, node: Node) -> None:
        self.tests.add(node)
        for score in self.scores:
            score.split(node)

    def prune(self, node: Node) -> None:
        self.pruning_from = self.pruning_from or len(self.history)
        self.tests -= set(node.walk())
        for score in self.scores:
            score.make_leaf(node)

    def at(self, node: Node, revealed: bool) -> Parts:
        now = (len(self.tests), *(100 * score.accuracy for score in self.scores))
        if now not in self.history[-1:]:
            self.history.append(now)
            self.matrix = confusion_table(self.run.data, self.scores[1].confusion)
        grown = self.pruning_from or len(self.history)
        pruned = len(self.history) - grown
        reach = {"training": grown, "test": grown, "pruning": pruned + bool(pruned)}
        return {"confusion": [self.matrix]}, {uid: {"upto": n} for uid, n in reach.items()}

    def figures(self) -> dict[str, Figure]:
        tests, training, test = map(rounded, zip(*self.history, strict=True))
        grown, size = self.pruning_from or len(tests), 8 if len(tests) < 30 else 3
        lines = (
            trace(
                uid,
                tests[part],
                y[part],
                "lines+markers",
                line=stroke(name, 2.5),
                marker=dots(name, size, symbol),
            )
            for uid, y, part, name, symbol in (
                ("training", training, slice(grown), "muted", "circle"),
                ("test", test, slice(grown), "c3", "square"),
                ("pruning", test, slice(grown - 1, None), "c2", "diamond"),
            )
        )
        most = max(*tests, 1)
        across = axis("tests in the tree", -0.04 * most, 1.04 * most, nticks=min(6, int(most) + 1))
        up = axis("accuracy", min(*training, *test, 90) - 5, 104, ticksuffix="%", nticks=4)
        return {"accuracy": figure(lines, left=68, xaxis=across, yaxis=up)}


def available(run: TreeRun) -> dict[str, tuple[str, type[Rows]]]:
    """The panels that make sense for this run, with their titles."""
    panels: dict[str, tuple[str, type[Rows]]] = {"rows": ("Rows", Rows)}
    if run.data.numeric.any():
        panels["thresholds"] = "Thresholds", Thresholds
    if len(run.test):
        panels["test"] = "Test set", Testing
    return panels
