"""Finding the table in a grid of cells: past any title, with or without a header."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from operator import itemgetter

from core.refusal import Refusal
from scenarios.files import as_text, require_size
from scenarios.tables import formats
from scenarios.tables.column import fold
from scenarios.tables.formats import Line, used_width
from scenarios.tables.numbers import DecimalMark, decimal_evidence, to_number
from scenarios.tables.table import MISSING_MARKS, Table, require_table_size
from scenarios.words import clip, count, listing, quote

MAX_FILE_BYTES = 50_000_000
SAMPLE_ROWS = 300
Rows = Sequence[Sequence[str]]


def read_table(content: bytes) -> tuple[Table, list[str]]:
    """The table in a file of any supported kind, and notices of what was assumed or skipped."""
    require_size(len(content), MAX_FILE_BYTES, "file")
    if formats.is_workbook(content):
        lines, notices = formats.workbook_lines(content)
        return from_lines(lines, None, notices)
    text = as_text(content)
    if "\0" in text or (content.strip() and not text):
        raise Refusal("This file is not a table in a known form. Save it as CSV (UTF-8), .xlsx or ARFF.")
    if formats.is_arff(text):
        names, rows, numeric = formats.arff_table(text)
        declared = {"missing": ["?"], "match_case": True, "numeric": numeric}
        return Table.checked({"columns": names, "rows": rows, **declared}), []
    return from_lines(*formats.separated_lines(text), [])


def from_lines(lines: list[Line], separator: str | None, notices: list[str]) -> tuple[Table, list[str]]:
    if not lines:
        raise Refusal("This file is empty. A table has a row for each example, with the class in one column.")
    start = table_start([cells for _, cells in lines[:SAMPLE_ROWS]])
    width = max(used_width(cells) for _, cells in lines[start : start + 1] + typical(lines[start:]))
    if width < 2:
        raise Refusal("Only one column was found. Separate the cells with commas, semicolons, tabs or spaces.")
    require_table_size(len(lines) - start - 1, width)

    rows, skipped = [], lines[:start]
    for number, cells in lines[start:]:
        if len(cells) == width or (len(cells) > width and not any(cells[width:])):
            rows.append(cells[:width])
        elif len(cells) == 1:
            skipped.append((number, cells))
        else:
            raise Refusal(
                f"Line {number} has {count(used_width(cells), 'cell')}, but the table has {width} columns. "
                "Give it a cell for each, and put quotation marks round a cell that holds the separator."
            )
    if skipped:
        shown = (f"line {number} ({quote(' '.join(filter(None, cells)))})" for number, cells in skipped)
        notices.append(f"Skipped, as not part of the table: {listing(shown, most=3)}.")

    used = [place for place in range(width) if any(map(itemgetter(place), rows))]
    if len(used) < width:
        rows = [[row[place] for place in used] for row in rows]
    header = is_header(rows[0], rows[1:SAMPLE_ROWS])
    names = column_names(rows.pop(0) if header else [""] * len(used))
    if not header:
        notices.append(f"The first row looks like data, so the columns are called c1 to {names[-1]}.")
    if header and len(rows) > 3 and is_units(rows[0], rows[1:SAMPLE_ROWS]):
        notices.append(f"Skipped, as more of the header: the row {quote(' '.join(filter(None, rows.pop(0))))}.")
    if not rows:
        raise Refusal("The table is empty: it has a header and no rows. Add a row for each example.")
    if header and (again := [n + 1 for n, row in enumerate(rows) if tuple(row) == names]):
        raise Refusal(f"Row {again[0]} repeats the header. Delete it.")
    decimal = decimal_mark(rows, separator, notices)
    table = {"columns": names, "rows": tuple(rows), "header": header, "decimal": decimal}
    return Table.checked(table), notices


def typical(lines: list[Line]) -> list[Line]:
    """The lines that have the commonest number of cells."""
    usual = Counter(len(cells) for _, cells in lines).most_common(1)[0][0]
    return [line for line in lines if len(line[1]) == usual]


def table_start(rows: Rows) -> int:
    """How many rows of title or notes stand above the table."""
    sizes = [sum(map(bool, row)) for row in rows]
    lengths = Counter(len(row) for row, size in zip(rows, sizes, strict=True) if size > 1)
    if not lengths:
        return 0
    length = max(lengths, key=lambda length: (lengths[length], length))
    fullest = max(size for row, size in zip(rows, sizes, strict=True) if len(row) == length)
    # A header may leave one column unnamed, as pandas does for its index.
    full = next(place for place, size in enumerate(sizes) if size >= max(2, fullest - (not rows[place][0])))
    while len(rows[full]) > length and used_width(list(rows[full])) > length and full + 1 < len(rows):
        if not is_header(rows[full + 1], rows[full + 2 :]) or len(rows[full + 1]) != length:
            break
        full += 1  # a long title, cut up by the separator
    if full and full + 1 < len(rows) and is_header(rows[full], rows[full + 1 :], unsure=max(sizes[:full]) == 1):
        return full
    return next(place for place, size in enumerate(sizes) if size > 1)


def is_header(first: Sequence[str], rest: Rows, unsure: bool = True) -> bool:
    """Whether the first row names the columns. Each column has a vote."""
    votes = 0
    for place, cell in enumerate(first):
        below = [row[place] for row in rest if place < len(row) and row[place] not in ("", *MISSING_MARKS)]
        spellings = set(below)
        values = set(map(fold, spellings))
        if not cell or not below:
            continue
        if cell in MISSING_MARKS or fold(cell) in values:
            votes -= 1
        elif all(to_number(text) is not None for text in spellings):
            votes += 3 if to_number(cell) is None else -1
        elif len(values) <= len(below) / 2:
            votes += 1
    return votes > 0 or (votes == 0 and unsure)


def is_units(first: Sequence[str], rest: Rows) -> bool:
    """Whether a row has words over a column of numbers, and nothing that could be data."""
    worded = False
    for cell, below in zip(first, map(set, zip(*rest, strict=True)), strict=True):
        below -= {"", *MISSING_MARKS}
        if cell and (cell in MISSING_MARKS or to_number(cell) is not None or fold(cell) in set(map(fold, below))):
            return False
        worded |= bool(cell and below) and all(to_number(text) is not None for text in below)
    return worded


def column_names(cells: Sequence[str]) -> tuple[str, ...]:
    """Distinct names: an empty one becomes c1, c2, …, and a repeated one gets a number."""
    names: list[str] = []
    for place, cell in enumerate(cells, start=1):
        name = wanted = clip(" ".join(cell.split()), 190) or f"c{place}"
        copy = 1
        while name in names:
            copy += 1
            name = f"{wanted} ({copy})"
        names.append(name)
    return tuple(names)


def decimal_mark(rows: Rows, separator: str | None, notices: list[str]) -> DecimalMark:
    """The mark that settles the likes of 1,234: by the other cells if they can, or else by the separator."""
    if separator is None:
        return "."
    marks, doubtful = decimal_evidence(dict.fromkeys(chain.from_iterable(rows[:SAMPLE_ROWS])))
    if len(marks) == 1:
        return marks.pop()
    mark: DecimalMark = "," if separator == ";" and doubtful and "," in doubtful else "."
    if doubtful and ("," in doubtful or separator == ";"):
        notices.append(
            f"{quote(doubtful)} could have a decimal mark or a thousands mark. "
            f"It was read as {to_number(doubtful, mark):g}; change the decimal mark if that is wrong."
        )
    return mark


def table_keys(content: bytes) -> tuple[dict[str, Table], list[str]]:
    """What a file adds to a scenario."""
    table, notices = read_table(content)
    return {"table": table}, notices
