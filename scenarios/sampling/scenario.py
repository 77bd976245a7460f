"""The sampling demo's scenario, and its run."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from core.arrays import Vector
from core.bayes.estimates import chernoff_samples, hoeffding_samples
from core.refusal import Refusal
from scenarios.base import Seed, find_name, require_distinct
from scenarios.bayes.network import Node, State
from scenarios.bayes.query import QueryScenario, Question
from scenarios.sampling.methods import FULL_WORK, METHODS, RIVAL_WORK, Drawn, Method, Methods, dice_for
from scenarios.sampling.readings import MAX_READINGS, Reading
from scenarios.sampling.repeats import Repeats, repeat
from scenarios.words import count, listing, quote

MAX_SAMPLES = 1_000_000
RAREST = 1e-100  # the least probability that a relative error is worked out for


class SamplingScenario(QueryScenario):
    demo: Literal["sampling"] = "sampling"
    method: Method = Field("weighting", title="Method")
    samples: int = Field(5000, ge=1, le=MAX_SAMPLES, title="Samples")
    seed: Seed = 1
    view: Literal["race", "repeats"] = Field("race", title="Show")
    state: State | None = None  # of the query, to follow in the chart; its first, if it has no such state
    epsilon: float = Field(0.05, ge=0.001, le=0.5, title="ε")
    delta: float = Field(0.05, ge=1e-6, le=0.5, title="δ")
    error: Literal["absolute", "relative"] = Field("absolute", title="Error")
    runs: int = Field(200, ge=1, le=1000, title="Repeated runs")
    readings: tuple[Reading, ...] = Field((), max_length=MAX_READINGS)

    @model_validator(mode="after")
    def readings_and_state_fit(self) -> Self:
        require_distinct([part.name for part in self.network] + [part.name for part in self.readings], "nodes")
        readings = []
        for reading in self.readings:
            parent = self.network[find_name(reading.parent, list(self.nodes), "variable")]
            if len(reading.normals) != len(parent.states):
                raise Refusal(f"Give {quote(reading.name)} a mean and deviation for each state of its parent.")
            readings.append(reading.but(parent=parent.name))
        states = self.nodes[str(self.query)].states
        alike = (state for state in states if state.casefold() == (self.state or "").casefold())
        self.settle(readings=tuple(readings), state=self.state if self.state in states else next(alike, states[0]))
        return self

    def afresh(self, *names: str, **changes: object) -> Self:
        """Readings are evidence, and go when it does."""
        return super().afresh(*names, *["readings"] * ("evidence" in names), **changes)

    def with_network(
        self, network: Sequence[Node], names: Mapping[str, str] = {}, states: Mapping[tuple[str, str], str] = {}
    ) -> Self:
        edited = QueryScenario.with_network(self.but(readings=()), network, names, states)
        readings = [
            reading.following(self.nodes[reading.parent], parent, states)
            for reading in self.readings
            if (parent := edited.nodes.get(names.get(reading.parent, reading.parent)))
        ]
        return edited.but(readings=readings, state=states.get((str(self.query), str(self.state)), self.state))

    def question(self) -> Question:
        question = super().question()
        for reading in self.readings:
            question = reading.added_to(question)
        return question

    def solve(self) -> "SamplingRun":
        question = self.question()
        return SamplingRun(self, question, Methods(question), question.exact())


@dataclass(frozen=True)
class SamplingRun:
    """Samples are drawn when they are first asked for, so that no method runs needlessly."""

    scenario: SamplingScenario
    question: Question
    methods: Methods
    exact: Vector | None

    @property
    def state(self) -> int:
        return self.question.network[self.question.query].states.index(str(self.scenario.state))

    @property
    def target(self) -> float | None:
        """The exact probability of the state that is followed."""
        return None if self.exact is None else float(self.exact[self.state])

    def sampled(self, method: Method, budget: int) -> Drawn:
        n = self.methods.affordable(method, self.scenario.samples, budget)
        return self.methods.run(method, n, dice_for(method, self.scenario.seed))

    @cached_property
    def drawn(self) -> Drawn:
        return self.sampled(self.scenario.method, FULL_WORK)

    @cached_property
    def race(self) -> dict[Method, Drawn]:
        """Here prior sampling counts all its samples, and so estimates P(X), whatever the evidence."""
        chosen = "rejection" if self.scenario.method == "prior" else self.scenario.method
        race = {m: self.drawn if m == chosen else self.sampled(m, budget) for m, budget in RIVAL_WORK.items()}
        return {"prior": race["rejection"].unweighted(), **race}

    @property
    def needed(self) -> int | None:
        """The Chernoff-Hoeffding count. For a relative error there is one only if the answer is known, and not 0."""
        epsilon, delta = self.scenario.epsilon, self.scenario.delta
        if self.scenario.error == "absolute":
            return hoeffding_samples(epsilon, delta)
        return chernoff_samples(epsilon, delta, self.target) if self.target and self.target > RAREST else None

    @cached_property
    def repeats(self) -> Repeats:
        scenario, p, n = self.scenario, self.target, self.needed
        if p is None:
            raise Refusal("This network is too large for an exact answer, so misses cannot be counted. Show the race.")
        if n is None:
            raise Refusal("No number of samples bounds the relative error of a probability of 0. Choose absolute.")
        margin = scenario.epsilon * (p if scenario.error == "relative" else 1)
        return repeat(self.methods, scenario.method, scenario.seed, scenario.runs, n, self.state, p, margin)

    def caveats(self, race: Mapping[Method, Drawn]) -> list[str]:
        """What limits the answers of these methods."""
        notices, asked = list(self.question.notices), self.scenario.samples
        if self.exact is None:
            notices.append("This network is too large for an exact answer, so nothing checks the estimates.")
        if short := [f"{METHODS[m]} at {len(own.x):,}" for m, own in race.items() if 0 < len(own.x) < asked]:
            notices.append(f"To stay quick, these stop short of {asked:,} samples: {listing(short)}.")
        if "gibbs" in race and (warning := self.methods.chain_warning(race["gibbs"])):
            notices.append(warning)
        return notices

    @property
    def notices(self) -> list[str]:
        method, tally = self.scenario.method, self.drawn.tally
        notices, effective = self.caveats({method: self.drawn}), self.drawn.effective(tally, self.state)
        if method == "prior" and self.question.evidence:
            notices.append(
                "Prior sampling ignores the evidence, and its own estimate is “prior”. "
                "“posterior” counts only the samples that agree with the evidence, as rejection sampling does."
            )
        if tally.drawn and not tally.kept:
            fault = "has a weight above 0" if method == "weighting" else "agrees with the evidence"
            doubt = " The evidence may be impossible." * (self.exact is None)
            notices.append(f"Of {count(tally.drawn, 'sample')}, none {fault}, so there is no estimate.{doubt}")
        elif effective is None:
            notices += ["The chain never entered or left the state that is followed, so it may have stalled."] * (
                tally.drawn > 1 and self.target not in (0, 1) and not self.methods.chain_warning(self.drawn)
            )
        elif effective < min(30, tally.drawn / 10):
            notices.append(f"The effective sample size is only {effective:.1f}, so the estimate is unreliable.")
        return list(dict.fromkeys(notices + (self.repeats.notices if self.scenario.view == "repeats" else [])))

    @property
    def marks(self) -> list[int]:
        """The numbers of samples after which the estimates are reported."""
        ladder = (int(step * 10**power) for power in range(7) for step in (1, 1.5, 2, 3, 5, 7))
        most = len(self.drawn.x) or self.scenario.samples
        return sorted({n for n in ladder if n < most} | {most})

    def records(self) -> Iterator[list[object]]:
        if self.scenario.view == "repeats":
            yield from self.repeats.records()
            return
        states = self.question.network[self.question.query].states
        yield ["method", "estimates", "samples", "rejected", "effective samples", *(f"P({x})" for x in states)]
        for method, drawn in self.race.items():
            what = "the prior" if method == "prior" else "the posterior"
            for n, tally in {tally.drawn: tally for tally in drawn.tallies(self.marks)}.items():
                shares = [None] * len(states) if tally.estimate is None else tally.estimate.tolist()
                yield [method, what, n, n - tally.kept, drawn.effective(tally, self.state), *shares]

    def result(self) -> dict[str, Any]:
        def named(distribution: Vector | None) -> dict[str, float] | None:
            return None if distribution is None else self.question.named(distribution)

        tally = self.drawn.tally
        result = {
            "posterior": named(tally.estimate),
            "exact": named(self.exact),
            "samples": tally.drawn,
            "accepted": tally.kept,
            "rejected": tally.drawn - tally.kept,
            "effective_samples": self.drawn.effective(tally, self.state),
            "samples_needed": self.needed,
        }
        if self.scenario.method == "prior":
            result["prior"] = named(self.drawn.unweighted().tally.estimate)
        return result | (self.repeats.result() if self.scenario.view == "repeats" else {})
