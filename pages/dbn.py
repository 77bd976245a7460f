"""The dynamic Bayesian network page."""

from collections.abc import Callable, Sequence
from typing import Any

from pydantic import PositiveInt

from core.refusal import Refusal
from drawing.dbn.show import draw
from drawing.markup import Element, Node, tag
from scenarios.base import Name, seed_after
from scenarios.bayes import network
from scenarios.dbn.examples import battery, ring, spells
from scenarios.dbn.scenario import MAX_DAYS, DbnScenario, levels_of
from scenarios.dbn.slices import EARLIER
from scenarios.words import clip, count
from shell.controls import (
    button,
    cells,
    choice,
    folded,
    grid,
    number_box,
    remove_button,
    rescale_button,
    row,
    section,
    select,
    setting,
)
from shell.demo import Demo, Index, View, replaced
from shell.network_editor import chosen_node, node_list, node_section
from shell.network_edits import NETWORK_EDITS

VIEWS = {"exact": "Exact filtering", "weighting": "Likelihood weighting", "particles": "Particle filtering"}


def with_state(seen: dict[str, str], name: str, state: str | None) -> dict[str, str]:
    return {other: x for other, x in (seen | {name: state}).items() if x is not None}


def observe(scenario: DbnScenario, day: PositiveInt, variable: Index, state: str | None) -> DbnScenario:
    seen = with_state(scenario.evidence[day - 1], scenario.variables[variable].name, state)
    return scenario.but(evidence=replaced(scenario.evidence, day - 1, seen))


def cycle_day(scenario: DbnScenario, day: PositiveInt, variable: Index) -> DbnScenario:
    """Through the variable's states, and then back to no observation."""
    node = scenario.variables[variable]
    turns = [None, *node.states, None]
    return observe(scenario, day, variable, turns[turns.index(scenario.evidence[day - 1].get(node.name)) + 1])


def add_day(scenario: DbnScenario) -> DbnScenario:
    if len(scenario.evidence) == MAX_DAYS:
        raise Refusal(f"A run has at most {MAX_DAYS} days. Delete one first.")
    return scenario.but(evidence=[*scenario.evidence, scenario.evidence[-1]])


def delete_day(scenario: DbnScenario, day: PositiveInt) -> DbnScenario:
    if len(scenario.evidence) == 1:
        raise Refusal("A run needs a day. Add another before you delete this one.")
    return scenario.but(evidence=replaced(scenario.evidence, day - 1))


def assume(scenario: DbnScenario, name: Name, state: str | None) -> DbnScenario:
    return scenario.but(assume=with_state(scenario.assume, name, state))


def follow(scenario: DbnScenario, name: Name) -> DbnScenario:
    return scenario.but(query=name, state=None)


def draw_again(scenario: DbnScenario) -> DbnScenario:
    return scenario.but(seed=seed_after(scenario.seed))


def prior_section(scenario: DbnScenario, node: network.Node) -> list[Element]:
    """Only a variable with an arc into the next day needs one."""
    name = node.name + EARLIER
    if not any(name in other.parents for other in scenario.variables):
        return []
    (prior,) = scenario.rows_of(scenario.nodes[name])
    boxes = (
        number_box(f"P({node.name} = {state}) on day 0", prior[x], ("set_probability", name, 0, x))
        for x, state in enumerate(node.states)
    )
    head = cells(*(tag("b", clip(state, 12)) for state in node.states))
    body = cells(*boxes, *rescale_button(prior, ("rescale_row", name, 0)))
    return [section(f"{clip(node.name, 18)} on day 0", grid([head], [body]))]


def day_section(scenario: DbnScenario, node: network.Node) -> Element:
    place, states = scenario.variables.index(node), {None: "–"} | {state: clip(state, 12) for state in node.states}
    days = (
        tag(
            "span.control.tight",
            f"Day {day}\N{NO-BREAK SPACE}",
            select(f"{node.name} on day {day}", states, seen.get(node.name), ("observe", day, place)),
            remove_button(f"day {day}", ("delete_day", day)),
        )
        for day, seen in enumerate(scenario.evidence, start=1)
    )
    title = f"{clip(node.name, 18)}, observed over {count(len(scenario.evidence), 'day')}"
    return section(title, row(*days), row(button("Repeat the last day", ("add_day",))))


def editor(scenario: DbnScenario, view: View) -> list[Node]:
    node = chosen_node(scenario, view, scenario.variables)
    hint = tag("span.hint", f"A parent marked {EARLIER} is in the slice before.")
    states = {None: "no assumption"} | {state: clip(state, 18) for state in node.states}
    label = f"Compare with {clip(node.name, 12)} always"
    held = choice(label, states, scenario.assume.get(node.name), ("assume", node.name))
    samples = setting(scenario, "samples") if scenario.view == "exact" else None  # else it is beside the picture
    return [
        node_list(scenario, view, scenario.variables),
        node_section(scenario, node, view, list(scenario.nodes), hint),
        *prior_section(scenario, node),
        day_section(scenario, node),
        folded("More settings", row(held), row(setting(scenario, "seed"), samples)),
    ]


def quick(scenario: DbnScenario) -> list[Node]:
    query = scenario.nodes[str(scenario.query)]
    states: dict[str | None, str] = {None: "its mean"} if levels_of(query) else {}
    states |= {state: clip(state, 12) for state in query.states}
    names = {node.name: clip(node.name, 16) for node in scenario.variables}
    sampling = [setting(scenario, "samples"), button("Draw again", ("draw_again",))]
    return [
        setting(scenario, "view", VIEWS),
        choice("Follow", names, query.name, ("follow",)),
        choice("Chart", states, scenario.state, ("set", "state")),
        *sampling * (scenario.view != "exact"),
    ]


def more_presets() -> dict[str, dict[str, Any]]:
    long = {"evidence": spells("Umbrella", 40)}
    blip, failure = [5] * 8 + [0] * 2 + [5] * 6, [5] * 8 + [0] * 8
    no_surprises = battery(failure, breaks=0.001, surprises=False)
    transient = {"assume": {"Broken": "false"}}
    return {
        "Ten particles: propagate, weight, resample": {"view": "particles", "samples": 10},
        "Without resampling, the weights collapse": long | {"view": "weighting"},
        "Resampling keeps the error bounded": long | {"view": "particles"},
        "Battery: plain noise takes a blip for a flat battery": battery(blip),
        "Battery: the transient model rides out a blip": battery(blip, 0.03),
        "Battery: the transient model trusts a dead meter": battery(failure, 0.03),
        "Battery: persistent against transient failure": battery(failure, 0.03, 0.001) | transient,
        "Battery: a blip clears the meter of suspicion": battery(blip, 0.03, 0.001) | {"query": "Broken"},
        "No particle foresaw the broken meter": no_surprises | {"view": "particles", "samples": 20},
        "20 variables: too many for exact filtering": ring(20, 12) | {"view": "particles", "samples": 1000},
    }


EDITS: Sequence[Callable[..., Any]] = (
    *NETWORK_EDITS,
    observe,
    cycle_day,
    add_day,
    delete_day,
    assume,
    follow,
    draw_again,
)
DEMO = Demo(DbnScenario, draw, editor, EDITS, quick, more_presets)


if __name__ == "__main__":
    from shell import site

    site.run()
