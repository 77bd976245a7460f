"""Editing labelled points, on the picture and in a table. Every demo on points shares it."""

import math
from collections.abc import Sequence
from typing import Literal

from core.refusal import Refusal
from drawing.markup import Element, Node, tag
from drawing.plane import Window
from scenarios.points import PointScenario
from scenarios.words import clip, count
from shell.controls import (
    button,
    cells,
    choice,
    click_tools,
    grid,
    number_box,
    page_of,
    remove_button,
    row,
    section,
    select,
    typed_number,
)
from shell.demo import Index, View, replaced
from shell.table_editor import table_sections, way_in
from shell.table_edits import TABLE_EDITS

Tool = Literal["positive", "negative", "delete"]
TOOLS = {"positive": "add ●", "negative": "add ■", "delete": "delete"}


def as_points(scenario: PointScenario) -> PointScenario:
    """An edit on the picture turns a table into the points that are drawn."""
    if not scenario.table:
        return scenario
    points = scenario.labelled_points()
    return scenario.afresh(
        *("table", "target", "positive", "columns"),
        points=points.coordinates.tolist(),
        labels=points.positive.tolist(),
        axes=[clip(name, 200) for name in points.axes],
        classes=[clip(name, 200) for name in points.classes],
    )


def snapped(window: Window, x: float, y: float) -> tuple[float, ...]:
    """Rounded to about a pixel, so that the arithmetic stays readable."""
    spans = (window[1] - window[0], window[3] - window[2])
    return tuple(round(at, -math.floor(math.log10(span / 40))) + 0 for at, span in zip((x, y), spans, strict=True))


def click_plane(
    scenario: PointScenario,
    window: Window,
    x: float,
    y: float,
    point: Index | None,
    other: bool,
    tool: Tool,
) -> PointScenario:
    """A click adds a point, or flips the one it hits. With Shift it adds the other class, or deletes."""
    if point is None and tool == "delete":
        return scenario
    scenario = as_points(scenario).but(window=window)
    if point is None:
        place = snapped(window, x, y)[: scenario.dimensions]
        return scenario.but(points=(*scenario.points, place), labels=(*scenario.labels, (tool == "positive") != other))
    if other or tool == "delete":
        return delete_point(scenario, point)
    return set_label(scenario, point, not scenario.labels[point])


def move_point(scenario: PointScenario, window: Window, x: float, y: float, point: Index) -> PointScenario:
    scenario = as_points(scenario)
    place = snapped(window, x, y)[: scenario.dimensions]
    return scenario.but(points=replaced(scenario.points, point, place), window=window)


def set_label(scenario: PointScenario, point: Index, positive: bool) -> PointScenario:
    return scenario.but(labels=replaced(scenario.labels, point, positive))


def set_coordinate(scenario: PointScenario, point: Index, axis: Index, text: str) -> PointScenario:
    moved = replaced(scenario.points[point], axis, typed_number(text))
    return scenario.but(points=replaced(scenario.points, point, moved))


def add_point(scenario: PointScenario) -> PointScenario:
    """At the centre of the others, where it is in view."""
    centre = [round(sum(values) / len(values), 2) for values in zip(*scenario.points, strict=True)]
    return scenario.but(points=(*scenario.points, centre or [0] * scenario.dimensions), labels=(*scenario.labels, 1))


def delete_point(scenario: PointScenario, point: Index) -> PointScenario:
    axes = scenario.labelled_points().axes
    return scenario.but(points=replaced(scenario.points, point), labels=replaced(scenario.labels, point), axes=axes)


def clear_points(scenario: PointScenario) -> PointScenario:
    return scenario.afresh("axes", "classes", points=(), labels=(), window=(-2, 2, -2, 2))


def use_column(scenario: PointScenario, name: str, used: bool) -> PointScenario:
    others = [other for other in scenario.columns or () if other != name]
    return scenario.but(columns=others + [name] * used, window=None)


def point_tools(scenario: PointScenario) -> list[Node]:
    try:
        flat = len(scenario.labelled_points().axes) <= 2
    except Refusal:
        flat = False
    return [click_tools(TOOLS), tag("span.hint", "Click a point to flip it; drag to move it.")] if flat else []


def point_table(scenario: PointScenario, view: View, axes: Sequence[str], labelled: bool = True) -> Element:
    classes = {True: scenario.classes[0], False: scenario.classes[1]}
    shown, pager = page_of(len(scenario.points), len(axes), view)
    body = (
        cells(
            tag("div.control", remove_button(f"point {n + 1}", ("delete_point", n)), str(n + 1)),
            *(
                number_box(f"Point {n + 1}, {name}", value, ("set_coordinate", n, axis))
                for axis, (name, value) in enumerate(zip(axes, scenario.points[n], strict=False))
            ),
            select(f"Class of point {n + 1}", classes, bool(scenario.labels[n]), ("set_label", n))
            if labelled
            else None,
        )
        for n in shown
    )
    add = button("Add a point", ("add_point",), data_view={"first_row": len(scenario.points)})
    table = grid([cells(None, *(clip(name, 20) for name in axes), "class" if labelled else None)], body)
    return section(
        count(len(scenario.points), "point"),
        table,
        row(pager),
        row(add, button("Clear all", ("clear_points",))),
    )


def point_sections(scenario: PointScenario, view: View) -> list[Node]:
    if not scenario.table or not scenario.target:
        return [point_table(scenario, view, scenario.labelled_points().axes), way_in()]
    classes = {name: name for name in scenario.table.column(scenario.target).present_values[:200]}
    positive = choice(
        "Positive class", {scenario.positive: "choose…"} | classes, scenario.positive, ("set", "positive")
    )
    return [way_in(), *table_sections(scenario, scenario.columns or (), view, positive)]


POINT_EDITS = (
    *(click_plane, move_point, set_label, set_coordinate, add_point, delete_point, clear_points, use_column),
    *TABLE_EDITS,
)
