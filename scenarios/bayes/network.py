"""A network by names, as it is stored, and the numbered one that the algorithms take."""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import product
from math import prod
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from core.arrays import Integers, Matrix
from core.bayes.fitting import counts, maximum_likelihood
from core.bayes.network import Network, Variable
from core.refusal import Refusal
from scenarios.base import Name, Part, Scenario, as_word, find_name, require_distinct
from scenarios.probabilities import Row, distribution
from scenarios.tables.table import Table
from scenarios.words import clip, count, listing, quote

MAX_NODES = 250
MAX_STATES = 100
MAX_PARENTS = 16
MAX_PROBABILITIES = 200_000

State = Annotated[Name, BeforeValidator(as_word)]
Place = Annotated[float, Field(ge=0, le=100)]


class Node(Part):
    name: Name
    states: tuple[State, ...] = Field(("true", "false"), min_length=1, max_length=MAX_STATES)
    parents: tuple[Name, ...] = Field((), max_length=MAX_PARENTS)
    # A row for each combination of the parents' states, the last parent's changing fastest. None: fitted to the data.
    rows: tuple[Row, ...] | None = Field(None, fail_fast=True)
    at: tuple[Place, Place] | None = None  # column and row in the picture; used if every node has one

    @model_validator(mode="after")
    def names_differ(self) -> Self:
        require_distinct(self.states, f"states of {quote(self.name)}")
        require_distinct(self.parents, f"parents of {quote(self.name)}")
        return self


class Model(NamedTuple):
    network: Network
    numbers: dict[str, int]
    notices: list[str]


def shape_of(node: Node, nodes: Mapping[str, Node]) -> tuple[int, ...]:
    return (*(len(nodes[parent].states) for parent in node.parents), len(node.states))


def conditions(node: Node, nodes: Mapping[str, Node]) -> Iterator[tuple[str, ...]]:
    """The parents' states in each row."""
    return product(*(nodes[parent].states for parent in node.parents))


def row_name(node: Node, condition: Sequence[str]) -> str:
    given = ", ".join(
        f"{clip(parent, 20)} = {clip(state, 20)}" for parent, state in zip(node.parents, condition, strict=True)
    )
    return f"The row of {quote(node.name)}" + f" for {given}" * bool(given)


def require_small(probabilities: int) -> None:
    if probabilities > MAX_PROBABILITIES:
        raise Refusal(f"The tables would hold more than {MAX_PROBABILITIES:,} probabilities. Use fewer parents.")


def parents_first(nodes: Mapping[str, Node]) -> list[str]:
    try:
        return list(TopologicalSorter({name: node.parents for name, node in nodes.items()}).static_order())
    except CycleError as cycle:
        raise Refusal(
            f"The arcs form a cycle: {clip(' → '.join(cycle.args[1]), 120)}. Leave one of them out."
        ) from None


class NetworkScenario(Scenario):
    """What every demo on a network shares."""

    network: tuple[Node, ...] = Field(min_length=1, max_length=MAX_NODES)
    table: Table | None = None  # the data that nodes with no rows are fitted to

    @property
    def nodes(self) -> dict[str, Node]:
        return {node.name: node for node in self.network}

    @model_validator(mode="after")
    def tables_fit_the_arcs(self) -> Self:
        require_distinct([node.name for node in self.network], "nodes")
        nodes = self.nodes
        for node in self.network:
            for parent in set(node.parents) - set(nodes):
                raise Refusal(f"{quote(node.name)} has a parent {quote(parent)}, which is no node. Check its spelling.")
        parents_first(nodes)
        require_small(sum(prod(shape_of(node, nodes)) for node in self.network))
        for node in self.network:
            *above, width = shape_of(node, nodes)
            if node.rows is not None and (len(node.rows) != prod(above) or set(map(len, node.rows)) != {width}):
                raise Refusal(
                    f"Give {quote(node.name)} {count(prod(above), 'row')}, one for each combination of its parents' "
                    f"states, with {count(width, 'number')} in each."
                )
        return self

    def with_network(
        self, network: Sequence[Node], names: Mapping[str, str] = {}, states: Mapping[tuple[str, str], str] = {}
    ) -> Self:
        """After an edit, given the new name of each node, and of each node's state, that was renamed."""
        return self.but(network=network)

    def observed_states(self, node: Node) -> Integers:
        """For each row of the data, the number of this node's state; −1 where the cell is missing."""
        if not self.table:
            raise Refusal(f"{quote(node.name)} has no “rows”. Give it some, or a table of data to fit them to.")
        column = self.table.column(node.name)
        values, codes = column.categories
        known = {
            value: find_name(value, node.states, f"state of {quote(node.name)} called")
            for value in column.present_values
        }
        return np.array([known.get(value, -1) for value in values], dtype=np.intp)[codes]

    def counted(self, node: Node) -> Matrix:
        nodes = self.nodes
        family = [*(nodes[parent] for parent in node.parents), node]
        return counts([self.observed_states(member) for member in family], shape_of(node, nodes))

    def rows_of(self, node: Node) -> Sequence[Sequence[float]]:
        """As they were given, or as they are fitted."""
        return node.rows or maximum_likelihood(self.counted(node)).reshape(-1, len(node.states)).tolist()

    def model(self) -> Model:
        nodes, rescaled, unseen, gappy = self.nodes, list[str](), list[str](), list[str]()
        numbers = {name: number for number, name in enumerate(parents_first(nodes))}
        network = []
        for name, number in numbers.items():
            node = nodes[name]
            if node.rows is None:
                counted = self.counted(node)
                table = maximum_likelihood(counted)
                unseen += [quote(name)] * (not counted.sum(axis=-1).all())
                gappy += [quote(name)] * bool(self.table and counted.sum() < len(self.table.rows))
            else:
                table = np.array(node.rows)
                for place, condition in enumerate(conditions(node, nodes)):
                    if abs(sum(node.rows[place]) - 1) > 1e-15:
                        table[place] = distribution(node.rows[place], row_name(node, condition), rescaled)
            parents = tuple(numbers[parent] for parent in node.parents)
            network.append(Variable(number, name, node.states, parents, table.reshape(shape_of(node, nodes))))
        notices = rescaled[:2] + [f"{count(len(rescaled) - 2, 'more row')} had to be rescaled too."] * (
            len(rescaled) > 2
        )
        notices += [
            f"The data has no row for some of the parents' states of {listing(unseen)}; there the table is uniform."
        ] * bool(unseen)
        notices += [f"In fitting {listing(gappy)}, rows where it or a parent is missing are not counted."] * bool(gappy)
        return Model(network, numbers, notices)


def nodes_for(table: Table) -> list[dict[str, Any]]:
    """A node for each column, with no arcs yet. Columns that only name the rows are left out."""
    columns = [column for column in table.parsed if not column.looks_like_id and column.present_values]
    for column in columns:
        if len(column.present_values) > MAX_STATES or (
            table.is_numeric(column.name) and len(column.present_values) > 10
        ):
            raise Refusal(
                f"Column {quote(column.name)} has {len(column.present_values):,} different values, and a node needs "
                "a few states. Group them into categories, or take the column out."
            )
    if not columns:
        raise Refusal("The table has no column of categories. Add one.")
    return [
        {"name": column.name, "states": [clip(value, 200) for value in column.present_values]} for column in columns
    ]
