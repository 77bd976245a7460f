"""An HMM's evidence as text that people type."""

import re
from collections.abc import Sequence

from core.refusal import Refusal
from scenarios.words import listing, quote

MAX_EVIDENCE_BYTES = 5_000_000
BLANKS = ("-", "–", "?", "_", "")


def write_evidence(evidence: Sequence[str | None], symbols: Sequence[str]) -> str:
    blank = next(mark for mark in BLANKS if mark not in symbols)
    return ", ".join(blank if symbol is None else symbol for symbol in evidence)


def read_evidence(text: str, symbols: Sequence[str]) -> list[str | None]:
    """Symbols, or the start of each, between commas or spaces. A dash, or nothing between commas, is a blank day."""
    return Spellings(symbols).read(text)


class Spellings:
    """The ways in which a model's symbols may be written."""

    def __init__(self, symbols: Sequence[str]) -> None:
        starts: dict[str, set[str]] = {}
        for symbol in symbols:
            for length in range(1, len(symbol) + 1):
                starts.setdefault(symbol[:length].casefold(), set()).add(symbol)
        meanings: dict[str, str | None] = {start: min(owners) for start, owners in starts.items() if len(owners) == 1}
        meanings |= dict.fromkeys(BLANKS)
        meanings |= {symbol.casefold(): symbol for symbol in symbols}
        meanings |= {symbol: symbol for symbol in symbols}
        self.symbols, self.meanings = symbols, meanings
        # Among N, S and NS, “SN” is a slip, and must not pass as two days.
        self.run_together = not any(symbol[0] in symbols for symbol in symbols if len(symbol) > 1)
        # Whole symbols are matched first, since they may hold spaces or commas themselves.
        whole = "|".join(map(re.escape, sorted(symbols, key=len, reverse=True)))
        self.token = re.compile(rf"(?:{whole})(?![^\s,;])|[^\s,;]+|(?<=[,;]) *(?=[,;])", re.IGNORECASE)

    def words(self, text: str) -> list[str]:
        return list(map(str.strip, self.token.findall(text)))

    def read(self, text: str) -> list[str | None]:
        meanings = self.meanings
        evidence: list[str | None] = []
        for word in self.words(text):
            known = word in meanings or word.casefold() in meanings
            for part in word if self.run_together and not known else [word]:
                if part not in meanings and part.casefold() not in meanings:
                    raise self.unknown(word, "in the evidence")
                evidence.append(meanings[part] if part in meanings else meanings[part.casefold()])
        return evidence

    def unknown(self, word: str, where: str) -> Refusal:
        options = listing(map(quote, self.symbols), 16, "or")
        return Refusal(f"{quote(word)} {where} is no symbol. Use {options}, or a dash for none.")
