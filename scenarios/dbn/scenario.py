"""A two-slice network, what was observed on each day, and what to follow."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from core.refusal import Refusal
from scenarios.base import Name, Seed, find_name
from scenarios.bayes.network import NetworkScenario, Node, State
from scenarios.dbn.run import DbnRun, Question
from scenarios.dbn.slices import EARLIER, earlier_node, in_step, is_earlier, numbered
from scenarios.presets import stored_presets
from scenarios.words import quote

MAX_VARIABLES = 24
MAX_DAYS = 100
MAX_SAMPLES = 100_000

Observations = Annotated[dict[Name, State], Field(max_length=MAX_VARIABLES)]


def levels_of(node: Node) -> list[float] | None:
    """Its states as numbers, if they all are."""
    numeric = all(re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]{1,9})?", state) for state in node.states)
    return list(map(float, node.states)) if numeric else None


class DbnScenario(NetworkScenario):
    demo: Literal["dbn"] = "dbn"
    table: None = None
    evidence: tuple[Observations, ...] = Field(({},) * 5, min_length=1, max_length=MAX_DAYS)
    query: Name | None = None  # by default, the first variable
    state: State | None = None  # to chart; None for the mean, where the states are numbers
    assume: Observations = Field({})  # for a second exact belief, in which these hold on every day
    view: Literal["exact", "weighting", "particles"] = Field("exact", title="Show")
    samples: int = Field(100, ge=1, le=MAX_SAMPLES, title="Samples")
    seed: Seed = 0

    @property
    def variables(self) -> list[Node]:
        return [node for node in self.network if not is_earlier(node.name)]

    @model_validator(mode="before")
    @classmethod
    def has_a_network(cls, values: Any) -> Any:
        """The default evidence belongs to the default network, so it comes only with that."""
        if not isinstance(values, dict) or "network" in values:
            return values
        return next(iter(stored_presets("dbn").values())) | values

    @model_validator(mode="after")
    def slices_match(self) -> Self:
        nodes, variables = self.nodes, self.variables
        if len(variables) > MAX_VARIABLES:
            raise Refusal(f"A slice holds at most {MAX_VARIABLES} variables. Delete one.")
        for node in self.network:
            if node.rows is None:
                raise Refusal(f"{quote(node.name)} has no “rows”. Give it a table of probabilities.")
            if is_earlier(node.name):
                name = node.name.removesuffix(EARLIER)
                if name not in nodes or is_earlier(name) or nodes[name].states != node.states:
                    raise Refusal(
                        f"{quote(node.name)} is {quote(name)} a day earlier. Give both, with the same states."
                    )
                if node.parents:
                    raise Refusal(f"{quote(node.name)} holds the prior for day 0. Take away its parents.")
        self.settle(network=(*variables, *(nodes.get(node.name + EARLIER) or earlier_node(node) for node in variables)))
        return self

    @model_validator(mode="after")
    def names_are_variables(self) -> Self:
        variables = self.variables
        names = [node.name for node in variables]

        def spelt(seen: Mapping[str, str], where: str) -> dict[str, str]:
            found = {}
            for name, state in seen.items():
                try:
                    node = variables[find_name(name, names, "variable")]
                    found[node.name] = node.states[find_name(state, node.states, f"state of {quote(name)} called")]
                except Refusal as refusal:
                    raise Refusal(f"{where}: {refusal}") from None
            return found

        query = variables[find_name(self.query or names[0], names, "variable")]
        self.settle(
            evidence=tuple(spelt(seen, f"Day {day}") for day, seen in enumerate(self.evidence, start=1)),
            assume=spelt(self.assume, "In “assume”"),
            query=query.name,
            state=self.state if self.state in query.states else None if levels_of(query) else query.states[0],
        )
        return self

    def with_network(
        self, network: Sequence[Node], names: Mapping[str, str] = {}, states: Mapping[tuple[str, str], str] = {}
    ) -> Self:
        if any(map(is_earlier, [*names, *names.values()])):
            raise Refusal(f"A name that ends in {EARLIER} means a variable a day earlier. Choose another.")
        left = {node.name: node.states for node in network}
        if all(map(is_earlier, left)):
            raise Refusal("A network needs a variable. Add another before you delete this one.")

        def follow(seen: Mapping[str, str]) -> dict[str, str]:
            renamed = {names.get(name, name): states.get((name, state), state) for name, state in seen.items()}
            return {name: state for name, state in renamed.items() if state in left.get(name, ())}

        query = names.get(str(self.query), str(self.query))
        return self.but(
            network=in_step(network, names, states),
            evidence=list(map(follow, self.evidence)),
            assume=follow(self.assume),
            query=query if query in left else None,
            state=self.state and states.get((query, self.state), self.state),
        )

    def question(self) -> Question:
        model = self.model()
        dbn = numbered(model)
        today = {variable.name: variable for variable in dbn.today}

        def by_number(seen: Mapping[str, str]) -> dict[int, int]:
            return {today[name].number: today[name].states.index(state) for name, state in seen.items()}

        query = self.nodes[str(self.query)]
        values = [float(state == self.state) for state in query.states] if self.state else levels_of(query) or []
        evidence = list(map(by_number, self.evidence))
        return Question(dbn, today[query.name].number, values, evidence, by_number(self.assume), model.notices)

    def solve(self) -> DbnRun:
        return DbnRun(self.question(), self.samples, self.seed)
