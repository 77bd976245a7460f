"""The editor of a Bayesian network: one node at a time, with its parents, states and table."""

from collections.abc import Sequence
from itertools import islice

from core.refusal import Refusal
from drawing.markup import Element, Node, tag
from drawing.maths import number
from scenarios.bayes import network as networks
from scenarios.bayes.bif import MAX_BIF_BYTES
from scenarios.bayes.network import NetworkScenario, conditions
from scenarios.bayes.query import QueryScenario
from scenarios.tables.reading import MAX_FILE_BYTES
from scenarios.words import clip, count
from shell.controls import (
    button,
    cells,
    choice,
    file_button,
    grid,
    number_box,
    page_of,
    remove_button,
    rescale_button,
    row,
    section,
    select,
    text_box,
)
from shell.demo import View


def chosen_node(scenario: NetworkScenario, view: View, listed: Sequence[networks.Node] = ()) -> networks.Node:
    listed = listed or scenario.network
    return listed[min(view.item, len(listed) - 1)]


def node_list(scenario: NetworkScenario, view: View, listed: Sequence[networks.Node] = ()) -> Element:
    """`listed` are the nodes to choose among, if not all."""
    listed = listed or scenario.network
    chosen = chosen_node(scenario, view, listed)
    names = (
        tag(
            "button",
            clip(node.name, 18),
            aria_pressed=str(node is chosen).lower(),
            data_view={"item": n, "first_row": 0},
        )
        for n, node in enumerate(listed)
    )
    add = button("Add a node", ("add_node",), data_view={"item": len(listed), "first_row": 0})
    return section(count(len(listed), "node"), tag("div.controls.node-list", *names), row(add))


def parent_controls(node: networks.Node, candidates: Sequence[str]) -> Element:
    arcs = (
        tag(
            "span.control.tight",
            clip(parent, 18),
            remove_button(f"the arc from {parent}", ("delete_arc", node.name, axis)),
        )
        for axis, parent in enumerate(node.parents)
    )
    others = {name: name for name in candidates if name != node.name and name not in node.parents}
    add = select("Add a parent", {"": "Add a parent…"} | others, "", ("add_arc", node.name))
    return row(tag("b", "Parents"), *arcs, add if others else None)


def probability_table(scenario: NetworkScenario, node: networks.Node, view: View) -> list[Node]:
    try:
        rows = scenario.rows_of(node)
    except Refusal as refusal:
        return [tag("p.hint", str(refusal))]
    counted = None if node.rows else scenario.counted(node).reshape(len(rows), -1)
    shown, pager = page_of(len(rows), len(node.states), view)

    def state_box(place: int, state: str) -> Element:
        box = text_box(f"State {place + 1} of {node.name}", state, ("rename_state", node.name, place), ".name")
        return tag("div.control.tight", box, remove_button(f"state {state}", ("delete_state", node.name, place)))

    def table_row(n: int, condition: Sequence[str]) -> Element:
        given = f" given {', '.join(condition)}" * bool(condition)
        boxes = (
            number_box(f"P({node.name} = {state}){given}", p, ("set_probability", node.name, n, place))
            for place, (state, p) in enumerate(zip(node.states, rows[n], strict=True))
        )
        seen = [] if counted is None else [tag("span.hint", " : ".join(map(number, counted[n].tolist())))]
        fix = rescale_button(rows[n], ("rescale_row", node.name, n))
        return cells(*(clip(state, 12) for state in condition), *boxes, *seen, *fix)

    head = cells(*(tag("b", clip(name, 16)) for name in node.parents), *(state_box(*s) for s in enumerate(node.states)))
    body = map(table_row, shown, islice(conditions(node, scenario.nodes), shown.start, None))
    fitted = tag("p.hint", "Fitted by maximum likelihood, from the counts beside each row.")
    return [grid([head], body), row(pager), *[fitted] * (counted is not None)]


def node_section(
    scenario: NetworkScenario, node: networks.Node, view: View, candidates: Sequence[str], *more: Node
) -> Element:
    """`candidates` are the nodes that may become its parents."""
    name = text_box("Name of the node", node.name, ("rename_node", node.name), ".wide")
    refit = button("Fit to the data", ("fit_node", node.name)) if scenario.table and node.rows else None
    return tag(
        "section",
        row(name, button("Delete the node", ("delete_node", node.name))),
        row(*more),
        parent_controls(node, candidates),
        *probability_table(scenario, node, view),
        row(button("Add a state", ("add_state", node.name)), refit),
    )


def query_sections(scenario: QueryScenario, view: View) -> list[Node]:
    node = chosen_node(scenario, view)
    states = {None: "nothing"} | {state: state for state in node.states}
    observed = choice("Observed", states, scenario.evidence.get(node.name), ("observe", node.name))
    ask = button("Make it the query", ("ask_about", node.name), disabled=scenario.query == node.name)
    files = row(
        file_button("Load BIF", ("upload_bif",), MAX_BIF_BYTES),
        button("Save BIF", ("download_bif",)),
        file_button(
            "Fit to a table", ("fit_to_table",), MAX_FILE_BYTES, title="A column for each node, a row for each case"
        ),
    )
    return [
        node_list(scenario, view),
        node_section(scenario, node, view, list(scenario.nodes), observed, ask),
        section("Your own network", files),
    ]
