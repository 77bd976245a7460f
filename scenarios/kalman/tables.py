"""Measurements from a table: a row for each step, a column for each sensor, and an empty cell for no reading."""

import math
import re
from collections.abc import Sequence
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
from scenarios.words import count, listing, quote

MISSING = ("", "-", "–", *MISSING_MARKS)
DECIMAL_COMMA = re.compile(r"[-+−]?\d+(,\d+)?")
BLANK_ROW = re.compile(r' *[\t;|,"][\t;|," ]*')
CLOCK = re.compile(r"(t|k|n|time|timestamp|step|day|date|month|year|index|id)(\W.*)?", re.IGNORECASE)
SUMMARY = re.compile(r"(grand |sub-?)?(total|sum|mean|average)s?\W*", re.IGNORECASE)


def is_data(cell: str) -> bool:
    return cell in MISSING or to_number(cell) is not None


def text_lines(text: str, raw: list[str]) -> tuple[list[Line], str]:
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
    empty_lines: set[int] = set()
    if formats.is_workbook(content):
        lines, notices = formats.workbook_lines(content)
    elif not (text := as_text(content)) or "\0" in text or formats.is_arff(text):
        return read_table(content) if content.strip() else (Table(columns=("c1",), rows=()), [])
    else:
        raw = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", formats.MAX_LINES)
        lines, separator = text_lines(text, raw)
        empty_lines = {number for number, line in enumerate(raw, 1) if not line.strip(" ")}

    # Above the data stand any titles, and then any header. A row's first cell may be a date.
    titled = len(lines) > 1 and is_title(lines[0][1], lines[1][1])
    start = next((n for n in range(titled, len(lines)) if starts_data(lines[n][1])), min(len(lines), 1))
    while start and start < len(lines) and has_digits_like(lines[start - 1][1][0], lines[start][1][0]):
        start -= 1  # a step whose readings are missing or mistyped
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
    # In several columns, a step with no readings still has its separators, so a wholly empty line is no step.
    rows = {n: [""] * width for n in range(first, first + steps) if width == 1 or n not in empty_lines}
    for number, cells in body:
        if separator == " " and any(cells) and len(cells) < width:
            raise Refusal(f"Line {number} has too few cells to tell which is missing. Put ? for a missing reading.")
        rows[number] = (cells + [""] * width)[:width]
    names = column_names(header[1][:width] if header else [""] * width)
    kept = list(rows.values())
    understood = {"header": bool(header), "missing": MISSING, "decimal": decimal_mark(kept, separator, notices)}
    return Table.checked({"columns": names, "rows": kept, **understood}), notices


def starts_data(cells: list[str]) -> bool:
    """Words may stand beside the readings, as a date or a remark does."""
    return any(cell and is_data(cell) for cell in cells)


def is_title(cells: list[str], below: list[str]) -> bool:
    """It may hold a number, but then a header follows it."""
    return not all(map(is_data, cells)) and all(below) and not starts_data(below)


def has_digits_like(cell: str, other: str) -> bool:
    """As two dates or two step numbers have."""
    shapes = [re.sub(r"\d+", "0", text) for text in (cell, other)]
    return "0" in shapes[0] and shapes[0] == shapes[1]


def is_sensor(column: Column, place: int, header: bool) -> bool:
    """Rather than dates, step numbers or remarks."""
    if len(column.text_rows) > (~column.gaps).sum() / 2:
        return False
    if not header or column.name == "c1":
        return place > 0 or not column.looks_like_id
    return not CLOCK.fullmatch(column.name)


def only_steps(table: Table, notices: list[str]) -> Table:
    """Where the rows are labelled, a missing step has its label too. So empty rows, rules and totals are none."""

    def is_step(row: Sequence[str]) -> bool:
        return any(sign.isalnum() for cell in row for sign in cell) and not any(map(SUMMARY.fullmatch, row))

    if skipped := [quote(" ".join(row).strip()) for row in table.rows if any(row) and not is_step(row)]:
        notices.append(f"Skipped, as no step: {listing(skipped, most=3)}.")
    return table.but(rows=list(filter(is_step, table.rows)))


def measurement_keys(content: bytes) -> tuple[dict[str, Any], list[str]]:
    """What a file adds to a scenario, and notices."""
    table, notices = series_table(content)
    if not table.rows:
        raise Refusal("The table has no measurements. Give it a row for each step and a column for each sensor.")
    sensors = [place for place, column in enumerate(table.parsed) if is_sensor(column, place, table.header)]
    sensors = sensors or [len(table.columns) - 1]
    if others := [place for place in range(len(table.columns)) if place not in sensors]:
        names = listing(quote(table.columns[place]) for place in others)
        notices.append(f"Left out, as dates, step numbers or remarks: {names}. Each row is one step.")
        if any(table.parsed[place].gaps.mean() < 0.5 for place in others):
            table = only_steps(table, notices)
    columns = [table.parsed[place] for place in sensors]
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
