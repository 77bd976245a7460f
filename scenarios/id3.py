"""A table of examples, the choices that ID3 leaves open, and the tree that it grows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from core.arrays import Integers, dice
from core.refusal import Refusal
from core.trees.data import Data
from core.trees.evaluation import Score
from core.trees.gain import Criterion
from core.trees.id3 import Settings, id3
from core.trees.learning_curve import CurvePoint, learning_curve
from core.trees.pruning import ChiSquared, ReducedError, chi_squared_pruning, reduced_error_pruning
from core.trees.tree import Node, Path, route
from scenarios.base import Name, Part, Scenario, Seed
from scenarios.presets import stored_presets
from scenarios.tables.table import Cell, Table, rows_left_out
from scenarios.tree_data import aligned_rows, encode
from scenarios.words import listing, quote

MAX_DEPTH = 300
MAX_NODES = 200_000
CURVE_SIZES = (1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 60, 80, 100)
CURVE_TRIALS = 20


@cache
def restaurant() -> Table:
    return Table.checked(next(iter(stored_presets("id3").values()))["table"])


class Choice(Part):
    """The attribute that the class chose for the node at the end of a path."""

    path: Path = Field(max_length=MAX_DEPTH)
    attribute: Name


class Curve(Part):
    noise: float = Field(0, ge=0, le=0.5, title="Noise")
    irrelevant: int = Field(0, ge=0, le=20, title="Irrelevant attributes")


class Id3Scenario(Scenario):
    demo: Literal["id3"] = "id3"
    table: Table = Field(default_factory=restaurant)
    target: Name = Field(default_factory=lambda given: given["table"].default_target(), title="Class column")
    ignore: tuple[Name, ...] = Field(default_factory=lambda given: given["table"].id_columns(given["target"]))
    criterion: Criterion = Field("gain", title="Split by")
    max_depth: int | None = Field(None, ge=0, le=MAX_DEPTH, title="Depth limit")
    hide_gains: bool = Field(False, title="The class chooses")
    forced: tuple[Choice, ...] = Field((), max_length=1000)
    test_share: float = Field(0, ge=0, le=0.9, title="Share held out for testing")
    test_table: Table | None = None
    pruning: Literal["none", "chi_squared", "reduced_error"] = Field("none", title="Pruning")
    significance: float = Field(0.05, gt=0, lt=1, title="Significance level")
    validation_share: float = Field(0.33, gt=0, le=0.9, title="Share kept for pruning")
    seed: Seed = 0
    example: dict[Name, Cell] | None = None
    curve: Curve | None = None
    detail: Literal["rows", "thresholds", "test"] = "rows"  # the panel under the gains
    folded: tuple[Path, ...] = Field((), max_length=1000)
    unfolded: tuple[Path, ...] = Field((), max_length=50)  # drawn even where the tree is too large to draw whole

    @model_validator(mode="after")
    def names_are_columns(self) -> Self:
        target = self.table.names([self.target])[0]
        self.settle(target=target, ignore=tuple(name for name in self.table.names(self.ignore) if name != target))
        if self.example is not None:
            self.settle(example={self.table.names([name])[0]: cell for name, cell in self.example.items()})
        return self

    @property
    def attributes(self) -> list[str]:
        return [name for name in self.table.columns if name != self.target and name not in self.ignore]

    def solve(self) -> "TreeRun | CurveRun":
        if self.curve:
            settings = Settings(self.criterion, self.max_depth)
            noise, irrelevant = self.curve.noise, self.curve.irrelevant
            points = learning_curve(CURVE_SIZES, CURVE_TRIALS, noise, irrelevant, self.seed, settings)
            return CurveRun(self.curve, list(points))
        notices = self.check_table()
        cells = self.all_cells()
        data = encode(cells, self.target, self.attributes)
        training, validation, test = self.divide_rows(data)
        places = {name: place for place, name in enumerate(self.attributes)}
        forced = {choice.path: places[choice.attribute] for choice in self.forced if choice.attribute in places}

        def tree(settings: Settings) -> Tree:
            nodes = grow(data, training, settings)
            if self.pruning == "chi_squared":
                return Tree(nodes, list(chi_squared_pruning(nodes[0], self.significance)))
            if self.pruning == "reduced_error":
                return Tree(nodes, list(reduced_error_pruning(data, nodes[0], validation)))
            return Tree(nodes, [])

        ours = tree(Settings(self.criterion, self.max_depth, forced))
        unforced = tree(Settings(self.criterion, self.max_depth)) if forced else None
        return TreeRun(self, cells, data, training, validation, test, ours, unforced, notices)

    def check_table(self) -> list[str]:
        table, classes = self.table, self.table.class_column(self.target)
        if not self.attributes:
            raise Refusal("There is no attribute to split on. Add a column, or put one back.")
        notices = rows_left_out(np.flatnonzero(classes.gaps).tolist(), "the class is missing")
        if self.target != table.columns[-1] and table.parsed[-1].looks_like_id:
            notices.append(f"The class is column {quote(self.target)}; the last column only names the rows.")
        if ids := [name for name in self.ignore if table.column(name).looks_like_id]:
            notices.append(f"Left out as an ID column, which only names the rows: {listing(map(quote, ids))}.")
        for name in [*self.attributes, self.target]:
            notices += table.remarks(table.column(name), name != self.target and table.is_numeric(name))
        return notices

    def all_cells(self) -> Table:
        """The table, then the test table, then the example, so that all share one coding of values."""
        table, extra = self.table, []
        if self.test_table:
            extra += aligned_rows(self.test_table, table, [*self.attributes, self.target])
        if self.example is not None:
            extra.append(tuple(self.example.get(name, "") * (name != self.target) for name in table.columns))
        if not extra:
            return table
        cells = table.but(rows=(*table.rows, *extra))
        for column in map(cells.column, filter(table.is_numeric, self.attributes)):
            for row in column.text_rows[:1].tolist():
                typed = self.example is not None and row == len(cells.rows) - 1
                where = "The example" if typed else f"Row {row - len(table.rows) + 1} of the test table"
                raise Refusal(f"{where} has {quote(column.cell(row))} for {quote(column.name)}. Give a number.")
        return cells

    def divide_rows(self, data: Data) -> tuple[Integers, Integers, Integers]:
        """The rows to grow from, to prune with, and to test on."""
        rows, own, random = np.flatnonzero(data.labels >= 0), len(self.table.rows), dice(self.seed)

        def hold_out(rows: Integers, share: float) -> tuple[Integers, Integers]:
            held = min(max(round(share * len(rows)), share > 0), len(rows) - 1)
            shuffled = random.permutation(rows) if held else rows
            return np.sort(shuffled[held:]), np.sort(shuffled[:held])

        training, test = (rows[rows < own], rows[rows >= own]) if self.test_table else hold_out(rows, self.test_share)
        return *hold_out(training, self.validation_share * (self.pruning == "reduced_error")), test


def grow(data: Data, rows: Integers, settings: Settings) -> list[Node]:
    nodes = []
    for node in id3(data, rows, settings):
        nodes.append(node)
        if len(node.path) > MAX_DEPTH or len(nodes) > MAX_NODES:
            size = f"{MAX_NODES:,} nodes" if len(nodes) > MAX_NODES else f"{MAX_DEPTH} levels"
            raise Refusal(f"This tree grows past {size}. Set a depth limit, or leave out a column.")
    return nodes


@dataclass(frozen=True)
class Tree:
    nodes: list[Node]  # in the order they were grown
    checks: list[ChiSquared] | list[ReducedError]

    @property
    def root(self) -> Node:
        return self.nodes[0]

    @property
    def pruned(self) -> set[Node]:
        return {check.node for check in self.checks if check.pruned}

    def leaves(self) -> list[Node]:
        pruned = self.pruned
        return [node for node in self.root.walk(pruned) if node in pruned or not node.children]

    def score(self, data: Data, rows: Integers) -> Score:
        score, pruned = Score(data, self.root, rows), self.pruned
        for node in self.root.walk(pruned):
            if node not in pruned:
                score.split(node)
        return score


@dataclass(frozen=True)
class TreeRun:
    scenario: Id3Scenario
    cells: Table  # the text of each of data's rows
    data: Data
    training: Integers
    validation: Integers
    test: Integers
    tree: Tree
    unforced: Tree | None  # ID3's own, if the class chose any split
    notices: list[str]

    def example_path(self) -> list[Node]:
        """The nodes that the example passes; the last one gives its label."""
        path = list(route(self.data, self.tree.root, np.array([len(self.cells.rows) - 1])))
        pruned = self.tree.pruned
        return path[: next((n + 1 for n, node in enumerate(path) if node in pruned), len(path))]

    def records(self) -> Iterator[Sequence[object]]:
        data, pruned = self.data, self.tree.pruned
        yield ["node", "parent", "branch", "rows", *data.classes, "label", "test", "threshold", "gain"]
        numbers = {node: number for number, node in enumerate(self.tree.root.walk(pruned), start=1)}
        for node, number in numbers.items():
            place = [numbers[node.parent], node.path[-1][1]] if node.parent else [None, None]
            outcome: list[object] = [data.classes[node.label], None, None, None]
            if node.split and node.candidates and node not in pruned:
                gain = node.candidates.gains[node.candidates.attributes == node.split.attribute].item()
                outcome = [None, data.attributes[node.split.attribute].name, node.split.threshold, gain]
            yield [number, *place, len(node.rows), *node.counts.tolist(), *outcome]

    def result(self) -> dict[str, Any]:
        data, pruned = self.data, self.tree.pruned

        def describe(node: Node) -> dict[str, Any]:
            if node in pruned or not node.split or not node.candidates:
                return {"label": data.classes[node.label]}
            names = [data.attributes[place].name for place in node.candidates.attributes]
            split: dict[str, Any] = {
                "attribute": data.attributes[node.split.attribute].name,
                "gains": dict(zip(names, node.candidates.gains.tolist(), strict=True)),
            }
            if self.scenario.criterion == "gain_ratio":
                split["ratios"] = dict(zip(names, node.candidates.scores.tolist(), strict=True))
            if node.split.threshold is not None:
                split["threshold"] = node.split.threshold
            return split | {"branches": dict(zip(node.split.branches, map(describe, node.children), strict=True))}

        result = {"rows": len(self.training), "tree": describe(self.tree.root)}
        if len(self.test):
            score = self.tree.score(data, self.test)
            result["test"] = {
                "rows": score.size,
                "accuracy": score.accuracy,
                "classes": list(data.classes),
                "confusion": score.confusion.tolist(),
            }
        if self.scenario.example is not None:
            result["prediction"] = data.classes[self.example_path()[-1].label]
        return result


@dataclass(frozen=True)
class CurveRun:
    curve: Curve
    points: list[CurvePoint]
    notices: tuple[str, ...] = ()

    def records(self) -> Iterator[Sequence[object]]:
        yield ["examples", "trial", "accuracy"]
        for point in self.points:
            yield from ([point.size, trial, score] for trial, score in enumerate(point.accuracies, start=1))

    def result(self) -> dict[str, Any]:
        return {
            "sizes": [point.size for point in self.points],
            "accuracy": [float(np.mean(point.accuracies)) for point in self.points],
        }
