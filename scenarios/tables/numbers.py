"""Numbers as people write them: 1.5, 1,5, 1,234.5, 1.234,5, 1 234, −3, (3), 2e-3."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

DecimalMark = Literal[".", ","]


def spelling(point: str, group: str) -> re.Pattern[str]:
    whole = rf"(\d+|[1-9]\d{{0,2}}([{group} '’]\d{{3}})+)"
    return re.compile(rf"[+-]?({whole}([{point}]\d*)?|[{point}]\d+)([eE][+-]?\d+)?", re.ASCII)


SPELLINGS: dict[DecimalMark, re.Pattern[str]] = {".": spelling(".", ","), ",": spelling(",", ".")}
DASHES = str.maketrans("−–‐", "---")
NEGATIVE_IN_ACCOUNTS = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")
PLAIN = {
    ".": str.maketrans("", "", ", '’"),
    ",": str.maketrans(",", ".", ". '’"),
}


def readings(text: str) -> dict[DecimalMark, float]:
    """What the text is worth under each decimal mark that it fits. Only the likes of 1,234 have two values."""
    text = unicodedata.normalize("NFKC", text).translate(DASHES)
    if accounts := NEGATIVE_IN_ACCOUNTS.fullmatch(text):
        text = "-" + (accounts[1] or accounts[2])
    values = {mark: float(text.translate(PLAIN[mark])) for mark, form in SPELLINGS.items() if form.fullmatch(text)}
    return {mark: value for mark, value in values.items() if math.isfinite(value)}


def to_number(text: str, decimal: DecimalMark = ".") -> float | None:
    values = readings(text)
    return values.get(decimal, next(iter(values.values()), None))


def decimal_evidence(cells: Iterable[str]) -> tuple[set[DecimalMark], str | None]:
    """The decimal marks that some cell can only be read with, and a cell that has two values."""
    marks: set[DecimalMark] = set()
    doubtful = None
    for cell in cells:
        values = readings(cell)
        if len(values) == 1:
            marks.update(values)
        elif len(set(values.values())) == 2:
            doubtful = doubtful or cell
    return marks, doubtful
