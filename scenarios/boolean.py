"""A truth table, a neuron to try on it, and which question is asked of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from core.boolean.network import dnf_terms, feed_forward
from core.boolean.neuron import PLACES, Neuron, Row, Table, inputs_of, rows, rows_with, tabulate
from core.boolean.separability import Contradiction, census, decide
from core.refusal import Refusal
from scenarios.base import Scenario
from scenarios.words import count, quote

MAX_INPUTS = 6
MAX_WEIGHT = 100
PUBLISHED_COUNTS = {7: 8_378_070_864, 8: 17_561_539_552_946}
GALLERY_INPUTS = {"gallery2": 2, "gallery3": 3}

ViewName = Literal["neuron", "inequalities", "network", "gallery2", "gallery3", "count"]


def binary_digits(text: str) -> str:
    digits = "".join(text.replace(",", " ").split())
    if others := digits.replace("0", "").replace("1", ""):
        raise Refusal(f"{quote(text)} holds {quote(others[0])}. Write only the digits 0 and 1.")
    return digits


def whole_table(text: str) -> Table:
    table = binary_digits(text)
    if len(table) not in [2**n for n in range(1, MAX_INPUTS + 1)]:
        raise Refusal(
            f"This truth table has {count(len(table), 'output')}. "
            f"Give 2, 4, 8, 16, 32 or 64, for 1 to {MAX_INPUTS} inputs, such as “0110”."
        )
    return table


def short_number(value: float) -> float:
    """So that every sum is exact, and is shown in full."""
    if abs(value) > MAX_WEIGHT or round(value, PLACES) != value:
        raise Refusal(
            f"A weight or threshold cannot be {value:.10g}. "
            f"Use a number from −{MAX_WEIGHT} to {MAX_WEIGHT} with at most {PLACES} decimal places."
        )
    return value + 0


Weight = Annotated[float, AfterValidator(short_number)]


def written(row: Row) -> str:
    return "".join(map(str, row))


class BooleanScenario(Scenario):
    """The keys left at None are worked out from the table, so a table alone is a whole scenario."""

    demo: Literal["boolean"] = "boolean"
    truth_table: Annotated[str, Field(max_length=1000), AfterValidator(whole_table)] = "0001"
    view: ViewName | None = None
    weights: tuple[Weight, ...] | None = Field(None, max_length=MAX_INPUTS)
    threshold: Weight | None = None
    switches: Annotated[str, Field(max_length=100), AfterValidator(binary_digits)] | None = None

    @model_validator(mode="after")
    def fits_the_table(self) -> Self:
        n = self.inputs
        for key, given in (("weights", self.weights), ("switches", self.switches)):
            if given is not None and len(given) != n:
                raise Refusal(f"The truth table has {count(n, 'input')}, so give “{key}” {n}, not {len(given)}.")
        if self.switches is None:
            self.settle(switches=written(max(rows_with(self.truth_table, 1), default=(1,) * n)))
        if None in (self.view, self.weights, self.threshold):
            verdict = decide(self.truth_table)
            start = verdict if isinstance(verdict, Neuron) else Neuron((1,) * n, 0.5)
            has_neuron = isinstance(verdict, Neuron) or self.weights is not None
            self.settle(
                view=self.view or ("neuron" if has_neuron else "inequalities"),
                weights=self.weights or tuple(map(float, start.weights)),
                threshold=start.threshold if self.threshold is None else self.threshold,
            )
        return self

    @property
    def inputs(self) -> int:
        return inputs_of(self.truth_table)

    @property
    def neuron(self) -> Neuron:
        assert self.weights is not None and self.threshold is not None
        return Neuron(self.weights, self.threshold)

    @property
    def row(self) -> Row:
        return tuple(map(int, self.switches or ""))

    def solve(self) -> "BooleanRun":
        return BooleanRun(self, decide(self.truth_table))


@dataclass(frozen=True)
class BooleanRun:
    scenario: BooleanScenario
    verdict: Neuron | Contradiction
    notices: tuple[str, ...] = ()

    @property
    def table(self) -> Table:
        return self.scenario.truth_table

    @cached_property
    def neuron_table(self) -> Table:
        return tabulate(self.scenario.neuron.output, self.scenario.inputs)

    @cached_property
    def network_table(self) -> Table:
        terms = dnf_terms(self.table)
        return tabulate(lambda row: feed_forward(terms, row).output, self.scenario.inputs)

    def records(self) -> Iterator[Sequence[object]]:
        n, view = self.scenario.inputs, self.scenario.view
        if view == "count":
            yield ["inputs", "threshold functions", "all functions", "source"]
            yield from ([k, census(k).threshold_functions, 1 << 2**k, "computed"] for k in range(1, MAX_INPUTS + 1))
            yield from ([k, known, 1 << 2**k, "published"] for k, known in PUBLISHED_COUNTS.items())
        elif view in GALLERY_INPUTS:
            every_row = rows(GALLERY_INPUTS[view])
            yield [*(f"output for {written(row)}" for row in every_row), "separable"]
            yield from ([*table, int(isinstance(decide(written(table)), Neuron))] for table in rows(len(every_row)))
        else:
            yield [*(f"x{i + 1}" for i in range(n)), "table", "weighted sum", "neuron", "network"]
            for row, wanted, *given in zip(rows(n), self.table, self.neuron_table, self.network_table, strict=True):
                yield [*row, int(wanted), self.scenario.neuron.total(row), *map(int, given)]

    def result(self) -> dict[str, Any]:
        verdict, n = self.verdict, self.scenario.inputs
        neuron = verdict if isinstance(verdict, Neuron) else None
        clash = verdict._asdict() if isinstance(verdict, Contradiction) else {}
        return {
            "separable": neuron is not None,
            "threshold_functions": census(n).threshold_functions,
            "functions": 1 << 2**n,
            "weights": list(neuron.weights) if neuron else None,
            "threshold": neuron.threshold if neuron else None,
            "contradiction": {side: list(map(written, pair)) for side, pair in clash.items()} or None,
            "neuron_table": self.neuron_table,
            "network_table": self.network_table,
            "and_neurons": len(dnf_terms(self.table)),
        }
