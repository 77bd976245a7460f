"""The page of the linear learners."""

from typing import Any

from drawing.linear.lifting import FORMULAS
from drawing.linear.show import draw
from drawing.markup import Node, tag
from scenarios.iris import iris
from scenarios.linear import LinearScenario
from shell.controls import folded, row, section, setting
from shell.demo import Demo, View
from shell.point_editor import POINT_EDITS, point_sections, point_tools


def quick(scenario: LinearScenario) -> list[Node]:
    lift = setting(scenario, "lift", {"none": "none", **FORMULAS})
    turn = [setting(scenario, "turn", slider=(-180, 180, 5))] * (scenario.lift != "none")
    return [lift, *turn, *point_tools(scenario)]


def editor(scenario: LinearScenario, view: View) -> list[Node]:
    price = tag("p.hint", "C is the price of entering a soft margin. Points that cannot be separated always get one.")
    stable = tag("p.hint", "Adaline is stable at any rate below 2, whatever the scale of the points.")
    return [
        section("SVM", row(setting(scenario, "C"), setting(scenario, "soft")), price),
        *point_sections(scenario, view),
        folded(
            "Perceptron, pocket and Adaline",
            row(setting(scenario, "shuffled"), setting(scenario, "seed")),
            row(setting(scenario, "max_steps")),
            row(setting(scenario, "rate")),
            stable,
        ),
    ]


def iris_presets() -> dict[str, dict[str, Any]]:
    overlapping = {"table": iris("setosa"), "positive": "versicolor", "shuffled": True}
    return {
        "Iris overlaps: nearly right will do": {**overlapping, "columns": ["petal length", "petal width"]},
        "Iris in four dimensions: fewer are wrong": overlapping,
    }


DEMO = Demo(LinearScenario, draw, editor, POINT_EDITS, quick, iris_presets)


if __name__ == "__main__":
    from shell import site

    site.run()
