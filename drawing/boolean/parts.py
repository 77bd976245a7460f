"""The pieces that the views are built from.

A board is HTML pinned over a stretched SVG, both placed in hundredths of its size. So switches are real buttons,
and text keeps its size from a projector to a phone.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from core.boolean.neuron import Row, Table, inputs_of, place_of, rows
from drawing.boolean.words import NAMES, OUTPUT_COLOURS, indexed
from drawing.markup import Element, Node, slot, tag
from scenarios.boolean import written

Point: TypeAlias = tuple[float, float]
Frames: TypeAlias = tuple[int | None, ...]  # first, last + 1, first, last + 1, …

MOST_LISTED = 3  # inputs; a longer table is folded into a grid


def stage(view: str, hint: str, *panels: Node | None) -> Element:
    return tag(
        "div.boolean.column",
        tag("div.strip.editing", slot("quick"), tag("span.hint", hint)),
        tag(f"div.panels.{view}-view", *panels),
    )


def board(name: str, label: str, lines: Iterable[Node], *pins: Node | None, **attributes: Any) -> Element:
    under = tag("svg", *lines, viewBox="0 0 100 100", preserveAspectRatio="none", aria_hidden="true")
    return tag(f"div.pinboard.{name}", under, *pins, role="group", aria_label=label, **attributes)


def pin(name: str, at: Point, *children: Node | None, **attributes: Any) -> Element:
    return tag(f"{name}.pin", *children, style=f"left:{at[0]:.1f}%;top:{at[1]:.1f}%", **attributes)


def route(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def strokes(name: str, *routes: Iterable[Point], **attributes: Any) -> Element:
    return tag(f"path.{name}", d="".join(map(route, routes)), **attributes)


def spread(many: int, top: float, bottom: float) -> list[float]:
    """The middles of equal bands."""
    return [top + (bottom - top) * (place + 0.5) / many for place in range(many)]


def bit(value: int) -> str:
    """The classes of something that shows a 0 or a 1: hollow or filled, besides its colour."""
    return f"bit.{OUTPUT_COLOURS[value]}" + ".on" * value


def switches(row: Row, places: Sequence[Point], live: bool) -> list[Node]:
    """If the step is not about the user's own switches, a click also goes to one that is."""
    flipped = (written((*row[:i], 1 - row[i], *row[i + 1 :])) for i in range(len(row)))
    return [
        pin(
            f"button.switch.{bit(value)}",
            at,
            f"{indexed('x', i)} = {value}",
            aria_label=f"Switch {indexed('x', i)} = {value}",
            data_edit=("flip_switch", i) if live else ("try_row", other),
        )
        for i, (value, at, other) in enumerate(zip(row, places, flipped, strict=True))
    ]


def output_button(table: Table, row: Row, **attributes: Any) -> Element:
    place = place_of(row)
    return tag(
        f"button.{bit(int(table[place]))}",
        table[place],
        aria_label=attributes.pop("aria_label", f"Row {written(row)}, output {table[place]}"),
        data_edit=("flip_output", place),
        data_other_edit=("try_row", written(row)),
        **attributes,
    )


def truth_table(
    table: Table, lit: Mapping[Row, Frames], rival: str = "", given: Table = "", checked_at: Sequence[int] = ()
) -> Element:
    """The table as buttons. A rival's outputs, `given`, are marked right or wrong from the frames `checked_at`."""
    n = inputs_of(table)

    def mark(row: Row) -> Element | None:
        if not rival:
            return None
        place = place_of(row)
        agrees = given[place] == table[place]
        text = f"{given[place]} " * (n <= MOST_LISTED) + ("✓" if agrees else "✗")
        return tag("span.tick.answer" + ".wrong" * (not agrees), text, data_shown=(checked_at[place], None))

    def heading(text: str, scope: str = "col") -> Element:
        return tag("th", text, scope=scope)

    def inputs(places: range) -> str:
        return "".join(indexed("x", i) for i in places)

    if n <= MOST_LISTED:
        titles = [*(indexed("x", i) for i in range(n)), NAMES.get(table, "output"), *[rival] * bool(rival)]
        head = [tag("tr", *map(heading, titles))]
        body = [
            tag(
                "tr",
                *(tag("td", str(value)) for value in row),
                tag("td", output_button(table, row)),
                tag("td", mark(row)) if rival else None,
                data_lit=lit.get(row),
            )
            for row in rows(n)
        ]
    else:
        down, across = rows(n // 2), rows(n - n // 2)
        head = [
            tag("tr", tag("td"), tag("th", inputs(range(n // 2, n)), colspan=len(across), scope="colgroup")),
            tag("tr", heading(inputs(range(n // 2))), *(heading(written(end)) for end in across)),
        ]
        body = [
            tag(
                "tr",
                heading(written(start), "row"),
                *(
                    tag("td", output_button(table, start + end), mark(start + end), data_lit=lit.get(start + end))
                    for end in across
                ),
            )
            for start in down
        ]
    kind = "listed" if n <= MOST_LISTED else "folded"
    return tag(f"table.truth.{kind}", tag("thead", *head), tag("tbody", *body), aria_label="Truth table")
