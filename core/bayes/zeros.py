"""What the zeros in a network's tables mean for Gibbs sampling: where it may start, and whether it may be trapped.

domains  for each variable, the states that are not yet ruled out
rule     a table that has a zero, and so forbids some combinations of states
"""

from collections.abc import Iterable

import numpy as np

from core.arrays import Flags
from core.bayes.network import Evidence, ImpossibleEvidence, Network, ancestors

Domains = list[list[int]]
PATIENCE = 12_000  # looks at a small table, in the search for one start


class GaveUp(Exception):
    """The search ran out of patience. There may still be a possible state."""


class Zeros:
    def __init__(self, network: Network, e: Evidence) -> None:
        self.network, self.looks = network, 0
        possible = {Y: np.isfinite(variable.factor.log_values) for Y, variable in enumerate(network)}
        self.rules = {Y: table for Y, table in possible.items() if not table.all()}
        self.scopes = {rule: network[rule].factor.variables for rule in self.rules}
        self.rules_on = [[rule for rule, scope in self.scopes.items() if Y in scope] for Y in possible]
        self.order = list(dict.fromkeys([*ancestors(network, e), *possible]))  # only the former can meet a dead end
        self.domains = [[e[Y]] if Y in e else list(range(len(network[Y].states))) for Y in possible]

    def allowed(self, rule: int, Y: int, domains: Domains) -> Flags:
        """A row for each state left to Y, and a column for each combination left to the rule's other variables."""
        table = self.rules[rule]
        self.looks += 1 + table.size // 10_000
        for axis, Z in enumerate(self.scopes[rule]):
            if len(domains[Z]) < table.shape[axis]:
                table = table.take(domains[Z], axis)
        return table.swapaxes(0, self.scopes[rule].index(Y)).reshape(len(domains[Y]), -1)

    def narrow(self, domains: Domains, rules: Iterable[int]) -> bool:
        """Take out every state that some rule leaves no way to have. False if a variable is left with none."""
        waiting = dict.fromkeys(rules)
        while waiting:
            if self.looks > PATIENCE:
                raise GaveUp
            rule, _ = waiting.popitem()
            for Y in [Z for Z in self.scopes[rule] if len(domains[Z]) > 1] or [rule]:
                left = [y for y, ways in zip(domains[Y], self.allowed(rule, Y, domains), strict=True) if ways.any()]
                if not left:
                    return False
                if left != domains[Y]:
                    domains[Y] = left
                    waiting |= dict.fromkeys(self.rules_on[Y])
        return True

    def narrowed(self) -> Domains:
        self.looks, domains = 0, list(self.domains)
        if not self.narrow(domains, self.rules):
            raise ImpossibleEvidence
        return domains

    def possible_state(self, dice: np.random.RandomState) -> list[int]:
        """A state of positive probability: drawn parents first, backing out of any dead end."""

        def extend(domains: Domains, done: int) -> list[int] | None:
            if done == len(self.order):
                return [y for (y,) in domains]
            Y = self.order[done]
            p = self.network[Y].table[tuple(domains[parent][0] for parent in self.network[Y].parents)]
            luck = np.log(p.clip(1e-300)) + dice.gumbel(size=len(p))  # the largest is a draw from p
            for y in sorted(domains[Y], key=lambda y: -luck[y]):
                tried = [*domains[:Y], [y], *domains[Y + 1 :]]
                if self.narrow(tried, self.rules_on[Y] * (tried != domains)) and (state := extend(tried, done + 1)):
                    return state
            return None

        if state := extend(self.narrowed(), 0):
            return state
        raise ImpossibleEvidence

    def traps(self) -> list[int]:
        """The variables whose zeros may cut the chain off from some possible states. If there is none, it is free.

        A state is safe if a variable can always move to it. Then the chain can always get there, so that variable
        can be fixed there and the question asked of the rest.
        """
        domains = self.narrowed()
        for Y in [*self.order, *reversed(self.order)]:
            if len(domains[Y]) > 1:
                safe = np.ones(len(domains[Y]), dtype=bool)
                for rule in self.rules_on[Y]:
                    allowed = self.allowed(rule, Y, domains)
                    safe &= (allowed == allowed.any(axis=0)).all(axis=1)
                if safe.any():
                    domains[Y] = [domains[Y][safe.argmax()]]
        return [rule for rule in self.rules if not self.allowed(rule, rule, domains).all()]
