"""The Boolean neurons page."""

from typing import Annotated

from pydantic import Field

from core.boolean.neuron import PLACES, Neuron, place_of, tabulate
from drawing.boolean.show import draw
from drawing.boolean.words import NAMES, indexed
from drawing.markup import Node, tag
from scenarios.boolean import MAX_INPUTS, BooleanScenario, ViewName, written
from shell.controls import button, checkbox, choice, number_box, row, section, typed_number
from shell.demo import Demo, Edited, Index, View, replaced

VIEWS = {
    "neuron": "Neuron",
    "inequalities": "Inequalities",
    "network": "Network",
    "gallery2": "All 16 functions",
    "gallery3": "All 256 functions",
    "count": "The count",
}
NUDGE = 0.5


def show_view(scenario: BooleanScenario, view: ViewName) -> Edited:
    return Edited(scenario.but(view=view), jump="first")


def set_table(scenario: BooleanScenario, text: str) -> BooleanScenario:
    """A neuron that is on screen keeps its weights, to be judged by the new table. Otherwise it follows the table."""
    fresh = BooleanScenario.checked({"truth_table": text, "view": scenario.view})
    if fresh.inputs != scenario.inputs:
        return fresh
    return (scenario if scenario.view == "neuron" else fresh).but(truth_table=text, switches=scenario.switches)


def choose_function(scenario: BooleanScenario, table: str) -> BooleanScenario:
    return scenario.afresh("weights", "threshold", "switches", truth_table=table) if table else scenario


def flipped(digits: str, place: int) -> str:
    return "".join(replaced(digits, place, "1" if digits[place] == "0" else "0"))


def flip_output(scenario: BooleanScenario, place: Index) -> BooleanScenario:
    return set_table(scenario, flipped(scenario.truth_table, place))


def resize(scenario: BooleanScenario, inputs: Annotated[int, Field(ge=1, le=MAX_INPUTS)]) -> BooleanScenario:
    """A new input changes nothing yet, and one that goes is held at 0."""
    zeros = (0,) * MAX_INPUTS
    return scenario.but(
        truth_table=tabulate(lambda x: int(scenario.truth_table[place_of((x + zeros)[: scenario.inputs])]), inputs),
        weights=(scenario.neuron.weights + zeros)[:inputs],
        switches=written((scenario.row + zeros)[:inputs]),
    )


def flip_switch(scenario: BooleanScenario, place: Index) -> BooleanScenario:
    return scenario.but(switches=flipped(written(scenario.row), place))


def set_switch(scenario: BooleanScenario, place: Index, on: bool) -> BooleanScenario:
    return scenario.but(switches=written(replaced(scenario.row, place, int(on))))


def try_row(scenario: BooleanScenario, switches: str) -> Edited:
    """Sets every switch, and goes to a step that shows what they do."""
    view = "network" if scenario.view == "network" else "neuron"
    return Edited(scenario.but(switches=switches, view=view), jump="last" if view == "network" else "first")


def with_weight(scenario: BooleanScenario, place: int, weight: float) -> BooleanScenario:
    return scenario.but(weights=replaced(scenario.neuron.weights, place, weight))


def nudged(value: float, up: bool) -> float:
    return round(value + (NUDGE if up else -NUDGE), PLACES)


def set_weight(scenario: BooleanScenario, place: Index, text: str) -> BooleanScenario:
    return with_weight(scenario, place, typed_number(text))


def nudge_weight(scenario: BooleanScenario, place: Index, up: bool) -> BooleanScenario:
    return with_weight(scenario, place, nudged(scenario.neuron.weights[place], up))


def set_threshold(scenario: BooleanScenario, text: str) -> BooleanScenario:
    return scenario.but(threshold=typed_number(text))


def nudge_threshold(scenario: BooleanScenario, up: bool) -> BooleanScenario:
    return scenario.but(threshold=nudged(scenario.neuron.threshold, up))


def fit_weights(scenario: BooleanScenario) -> Edited:
    """The smallest weights for the table, or the reason that there are none."""
    if isinstance(scenario.solve().verdict, Neuron):
        return Edited(scenario.afresh("weights", "threshold", view="neuron"), jump="last")
    return Edited(scenario.but(view="inequalities"), jump="last")


def copy_neuron(scenario: BooleanScenario) -> BooleanScenario:
    return scenario.but(truth_table=scenario.solve().neuron_table)


def quick(scenario: BooleanScenario) -> list[Node]:
    controls: list[Node] = [choice("Show", VIEWS, scenario.view, ("show_view",))]
    if scenario.view in ("neuron", "inequalities", "network"):
        named = scenario.truth_table if scenario.truth_table in NAMES else ""
        controls += [
            choice("Function", NAMES | ({} if named else {"": "other"}), named, ("choose_function",)),
            choice("Inputs", {n: str(n) for n in range(1, MAX_INPUTS + 1)}, scenario.inputs, ("resize",)),
        ]
    return controls + [button("Find weights", ("fit_weights",))] * (scenario.view == "neuron")


def editor(scenario: BooleanScenario, view: View) -> list[Node]:
    table, neuron = scenario.truth_table, scenario.neuron
    typed = " ".join(table[start : start + 8] for start in range(0, len(table), 8))
    weights = (
        tag("label.control", indexed("w", i), number_box(f"Weight w{i + 1}", weight, ("set_weight", i)))
        for i, weight in enumerate(neuron.weights)
    )
    threshold = tag("label.control", "θ", number_box("Threshold θ", neuron.threshold, ("set_threshold",)))
    switches = (checkbox(indexed("x", i), bool(on), ("set_switch", i)) for i, on in enumerate(scenario.row))
    return [
        section(
            "Truth table",
            tag("textarea", value=typed, rows=3, aria_label="Outputs", spellcheck="false", data_edit=("set_table",)),
            tag("p.hint", "An output for each row, as the inputs count up from all 0. XOR is 0110."),
        ),
        section(
            "Neuron",
            row(*weights, threshold),
            row(
                button("Find the smallest weights", ("fit_weights",)),
                button("Copy its outputs to the table", ("copy_neuron",)),
            ),
        ),
        section("Switches", row(*switches)),
    ]


TABLE_EDITS = (set_table, choose_function, flip_output, resize, copy_neuron)
NEURON_EDITS = (set_weight, nudge_weight, set_threshold, nudge_threshold, fit_weights)
DEMO = Demo(
    BooleanScenario, draw, editor, (*TABLE_EDITS, *NEURON_EDITS, flip_switch, set_switch, try_row, show_view), quick
)


if __name__ == "__main__":
    from shell import site

    site.run()
