"""Networks of a regular shape, made to order."""

from itertools import product
from string import ascii_uppercase
from typing import Any


def noisy_node(name: str, parents: list[str], at: tuple[float, float] | None = None) -> dict[str, Any]:
    """True more often the more of its parents are."""
    shares = [sum(states) / len(states) if states else 0.5 for states in product((1, 0), repeat=len(parents))]
    rows = [(round(0.1 + 0.7 * share, 3), round(0.9 - 0.7 * share, 3)) for share in shares]
    return {"name": name, "parents": parents, "rows": rows, "at": at}


def grid(size: int) -> list[dict[str, Any]]:
    """A1, A2, …: each node depends on the one above it and the one to its left."""

    def name(column: int, row: int) -> str:
        return f"{ascii_uppercase[row]}{column + 1}"

    return [
        noisy_node(name(x, y), [name(*at) for at in ((x, y - 1), (x - 1, y)) if min(at) >= 0], (x, y))
        for y, x in product(range(size), repeat=2)
    ]


def hub(spokes: int) -> list[dict[str, Any]]:
    """A hub with a query Q above it, and below it hidden H1, H2, …, each with a child E1, E2, … to observe."""
    middle, numbers = (spokes - 1) / 2, range(1, spokes + 1)
    return [
        noisy_node("Q", [], (middle, 0)),
        noisy_node("Hub", ["Q"], (middle, 1)),
        *(noisy_node(f"H{n}", ["Hub"], (n - 1, 2)) for n in numbers),
        *(noisy_node(f"E{n}", [f"H{n}"], (n - 1, 3)) for n in numbers),
    ]
