"""An HMM's evidence as text that people type."""

import re
from collections.abc import Sequence

from core.refusal import Refusal
from scenarios.words import listing, quote

BLANKS = ("-", "–", "?", "_", "")


def write_evidence(evidence: Sequence[str | None], symbols: Sequence[str]) -> str:
    blank = next(mark for mark in BLANKS if mark not in symbols)
    return ", ".join(blank if symbol is None else symbol for symbol in evidence)


def read_evidence(text: str, symbols: Sequence[str]) -> list[str | None]:
    """Symbols, or the start of each, between commas or spaces. A dash, or nothing between commas, is a blank day."""
    starts: dict[str, set[str]] = {}
    for symbol in symbols:
        for length in range(1, len(symbol) + 1):
            starts.setdefault(symbol[:length].casefold(), set()).add(symbol)
    meanings: dict[str, str | None] = {start: min(owners) for start, owners in starts.items() if len(owners) == 1}
    meanings |= dict.fromkeys(BLANKS)
    meanings |= {symbol.casefold(): symbol for symbol in symbols}
    meanings |= {symbol: symbol for symbol in symbols}

    # Whole symbols are matched first, since they may hold spaces or commas themselves.
    whole = "|".join(map(re.escape, sorted(symbols, key=len, reverse=True)))
    token = re.compile(rf"(?:{whole})(?![^\s,;])|[^\s,;]+|(?<=[,;]) *(?=[,;])", re.IGNORECASE)
    evidence: list[str | None] = []
    for word in map(str.strip, token.findall(text)):
        known = word in meanings or word.casefold() in meanings
        for part in [word] if known else word:  # one-letter symbols may be run together
            if part not in meanings and part.casefold() not in meanings:
                options = listing(map(quote, symbols), 10, "or")
                raise Refusal(f"{quote(word)} in the evidence is no symbol. Use {options}, or a dash for none.")
            evidence.append(meanings[part] if part in meanings else meanings[part.casefold()])
    return evidence
