"""One column's cells, grouped into the values that they spell."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.arrays import Flags, Vector
from core.trees.data import MISSING
from scenarios.tables.numbers import DecimalMark, to_number

MAX_WHOLE_CATEGORIES = 10
NEEDLESS_END = re.compile(r"^(-?\d+)[.,]00?$|([^\W\d])\.$")
PLAIN_NUMBERS = re.compile(r"[-+.\deE]*", re.ASCII)


def fold(text: str, match_case: bool = False) -> str:
    """What the spellings of one value share: `Yes` and `yes.`, `3` and `3.0`."""
    if match_case:
        return unicodedata.normalize("NFC", text)
    return NEEDLESS_END.sub(r"\1\2", " ".join(unicodedata.normalize("NFKC", text).casefold().split()))


class Column:
    """Work is done once for each distinct spelling, and spread over the rows by `which`."""

    def __init__(
        self,
        name: str,
        cells: Sequence[str],
        missing: Collection[str],
        decimal: DecimalMark,
        match_case: bool,
    ) -> None:
        self.name, self.decimal, self.match_case = name, decimal, match_case
        self.spellings = list(dict.fromkeys(cells))
        places = dict(zip(self.spellings, range(len(self.spellings)), strict=True))
        self.which = np.fromiter(map(places.__getitem__, cells), np.int32, len(cells))
        self.is_missing: Flags = np.zeros(len(self.spellings), dtype=bool)
        self.is_missing[[places[mark] for mark in ("", *missing) if mark in places]] = True

    @property
    def gaps(self) -> Flags:
        """For each row, whether its cell is missing."""
        return self.is_missing[self.which]

    @cached_property
    def worth(self) -> Vector:
        """Each spelling's number; NaN for text and for missing cells."""
        worth = np.full(len(self.spellings), np.nan)
        present = np.array(self.spellings, dtype=object)[~self.is_missing]
        try:
            if self.decimal != "." or not PLAIN_NUMBERS.fullmatch("".join(present)):
                raise ValueError
            worth[~self.is_missing] = present.astype(float)  # ten times faster, where it applies
        except ValueError:
            worth[~self.is_missing] = [to_number(text, self.decimal) for text in present]
        return np.where(np.isfinite(worth), worth, np.nan)

    @property
    def numbers(self) -> Vector:
        return self.worth[self.which]

    @cached_property
    def text_rows(self) -> NDArray[np.intp]:
        """The rows whose cell is neither a number nor missing."""
        return np.flatnonzero((np.isnan(self.worth) & ~self.is_missing)[self.which])

    @property
    def all_numbers(self) -> bool:
        return len(self.text_rows) == 0 and not self.is_missing.all()

    @property
    def looks_numeric(self) -> bool:
        """Numbers are split at thresholds, except that a few whole numbers are categories."""
        distinct = np.unique(self.worth[~self.is_missing])
        return self.all_numbers and (len(distinct) > MAX_WHOLE_CATEGORIES or bool((distinct % 1).any()))

    @property
    def looks_like_id(self) -> bool:
        """Whether it names the rows instead of describing them."""
        rows = len(self.which)
        if rows < 3 or len(self.spellings) < 0.95 * rows:
            return False
        if re.search(r"(^|[\W_])(id|index)$", self.name.casefold()):
            return True
        if self.all_numbers:
            return rows >= 5 and any(np.array_equal(self.numbers, np.arange(rows) + first) for first in (0, 1))
        return rows >= 5 and len(self.text_rows) > rows / 2

    @cached_property
    def categories(self) -> tuple[tuple[str, ...], NDArray[np.int32]]:
        """The values in order of first appearance, each in its commonest spelling, and each row's value."""
        uses = np.bincount(self.which, minlength=len(self.spellings)).tolist()
        groups: dict[str | None, list[int]] = {}
        for place, (text, missing) in enumerate(zip(self.spellings, self.is_missing, strict=True)):
            groups.setdefault(None if missing else fold(text, self.match_case), []).append(place)
        codes = np.zeros(len(self.spellings), dtype=np.int32)
        values = []
        for code, (key, places) in enumerate(groups.items()):
            codes[places] = code
            blank = "(blank)" if MISSING in groups else MISSING
            values.append(blank if key is None else self.spellings[max(places, key=uses.__getitem__)])
        return tuple(values), codes[self.which]

    @property
    def present_values(self) -> list[str]:
        values, codes = self.categories
        return [values[code] for code in np.unique(codes[~self.gaps])]

    def cell(self, row: int) -> str:
        return self.spellings[self.which.item(row)]
