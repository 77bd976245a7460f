"""From a table's cells to the coded examples that ID3 learns from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.refusal import Refusal
from core.trees.data import Attribute, Data
from scenarios.tables.column import Column
from scenarios.tables.table import Table
from scenarios.words import quote

MAX_CLASSES = 100


def encode(table: Table, target: str, names: Sequence[str]) -> Data:
    """Rows whose class is missing get the label -1."""
    column = table.column(target)
    classes, (values, codes) = column.present_values, column.categories
    if len(classes) > MAX_CLASSES:
        raise Refusal(
            f"Column {quote(target)} has {len(classes):,} different values, and a tree takes at most "
            f"{MAX_CLASSES} classes. Choose another class column."
        )
    labels = np.array([classes.index(value) if value in classes else -1 for value in values], dtype=np.int32)
    coded = [as_attribute(table.column(name), table.is_numeric(name)) for name in names]
    attributes, rows = zip(*coded, strict=True)
    return Data(attributes, np.array(rows, dtype=np.int32), tuple(classes), labels[codes])


def as_attribute(column: Column, numeric: bool) -> tuple[Attribute, NDArray[np.integer]]:
    if numeric:
        # NaN sorts last, which gives missing numbers the code after the last.
        numbers, places = np.unique(column.worth, return_inverse=True)
        return Attribute(column.name, numbers=numbers[~np.isnan(numbers)]), places[column.which]
    values, codes = column.categories
    return Attribute(column.name, values), codes


def aligned_rows(test: Table, table: Table, needed: Sequence[str]) -> list[tuple[str, ...]]:
    """A second table's rows in the first one's columns: by name, or by position if either has no header."""
    if not (test.header and table.header):
        if len(test.columns) != len(table.columns):
            raise Refusal(
                f"The test table has {len(test.columns)} columns and the training table {len(table.columns)}. "
                "Give both the same columns, or give both a header."
            )
        return list(test.rows)
    folded = {name.casefold(): place for place, name in enumerate(test.columns)}
    places = {name: folded.get(name.casefold()) for name in table.columns}
    places |= {name: place for place, name in enumerate(test.columns) if name in places}
    for name in needed:
        if places[name] is None:
            raise Refusal(f"The test table has no column {quote(name)}. Add it, or leave that column out.")
    return [tuple("" if place is None else row[place] for place in places.values()) for row in test.rows]
