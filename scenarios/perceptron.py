"""Labelled points, typed or taken from a table, and the perceptron's run on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from core.arrays import Integers, Matrix, dice
from core.perceptron.examples import Examples
from core.perceptron.learning import Fix, perceptron
from core.perceptron.margin import Margin, Overlap, separate
from core.refusal import Refusal
from scenarios.base import Name, Scenario, Seed
from scenarios.points import (
    MAX_COORDINATE,
    MAX_DIMENSIONS,
    Points,
    default_columns,
    default_positive,
    table_points,
)
from scenarios.tables.table import MAX_ROWS, Table, require_table_size
from scenarios.words import count, quote

FIXES_WITHOUT_HOPE = 100  # enough to watch W wander, once it is proved that it never settles
ROUNDS_OF_A_CYCLE = 3
MAX_PRODUCTS = 2 * 10**9  # multiplications, in all the tests of W·X


def as_label(label: object) -> int:
    if label in (1, "1", "+"):
        return 1
    if label in (0, -1, "0", "-1", "-"):
        return 0
    raise Refusal(f"{quote(label)} is not a label. Use 1 for a positive example, and 0 or -1 for a negative.")


def as_text(value: object) -> object:
    return str(value).lower() if isinstance(value, bool) else value


Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class PerceptronScenario(Scenario):
    demo: Literal["perceptron"] = "perceptron"
    points: tuple[tuple[Coordinate, ...], ...] = Field(
        ((0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)), max_length=MAX_ROWS, fail_fast=True
    )
    labels: tuple[Annotated[int, BeforeValidator(as_label)], ...] = Field((0, 0, 0, 1), fail_fast=True)
    axes: tuple[Name, ...] = Field((), max_length=MAX_DIMENSIONS)
    classes: tuple[Name, Name] = ("positive", "negative")
    unit_length: bool = Field(True, title="Unit length")
    order: Literal["given", "reversed", "shuffled"] = Field("given", title="Order")
    seed: Seed = 0
    max_fixes: int = Field(20_000, ge=1, le=100_000, title="Stop after this many FIXes")
    window: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None  # left, right, bottom, top
    # With a table, the points come from it.
    table: Table | None = None
    target: Name | None = None
    positive: Annotated[Name | None, BeforeValidator(as_text)] = None
    columns: tuple[Name, ...] | None = None

    @model_validator(mode="after")
    def is_complete(self) -> Self:
        if self.table:
            target = self.table.names([self.target or self.table.default_target()])[0]
            columns = default_columns(self.table, target) if self.columns is None else self.columns
            self.settle(
                points=(),
                labels=(),
                target=target,
                positive=self.positive or default_positive(self.table, target),
                columns=tuple(name for name in self.table.names(columns) if name != target),
            )
            return self
        if self.target or self.positive or self.columns:
            raise Refusal("“target”, “positive” and “columns” describe a table. Bring one in with --data.")
        if len(self.points) != len(self.labels):
            given = f"{count(len(self.points), 'point')} and {count(len(self.labels), 'label')}"
            raise Refusal(f"There are {given}. Give each point one label.")
        if not 1 <= self.dimensions <= MAX_DIMENSIONS:
            raise Refusal(f"Give each point from 1 to {MAX_DIMENSIONS} coordinates.")
        require_table_size(len(self.points), self.dimensions)
        for number, point in enumerate(self.points, start=1):
            if len(point) != self.dimensions:
                raise Refusal(f"Point {number} has {count(len(point), 'coordinate')}. Give it {self.dimensions}.")
        return self

    @property
    def dimensions(self) -> int:
        return len(self.axes) or (len(self.points[0]) if self.points else 2)

    def labelled_points(self) -> Points:
        if self.table and self.target:
            return table_points(self.table, self.target, self.positive or "", self.columns or ())
        subscripts = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
        axes = self.axes or tuple(f"x{i + 1}".translate(subscripts) for i in range(self.dimensions))
        coordinates = np.array(self.points, dtype=float).reshape(-1, self.dimensions)
        return Points(coordinates, np.array(self.labels, dtype=bool), np.arange(len(self.points)), axes, self.classes)

    def solve(self) -> "PerceptronRun":
        points = self.labelled_points()
        size = len(points.positive)
        if not size:
            raise Refusal("There are no points: the table is empty. Add a positive point and a negative one.")
        if len(set(points.positive.tolist())) == 1:
            has, lacks = ("positive", "negative") if points.positive[0] else ("negative", "positive")
            raise Refusal(f"Every point is {has}, and one class needs no boundary. Add a {lacks} point, or flip one.")
        order = dice(self.seed).permutation(size) if self.order == "shuffled" else np.arange(size)
        order = order[::-1] if self.order == "reversed" else order
        F = Examples(points.coordinates[order], points.positive[order], self.unit_length)
        verdict = separate(F)
        if isinstance(verdict, Overlap):
            return PerceptronRun(points, order, F, verdict, "not separable", *wander(F, self.max_fixes))
        fixes: list[Fix] = []
        for fix in perceptron(F):
            if len(fixes) == self.max_fixes or fix.turn * len(fix.W) > MAX_PRODUCTS:
                return PerceptronRun(points, order, F, verdict, "step limit", fixes)
            fixes.append(fix)
        return PerceptronRun(points, order, F, verdict, "converged", fixes)


def wander(F: Examples, max_fixes: int) -> tuple[list[Fix], dict[int, int]]:
    """The first FIXes on examples that cannot be separated, and for each that repeats one, the first of its kind."""
    scale = np.maximum(np.abs(F.X).max(axis=0), 1e-300)
    fixes: list[Fix] = []
    first_seen: dict[tuple[float, ...], int] = {}
    repeats: dict[int, int] = {}
    for n, fix in zip(range(1, min(max_fixes, FIXES_WITHOUT_HOPE) + 1), perceptron(F), strict=False):
        fixes.append(fix)
        first = first_seen.setdefault((fix.example, *(fix.W / scale).round(11)), n)
        if first < n:
            repeats[n] = first
            period = min(repeats) - repeats[min(repeats)]
            if len(repeats) == (ROUNDS_OF_A_CYCLE - 1) * period:
                break
    return fixes, repeats


@dataclass(frozen=True)
class PerceptronRun:
    points: Points
    order: Integers  # F's examples, as places in `points`
    F: Examples
    verdict: Margin | Overlap
    outcome: Literal["converged", "not separable", "step limit"]
    fixes: list[Fix]
    repeats: dict[int, int] | None = None  # by FIX number, from 1

    @property
    def notices(self) -> tuple[str, ...]:
        return self.points.notices

    def weights(self) -> Matrix:
        """W after 0, 1, 2, … FIXes, less the rounding dust that would stand where 0 belongs."""
        W = np.array([np.zeros(self.F.X.shape[1]), *(fix.W for fix in self.fixes)])
        return np.where(np.abs(W) < 1e-13 * np.abs(self.F.X).max(axis=0), 0.0, W)

    def records(self) -> Iterator[list[object]]:
        W = self.weights()[1:]
        cosines = self.verdict.cosines(W).tolist() if isinstance(self.verdict, Margin) else [None] * len(W)
        yield ["FIX", "pass", "example", "W·X", *(f"weight of {name}" for name in self.points.axes), "bias", "cosine"]
        for n, (fix, weights, cosine) in enumerate(zip(self.fixes, W.tolist(), cosines, strict=True), start=1):
            example = self.points.rows.item(self.order[fix.example]) + 1
            yield [n, fix.turn // len(self.F) + 1, example, fix.product, *weights, cosine]

    def result(self) -> dict[str, Any]:
        W, margin = self.weights()[-1], self.verdict if isinstance(self.verdict, Margin) else None
        return {
            "outcome": self.outcome,
            "weights": W.tolist(),
            "fixes": len(self.fixes),
            "v_star": margin and margin.V_star.tolist(),
            "epsilon": margin and margin.epsilon,
            "bound": margin and margin.bound,
            "angle_degrees": margin and float(np.degrees(np.arccos(margin.cosines(W[None])[0]))),
        }
