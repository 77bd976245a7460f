"""Choosing the order of elimination, and knowing its cost before any number is multiplied.

Eliminating Y builds a factor over Y and every variable that shares a factor with it. Those then all share the new one.
"""

from collections.abc import Iterable, Sequence
from math import prod
from typing import NamedTuple

from core.bayes.factors import Factor


class Plan(NamedTuple):
    order: list[int]
    scopes: list[set[int]]  # the variables of each product, the last one included
    sizes: list[int]  # and its number of rows

    @property
    def largest(self) -> int:
        return max(self.sizes)


def plan(factors: Sequence[Factor], X: int, first: Iterable[int] = ()) -> Plan:
    states = {Y: n for factor in factors for Y, n in zip(factor.variables, factor.log_values.shape, strict=True)}
    return plan_for([factor.variables for factor in factors], states, X, first)


def plan_for(scopes: Iterable[Sequence[int]], states: dict[int, int], X: int, first: Iterable[int] = ()) -> Plan:
    """After the variables in `first`, greedily the one whose product has the fewest rows."""
    shared: dict[int, set[int]] = {Y: set() for Y in sorted(states)}
    for scope in scopes:
        for Y in scope:
            shared[Y].update(scope)
    rows = {Y: prod(map(states.__getitem__, scope)) for Y, scope in shared.items() if Y != X}
    chosen = [Y for Y in dict.fromkeys(first) if Y in rows]
    made = Plan([], [], [])
    while rows:
        Y = chosen.pop(0) if chosen else min(rows, key=rows.__getitem__)
        made.order.append(Y)
        made.scopes.append(shared[Y])
        made.sizes.append(rows.pop(Y))
        for Z in shared[Y]:
            if Z in rows:
                shared[Z] |= shared[Y]
                shared[Z].remove(Y)
                rows[Z] = prod(map(states.__getitem__, shared[Z]))
    return Plan(made.order, [*made.scopes, {X}], [*made.sizes, states[X]])
