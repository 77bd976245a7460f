"""A hidden Markov model with its evidence, and filtering it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from pydantic import Field, model_validator

from core.arrays import Vector
from core.hmm.filtering import Filtering, ImpossibleEvidence, forward
from core.hmm.model import HMM, Evidence
from core.hmm.smoothing import backward, smooth
from core.hmm.viterbi import viterbi
from core.refusal import Refusal
from scenarios.base import Name, Scenario, Seed, find_name, require_distinct
from scenarios.probabilities import Row, distribution, uniform
from scenarios.words import count, quote

MAX_STATES = 20
MAX_SYMBOLS = 40
MAX_DAYS = 50_000


class HmmScenario(Scenario):
    demo: Literal["hmm"] = "hmm"
    states: tuple[Name, ...] = Field(("Rain", "Dry"), min_length=1, max_length=MAX_STATES)
    symbols: tuple[Name, ...] = Field(("Umbrella", "No umbrella"), min_length=1, max_length=MAX_SYMBOLS)
    prior: Row = Field(default_factory=lambda given: uniform(len(given["states"])))
    prior_at: Literal[0, 1] = Field(0, title="The prior is for day")
    transition: tuple[Row, ...] = ((0.7, 0.3), (0.3, 0.7))
    sensor: tuple[Row, ...] = ((0.9, 0.1), (0.2, 0.8))
    evidence: tuple[Name | None, ...] = Field(
        ("Umbrella", "Umbrella", "No umbrella", "Umbrella", "Umbrella"), max_length=MAX_DAYS
    )
    forecast: int = Field(6, ge=0, le=100, title="Days past the evidence")
    seed: Seed = 0

    @model_validator(mode="after")
    def tables_fit_the_names(self) -> Self:
        require_distinct(self.states, "states")
        require_distinct(self.symbols, "symbols")
        n, m = len(self.states), len(self.symbols)
        if len(self.prior) != n:
            raise Refusal(f"The prior has {count(len(self.prior), 'number')}. Give {n}, one for each state.")
        for name, table, width, column in (
            ("transition", self.transition, n, "state"),
            ("sensor", self.sensor, m, "symbol"),
        ):
            if len(table) != n or any(len(row) != width for row in table):
                raise Refusal(
                    f"Give the {name} table {count(n, 'row')}, one for each state, "
                    f"with {count(width, 'number')} in each, one for each {column}."
                )
        self.observations()
        return self

    def observations(self) -> list[int | None]:
        seen = filter(None, dict.fromkeys(self.evidence))
        codes = {symbol: find_name(symbol, self.symbols, "symbol") for symbol in seen}
        return [None if symbol is None else codes[symbol] for symbol in self.evidence]

    def model(self) -> tuple[HMM, list[str]]:
        """The model, and a notice for each rounded row that was rescaled to sum to 1."""
        notices: list[str] = []
        prior = np.array(distribution(self.prior, "The prior", notices))
        transition, sensor = (
            np.array(
                [
                    distribution(row, f"The {name} row for {quote(state)}", notices)
                    for state, row in zip(self.states, table, strict=True)
                ]
            )
            for name, table in (("transition", self.transition), ("sensor", self.sensor))
        )
        return HMM(prior, transition, sensor, prior_at=self.prior_at), notices

    def filter_while_possible(self) -> "HmmRun":
        """The run, which ends early if the evidence becomes impossible."""
        (model, notices), evidence = self.model(), self.observations()
        likelihoods = model.log_likelihoods(evidence + [None] * self.forecast)
        try:
            return HmmRun(self, model, evidence, forward(model, likelihoods), notices)
        except ImpossibleEvidence as end:
            impossible = (
                f"The evidence becomes impossible at step {end.day}: no state that can be reached on "
                f"day {end.day} produces {quote(self.evidence[end.day - 1])}. "
                "Change that observation, or a zero in the tables."
            )
            return HmmRun(self, model, evidence, forward(model, likelihoods[: end.day - 1]), notices, impossible)

    def solve(self) -> "HmmRun":
        run = self.filter_while_possible()
        if run.impossible:
            raise Refusal(run.impossible)
        return run


class Day(NamedTuple):
    log_predicted: Vector
    log_filtered: Vector
    log_evidence: float  # P(e_t | e_1:t−1), which is 1/α


@dataclass(frozen=True)
class HmmRun:
    scenario: HmmScenario
    model: HMM
    evidence: Evidence
    filtering: Filtering  # the days of the evidence, then those past it
    notices: list[str]
    impossible: str = ""

    @property
    def log_likelihood(self) -> float:
        return float(self.filtering.log_totals[: len(self.evidence)][-1:].sum())

    @cached_property
    def days(self) -> list[Day]:
        predicted, filtered, totals = self.filtering
        return list(map(Day, predicted, filtered, np.diff(totals, prepend=0).tolist()))

    def records(self) -> Iterator[list[object]]:
        states = self.scenario.states
        yield ["day", "observation", *(f"{kind} {state}" for kind in ("predicted", "filtered") for state in states)]
        for number, (day, seen) in enumerate(zip_longest(self.days, self.scenario.evidence), start=1):
            yield [number, seen, *np.exp([*day.log_predicted, *day.log_filtered]).tolist()]

    def result(self) -> dict[str, Any]:
        likelihoods = self.model.log_likelihoods(self.evidence)
        seen = Filtering(*(rows[: len(self.evidence)] for rows in self.filtering))
        return {
            "filtered": np.exp(seen.log_filtered).tolist(),
            "smoothed": smooth(seen, backward(self.model, likelihoods)).tolist(),
            "viterbi": [self.scenario.states[state] for state in viterbi(self.model, likelihoods).path],
            "log_likelihood": self.log_likelihood,
        }
