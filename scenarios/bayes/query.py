"""A network with a question: a query variable, and evidence."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from pydantic import Field, model_validator

from core.arrays import Vector
from core.bayes.elimination import answer, make_factors
from core.bayes.network import Evidence, Network
from core.bayes.ordering import Plan, plan
from scenarios.base import Name, find_name
from scenarios.bayes.network import MAX_NODES, NetworkScenario, Node, State, nodes_for
from scenarios.presets import stored_presets
from scenarios.tables.table import Table
from scenarios.words import clip, quote

MAX_FACTOR = 2_000_000  # rows
MAX_WORK = 20_000_000  # rows, over all the products of a run
STEP_WORK = 1500  # what a product costs in rows, however small it is


def work(planned: Plan) -> int:
    return sum(planned.sizes) + STEP_WORK * len(planned.sizes)


def fits(planned: Plan, budget: int = MAX_WORK) -> bool:
    return planned.largest <= MAX_FACTOR and work(planned) <= budget


class Question(NamedTuple):
    network: Network
    query: int
    evidence: Evidence
    notices: list[str]

    def named(self, distribution: Vector) -> dict[str, float]:
        return dict(zip(self.network[self.query].states, distribution.tolist(), strict=True))

    def exact(self) -> Vector | None:
        """The posterior, or None if its factors would not fit."""
        return self.posteriors([self.query]).get(self.query)

    def posteriors(self, variables: Sequence[int]) -> dict[int, Vector]:
        """For as many of these variables as one run's work allows."""
        found, budget = {}, MAX_WORK
        for X in variables:
            factors = make_factors(self.network, X, self.evidence)
            planned = plan(factors, X)
            if fits(planned, budget):
                found[X] = answer(factors, planned.order)[0]
                budget -= work(planned)
            else:
                budget -= MAX_WORK // 20
            if budget < STEP_WORK * len(planned.sizes):
                break
        return found

    def asked(self, most: int = 3) -> str:
        """P(Burglary | JohnCalls = true, MaryCalls = true)"""
        network = self.network
        given = [f"{clip(network[Y].name, 16)} = {clip(network[Y].states[y], 12)}" for Y, y in self.evidence.items()]
        condition = ", ".join(given) if len(given) <= most else "e"
        return f"P({clip(network[self.query].name, 24)}{f' | {condition}' * bool(given)})"


class QueryScenario(NetworkScenario):
    query: Name | None = None  # by default, the first node that is not observed
    evidence: dict[Name, State] = Field({}, max_length=MAX_NODES)

    @model_validator(mode="before")
    @classmethod
    def has_a_network(cls, values: Any) -> Any:
        """The default question belongs to the default network, so it comes only with that."""
        if not isinstance(values, dict) or "network" in values:
            return values
        if values.get("table"):
            return values | {"network": nodes_for(Table.checked(values["table"]))}
        example = next(iter(stored_presets(cls.model_fields["demo"].default).values()))
        return {key: example[key] for key in ("network", "query", "evidence")} | values

    @model_validator(mode="after")
    def names_are_nodes(self) -> Self:
        names = list(self.nodes)
        evidence = {}
        for name, state in self.evidence.items():
            node = self.network[find_name(name, names, "variable")]
            evidence[node.name] = node.states[find_name(state, node.states, f"state of {quote(node.name)} called")]
        query = self.query or next((name for name in names if name not in evidence), names[0])
        self.settle(query=names[find_name(query, names, "variable")], evidence=evidence)
        return self

    def with_network(
        self, network: Sequence[Node], names: Mapping[str, str] = {}, states: Mapping[tuple[str, str], str] = {}
    ) -> Self:
        left = {node.name: node.states for node in network}
        seen = {names.get(name, name): states.get((name, state), state) for name, state in self.evidence.items()}
        query = names.get(self.query or "", self.query)
        evidence = {name: state for name, state in seen.items() if state in left.get(name, ())}
        return self.but(network=network, query=query if query in left else None, evidence=evidence)

    def question(self) -> Question:
        network, numbers, notices = self.model()
        evidence = {numbers[name]: network[numbers[name]].states.index(state) for name, state in self.evidence.items()}
        return Question(network, numbers[str(self.query)], evidence, notices)
