"""Edits to a Bayesian network, shared by every demo that has one."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import prod
from typing import Any

import numpy as np

from core.arrays import Matrix
from core.refusal import Refusal
from scenarios.base import Name, Scenario
from scenarios.bayes.bif import MAX_BIF_BYTES, is_bif, read_bif, write_bif
from scenarios.bayes.network import NetworkScenario, Node, nodes_for, require_small, shape_of
from scenarios.bayes.query import QueryScenario
from scenarios.files import require_size
from scenarios.probabilities import rescaled, uniform
from scenarios.tables.reading import table_keys
from scenarios.words import listing, quote
from shell.catalog import scenario_from
from shell.controls import typed_probability
from shell.demo import Edited, Index, Upload, replaced, unused_name
from shell.table_edits import uploaded_table


def changed(scenario: NetworkScenario, *new: Node) -> list[Node]:
    return list((scenario.nodes | {node.name: node for node in new}).values())


def reshaped(scenario: NetworkScenario, node: Node, change: Callable[[Matrix], Matrix], **fields: object) -> Node:
    """The node with its table changed as an array. A fitted table follows by itself."""
    if node.rows is None:
        return node.but(**fields)
    table = change(np.array(node.rows).reshape(shape_of(node, scenario.nodes)))
    require_small(table.size)
    return node.but(rows=table.reshape(-1, table.shape[-1]).tolist(), **fields)


def children(scenario: NetworkScenario, name: str) -> list[tuple[Node, int]]:
    """Each child, with the axis of its table that this parent has."""
    return [(child, child.parents.index(name)) for child in scenario.network if name in child.parents]


def by_hand(scenario: NetworkScenario, node: Node) -> Node:
    return node if node.rows else node.but(rows=scenario.rows_of(node))


def without_arc(scenario: NetworkScenario, child: Node, axis: int) -> Node:
    """Rows that differed only in that parent are averaged."""
    return reshaped(scenario, child, lambda table: table.mean(axis).round(12), parents=replaced(child.parents, axis))


def add_node(scenario: NetworkScenario) -> NetworkScenario:
    lowest = max(node.at[1] if node.at else -2 for node in scenario.network)
    at = (0, lowest + 1) if lowest >= 0 else None
    node = Node.checked({"name": unused_name("Node", list(scenario.nodes)), "rows": [uniform(2)], "at": at})
    return scenario.with_network([*scenario.network, node])


def delete_node(scenario: NetworkScenario, name: str) -> NetworkScenario:
    if len(scenario.network) == 1:
        raise Refusal("A network needs a node. Add another before you delete this one.")
    orphans = (without_arc(scenario, child, axis) for child, axis in children(scenario, name))
    return scenario.with_network([node for node in changed(scenario, *orphans) if node.name != name])


def rename_node(scenario: NetworkScenario, name: str, text: str) -> NetworkScenario:
    new = scenario.nodes[name].but(name=text).name
    table = scenario.table

    def follow(names: Sequence[str]) -> list[str]:
        return [new if other == name else other for other in names]

    if table and name in table.columns:
        scenario = scenario.but(table=table.but(columns=follow(table.columns), numeric=follow(table.numeric or ())))
    network = [node.but(name=follow([node.name])[0], parents=follow(node.parents)) for node in scenario.network]
    return scenario.with_network(network, names={name: new})


def add_arc(scenario: NetworkScenario, name: str, parent: str) -> NetworkScenario:
    """Each row is repeated for the new parent's states, so no probability changes yet."""
    if not parent:
        return scenario
    node, times = scenario.nodes[name], len(scenario.nodes[parent].states)
    require_small(times * prod(shape_of(node, scenario.nodes)))
    if scenario.table and parent not in scenario.table.columns:
        node = by_hand(scenario, node)
    node = reshaped(
        scenario, node, lambda table: table[..., None, :].repeat(times, -2), parents=(*node.parents, parent)
    )
    return scenario.with_network(changed(scenario, node))


def delete_arc(scenario: NetworkScenario, name: str, axis: Index) -> NetworkScenario:
    return scenario.with_network(changed(scenario, without_arc(scenario, scenario.nodes[name], axis)))


def unfitted_family(scenario: NetworkScenario, name: str) -> NetworkScenario:
    """Once its states differ from the data's, neither a node nor its children can be fitted."""
    family = [scenario.nodes[name], *(child for child, _ in children(scenario, name))]
    return scenario.but(network=changed(scenario, *(by_hand(scenario, node) for node in family)))


def with_states(scenario: NetworkScenario, name: str, states: Sequence[str], kept: Sequence[int]) -> NetworkScenario:
    """`kept` gives, for each state, the old one whose rows the children take; a repeated one has probability 0."""
    scenario = unfitted_family(scenario, name)
    first = [old not in kept[:place] for place, old in enumerate(kept)]

    def own(table: Matrix) -> Matrix:
        return np.array([rescaled(row) for row in (table.take(kept, -1) * first).reshape(-1, len(kept)).tolist()])

    nodes = [reshaped(scenario, scenario.nodes[name], own, states=states)]
    for child, axis in children(scenario, name):
        nodes.append(reshaped(scenario, child, partial(np.take, indices=kept, axis=axis)))
    return scenario.with_network(changed(scenario, *nodes))


def add_state(scenario: NetworkScenario, name: str) -> NetworkScenario:
    states = scenario.nodes[name].states
    return with_states(scenario, name, (*states, unused_name("state", states)), [*range(len(states)), len(states) - 1])


def delete_state(scenario: NetworkScenario, name: str, state: Index) -> NetworkScenario:
    states = scenario.nodes[name].states
    if len(states) == 1:
        raise Refusal("A node needs a state. Add another before you delete this one.")
    return with_states(scenario, name, replaced(states, state), replaced(range(len(states)), state))


def rename_state(scenario: NetworkScenario, name: str, state: Index, text: str) -> NetworkScenario:
    scenario = unfitted_family(scenario, name)
    old = scenario.nodes[name]
    new = old.but(states=replaced(old.states, state, text))
    return scenario.with_network(changed(scenario, new), states={(name, old.states[state]): new.states[state]})


def with_row(scenario: NetworkScenario, name: str, row: int, new: Sequence[float]) -> NetworkScenario:
    node = scenario.nodes[name]
    return scenario.with_network(changed(scenario, node.but(rows=replaced(scenario.rows_of(node), row, new))))


def set_probability(scenario: NetworkScenario, name: str, row: Index, state: Index, text: str) -> NetworkScenario:
    """With two states, the other takes what is left."""
    p, old = typed_probability(text), scenario.rows_of(scenario.nodes[name])[row]
    return with_row(scenario, name, row, replaced([round(1 - p, 15)] * 2 if len(old) == 2 else old, state, p))


def rescale_row(scenario: NetworkScenario, name: str, row: Index) -> NetworkScenario:
    return with_row(scenario, name, row, rescaled(scenario.rows_of(scenario.nodes[name])[row]))


def fit_node(scenario: NetworkScenario, name: str) -> NetworkScenario:
    node = scenario.nodes[name].but(rows=None)
    scenario.counted(node)  # refuses if the data lacks its family
    return scenario.with_network(changed(scenario, node))


def upload_bif(scenario: NetworkScenario, upload: Upload) -> Edited:
    require_size(upload.size, MAX_BIF_BYTES, "BIF file")
    about_the_old = ("query", "evidence", "order", "table")
    return Edited(scenario.afresh(*about_the_old, network=read_bif(upload.content)), jump="first")


def download_bif(scenario: NetworkScenario) -> Edited:
    return Edited(scenario, download=("network.bif", write_bif(scenario)))


def fit_to_table(scenario: NetworkScenario, upload: Upload) -> Edited:
    """The arcs stay if the table has a column for every node. Otherwise its columns become the nodes."""
    table, notices = uploaded_table(upload)
    columns = {name.casefold() for name in table.columns}
    if lacking := [quote(name) for name in scenario.nodes if name.casefold() not in columns]:
        notices.append(
            f"The table has no column {listing(lacking, 3, 'or')}, so its own columns are the nodes. Add arcs."
        )
        return Edited(scenario.afresh("query", "evidence", "order", table=table, network=nodes_for(table)), notices)

    def fitted(node: Node) -> Node:
        values = table.column(node.name).present_values
        same = {value.casefold() for value in values} <= {state.casefold() for state in node.states}
        return node.but(rows=None, states=node.states if same else values)

    return Edited(scenario.but(table=table).with_network(list(map(fitted, scenario.network))), notices)


def network_keys(content: bytes) -> tuple[Mapping[str, Any], list[str]]:
    """For --data: a BIF network, or a table to fit to."""
    return ({"network": read_bif(content)}, []) if is_bif(content) else table_keys(content)


def ask_about(scenario: QueryScenario, name: Name) -> QueryScenario:
    return scenario.but(query=name, evidence={other: x for other, x in scenario.evidence.items() if other != name})


def observe(scenario: QueryScenario, name: Name, state: str | None) -> QueryScenario:
    """Observing the query moves the question to another node."""
    evidence = {other: x for other, x in (scenario.evidence | {name: state}).items() if x is not None}
    return scenario.but(evidence=evidence, query=None if scenario.query in evidence else scenario.query)


def toggle_evidence(scenario: QueryScenario, name: Name, state: Name) -> QueryScenario:
    return observe(scenario, name, None if scenario.evidence.get(name) == state else state)


def same_question(scenario: QueryScenario, demo: str) -> Scenario:
    """On another demo's page."""
    return scenario_from({key: getattr(scenario, key) for key in QueryScenario.model_fields} | {"demo": demo})


NETWORK_EDITS: Sequence[Callable[..., Any]] = (
    *(add_node, delete_node, rename_node, add_arc, delete_arc, add_state, delete_state, rename_state),
    *(set_probability, rescale_row),
)
QUERY_EDITS: Sequence[Callable[..., Any]] = (
    *NETWORK_EDITS,
    *(fit_node, upload_bif, download_bif, fit_to_table, ask_about, observe, toggle_evidence),
)
