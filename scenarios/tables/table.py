"""A table as a scenario holds it: the cells as they were spelled, and how they are to be understood."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from core.refusal import Refusal
from scenarios.base import Name, Part, find_name, require_distinct
from scenarios.tables.column import Column
from scenarios.tables.numbers import DecimalMark
from scenarios.words import count, listing, quote

MAX_ROWS = 100_000
MAX_COLUMNS = 300
MAX_CELLS = 6_000_000
# `None` is not here: it is one of the restaurant's values.
MISSING_MARKS = ("?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "#DIV/0!", "#VALUE!", "#REF!")

Cell = Annotated[str, StringConstraints(strip_whitespace=True)]


def require_table_size(rows: int, columns: int) -> None:
    for size, limit, unit in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if size > limit:
            raise Refusal(f"This table has more than {limit:,} {unit}, which is the limit. Use a part of it.")


def spelled_out(rows: Any) -> Any:
    """JSON's null, true and false as the text that a spreadsheet would hold."""
    if not isinstance(rows, list):
        return rows
    return [
        ["" if cell is None else str(cell).lower() if isinstance(cell, bool) else cell for cell in row]
        if isinstance(row, list) and not {bool, type(None)}.isdisjoint(map(type, row))
        else row
        for row in rows
    ]


class Table(Part):
    columns: tuple[Name, ...] = Field(min_length=1, max_length=MAX_COLUMNS)
    rows: Annotated[tuple[tuple[Cell, ...], ...], BeforeValidator(spelled_out)] = Field(fail_fast=True)
    header: bool = Field(True, title="The first row holds the column names")
    missing: tuple[Cell, ...] = Field(MISSING_MARKS, max_length=50)
    decimal: DecimalMark = Field(".", title="Decimal mark")
    match_case: bool = Field(False, title="Tell Yes from yes")
    numeric: tuple[Name, ...] | None = None

    @model_validator(mode="after")
    def is_rectangular(self) -> Self:
        require_table_size(len(self.rows), len(self.columns))
        require_distinct(self.columns, "columns")
        for number, row in enumerate(self.rows, start=1):
            if len(row) != len(self.columns):
                raise Refusal(f"Row {number} has {count(len(row), 'cell')}. Give it {len(self.columns)}.")
        guessed = [column.name for column in self.parsed if column.looks_numeric] if self.numeric is None else []
        self.settle(numeric=self.names(self.numeric or guessed))
        return self

    @cached_property
    def parsed(self) -> list[Column]:
        cells = zip(*self.rows, strict=True) if self.rows else [()] * len(self.columns)
        return [
            Column(name, column, self.missing, self.decimal, self.match_case)
            for name, column in zip(self.columns, cells, strict=True)
        ]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self.fields() == other.fields()

    def column(self, name: str) -> Column:
        return self.parsed[find_name(name, self.columns, "column")]

    def names(self, names: Sequence[str]) -> tuple[str, ...]:
        """These columns as the table spells and orders them."""
        places = {find_name(name, self.columns, "column") for name in names}
        return tuple(self.columns[place] for place in sorted(places))

    def is_numeric(self, name: str) -> bool:
        return name in (self.numeric or ())

    def default_target(self) -> str:
        """The last column. If that only names the rows, the class is taken to come first."""
        first, last = self.parsed[0], self.parsed[-1]
        many = len(last.spellings) > 20
        return first.name if many and last.looks_like_id and not first.looks_like_id else last.name

    def id_columns(self, target: str) -> tuple[str, ...]:
        """The columns that only name the rows, unless there is nothing else to learn from."""
        others = [column for column in self.parsed if column is not self.column(target)]
        ids = tuple(column.name for column in others if column.looks_like_id)
        return ids if len(ids) < len(others) else ()

    def class_column(self, target: str) -> Column:
        """The class column, if it has something to learn."""
        column = self.column(target)
        if not self.rows:
            raise Refusal("The table is empty. Add a row of each class, or bring in a table.")
        classes = column.present_values
        if len(classes) < 2:
            found = f"Every row has the class {quote(classes[0])}" if classes else "No row has a class"
            raise Refusal(
                f"{found} in column {quote(column.name)}. With one class or none there is nothing to learn: "
                "add a row of another class, or choose another class column."
            )
        return column

    def remarks(self, column: Column, numeric: bool) -> Iterator[str]:
        """What a reader of the table might not expect about how this column is taken."""
        stray = column.text_rows
        where = f"row {stray[0] + 1} holds {quote(column.cell(stray[0]))}" if len(stray) else ""
        if numeric and where:
            raise Refusal(
                f"Column {quote(column.name)} is for numbers, but {where}. "
                "Correct that cell, or treat the column as categories."
            )
        if not numeric and where and len(stray) <= len(self.rows) / 5 and len(column.spellings) > 5:
            yield f"Column {quote(column.name)} is mostly numbers, but counts as categories because {where}."
        if not numeric:
            values, _ = column.categories
            others = set(column.spellings) - {"", *values, *self.missing}
            if others:
                yield (
                    f"In column {quote(column.name)}, {listing(map(quote, sorted(others)), 4)} "
                    "joined the same value in its commonest spelling."
                )


def rows_left_out(rows: Sequence[int], why: str) -> list[str]:
    if not rows:
        return []
    numbers = listing((row + 1 for row in rows), most=6)
    return [f"{'Row' if len(rows) == 1 else 'Rows'} {numbers} {'is' if len(rows) == 1 else 'are'} left out: {why}."]
