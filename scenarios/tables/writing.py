"""A table as CSV that a spreadsheet opens without running anything."""

import csv
import io

from scenarios.tables.numbers import to_number
from scenarios.tables.table import Table

FORMULA_STARTS = ("=", "+", "-", "@")


def is_formula(cell: str) -> bool:
    return len(cell) > 1 and cell.startswith(FORMULA_STARTS) and to_number(cell) is None


def write_csv(table: Table) -> str:
    # The byte-order mark makes Excel read UTF-8.
    out = io.StringIO()
    out.write("\ufeff")
    writer = csv.writer(out, delimiter=";" if table.decimal == "," else ",", quoting=csv.QUOTE_ALL)
    for row in (table.columns, *table.rows) if table.header else table.rows:
        writer.writerow(f"'{cell}" if is_formula(cell) else cell for cell in row)
    return out.getvalue()
