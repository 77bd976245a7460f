"""HTML and SVG as nested tuples.

The player builds elements from them and makes every string a text node, so nothing needs escaping.
"""

from collections.abc import Iterable
from typing import Any, TypeAlias

Element: TypeAlias = tuple[str, dict[str, Any], list["Node"]]
Node: TypeAlias = str | Element
Edit: TypeAlias = tuple[Any, ...]  # the name of one of a page's edits, then its arguments

TONES = 8


def tag(name: str, /, *children: Node | None, **attributes: Any) -> Element:
    """`tag("p.note", "Hello", aria_label="x")`. Children and attributes that are None are left out.

    The player acts on a few attributes:

    data_edit, data_other_edit   the edit that a click or change sends; the other is for Shift or right click
    data_slot, data_figure       filled from the current frame, or with the named Plotly figure
    data_shown, data_lit         (first, last + 1, …): the frames in which it is visible, or highlighted
    data_picture                 what "this figure" means in an export, if not the whole stage
    data_thumbnail               the part that the gallery shows
    data_sound                   a button plays this WAV
    data_record, data_seconds    a button records for so long, and sends the sound with this edit
    data_screen_only             left out of the worked solution
    data_follow                  scroll to it when it is highlighted, or when it appears with class "lit"
    """
    if attributes:
        attributes = {key.replace("_", "-"): value for key, value in attributes.items() if value is not None}
    return name, attributes, [child for child in children if child is not None]


def slot(name: str, element: str = "div", **attributes: Any) -> Element:
    return tag(element, data_slot=name, **attributes)


def frame_ranges(frames: Iterable[int]) -> list[int]:
    """Frames as data_shown and data_lit take them.

    >>> frame_ranges([2, 3, 4, 7])
    [2, 5, 7, 8]
    """
    own = set(frames)
    return sorted(own ^ {frame + 1 for frame in own})


def tone(index: int) -> str:
    """The colour class of the n-th state or class."""
    return f"c{index % TONES}"


def table(name: str, head: Iterable[Node], rows: Iterable[Element], *before: Node) -> Element:
    heading = tag("tr", *(tag("th", cell, scope="col") if cell else tag("td") for cell in head))
    return tag(name, *before, tag("thead", heading), tag("tbody", *rows))


def scroller(name: str, label: str, *children: Node | None) -> Element:
    """A panel that scrolls, and so must be reachable by keyboard."""
    return tag(f"{name}.scrolls", *children, tabindex=0, role="group", aria_label=label)


def meter(share: float) -> Element:
    return tag("span.meter", tag("span", style=f"width:{share:.1%}"))


def key_entry(colour: str, mark: str, label: str) -> Element:
    """One entry of a legend."""
    return tag(f"span.entry.{colour}", tag("b", mark, aria_hidden="true"), label)


def svg(name: str, width: float, height: float, label: str, *children: Node | None, **attributes: Any) -> Element:
    attributes.setdefault("role", "img")
    return tag(name, *children, viewBox=f"0 0 {width:.0f} {height:.0f}", aria_label=label, **attributes)


def xy(point: complex) -> str:
    """A place in an SVG path. As complex numbers, places turn and step along a direction in one operation."""
    return f"{point.real:.1f} {point.imag:.1f}"


def arrowhead(tip: complex, heading: complex) -> str:
    return f"M{xy(tip)}L{xy(tip - heading * (14 + 7j))}L{xy(tip - heading * (14 - 7j))}z"


def text_width(text: str, size: float = 15) -> float:
    """A slight overestimate, since the layout is made without the viewer's fonts."""
    return size * sum(
        1.05 if ord(c) > 0x2000 or c in "MW@" else 0.85 if c in "mw" else 0.66 if c.isupper() else 0.55 for c in text
    )
