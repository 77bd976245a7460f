"""A board as a Bayesian network."""

from itertools import product
from typing import Any

from core.wumpus.world import Square, World, neighbours

COLUMN = 0.96  # of the usual spacing, so that the lecture's four columns fit their panel


def network_keys(world: World, query: Square | None) -> dict[str, Any]:
    """A node on each square: its pit, or, since a visited square is known to have none, its breeze."""

    def name(square: Square) -> str:
        return f"{'Breeze' if square in world.breezes else 'Pit'} {square[0]},{square[1]}"

    def node(square: Square) -> dict[str, Any]:
        placed = {"name": name(square), "at": (round(COLUMN * (square[0] - 1), 2), world.size - square[1])}
        if square not in world.breezes:
            return placed | {"rows": [(world.prior, float(world.P[False]))]}
        causes = sorted(neighbours(square).intersection(world.unvisited))
        rows = [(1, 0) if any(pits) else (0, 1) for pits in product((True, False), repeat=len(causes))]
        return placed | {"parents": [name(cause) for cause in causes], "rows": rows}

    return {
        "network": [node(square) for square in (*world.unvisited, *sorted(world.breezes))],
        "query": query and name(query),
        "evidence": {name(square): str(felt).lower() for square, felt in sorted(world.breezes.items())},
    }
