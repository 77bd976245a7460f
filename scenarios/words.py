"""Small pieces of the sentences that users read."""

import re
from collections.abc import Iterable

SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def clip(text: str, width: int) -> str:
    """A user's text, short and on one line."""
    text = text if len(text) <= width else text[: width - 1] + "…"
    return text if text.isprintable() else re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def quote(text: object) -> str:
    return f"“{clip(str(text), 40)}”"


def count(n: int, one: str, many: str = "") -> str:
    return f"{n:,} {one if n == 1 else many or one + 's'}"


def listing(items: Iterable[object], most: int = 8, last: str = "and") -> str:
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def large(n: int) -> str:
    """A count that may have hundreds of digits."""
    power = str(len(str(n)) - 1).translate(SUPERSCRIPT)
    return f"{n:,}" if n < 10**12 else f"{str(n)[0]}.{str(n)[1]}×10{power}"
