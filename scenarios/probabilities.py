"""Rows of probabilities as people type them."""

import math
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from core.refusal import Refusal

ROUNDED_ROW = 0.005  # how far from 1 a row may sum, and still be taken for a rounded one

Row = tuple[Annotated[float, Field(ge=0, le=1)], ...]


def uniform(size: int) -> tuple[float, ...]:
    return (1 / size,) * size


def rescaled(weights: Sequence[float]) -> tuple[float, ...]:
    total = math.fsum(weights)
    return tuple(round(weight / total, 12) for weight in weights) if total else uniform(len(weights))


def distribution(row: Sequence[float], name: str, notices: list[str]) -> list[float]:
    """The row, summing to exactly 1. If that changes it by enough to see, a notice is added."""
    total = math.fsum(row)
    if abs(total - 1) > ROUNDED_ROW:
        change = "Lower" if total > 1 else "Raise"
        raise Refusal(f"{name} sums to {total:.6g}, not 1. {change} it by {abs(total - 1):.6g}.")
    if abs(total - 1) > 1e-6:
        notices.append(f"{name} sums to {total:.10g}, so it was rescaled to sum to 1.")
    return [p / total for p in row]
