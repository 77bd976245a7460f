"""CSV that a spreadsheet opens without running anything."""

import csv
import io
from collections.abc import Iterable

from scenarios.tables.numbers import to_number
from scenarios.tables.table import Table

FORMULA_STARTS = ("=", "+", "-", "@")


def defused(cell: object) -> object:
    is_formula = isinstance(cell, str) and len(cell) > 1 and cell.startswith(FORMULA_STARTS) and to_number(cell) is None
    return f"'{cell}" if is_formula else cell


def write_rows(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    # The byte-order mark makes Excel read UTF-8. Text is quoted, so no other separator can cut a formula out of it.
    out = io.StringIO()
    out.write("\ufeff")
    csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC).writerows(map(defused, row) for row in rows)
    return out.getvalue()


def write_csv(table: Table) -> str:
    rows = (table.columns, *table.rows) if table.header else table.rows
    return write_rows(rows, ";" if table.decimal == "," else ",")
