"""Procedure W: SPECIALIZE on each near miss, and GENERALIZE on each example.

>>> def arch(top, left=0, right=4, lintel=(0, 3)):
...     posts = [Block("brick", "red", x, 0, 1, 3) for x in (left, right)]
...     return [*posts, Block(top, "red", *lintel, 5, 1)]
>>> misses = [(False, arch("brick", lintel=(6, 0))), (False, arch("brick", 1, 2))]
>>> turns = procedure_w([(True, arch("brick")), *misses, (True, arch("wedge"))])
>>> [change.heuristic for turn in turns for change in turn.changes]
['require-link', 'forbid-link', 'climb-tree']
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from core.winston.blocks import CLASSES, COLOURS, PROPERTIES, Block, Link, Values
from core.winston.matching import LETTERS, Claim, Difference, Match, Model, compare, match

Heuristic = Literal["require-link", "forbid-link", "climb-tree", "enlarge-set", "drop-link", "close-interval"]
Idle = Literal["no model yet", "no difference", "several differences", "ambiguous", "nothing new"]


class Change(NamedTuple):
    heuristic: Heuristic
    links: tuple[Link, ...]
    model: Model  # afterwards


@dataclass(frozen=True)
class Turn:
    """What W made of one scene."""

    before: Model
    match: Match
    after: Model
    changes: Sequence[Change] = ()
    idle: Idle | None = None  # why the model stayed as it was


def procedure_w(scenes: Iterable[tuple[bool, Sequence[Block]]]) -> Iterator[Turn]:
    model: Model = {}
    for is_example, blocks in scenes:
        if model:
            turn = generalize(model, blocks) if is_example else specialize(model, blocks)
        else:
            first = compare(model, blocks, LETTERS[: len(blocks)])
            copy = {link: Claim("plain", values) for link, values in first.scene.items()}
            turn = Turn(model, first, copy) if is_example else Turn(model, first, model, idle="no model yet")
        yield turn
        model = turn.after


def most_important(differences: Sequence[Difference]) -> list[Difference]:
    """A block can hardly move without changing what it is left of, so that counts only when nothing else differs."""
    return [difference for difference in differences if difference.kind != "left-of"] or list(differences)


def specialize(model: Model, blocks: Sequence[Block]) -> Turn:
    best = match(model, blocks)
    suspects = most_important(best.differences)
    if len(suspects) != 1:
        return Turn(model, best, model, idle="several differences" if suspects else "no difference")
    links = tuple(link for link in suspects[0].links if link not in best.broken)
    if not links:
        return Turn(model, best, model, idle="nothing new")
    if suspects[0].extra:
        change = Change("forbid-link", links, {**model, **{link: Claim("must-not") for link in links}})
    else:
        change = Change("require-link", links, {**model, **{link: Claim("must", model[link].values) for link in links}})
    if match(change.model, blocks).accepted:  # an equally good match blames some other link
        return Turn(model, best, model, idle="ambiguous")
    return Turn(model, best, change.model, [change])


def generalize(model: Model, blocks: Sequence[Block]) -> Turn:
    best = match(model, blocks)
    after, changes = dict(model), list[Change]()
    for difference in best.differences:
        # A link that only the example has leaves nothing to drop.
        for link in (link for link in difference.links if link in model):
            heuristic, values = relax(link, model[link].values | best.scene.get(link, frozenset()))
            if heuristic != "drop-link":
                after[link] = Claim("must", values)
            elif link.kind == "has-part":
                after = {other: claim for other, claim in after.items() if link.parts not in other.parts}
            else:
                del after[link]
            alike = changes and (changes[-1].heuristic, changes[-1].links[0].kind) == (heuristic, link.kind)
            changes.append(Change(heuristic, (*(changes.pop().links if alike else ()), link), dict(after)))
    return Turn(model, best, after, changes, None if changes else "nothing new")


def relax(link: Link, seen: Values) -> tuple[Heuristic, Values]:
    """The heuristic for a link that an example contradicts, and the values that it allows from then on."""
    if link.kind not in PROPERTIES or seen == frozenset(COLOURS):
        return "drop-link", frozenset()
    if link.kind == "shape":
        return "climb-tree", next(shapes for shapes in CLASSES.values() if seen <= shapes)
    if link.kind == "colour":
        return "enlarge-set", seen
    return "close-interval", frozenset(range(min(map(int, seen)), max(map(int, seen)) + 1))
