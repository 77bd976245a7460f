"""One entry of the full joint distribution: P(b, pits) = P(b | pits) P(pits)."""

from collections.abc import Set
from decimal import Decimal
from typing import NamedTuple

from core.wumpus.world import Square, World, neighbours


class Entry(NamedTuple):
    agrees: dict[Square, bool]  # for each visited square: do these pits give just what was felt there?
    likelihood: int  # P(b | pits)
    prior: Decimal  # P(pits)

    @property
    def joint(self) -> Decimal:
        return self.likelihood * self.prior


def joint_entry(world: World, pits: Set[Square]) -> Entry:
    """
    >>> slide = World(4, 0.2, {(1, 1): False, (1, 2): True, (2, 1): True})
    >>> joint_entry(slide, {(2, 2)}).likelihood, joint_entry(slide, {(1, 3)}).likelihood
    (1, 0)
    """
    agrees = {square: felt == bool(neighbours(square) & pits) for square, felt in sorted(world.breezes.items())}
    return Entry(agrees, int(all(agrees.values())), world.weight(len(pits), world.size**2))
