"""Matching a scene to the model, and finding where they differ.

A model is a graph whose links each have a force. A plain link records what examples have had so far; only must and
must-not links can rule a scene out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Literal, NamedTuple

from core.winston.blocks import PROPERTIES, Block, Description, Link, Values, describe

LETTERS = "ABCD"
Force = Literal["plain", "must", "must-not"]


class Claim(NamedTuple):
    force: Force
    values: Values = frozenset()  # those that a property may take


Model = Mapping[Link, Claim]


class Difference(NamedTuple):
    """Links of one kind that differ in the same way, such as both of an arch's supports gone."""

    kind: str
    extra: bool  # the scene has them and the model does not; otherwise the scene falls short of the model
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Match:
    letters: str  # for each block in turn
    scene: Description
    unmet: list[Link]  # what the model has and the scene lacks
    extra: list[Link]  # what the scene has and the model lacks or forbids
    broken: list[Link]  # the must and must-not links among those

    @property
    def accepted(self) -> bool:
        return not self.broken

    @property
    def cost(self) -> tuple[int, ...]:
        """Structure counts first. Force only settles ties, so a scene cannot dodge a must by a far-fetched match."""
        structure = sum(link.kind in ("supports", "touches") for link in self.unmet)
        return structure, len(self.unmet), len(self.broken), len(self.extra)

    @property
    def differences(self) -> list[Difference]:
        """Each is told once: a lone part stands for all its links, and a reversed link is just missing."""
        lone = {link.parts for link in self.unmet + self.extra if link.kind == "has-part"}
        groups: dict[tuple[str, bool], list[Link]] = {}
        for link in self.unmet + self.extra:
            extra = link in self.extra
            reverse = extra and link not in self.broken and Link(link.kind, link.parts[::-1]) in self.unmet
            if link.kind == "has-part" or not (reverse or lone & set(link.parts)):
                groups.setdefault((link.kind, extra), []).append(link)
        return [Difference(kind, extra, tuple(links)) for (kind, extra), links in groups.items()]


def parts_of(model: Model) -> list[str]:
    return [link.parts for link, claim in model.items() if link.kind == "has-part" and claim.force != "must-not"]


def compare(model: Model, blocks: Sequence[Block], letters: str) -> Match:
    scene = describe(dict(zip(letters, blocks, strict=True)))
    wanted = {link: claim.values for link, claim in model.items() if claim.force != "must-not"}
    unmet = [link for link, values in wanted.items() if link not in scene or not scene[link] <= values]
    extra = [link for link in scene if link not in wanted and link.kind not in PROPERTIES]
    broken = [link for link in unmet + extra if link in model and model[link].force != "plain"]
    return Match(letters, scene, unmet, extra, broken)


def pairings(model: Model, blocks: int) -> list[str]:
    """Every way to give the blocks the model's letters. Blocks left over get spare ones."""
    parts = parts_of(model)
    spare = [letter for letter in LETTERS if letter not in parts][: max(blocks - len(parts), 0)]
    return ["".join(letters) for letters in permutations(parts + spare, blocks)]


def match(model: Model, blocks: Sequence[Block]) -> Match:
    candidates = (compare(model, blocks, letters) for letters in pairings(model, len(blocks)))
    return min(candidates, key=lambda candidate: candidate.cost)
