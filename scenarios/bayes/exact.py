"""The bayes demo's scenario, and its exact answer by either method."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import exp, prod
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from core.arrays import Vector
from core.bayes.elimination import Elimination, eliminate, make_factors
from core.bayes.enumeration import Term, enumeration
from core.bayes.factors import Factor
from core.bayes.network import normalise
from core.bayes.ordering import Plan, plan
from core.refusal import Refusal
from scenarios.base import Name, find_name
from scenarios.bayes.network import MAX_NODES, Node
from scenarios.bayes.query import MAX_FACTOR, QueryScenario, Question, fits
from scenarios.words import large

MAX_TERMS = 5000


class TooLarge(Refusal):
    """The exact answer was not even tried."""


class BayesScenario(QueryScenario):
    demo: Literal["bayes"] = "bayes"
    method: Literal["elimination", "enumeration", "topology"] = Field("elimination", title="Show")
    order: tuple[Name, ...] = Field((), max_length=MAX_NODES)  # the first to be eliminated; the heuristic does the rest

    @model_validator(mode="after")
    def order_names_nodes(self) -> Self:
        names = list(self.nodes)
        self.settle(order=tuple(dict.fromkeys(names[find_name(name, names, "variable")] for name in self.order)))
        return self

    def with_network(
        self, network: Sequence[Node], names: Mapping[str, str] = {}, states: Mapping[tuple[str, str], str] = {}
    ) -> Self:
        left = {node.name for node in network}
        order = [name for name in (names.get(name, name) for name in self.order) if name in left]
        return QueryScenario.with_network(self.but(order=()), network, names, states).but(order=order)

    def planned(self) -> "Planned":
        question = self.question()
        factors = make_factors(question.network, question.query, question.evidence)
        numbers = {variable.name: variable.number for variable in question.network}
        heuristic = plan(factors, question.query)
        first = [Y for name in self.order if (Y := numbers[name]) in heuristic.order]
        return Planned(
            question, factors, plan(factors, question.query, first) if first else heuristic, heuristic, first
        )

    def solve(self) -> "BayesRun":
        return self.planned().run(self.method == "enumeration")


@dataclass(frozen=True)
class Planned:
    question: Question
    factors: list[Factor]
    plan: Plan
    heuristic: Plan
    chosen: list[int]  # the start of the plan's order, as the user gave it

    @property
    def terms(self) -> int:
        """In the sum that enumeration would work through."""
        network, X, e, _ = self.question
        return prod(len(network[Y].states) for Y in [X, *self.plan.order] if Y not in e)

    def run(self, enumerating: bool) -> "BayesRun":
        network, X, e, _ = self.question
        if enumerating:
            if self.terms > MAX_TERMS:
                raise TooLarge(
                    f"Enumeration would add {large(self.terms)} terms, and the limit is {MAX_TERMS:,}. "
                    "Use variable elimination, or estimate by sampling."
                )
            terms = list(enumeration(network, X, e))
            return BayesRun(self, terms, [], terms[-1].log_sums, *normalise(terms[-1].log_sums))
        if not fits(self.plan):
            rows = f"a factor of {large(self.plan.largest)} rows, and the limit is {MAX_FACTOR:,}"
            need = rows if self.plan.largest > MAX_FACTOR else f"{large(sum(self.plan.sizes))} rows in all, too many"
            way_out = "Take the heuristic’s order" if fits(self.heuristic) else "Estimate the answer by sampling"
            raise TooLarge(f"This query needs {need}. {way_out} instead.")
        steps = list(eliminate(self.factors, self.plan.order))
        return BayesRun(self, [], steps, steps[-1].result.log_values, *normalise(steps[-1].result.log_values))


@dataclass(frozen=True)
class BayesRun:
    planned: Planned
    terms: list[Term]
    eliminations: list[Elimination]
    log_joint: Vector  # P(X, e)
    posterior: Vector
    log_evidence: float

    @property
    def notices(self) -> list[str]:
        return self.planned.question.notices

    def records(self) -> Iterator[list[object]]:
        network, query, _, _ = self.planned.question
        if self.terms:
            variables = sorted(self.terms[0].event)
            yield [*(network[Y].name for Y in variables), "probability"]
            for term in self.terms:
                yield [*(network[Y].states[term.event[Y]] for Y in variables), exp(term.log_value)]
            return
        states = network[query].states
        yield ["eliminated", "factors multiplied", "variables of the product", "rows", *(f"P({x})" for x in states)]
        for step in self.eliminations:
            scope = ", ".join(network[Y].name for Y in step.product.variables)
            name, answer = (
                (None, self.posterior.tolist())
                if step.variable is None
                else (network[step.variable].name, [None] * len(states))
            )
            yield [name, len(step.factors), scope, step.product.log_values.size, *answer]

    def result(self) -> dict[str, Any]:
        planned = self.planned
        return {
            "posterior": planned.question.named(self.posterior),
            "evidence_probability": exp(self.log_evidence),
            "order": [planned.question.network[Y].name for Y in planned.plan.order],
            "largest_factor": planned.plan.largest,
            "heuristic_largest_factor": planned.heuristic.largest,
            "terms": planned.terms,
        }
