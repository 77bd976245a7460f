"""The multilayer network page."""

import math
from typing import Any

from drawing.markup import Node
from drawing.multilayer.show import draw
from scenarios.base import seed_after
from scenarios.iris import iris
from scenarios.multilayer import MAX_HIDDEN, MultilayerScenario
from shell.controls import button, choice, folded, row, section, setting
from shell.demo import Demo, View
from shell.point_editor import POINT_EDITS, point_sections, point_tools


def next_seed(scenario: MultilayerScenario) -> MultilayerScenario:
    return scenario.but(seed=seed_after(scenario.seed))


def quick(scenario: MultilayerScenario) -> list[Node]:
    sizes = {n: str(n) for n in range(1, MAX_HIDDEN + 1)}
    return [
        choice("Hidden units", sizes, scenario.hidden, ("set", "hidden")),
        button("Next seed", ("next_seed",), title=f"Start from other random weights. The seed is {scenario.seed}."),
        *point_tools(scenario)[:1],
    ]


def editor(scenario: MultilayerScenario, view: View) -> list[Node]:
    training = section("Training", row(*(setting(scenario, key) for key in ("rate", "seed", "max_epochs"))))
    return [
        training,
        *point_sections(scenario, view),
        folded("Worked example", row(setting(scenario, "worked_example"))),
    ]


def ring(size: int, radius: float) -> list[list[float]]:
    angles = (2 * math.pi * n / size for n in range(size))
    return [[round(radius * math.cos(angle), 1) + 0, round(radius * math.sin(angle), 1) + 0] for angle in angles]


def computed_presets() -> dict[str, dict[str, Any]]:
    rings = {
        "points": ring(10, 0.8) + ring(20, 2),
        "labels": [1] * 10 + [0] * 20,
        "classes": ["inner", "outer"],
        "seed": 3,
        "worked_example": 2,
    }
    versicolor = {"table": iris(), "positive": "versicolor"}
    return {
        "Rings: three lines close round the middle": rings | {"hidden": 3},
        "Rings: two lines cannot close": rings,
        "Iris: versicolor lies between two lines": versicolor | {"columns": ["petal length", "petal width"]},
        "Iris in four dimensions, projected": versicolor,
    }


DEMO = Demo(MultilayerScenario, draw, editor, (*POINT_EDITS, next_seed), quick, computed_presets)


if __name__ == "__main__":
    from shell import site

    site.run()
