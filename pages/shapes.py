"""The shapes page."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from core.refusal import Refusal
from drawing.cells import HOW_TO_PAINT, stroked
from drawing.markup import Element, Node, tag
from drawing.shapes.figures import picture
from drawing.shapes.show import draw
from scenarios.base import seed_after
from scenarios.shapes import MAX_LENGTH, MAX_SIDE, MAX_WEIGHT, MIN_LENGTH, MIN_SIDE, ConnectedRun, ShapesScenario
from shell.controls import button, choice, folded, number_box, row, section, setting, typed_number
from shell.demo import Demo, Index, View, replaced

QUESTIONS = {"convex": "Convexity", "connected": "Connectedness"}
SOURCES = {"random": "random", "three": "trained on A, B, C", "four": "trained on all four", "typed": "typed"}


def paint(scenario: ShapesScenario, cells: list[tuple[int, int]], on: bool) -> ShapesScenario:
    return scenario.with_cells(stroked(scenario.cells, cells, on))


def clear(scenario: ShapesScenario) -> ShapesScenario:
    return scenario.with_cells(np.zeros_like(scenario.cells))


def invert(scenario: ShapesScenario) -> ShapesScenario:
    return scenario.with_cells(~scenario.cells)


def resize(scenario: ShapesScenario, side: Annotated[int, Field(ge=0, le=MAX_SIDE)]) -> ShapesScenario:
    """The top left corner stays. A side of 0 keeps a grid that is not square."""
    return scenario.with_cells(np.pad(scenario.cells, (0, side))[:side, :side]) if side else scenario


def type_figure(scenario: ShapesScenario, text: str) -> ShapesScenario:
    return scenario.but(figure=text.split())


def reroll(scenario: ShapesScenario) -> ShapesScenario:
    return scenario.but(weights="random", seed=seed_after(scenario.seed))


def as_typed(scenario: ShapesScenario) -> ShapesScenario:
    """The weights on screen, ready to be changed one at a time."""
    machine = scenario.solve_connected().machine
    return scenario.but(weights="typed", typed=list(map(float, machine.weights)), threshold=float(machine.threshold))


def choose_weights(scenario: ShapesScenario, source: str) -> ShapesScenario:
    return as_typed(scenario) if source == "typed" and not scenario.typed else scenario.but(weights=source)


def set_weight(scenario: ShapesScenario, sensor: Index, text: str) -> ShapesScenario:
    weight = typed_number(text)
    if abs(weight) > MAX_WEIGHT:
        raise Refusal(f"That weight is too large. Type one between −{MAX_WEIGHT:,} and {MAX_WEIGHT:,}.")
    typed = as_typed(scenario)
    return typed.but(typed=replaced(typed.typed, sensor, weight))


def set_threshold(scenario: ShapesScenario, text: str) -> ShapesScenario:
    return as_typed(scenario).but(threshold=typed_number(text))


def quick(scenario: ShapesScenario) -> list[Node]:
    question = setting(scenario, "question", QUESTIONS)
    if scenario.question == "convex":
        return [question, button("Clear", ("clear",))]
    return [
        question,
        setting(scenario, "diameter", slider=(1, MAX_LENGTH, 1)),
        choice("Weights", SOURCES, scenario.weights, ("choose_weights",)),
        button("New weights", ("reroll",)),
    ]


def figure_editor(scenario: ShapesScenario) -> list[Node]:
    rows, columns = scenario.cells.shape
    sizes = {side: f"{side} × {side}" for side in range(MIN_SIDE, MAX_SIDE + 1)}
    sizes |= {} if rows == columns else {0: f"{rows} × {columns}"}
    text = tag(
        "textarea.shapes-text",
        value="\n".join(scenario.figure),
        rows=rows,
        spellcheck="false",
        aria_label="The figure as text",
        data_edit=("type_figure",),
    )
    return [
        section(
            "Figure",
            row(choice("Grid", sizes, rows if rows == columns else 0, ("resize",)), button("Invert", ("invert",))),
            text,
            tag("p.hint", "“#” is painted and “.” is blank. Shift+Enter starts a row."),
            tag("p.hint", f"To paint by keyboard, Tab to the grid. {HOW_TO_PAINT}"),
        )
    ]


def weight_boxes(run: ConnectedRun, group: str) -> Element:
    boxes = (
        tag(
            "div.control",
            picture(sensor.pattern, f"Pattern at row {sensor.top + 1}, column {sensor.left + 1}"),
            number_box(f"Weight of sensor {n + 1}", float(weight), ("set_weight", n)),
            title=f"The window at row {sensor.top + 1}, column {sensor.left + 1}",
        )
        for n, (sensor, weight) in enumerate(zip(run.sensors, run.machine.weights, strict=True))
        if sensor.group == group
    )
    return tag("div.controls.shapes-weights", *boxes)


def perceptron_editor(scenario: ShapesScenario) -> list[Node]:
    run = scenario.solve_connected()
    groups = dict.fromkeys(sensor.group for sensor in run.sensors)
    threshold = number_box("Threshold", float(run.machine.threshold), ("set_threshold",))
    return [
        section("Figures", row(setting(scenario, "length", slider=(MIN_LENGTH, MAX_LENGTH, 1)))),
        section(
            "Perceptron",
            row(tag("label.control", "Threshold", threshold)),
            tag("p.hint", "Each weight stands beside the pattern that fires its sensor, to two decimal places."),
        ),
        *(
            (folded if group == "middle" else section)(f"Sensors: {group}", weight_boxes(run, group))
            for group in groups
        ),
        folded("Random numbers", row(setting(scenario, "seed"))),
    ]


def editor(scenario: ShapesScenario, view: View) -> Sequence[Node]:
    return figure_editor(scenario) if scenario.question == "convex" else perceptron_editor(scenario)


EDITS = (paint, clear, invert, resize, type_figure, reroll, choose_weights, set_weight, set_threshold)
DEMO = Demo(ShapesScenario, draw, editor, EDITS, quick)


if __name__ == "__main__":
    from shell import site

    site.run()
