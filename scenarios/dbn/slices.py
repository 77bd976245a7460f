"""The two slices by name. Each variable, such as Rain, has an earlier node, Rain[t-1], whose row is its prior."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from core.dbn.model import DBN
from scenarios.bayes.network import Model, Node, require_small, shape_of
from scenarios.probabilities import rescaled, uniform

EARLIER = "[t-1]"


def is_earlier(name: str) -> bool:
    return name.endswith(EARLIER)


def earlier_node(node: Node) -> Node:
    return Node.checked({"name": node.name + EARLIER, "states": node.states, "rows": [uniform(len(node.states))]})


def in_step(network: Sequence[Node], names: Mapping[str, str], states: Mapping[tuple[str, str], str]) -> list[Node]:
    """After an edit to today's slice, the earlier one takes its names and states, and loses what it lost."""
    nodes = {node.name: node for node in network}
    new_names = {old + EARLIER: new + EARLIER for old, new in names.items()}

    def today(name: str) -> Node | None:
        return nodes.get(new_names.get(name, name).removesuffix(EARLIER))

    def places(name: str, now: Node) -> list[int]:
        """Where each state was. A new one takes the rows of the last, as it does in today's slice."""
        old = [states.get((now.name, state), state) for state in nodes[name].states]
        return [old.index(state) if state in old else len(old) - 1 for state in now.states]

    def follow_prior(node: Node, now: Node) -> Node:
        kept, (row,) = places(node.name, now), node.rows or ((),)
        new = [row[old] * (old not in kept[:place]) for place, old in enumerate(kept)]
        rows = [row if len(new) == len(row) else rescaled(new)]
        return node.but(name=now.name + EARLIER, states=now.states, rows=rows)

    def follow_parents(node: Node) -> Node:
        table, parents = np.array(node.rows).reshape(shape_of(node, nodes)), list[str]()
        for parent in node.parents:
            if not is_earlier(parent):
                parents.append(parent)
            elif now := today(parent):
                table = table.take(places(parent, now), len(parents))
                parents.append(now.name + EARLIER)
            else:
                table = table.mean(len(parents)).round(12)
        require_small(table.size)
        return node.but(parents=parents, rows=table.reshape(-1, len(node.states)).tolist())

    priors = [follow_prior(node, now) for node in network if is_earlier(node.name) and (now := today(node.name))]
    return [*(follow_parents(node) for node in network if not is_earlier(node.name)), *priors]


def numbered(model: Model) -> DBN:
    names = [variable.name for variable in model.network if not is_earlier(variable.name)]
    order = [model.numbers[name] for name in [*(name + EARLIER for name in names), *names]]
    both = [
        replace(model.network[old], number=new, parents=tuple(map(order.index, model.network[old].parents)))
        for new, old in enumerate(order)
    ]
    return DBN(both[: len(names)], both[len(names) :])
