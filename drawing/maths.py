"""Numbers and lines of arithmetic.

Lines are ordinary markup: unlike MathML, they wrap on a phone and need no maths font.
"""

import math
from collections.abc import Iterable, Sequence

from drawing.markup import Element, Node, tag
from scenarios.words import SUPERSCRIPT


def number(value: float, places: int = 3) -> str:
    """Rounded for reading, but never to a 0 that is not one.

    >>> number(0.5), number(-1.23456), number(0.00001234), number(12345.678)
    ('0.5', '−1.235', '1.23×10⁻⁵', '12,346')
    """
    size = abs(value)
    if size == 0:
        return "0"
    if not 1e-4 <= size < 1e9:
        digits, power = f"{value:.2e}".split("e")
        text = f"{float(digits):g}×10{str(int(power)).translate(SUPERSCRIPT)}"
    elif size >= 10_000:
        text = f"{value:,.0f}"
    else:
        text = f"{value:.{max(places, 1 - math.floor(math.log10(size)))}f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


def from_log(log_value: float, digits: int = 4) -> str:
    """A likelihood that is carried as its logarithm, to so many significant digits, even beyond a float's range.

    >>> from_log(math.log(0.25)), from_log(-1000), from_log(1000)
    ('0.25', '5.08×10⁻⁴³⁵', '1.97×10⁴³⁴')
    """
    if abs(log_value) < 700 or log_value == -math.inf:
        return number(math.exp(log_value), digits - 1 - math.floor(max(log_value, -700) / math.log(10)))
    power, fraction = divmod(log_value / math.log(10), 1)
    return f"{10**fraction:.3g}×10{str(int(power)).translate(SUPERSCRIPT)}"


def exact(value: float) -> str:
    """A number that was given, not worked out, with all its digits."""
    return f"{value + 0:.15g}"


def chance(p: float, places: int = 2) -> str:
    """A probability in a fixed width. Only what is certain, to a float's precision, reads 0 or 1."""
    unit = 10.0**-places
    if p == 0 or p > 1 - 1e-15:
        return f"{p:.0f}"
    return f"<{unit:g}" if p < unit / 2 else f">{1 - unit:g}" if p >= 1 - unit / 2 else f"{p:.{places}f}"


def probability(p: float) -> str:
    """A probability for arithmetic, with more places where four would round it to 1."""
    return number(p, 4 if p < 0.99995 else min(14, 1 - math.floor(math.log10(max(1 - p, 1e-14)))))


def factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def shortened(terms: Sequence[str], most: int) -> list[str]:
    return list(terms) if len(terms) <= most else [*terms[: most - 2], "…", terms[-1]]


def vector(values: Sequence[float], most: int = 5) -> str:
    shown = [*values[:most], values[-1]] if len(values) > most else values
    return f"({', '.join(shortened([number(value) for value in shown], most))})"


def line(*parts: Node | None) -> Element:
    return tag("div.line", *parts)


def aside(text: str) -> Element:
    return tag("div.line.aside", text)


def term(colour: str, *parts: Node) -> Element:
    return tag(f"span.term.{colour}", *parts)


def sub(*parts: Node) -> Element:
    return tag("sub", *parts)


def answer(*parts: Node) -> Element:
    return tag("strong", *parts)


def joined(separator: str, parts: Iterable[Node]) -> list[Node]:
    return [piece for part in parts for piece in (separator, part)][1:]
