"""Finding the evidence in a file: a column, a row or running text, with or without a header and day numbers."""

import io
import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from core.refusal import Refusal
from scenarios.files import as_text, require_size
from scenarios.hmm.evidence import MAX_EVIDENCE_BYTES, Spellings
from scenarios.tables import formats
from scenarios.tables.column import fold
from scenarios.tables.formats import Line, used_width
from scenarios.tables.numbers import to_number
from scenarios.tables.table import MISSING_MARKS
from scenarios.words import count, listing, quote

SAMPLE = 200  # the lines, and the cells of a line, from which the layout is judged


@dataclass(frozen=True)
class EvidenceFile:
    """Only the model's symbols can tell a header from an observation, so a file is read once they are known."""

    content: bytes
    notices: list[str]  # filled by reading

    def __call__(self, symbols: Sequence[str]) -> list[str | None]:
        sheet = Sheet(Spellings(symbols), self.notices)
        evidence = sheet.evidence(sheet.lines_of(self.content))
        self.notices.insert(0, f"{count(len(evidence), 'day')} of evidence {'were' if evidence[1:] else 'was'} read.")
        return evidence


def cell_at(line: Line, place: int) -> str:
    return line[1][place] if place < len(line[1]) else ""


def is_day(cell: str) -> bool:
    return bool(re.fullmatch(r"(day ?)?\d[\d\W]*", cell, re.IGNORECASE))


def counts_up(cells: Sequence[str]) -> bool:
    numbers = [to_number(cell) for cell in cells]
    return (
        len(cells) > 1
        and (len(cells) > 2 or numbers[0] in (0, 1))
        and all(a is not None and b == a + 1 for a, b in pairwise(numbers))
    )


class Sheet:
    def __init__(self, spellings: Spellings, notices: list[str]) -> None:
        self.spellings, self.notices = spellings, notices
        self.days_in = cache(self.read_cell)

    def lines_of(self, content: bytes) -> list[Line]:
        require_size(len(content), MAX_EVIDENCE_BYTES, "evidence file")
        if formats.is_workbook(content):
            lines, notices = formats.workbook_lines(content)
            self.notices += notices
            return lines
        text = as_text(content)
        if "\0" in text or (content.removeprefix(BOM_UTF8).strip() and not text):
            raise Refusal("This file is not evidence in a known form. Save it as text, CSV or .xlsx.")
        # Not `separated_lines`: a row of evidence may be longer than any table is wide.
        rows = list(io.StringIO(text, newline=None))
        separator = formats.guess_separator([row[:20_000] for row in list(filter(str.strip, rows))[:SAMPLE]])
        lines = formats.filled(formats.split(rows, separator, strict=True))
        if separator != " ":
            return lines
        # Symbols may hold spaces, and a line of only punctuation holds no words.
        return formats.filled((number, self.spellings.words(" ".join(cells))) for number, cells in lines)

    def read_cell(self, cell: str) -> list[str | None] | None:
        for text in (cell, fold(cell)):
            try:
                return self.spellings.read(text) or [None]
            except Refusal:
                if cell in MISSING_MARKS:
                    return [None]
        return None

    def known(self, cell: str) -> bool:
        return bool(cell) and self.days_in(cell) is not None

    def read(self, cells: Sequence[tuple[int, str]]) -> list[str | None]:
        evidence: list[str | None] = []
        for number, cell in cells:
            if (days := self.days_in(cell)) is None:
                raise self.spellings.unknown(cell, f"on line {number}")
            evidence += days
        return evidence

    def evidence(self, lines: list[Line]) -> list[str | None]:
        if not lines:
            raise Refusal("This file holds no evidence. Give it a symbol for each day, in a column or a row.")
        start = self.start_of(lines)
        body, sample = lines[start:], lines[start : start + SAMPLE]
        width = min(SAMPLE, max(len(cells) for _, cells in sample))
        columns = {place: [cell_at(line, place) for line in sample] for place in range(width)}
        columns = {place: cells for place, cells in columns.items() if any(cells)}
        likely = [place for place, cells in columns.items() if self.holds_symbols(cells)]
        if len(likely) > 1 and counts_up(columns[likely[0]]):  # days, though the first few are also faces of a die
            del likely[0]
        labelled = len(columns) > 1 and any(all(cells) for place, cells in columns.items() if place not in likely)
        headed = start > 0 and len(columns) > 1 and all(cell_at(lines[start - 1], place) for place in columns)
        if len(body) == 1 or not (labelled or headed):
            self.skip(lines[:start])
            return self.running(body)
        if len(likely) > 1:
            raise Refusal(f"Columns {listing(place + 1 for place in likely)} all hold symbols. Keep one of them.")
        place = likely[0] if likely else max(columns)
        if not place:
            self.skip(lines[:start])
            return self.column(body, place)
        # The first days may be blank or misspelt, and are known by their numbers or dates.
        while start and is_day(next(filter(None, lines[start - 1][1]))) and len(lines[start - 1][1]) > place:
            start -= 1
        dated = is_day(cell_at(lines[start], min(columns)))
        notes = {
            line[0] for line in body if dated and not cell_at(line, place) and not is_day(cell_at(line, min(columns)))
        }
        self.skip(lines[:start] + [line for line in body if line[0] in notes])
        return self.column([line for line in lines[start:] if line[0] not in notes], place)

    def start_of(self, lines: list[Line]) -> int:
        """The first line of evidence, below any title, header or row of day numbers."""
        sample = [cells[:SAMPLE] for _, cells in lines[:SAMPLE]]
        holding = [n for n, cells in enumerate(sample) if any(map(self.known, cells))]
        if not holding:
            raise self.spellings.unknown(lines[-1][1][used_width(lines[-1][1]) - 1], f"on line {lines[-1][0]}")
        usual = Counter(used_width(sample[n]) for n in reversed(holding)).most_common(1)[0][0]
        for n in holding[:-1]:
            cells, below = sample[n], sample[n + 1 : n + 6]
            unknown = [place for place, cell in enumerate(cells) if cell and not self.known(cell)]
            lined_up = usual > 1 and any(self.known(a) and self.known(b) for a, b in zip(cells, below[0], strict=False))
            title = bool(unknown) and used_width(cells) != usual and not lined_up
            header = any(  # such as “Day, Umbrella”: a word over numbers or dates
                cell not in ("", *MISSING_MARKS)
                and not re.search(r"\d", cell)
                and all(re.search(r"\d", "".join(r[p : p + 1])) for r in below)
                for p, cell in enumerate(cells)
                if len(cells) > 1 and not (self.known(cell) and self.known("".join(below[0][p : p + 1])))
            )
            day_row = len(lines) == n + 2 and usual > 3 and (counts_up(cells) or counts_up(cells[1:]))
            if not (title or header or day_row):
                return n
        return holding[-1]

    def holds_symbols(self, cells: Sequence[str]) -> bool:
        filled = list(filter(None, cells))
        return sum(map(self.known, filled)) * 2 > len(filled)

    def skip(self, lines: list[Line]) -> None:
        if lines:
            shown = (f"line {number} ({quote(' '.join(filter(None, cells)))})" for number, cells in lines)
            self.notices.append(f"Skipped, as not evidence: {listing(shown, most=3)}.")

    def running(self, lines: list[Line]) -> list[str | None]:
        """Every cell, line after line."""
        margin = min(next(place for place, cell in enumerate(cells) if cell) for _, cells in lines)
        cells = [(number, cell) for number, row in lines for cell in row[margin : used_width(row)]]
        if len(lines) == 1 and len(cells) > 1 and not self.known(cells[0][1]):
            self.notices.append(f"Skipped, as the row’s label: {quote(cells.pop(0)[1])}.")
        if 1 < len(lines) < len(cells):
            self.notices.append("The lines were read one after another, as one sequence.")
        if lines[-1][0] - lines[0][0] >= len(lines):
            self.notices.append("Empty lines were skipped. Write a dash for a day with no observation.")
        return self.read(cells)

    def column(self, lines: list[Line], place: int) -> list[str | None]:
        days = [to_number(cell_at(line, 0)) for line in lines] if place else []
        for line, (before, day) in zip(lines[1:], pairwise(days), strict=False):
            if before is not None and day is not None and day != before + 1:
                self.notices.append(
                    f"Line {line[0]} has day {day:g} after day {before:g}, but each line was read as the next day."
                )
                break
        return self.read([(line[0], cell_at(line, place)) for line in lines])
