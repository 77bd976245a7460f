"""From a file's content to a grid of cells: separated text, Excel and ARFF."""

import csv
import datetime
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

import arff
from python_calamine import CalamineError, CalamineWorkbook

from core.refusal import Refusal
from scenarios.tables.table import MAX_ROWS, require_table_size
from scenarios.words import quote

Line = tuple[int, list[str]]  # its number in the file, and its cells
SEPARATORS = ("\t", ";", "|", ",", " ")  # in a tie the earlier wins: commas and spaces also occur in cells
MAX_UNZIPPED = 400_000_000
SAMPLE_LINES = 200
MAX_LINES = 11 * MAX_ROWS  # empty ones included: Excel can write all 1,048,576 of its rows


def filled(lines: Iterable[Line]) -> list[Line]:
    """The lines that hold anything. Reading stops just past the limit on rows."""
    kept = list(islice(((number, cells) for number, cells in lines if any(cells)), MAX_ROWS + 100))
    require_table_size(len(kept) - 99, 0)
    return kept


def used_width(cells: list[str]) -> int:
    return next((place for place in range(len(cells), 0, -1) if cells[place - 1]), 0)


def split(lines: list[str], separator: str, strict: bool = False) -> Iterator[Line]:
    if separator == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    first = 1
    try:
        for cells in reader:
            if strict and reader.line_num > first:  # a stray quotation mark would swallow the rows below it
                next(csv.reader(lines[first - 1 : reader.line_num], reader.dialect, strict=True))
            yield first, list(map(str.strip, cells))
            first = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"A quotation mark on line {first} is never closed. Close or remove it.") from None


def guess_separator(sample: list[str]) -> str:
    """The one that gives the most lines the same number of cells."""

    def agreement(separator: str) -> float:
        rows = [cells for _, cells in split(sample, separator) if any(cells)]
        widths = Counter(len(cells) for cells in rows if used_width(cells) > 1)
        # A tab that follows a comma is padding.
        padded = sum(cells[0].endswith((",", ";")) for cells in rows)
        return max(widths.values(), default=0) - padded

    commas = [word for line in sample for word in line.split() if "," in word]
    only_decimal = all(re.fullmatch(r"[-+]?\d+,\d+", word) for word in commas)
    return max(("\t", ";", "|", " ", ",") if only_decimal else SEPARATORS, key=agreement)


def separated_lines(text: str) -> tuple[list[Line], str]:
    """The lines of CSV and its relatives, and the separator that they use."""
    lines = list(islice(io.StringIO(text, newline=None), MAX_LINES + 1))
    require_table_size(len(lines) * (len(lines) > MAX_LINES), 0)
    declared = re.match(r"sep=(.)\r?\n", text)  # Excel's way to name the separator
    sample = [line[:20_000] for line in islice(filter(str.strip, lines), SAMPLE_LINES)]
    separator = declared[1] if declared and declared[1] in SEPARATORS else guess_separator(sample)
    require_table_size(0, max((used_width(cells) for _, cells in split(sample, separator)), default=0))
    return filled(split(lines, separator, strict=True))[1 if declared else 0 :], separator


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def workbook_lines(content: bytes) -> tuple[list[Line], list[str]]:
    """The lines of the fullest sheet, and a notice if there was a choice."""
    try:
        if content.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED:
                    raise Refusal("This workbook unpacks to more than 400 MB. Save the one sheet as CSV.")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names]
    except (CalamineError, zipfile.BadZipFile):
        raise Refusal("This file cannot be read as a workbook. Save it again as .xlsx or CSV.") from None
    sheets = [sheet for sheet in sheets if sheet.height]
    if not sheets:
        return [], []
    sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
    require_table_size(sheet.height - 99, sheet.width)
    rows = enumerate(sheet.to_python(), start=1 + (sheet.start or (0, 0))[0])
    notices = [f"Sheet {quote(sheet.name)} was read, as the fullest of {len(sheets)}."] * (len(sheets) > 1)
    return filled((number, list(map(as_shown, row))) for number, row in rows), notices


def as_shown(cell: object) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case float():
            return f"{cell:.15g}"
        case datetime.datetime():
            return cell.isoformat(" ").removesuffix(" 00:00:00")
    return str(cell).strip()


def is_arff(text: str) -> bool:
    return bool(re.search(r"^[ \t]*@relation\s", text[:100_000], re.IGNORECASE | re.MULTILINE))


UNLISTED = re.compile(
    r"""^[ \t]*@attribute\s+('[^'\n]*'|"[^"\n]*"|\S+)\s+(numeric|real|integer|date)\b.*$""",
    re.IGNORECASE | re.MULTILINE,
)


def arff_table(text: str) -> tuple[list[str], list[list[str]], list[str]]:
    """The names, the rows, and the names that are declared as numbers."""
    text = io.StringIO(text, newline=None).read().expandtabs(1)
    numeric = [name.strip("'\"") for name, kind in UNLISTED.findall(text) if kind.lower() != "date"]
    # Read as strings, numbers keep their spelling, and "integer" ones their fractions.
    text = UNLISTED.sub(r"@attribute \1 string", text)
    try:
        relation = arff.loads("\n".join(map(str.strip, text.split("\n"))), return_type=arff.DENSE_GEN)
        require_table_size(0, len(relation["attributes"]))
        rows = [["?" if cell is None else str(cell) for cell in row] for row in islice(relation["data"], MAX_ROWS + 1)]
    except Refusal:
        raise
    except (IndexError, ValueError):
        raise Refusal("This ARFF file has a fault in an @attribute line. Give each a name and a type.") from None
    except arff.ArffException as error:
        raise Refusal(f"This ARFF file has a fault: {quote_fault(error)} Correct it there.") from None
    return [name for name, _ in relation["attributes"]], rows, numeric


def quote_fault(error: Exception) -> str:
    # The library formats its message with %, so a cell that holds one breaks str().
    message: str = getattr(error, "message", "")
    line = getattr(error, "line", -1)
    return " ".join(message.replace("%d", str(line) if line > 0 else "of the data").split())[:200]
