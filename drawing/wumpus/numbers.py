"""Weights and counts, which on a large board run to hundreds of digits."""

from decimal import Decimal

from drawing.markup import Element, tag
from drawing.maths import from_log, probability
from scenarios.words import large


def weight(value: Decimal) -> str:
    return from_log(float(value.ln()), 3) if 0 < value < 1e-300 else probability(float(value))


def power(n: int, base: str = "2") -> Element:
    return tag("span", base, tag("sup", str(n)))


def many(n: int, what: str) -> str:
    return f"{large(n)} {what}{'s' * (n != 1)}"
