"""The blocks world, and the links that describe a scene in it.

A block stands in a box on a grid: x and y are the box's bottom left corner.
"""

from collections.abc import Mapping
from itertools import permutations
from typing import Literal, NamedTuple, get_args

Shape = Literal["brick", "wedge", "cylinder", "ball"]
Colour = Literal["red", "blue", "green"]
Values = frozenset[str | int]
Span = tuple[float, float]

SHAPES: tuple[Shape, ...] = get_args(Shape)
COLOURS: tuple[Colour, ...] = get_args(Colour)
PROPERTIES = ("shape", "colour", "width", "height")
# The classification tree, from the leaves up. A class is the set of shapes below it.
CLASSES: dict[str, Values] = {
    **{shape: frozenset({shape}) for shape in SHAPES},
    "block": frozenset({"brick", "wedge"}),
    "roller": frozenset({"cylinder", "ball"}),
    "solid": frozenset(SHAPES),
}


class Link(NamedTuple):
    """has-part and the properties belong to one part; supports, touches and left-of join two."""

    kind: str
    parts: str  # a letter for each


Description = dict[Link, Values]  # only a property has a value


class Block(NamedTuple):
    shape: Shape
    colour: Colour
    x: int
    y: int
    width: int
    height: int

    @property
    def across(self) -> Span:
        return self.x, self.x + self.width

    @property
    def up(self) -> Span:
        return self.y, self.y + self.height

    # Where the outline reaches each edge of the box: all along it, or at one point.

    @property
    def top(self) -> Span:
        return middle(self.across) if self.shape in ("wedge", "ball") else self.across

    @property
    def base(self) -> Span:
        return middle(self.across) if self.shape == "ball" else self.across

    @property
    def side(self) -> Span:
        return {"wedge": (self.y, self.y), "ball": middle(self.up)}.get(self.shape, self.up)


def middle(span: Span) -> Span:
    return sum(span) / 2, sum(span) / 2


def shared(a: Span, b: Span) -> float:
    """The length that two spans have in common: 0 if they just meet, and negative if they are apart."""
    return min(a[1], b[1]) - max(a[0], b[0])


def collide(a: Block, b: Block) -> bool:
    return shared(a.across, b.across) > 0 and shared(a.up, b.up) > 0


def supports(a: Block, b: Block) -> bool:
    return a.y + a.height == b.y and shared(a.across, b.across) > 0 and shared(a.top, b.base) >= 0


def left_of(a: Block, b: Block) -> bool:
    return a.x + a.width <= b.x and shared(a.up, b.up) > 0


def touches(a: Block, b: Block) -> bool:
    """Side by side, with a on the left."""
    return left_of(a, b) and a.x + a.width == b.x and shared(a.side, b.side) >= 0


def describe(scene: Mapping[str, Block]) -> Description:
    """The graph of a scene whose blocks have been given letters.

    >>> house = describe({"A": Block("brick", "red", 0, 0, 2, 2), "B": Block("wedge", "red", 0, 2, 2, 1)})
    >>> [link for link in house if len(link.parts) == 2]
    [Link(kind='supports', parts='AB')]
    """
    links: Description = {}
    for part, block in sorted(scene.items()):
        links[Link("has-part", part)] = frozenset()
        links |= {Link(kind, part): frozenset({getattr(block, kind)}) for kind in PROPERTIES}
    for a, b in permutations(sorted(scene), 2):
        if supports(scene[a], scene[b]):
            links[Link("supports", a + b)] = frozenset()
        if left_of(scene[a], scene[b]):
            links[Link("left-of", a + b)] = frozenset()
        if touches(scene[a], scene[b]):
            links[Link("touches", min(a, b) + max(a, b))] = frozenset()  # it has no direction
    return links
