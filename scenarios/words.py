"""Small pieces of the sentences that users read."""

from collections.abc import Iterable


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def quote(text: object) -> str:
    """A user's text inside a sentence: short, and on one line."""
    return f"“{clip(''.join(c if c.isprintable() else ' ' for c in str(text)[:41]), 40)}”"


def count(n: int, one: str, many: str = "") -> str:
    return f"{n:,} {one if n == 1 else many or one + 's'}"


def listing(items: Iterable[object], most: int = 8, last: str = "and") -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
