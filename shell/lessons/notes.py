"""Numbers in a stop's words, taken from its run: {fixes}, {pits.2,2}, {filtered.2.1:2}."""

import re
from collections.abc import Callable
from typing import Any

from drawing.maths import number

PLACEHOLDER = re.compile(r"\{([^{}:]+)(?::(\d|%))?\}")


def filled(text: str, result: Callable[[], dict[str, Any]]) -> str:
    """A path leads into the result, with lists counted from 1. Braces that lead nowhere stay as they are."""

    def value(found: re.Match[str]) -> str:
        here: Any = result()
        for key in found[1].split("."):
            if isinstance(here, list) and key.isascii() and key.isdigit() and 1 <= int(key) <= len(here):
                here = here[int(key) - 1]
            elif isinstance(here, dict) and key in here:
                here = here[key]
            else:
                return found[0]
        if type(here) is int and 1000 <= here < 10**9 and found[2] != "%":
            return f"{here:,}"
        if isinstance(here, float | int):
            return f"{here:.0%}" if found[2] == "%" else number(here, int(found[2] or 3))
        return here if isinstance(here, str) else found[0]

    return PLACEHOLDER.sub(value, text)
