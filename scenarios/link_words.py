"""The links of Winston's graphs, in words."""

from collections.abc import Iterable

from core.winston.blocks import CLASSES, COLOURS, PROPERTIES, Link, Values
from core.winston.matching import Claim, Match, Model

VERBS = {
    "supports": {"plain": "supports", "must": "must support", "must-not": "must not support"},
    "touches": {"plain": "touches", "must": "must touch", "must-not": "must not touch"},
    "left-of": {"plain": "is left of", "must": "must be left of", "must-not": "must not be left of"},
    "has-part": {"plain": "is present", "must": "must be present", "must-not": "must not be present"},
}
DENIALS = {
    "supports": "does not support",
    "touches": "does not touch",
    "left-of": "is not left of",
}


def value_name(kind: str, values: Values) -> str:
    if kind == "shape":
        return next(name for name, shapes in CLASSES.items() if shapes == values)
    if kind == "colour":
        return " or ".join(colour for colour in COLOURS if colour in values)
    low, high = min(map(int, values)), max(map(int, values))
    return f"{low}{f'–{high}' * (high > low)} {'wide' if kind == 'width' else 'high'}"


def stated(link: Link, claim: Claim) -> str:
    """
    >>> stated(Link("touches", "AB"), Claim("must-not")), stated(Link("shape", "C"), Claim("must", CLASSES["block"]))
    ('A must not touch B', 'C must be a block')
    """
    if link.kind not in PROPERTIES:
        return f"{link.parts[0]} {VERBS[link.kind][claim.force]} {link.parts[1:]}".strip()
    verb = "must be" if claim.force == "must" else "is"
    return f"{link.parts} {verb} {'a ' * (link.kind == 'shape')}{value_name(link.kind, claim.values)}"


def observed(link: Link, match: Match) -> str:
    """What the scene has in place of a link."""
    if link in match.scene:
        return stated(link, Claim("plain", match.scene[link]))
    absent = [part for part in link.parts if part not in match.letters]
    return f"{absent[0]} is missing" if absent else f"{link.parts[0]} {DENIALS[link.kind]} {link.parts[1]}"


def claims(model: Model, links: Iterable[Link]) -> list[str]:
    return [stated(link, model[link]) for link in links]


def demands(model: Model) -> list[Link]:
    """The links that can rule a scene out, with the structure first."""
    links = (link for link, claim in model.items() if claim.force != "plain")
    return sorted(links, key=lambda link: link.kind in PROPERTIES)


def faults(model: Model, match: Match) -> list[str]:
    def instead(link: Link) -> str:
        if link.kind in PROPERTIES or not set(link.parts) <= set(match.letters):
            return observed(link, match)
        return ("does" if link.kind in ("supports", "touches") else "is") + " not" * (link not in match.scene)

    return [f"{stated(link, model[link])}, but {instead(link)}" for link in match.broken]
