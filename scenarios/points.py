"""Points of two classes, and how a table becomes such points."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.arrays import Flags, Integers, Matrix, Vector
from core.refusal import Refusal
from scenarios.base import find_name
from scenarios.tables.column import Column, fold
from scenarios.tables.table import Table, require_table_size, rows_left_out
from scenarios.words import listing, quote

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
