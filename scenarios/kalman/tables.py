"""Measurements from a table: a row for each step, a column for each sensor, and an empty cell for no reading."""

import math
import re
from typing import Any

from core.refusal import Refusal
from scenarios.files import as_text, require_size
from scenarios.kalman.scenario import MAX_STEPS
from scenarios.tables import formats
from scenarios.tables.column import Column
from scenarios.tables.formats import Line
from scenarios.tables.numbers import to_number
from scenarios.tables.reading import MAX_FILE_BYTES, column_names, decimal_mark, read_table
from scenarios.tables.table import MISSING_MARKS, Table
from scenarios.words import count, quote

MISSING = ("", "-", "–", *MISSING_MARKS)
DECIMAL_COMMA = re.compile(r"[-+−]?\d+(,\d+)?")
BLANK_ROW = re.compile(r' *[\t;|,"][\t;|," ]*')
CLOCK = re.compile(r"(t|k|n|time|timestamp|step|day|date|month|year|index|id)(\W.*)?", re.IGNORECASE)


def is_data(cell: str) -> bool:
    return cell in MISSING or to_number(cell) is not None


def text_lines(text: str) -> tuple[list[Line], str]:
    """The lines and their separator, which is a line break if there turns out to be only one column."""
    lines, separator = formats.separated_lines(text)
    first, rest = [cells for _, cells in lines[:1]], [cells for _, cells in lines[1:]]
    spaced_name = separator == " " and all(len(cells) == 1 for cells in rest)
    decimal_commas = (
        separator == ","
        and any(len(cells) == 1 for cells in first + rest)
        and all(cell in MISSING or DECIMAL_COMMA.fullmatch(cell) for cell in map(",".join, rest))
    )
    if decimal_commas or (spaced_name and first and not starts_data(first[0])):
        return [(number, [separator.join(cells)]) for number, cells in lines], "\n"
    # Empty lines at either end are only the edge of the file, but a line of separators is a step.
    raw = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    blank = [number for number, line in enumerate(raw, 1) if BLANK_ROW.fullmatch(line)]
    if blank and lines:
        lines = [(blank[0], [""])] * (blank[0] < lines[0][0] and starts_data(lines[0][1])) + lines
        lines += [(blank[-1], [""])] * (blank[-1] > lines[-1][0])
    return lines, separator


def series_table(content: bytes) -> tuple[Table, list[str]]:
    """As `read_table`, except that one column is enough, and that empty rows and columns keep their place."""
    require_size(len(content), MAX_FILE_BYTES, "file")
    separator = None
    notices: list[str] = []
    if formats.is_workbook(content):
        lines, notices = formats.workbook_lines(content)
    elif not (text := as_text(content)) or "\0" in text or formats.is_arff(text):
        return read_table(content) if content.strip() else (Table(columns=("c1",), rows=()), [])
    else:
        lines, separator = text_lines(text)

    # Above the data stand any titles, and then any header. A row's first cell may be a date.
    start = next((n for n, (_, cells) in enumerate(lines) if starts_data(cells)), min(len(lines), 1))
    if start and not any(lines[0][1]):
        start = 0
    above, body = lines[:start], lines[start:]
    width = max((formats.used_width(cells) for _, cells in lines[max(start - 1, 0) :]), default=1)
    width = max(width, min((len(cells) for _, cells in body if any(cells)), default=0) * (not above))
    header = above.pop() if above and formats.used_width(above[-1][1]) == width else None
    if above:
        notices.append(f"Skipped, as not part of the table: {count(len(above), 'line')} above it.")
    first = header[0] + 1 if header else body[0][0] if body else 0
    steps = body[-1][0] + 1 - first if body else 0
    if steps > MAX_STEPS:
        raise Refusal(f"This table has more than {MAX_STEPS:,} measurements, which is the limit. Use a part of it.")
    rows = [[""] * width] * steps
    for number, cells in body:
        if separator == " " and any(cells) and len(cells) < width:
            raise Refusal(f"Line {number} has too few cells to tell which is missing. Put ? for a missing reading.")
        rows[number - first] = (cells + [""] * width)[:width]
    names = column_names(header[1][:width] if header else [""] * width)
    understood = {"header": bool(header), "missing": MISSING, "decimal": decimal_mark(rows, separator, notices)}
    return Table.checked({"columns": names, "rows": rows, **understood}), notices


def starts_data(cells: list[str]) -> bool:
    return any(cell and is_data(cell) for cell in cells) and all(map(is_data, cells[1:]))


def names_the_steps(column: Column, header: bool) -> bool:
    words = len(column.text_rows) > len(column.which) / 2
    unnamed = not header or column.name == "c1"
    return words or (column.looks_like_id if unnamed else bool(CLOCK.fullmatch(column.name)))


def measurement_keys(content: bytes) -> tuple[dict[str, Any], list[str]]:
    """What a file adds to a scenario, and notices."""
    table, notices = series_table(content)
    if not table.rows:
        raise Refusal("The table has no measurements. Give it a row for each step and a column for each sensor.")
    columns = table.parsed
    if len(columns) > 1 and names_the_steps(columns[0], table.header):
        notices.append(f"Column {quote(columns[0].name)} only names the steps, and is left out. Each row is one step.")
        columns = columns[1:]
    for column in columns:
        for row in column.text_rows[:1].tolist():
            raise Refusal(
                f"Row {row + 1:,} of column {quote(column.name)} holds {quote(column.cell(row))}, which is not a "
                "number. Correct it, or leave it empty for a missing reading."
            )
    if gaps := sum(int(column.gaps.sum()) for column in columns):
        notices.append(f"{count(gaps, 'reading is', 'readings are')} missing.")
    rows = zip(*(column.numbers.tolist() for column in columns), strict=True)
    measurements = [as_measurement(row) for row in rows]
    return {"measurements": measurements, "window": None}, notices


def as_measurement(readings: tuple[float, ...] | list[float]) -> list[float | None] | None:
    """NaN as the scenario's null, for one reading or for all."""
    return None if all(map(math.isnan, readings)) else [None if math.isnan(z) else z for z in readings]
