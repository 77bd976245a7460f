"""The sampling page."""

from collections.abc import Callable, Sequence
from typing import Any

from drawing.markup import Element, Node, tag
from drawing.sampling.show import draw
from scenarios.base import Name, Scenario, seed_after
from scenarios.bayes.examples import grid as grid_network
from scenarios.presets import stored_presets
from scenarios.sampling.examples import copy, star, thermometer
from scenarios.sampling.methods import METHODS
from scenarios.sampling.scenario import SamplingScenario
from scenarios.words import clip
from shell.controls import (
    button,
    cells,
    choice,
    folded,
    grid,
    number_box,
    remove_button,
    row,
    section,
    setting,
    text_box,
    typed_number,
)
from shell.demo import Demo, Index, View, replaced, unused_name
from shell.network_editor import chosen_node, query_sections
from shell.network_edits import QUERY_EDITS, network_keys, same_question

VIEWS = {"race": "The race", "repeats": "Repeated runs"}
SYMPTOMS = ("Aches", "Cough", "Fever", "Headache", "Nausea", "Rash", "Sneezing", "Tiredness")


def draw_again(scenario: SamplingScenario) -> SamplingScenario:
    return scenario.but(seed=seed_after(scenario.seed))


def open_in_bayes(scenario: SamplingScenario) -> Scenario:
    return same_question(scenario, "bayes")


def add_reading(scenario: SamplingScenario, parent: Name) -> SamplingScenario:
    name = unused_name("Reading", [*scenario.nodes, *(reading.name for reading in scenario.readings)])
    normals = [(place, 1) for place in range(len(scenario.nodes[parent].states))]
    return scenario.but(readings=[*scenario.readings, {"name": name, "parent": parent, "normals": normals, "value": 0}])


def delete_reading(scenario: SamplingScenario, place: Index) -> SamplingScenario:
    return scenario.but(readings=replaced(scenario.readings, place))


def with_reading(scenario: SamplingScenario, place: int, **changes: object) -> SamplingScenario:
    return scenario.but(readings=replaced(scenario.readings, place, scenario.readings[place].but(**changes)))


def rename_reading(scenario: SamplingScenario, place: Index, text: str) -> SamplingScenario:
    return with_reading(scenario, place, name=text)


def set_reading(scenario: SamplingScenario, place: Index, text: str) -> SamplingScenario:
    return with_reading(scenario, place, value=typed_number(text))


def set_normal(scenario: SamplingScenario, place: Index, state: Index, part: Index, text: str) -> SamplingScenario:
    normals = scenario.readings[place].normals
    normal = replaced(normals[state], part, typed_number(text))
    return with_reading(scenario, place, normals=[*normals[:state], normal, *normals[state + 1 :]])


def reading_controls(scenario: SamplingScenario, place: int) -> Element:
    reading, parts = scenario.readings[place], ("Mean", "Deviation")

    def normal_row(n: int, state: str) -> Element:
        boxes = (
            number_box(f"{part} of {reading.name} given {state}", reading.normals[n][k], ("set_normal", place, n, k))
            for k, part in enumerate(parts)
        )
        return cells(clip(state, 12), *boxes)

    name = text_box(f"Name of continuous variable {place + 1}", reading.name, ("rename_reading", place), ".wide")
    value = number_box(f"Observed value of {reading.name}", reading.value, ("set_reading", place))
    head = cells(*(tag("b", text) for text in (clip(reading.parent, 12), *parts)))
    body = (normal_row(*state) for state in enumerate(scenario.nodes[reading.parent].states))
    return tag("div", row(name, "=", value, remove_button(reading.name, ("delete_reading", place))), grid([head], body))


def editor(scenario: SamplingScenario, view: View) -> list[Node]:
    parent, states = chosen_node(scenario, view).name, scenario.nodes[str(scenario.query)].states
    readings = (reading_controls(scenario, place) for place in range(len(scenario.readings)))
    add = button(f"Add one below {clip(parent, 18)}", ("add_reading", parent))
    follow = choice("State in the chart", {state: state for state in states}, scenario.state, ("set", "state"))
    bound = [setting(scenario, "delta"), setting(scenario, "error")] * (scenario.view == "race")
    return [
        *query_sections(scenario, view),
        section("Continuous variables", *readings, row(add)),
        folded("More settings", row(follow, setting(scenario, "seed"), setting(scenario, "runs"), *bound)),
    ]


def quick(scenario: SamplingScenario) -> list[Node]:
    keys = ("samples", "epsilon") if scenario.view == "race" else ("error", "epsilon", "delta")
    return [
        setting(scenario, "view", VIEWS),
        setting(scenario, "method", METHODS),
        *(setting(scenario, key) for key in keys),
        button("Draw again", ("draw_again",)),
        *[button("Solve exactly", ("open_in_bayes",))] * (not scenario.readings),
    ]


def more_presets() -> dict[str, dict[str, Any]]:
    sprinkler = next(iter(stored_presets("sampling").values()))
    unobserved = sprinkler | {"evidence": {}, "query": "WetGrass", "method": "prior"}
    lamps = [f"Lamp {n}" for n in range(1, 9)]
    return {
        "No evidence: prior sampling is enough": unobserved,
        "Growing evidence starves rejection": star("Flu", 0.2, SYMPTOMS, (0.3, 0.2), 5) | {"method": "rejection"},
        "Late evidence hurts weighting": star("Fault", 0.0005, lamps, (0.8, 0.3), 8),
        "Probabilities near 0 or 1 stall Gibbs": copy(0.001) | {"method": "gibbs"},
        "B copies A: Gibbs cannot move": copy(0) | {"method": "gibbs"},
        "Weighting handles a continuous variable": thermometer(),
        "Loops do not stop sampling": {"network": grid_network(15), "query": "O15", "samples": 1000},
        "Chernoff-Hoeffding: fewer than δ of runs miss": unobserved | {"view": "repeats"},
        "Evidence voids the bound": sprinkler | {"view": "repeats", "method": "rejection"},
    }


EDITS: Sequence[Callable[..., Any]] = (
    *QUERY_EDITS,
    *(draw_again, open_in_bayes, add_reading, delete_reading, rename_reading, set_reading, set_normal),
)
DEMO = Demo(SamplingScenario, draw, editor, EDITS, quick, more_presets, network_keys)


if __name__ == "__main__":
    from shell import site

    site.run()
