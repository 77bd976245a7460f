"""Points of two classes, and how a table becomes such points."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from core.arrays import Flags, Integers, Matrix, Vector
from core.refusal import Refusal
from scenarios.base import Name, Scenario, as_word, find_name
from scenarios.tables.column import Column, fold
from scenarios.tables.table import MAX_ROWS, Table, require_table_size, rows_left_out
from scenarios.words import SUBSCRIPT, count, listing, quote

MAX_COORDINATE = 1e12
MAX_DIMENSIONS = 300
AFFIRMATIVE = ("yes", "y", "true", "t", "1", "+", "+1", "positive")


@dataclass(frozen=True)
class Points:
    coordinates: Matrix
    positive: Flags
    rows: Integers  # where each point stands in the user's table
    axes: tuple[str, ...]
    classes: tuple[str, str]  # the positive one first
    notices: tuple[str, ...] = ()


def as_label(label: object) -> int:
    if label in (1, "1", "+"):
        return 1
    if label in (0, -1, "0", "-1", "-"):
        return 0
    raise Refusal(f"{quote(label)} is not a label. Use 1 for a positive example, and 0 or -1 for a negative.")


Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class PointScenario(Scenario):
    """What every demo on labelled points shares."""

    points: tuple[tuple[Coordinate, ...], ...] = Field(
        ((0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)), max_length=MAX_ROWS, fail_fast=True
    )
    labels: tuple[Annotated[int, BeforeValidator(as_label)], ...] = Field((0, 0, 0, 1), fail_fast=True)
    axes: tuple[Name, ...] = Field((), max_length=MAX_DIMENSIONS)
    classes: tuple[Name, Name] = ("positive", "negative")
    window: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None  # left, right, bottom, top
    # With a table, the points come from it.
    table: Table | None = None
    target: Name | None = None
    positive: Annotated[Name | None, BeforeValidator(as_word)] = None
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
        axes = self.axes or tuple(f"x{i + 1}".translate(SUBSCRIPT) for i in range(self.dimensions))
        coordinates = np.array(self.points, dtype=float).reshape(-1, self.dimensions)
        return Points(coordinates, np.array(self.labels, dtype=bool), np.arange(len(self.points)), axes, self.classes)

    def two_classes(self) -> Points:
        """The points, once there is something to learn from them."""
        points = self.labelled_points()
        if not len(points.positive):
            raise Refusal("There are no points: the table is empty. Add a positive point and a negative one.")
        if len(set(points.positive.tolist())) == 1:
            has, lacks = ("positive", "negative") if points.positive[0] else ("negative", "positive")
            raise Refusal(f"Every point is {has}, and one class needs no boundary. Add a {lacks} point, or flip one.")
        return points


def default_positive(table: Table, target: str) -> str | None:
    classes = table.column(target).present_values
    return next((name for name in classes if fold(name) in AFFIRMATIVE), classes[0] if classes else None)


def default_columns(table: Table, target: str) -> list[str]:
    """The columns of numbers, or all of them if there are none. ID columns stay out."""
    skipped = {target, *table.id_columns(target)}
    columns = [column for column in table.parsed if column.name not in skipped]
    return [column.name for column in [column for column in columns if column.all_numbers] or columns]


def table_points(table: Table, target: str, positive: str, names: Sequence[str]) -> Points:
    labels = table.class_column(target)
    classes = labels.present_values
    positive = classes[find_name(positive, classes, "class")]
    if not names:
        raise Refusal("No column is chosen. Choose at least one column for the coordinates.")

    notices = list(table.remarks(labels, numeric=False))
    axes: list[tuple[str, Vector]] = []
    for column in map(table.column, names):
        numeric = column.all_numbers or table.is_numeric(column.name)
        notices += table.remarks(column, numeric)
        axes += [(column.name, column.numbers)] if numeric else indicators(column)
        if len(axes) > MAX_DIMENSIONS:
            raise Refusal(f"These columns give more than {MAX_DIMENSIONS} coordinates. Choose fewer.")
        require_table_size(len(table.rows), len(axes))
    if unused := [name for name in table.columns if name != target and name not in names]:
        notices.append(f"Columns not used: {listing(map(quote, unused))}.")

    coordinates = np.column_stack([values for _, values in axes])
    lacking = labels.gaps | np.isnan(coordinates).any(axis=1)
    notices += rows_left_out(np.flatnonzero(lacking).tolist(), "a number or the class is missing")
    rows = np.flatnonzero(~lacking)
    if np.abs(coordinates[rows]).max(initial=0) > MAX_COORDINATE:
        raise Refusal(f"A number in the table is beyond ±{MAX_COORDINATE:g}. Rescale its column.")
    values, codes = labels.categories
    others = [name for name in classes if name != positive]
    return Points(
        coordinates[rows],
        codes[rows] == values.index(positive),
        rows,
        tuple(name for name, _ in axes),
        (positive, others[0] if len(others) == 1 else f"not {positive}"),
        tuple(notices),
    )


def indicators(column: Column) -> list[tuple[str, Vector]]:
    """A 0-or-1 coordinate for each value of a category; just one where there are two values."""
    values, codes = column.categories
    if len(values) > MAX_DIMENSIONS:
        raise Refusal(f"Column {quote(column.name)} has {len(values):,} different values. Leave it out.")
    shown = range(1, 2) if len(values) == 2 else range(len(values))
    return [(f"{column.name} = {values[code]}", (codes == code).astype(float)) for code in shown]
