"""A hidden Markov model with its evidence, and which of its algorithms to show."""

from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, ValidationInfo, field_validator, model_validator

from core.hmm.filtering import ImpossibleEvidence, forward
from core.hmm.model import HMM, simulate
from core.refusal import Refusal
from scenarios.base import Name, Scenario, Seed, find_name, require_distinct
from scenarios.hmm.maze import Maze
from scenarios.hmm.run import HmmRun
from scenarios.probabilities import Row, distribution, uniform
from scenarios.words import count, quote

MAX_STATES = 200
MAX_SYMBOLS = 40
MAX_DAYS = 50_000
MAX_WORK = 20_000_000  # states² × days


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
    view: Literal["filtering", "smoothing", "viterbi", "matrices", "learning"] = Field("filtering", title="Show")
    messages: Literal["normalised", "raw"] = Field("normalised", title="Messages")
    rounds: int = Field(50, ge=1, le=200, title="Rounds")
    focus: int = Field(1, ge=1, le=MAX_DAYS, title="Every day from")
    maze: Maze | None = None

    @model_validator(mode="before")
    @classmethod
    def a_maze_gives_the_tables(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not isinstance(given.get("maze"), dict | Maze):
            return given
        maze = Maze.checked(given["maze"])
        return {"evidence": (), "forecast": 0, **given, "maze": maze, **maze.tables()}

    @field_validator("evidence", mode="before")
    @classmethod
    def a_file_is_read_with_the_symbols(cls, given: Any, info: ValidationInfo) -> Any:
        evidence = given(info.data["symbols"]) if callable(given) and "symbols" in info.data else given
        if isinstance(evidence, list | tuple) and len(evidence) > MAX_DAYS:
            raise Refusal(f"The evidence has {len(evidence):,} days, and the limit is {MAX_DAYS:,}. Use a part of it.")
        return evidence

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
        self.require_room_for(len(self.evidence))
        self.observations()
        return self

    def require_room_for(self, days: int) -> None:
        n = len(self.states)
        if n * n * days > MAX_WORK:
            raise Refusal(
                f"With {n} states the limit is {MAX_WORK // n**2:,} days of evidence, and this is {days:,}. "
                "Use fewer days or fewer states."
            )

    def with_evidence(self, evidence: object, route: object = ()) -> Self:
        """New evidence comes from another walk, so a robot's old route goes."""
        return self.but(evidence=evidence, maze=self.maze and self.maze.but(route=route))

    def sampled(self, days: int) -> Self:
        """With evidence from the model itself. The seed moves on, so that the next sample is another."""
        self.require_room_for(days)
        history = simulate(self.model()[0], days, self.seed)
        walked = self.with_evidence([self.symbols[e] for _, e in history], [self.states[x] for x, _ in history])
        return walked.but(seed=(self.seed + 1) % 2**32)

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

    def filter_while_possible(self) -> HmmRun:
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

    def solve(self) -> HmmRun:
        run = self.filter_while_possible()
        if run.impossible:
            raise Refusal(run.impossible)
        if self.view == "learning":
            run.notices.extend(run.learning.notices)
        return run
