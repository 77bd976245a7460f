"""The perceptron page."""

from typing import Any

from drawing.markup import Node
from drawing.perceptron.show import draw
from scenarios.base import seed_after
from scenarios.iris import iris
from scenarios.perceptron import PerceptronScenario
from shell.controls import button, folded, row, section, setting
from shell.demo import Demo, View
from shell.point_editor import POINT_EDITS, point_sections, point_tools

VIEWS = {"boundary": "The boundary", "proof": "The proof", "weight space": "Weight space"}


def reshuffle(scenario: PerceptronScenario) -> PerceptronScenario:
    return scenario.but(order="shuffled", seed=seed_after(scenario.seed))


def quick(scenario: PerceptronScenario) -> list[Node]:
    misprint, tools = setting(scenario, "misprint"), point_tools(scenario)
    if scenario.misprint:  # the proof, and so the views and the scaling, belong to the right rule
        return [misprint, *tools]
    settings = [setting(scenario, "view", VIEWS), misprint, setting(scenario, "unit_length")]
    if scenario.view == "boundary":
        return [*settings, *tools]
    return [*settings, button("Reshuffle", ("reshuffle",)), *tools[:1]]


def editor(scenario: PerceptronScenario, view: View) -> list[Node]:
    another = button("Another order", ("reshuffle",))
    training = section("Training", row(setting(scenario, "order"), setting(scenario, "seed"), another))
    return [training, *point_sections(scenario, view), folded("Step limit", row(setting(scenario, "max_fixes")))]


def iris_presets() -> dict[str, dict[str, Any]]:
    petals = {"columns": ["petal length", "petal width"], "order": "shuffled"}
    return {
        "Iris: setosa can be separated": {"table": iris(), "positive": "setosa", **petals},
        "Iris: versicolor and virginica overlap": {
            "table": iris("setosa"),
            "positive": "versicolor",
            **petals,
        },
        "Iris in four dimensions, projected": {"table": iris(), "positive": "setosa", "order": "shuffled"},
    }


DEMO = Demo(PerceptronScenario, draw, editor, (*POINT_EDITS, reshuffle), quick, iris_presets)


if __name__ == "__main__":
    from shell import site

    site.run()
