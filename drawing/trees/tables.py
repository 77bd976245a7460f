"""The tables beside the tree: a node's rows, the rules, the confusion matrix."""

from functools import cache

from core.arrays import Integers
from core.trees.data import Data
from core.trees.tree import Node
from drawing.markup import Element, table, tag, tone
from drawing.markup import Node as Markup
from drawing.maths import term
from drawing.trees.wording import ancestry, class_of, condition
from scenarios.id3 import Tree, TreeRun
from scenarios.words import clip, count

CELLS_SHOWN = 300
RULES_SHOWN = 400


class RowTables:
    """A row is marked up once, however many nodes it reaches."""

    def __init__(self, run: TreeRun) -> None:
        self.run = run
        self.places = [run.cells.columns.index(attribute.name) for attribute in run.data.attributes]
        self.most = min(40, max(10, CELLS_SHOWN // len(self.places)))
        self.row = cache(self._row)

    def _row(self, row: int) -> Element:
        data, cells = self.run.data, self.run.cells.rows[row]
        pick = tag(
            "button.link",
            str(row + 1),
            title="Follow this row down the tree",
            aria_label=f"Follow row {row + 1} down the tree",
            data_edit=("pick_row", row),
        )
        label = data.labels.item(row)
        return tag(
            "tr",
            tag("th", pick, scope="row"),
            tag(f"td.class.{tone(label)}", clip(data.classes[label], 20)),
            *(tag("td", clip(cells[place], 20)) for place in self.places),
        )

    def of(self, node: Node, highlight: bool) -> list[Markup]:
        if len(node.rows) == 0:
            return [tag("p.hint", "No row reaches this node.")]
        data, chosen = self.run.data, node.split.attribute if node.split and highlight else None
        columns = [tag("col" + ".chosen" * (chosen == A)) for A in range(-2, len(data.attributes))]
        head = ["Row", clip(self.run.scenario.target, 16), *(clip(a.name, 16) for a in data.attributes)]
        rows = table("table.rows", head, map(self.row, node.rows[: self.most].tolist()), tag("colgroup", *columns))
        rest = len(node.rows) - self.most
        return [rows, tag("p.hint", f"and {count(rest, 'more row')}")] if rest > 0 else [rows]


def rules(data: Data, tree: Tree) -> list[Markup]:
    def rule(leaf: Node) -> Element:
        tests = " and ".join(map(condition, ancestry(leaf)))
        support = f"{leaf.counts[leaf.label]:,} of {len(leaf.rows):,}" if len(leaf.rows) else "no rows"
        verdict = term(tone(leaf.label), class_of(data, leaf))
        return tag("li", f"if {tests} then " if tests else "always ", verdict, tag("span.hint", f" ({support})"))

    leaves = tree.leaves()
    rest = [tag("p.hint", f"and {count(len(leaves) - RULES_SHOWN, 'more rule')}")] * (len(leaves) > RULES_SHOWN)
    return [tag("h2", "The tree as rules"), tag("ol.rules", *map(rule, leaves[:RULES_SHOWN])), *rest]


def comparison(run: TreeRun, unforced: Tree) -> Element:
    def row(name: str, tree: Tree) -> Element:
        leaves = tree.leaves()
        scores = (f"{tree.score(run.data, rows).accuracy:.1%}" for rows in (run.training, run.test) if len(rows))
        cells = [f"{len(leaves):,}", str(max(len(leaf.path) for leaf in leaves)), *scores]
        return tag("tr", tag("th", name, scope="row"), *(tag("td", cell) for cell in cells))

    head = ["", "leaves", "depth", "training", *["test"] * bool(len(run.test))]
    return table("table.comparison", head, [row("The class’s tree", run.tree), row("ID3’s own tree", unforced)])


def confusion_table(data: Data, confusion: Integers) -> Element:
    numbered = len(data.classes) > 4
    names = [f"{n} {clip(name, 14)}" if numbered else clip(name, 10) for n, name in enumerate(data.classes, 1)]
    rows = (
        tag(
            "tr",
            tag(f"th.term.{tone(true)}", names[true], scope="row"),
            *(tag("td.right" if said == true else "td.wrong" if n else "td", str(n)) for said, n in enumerate(counts)),
        )
        for true, counts in enumerate(confusion.tolist())
    )
    head = ["is ↓ said →", *(str(n + 1) if numbered else name for n, name in enumerate(names))]
    return table("table.confusion", head, rows)
