"""The three filters on one question, each summed up day by day."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import prod
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from core.arrays import Integers, Vector, dice
from core.bayes.network import Evidence
from core.dbn.exact import ImpossibleDay, exact_filter, kept_for, log_marginal, marginal, plan_day
from core.dbn.model import DBN, hmm_parameters, parameters
from core.dbn.particles import effective_samples, sample_filter
from core.refusal import Refusal
from scenarios.bayes.query import MAX_FACTOR, MAX_WORK, work
from scenarios.words import count, large

SAMPLERS = ("weighting", "particles")
MAX_SAMPLING_WORK = 100_000_000  # passes over one sample's numbers, for one method
MOST_DOTS = 100


class Question(NamedTuple):
    dbn: DBN
    query: int
    values: Sequence[float]  # what each of the query's states adds to the charted number
    evidence: Sequence[Evidence]
    assumed: Evidence
    notices: list[str]

    def followed(self, belief: Vector) -> float:
        return float(belief @ np.array(self.values))


class ExactDay(NamedTuple):
    log_predicted: Vector  # of the query
    log_filtered: Vector
    log_likelihood: float
    beliefs: dict[int, Vector]


class Cloud(NamedTuple):
    """The samples at one moment, by their state of the query."""

    counts: Integers
    belief: Vector  # all zeros if no weight is left
    states: Integers  # of the few that are drawn
    weights: Vector  # theirs, where the mean is 1


class SampledDay(NamedTuple):
    yesterday: Cloud | None  # only a variable with an arc into the next day is carried over
    propagated: Cloud
    weighted: Cloud
    resampled: Cloud | None
    beliefs: dict[int, Vector]
    effective: float  # 0 if every weight is 0
    log_total: float  # Σw
    heaviest: float  # its share of the weight
    survivors: int  # of resampling
    example: tuple[int, dict[int, int], float]  # the sample that ends up heaviest: its number, states, log P(e | it)


class DbnRun:
    def __init__(self, question: Question, samples: int, seed: int) -> None:
        self.question, self.samples, self.seed = question, samples, seed
        dbn, X, _, evidence, assumed, _ = question
        self.days, self.kept, self.plan = len(evidence), kept_for(dbn, X), plan_day(dbn, X)
        self.belief_rows = prod(len(dbn.variable(Y).states) for Y in self.kept)
        per_sample = self.days * (20 + sum(6 + len(variable.states) + len(variable.parents) for variable in dbn.today))
        if samples * per_sample > MAX_SAMPLING_WORK:
            raise Refusal(
                f"{samples:,} samples of this network for {count(self.days, 'day')} would take too long. "
                f"Use at most {MAX_SAMPLING_WORK // per_sample:,}."
            )
        daily = (2 + 2 * bool(assumed)) * work(self.plan) + (len(self.kept) + 3) * self.belief_rows
        fits = self.plan.largest <= MAX_FACTOR and self.days * daily <= 2 * MAX_WORK
        self.exact = list(self.exact_days()) if fits else []

    def exact_days(self) -> Iterator[ExactDay]:
        dbn, X, _, evidence, _, _ = self.question
        for day in exact_filter(dbn, X, evidence):
            beliefs = {Y: marginal(day.filtered, Y) for Y in self.kept}
            yield ExactDay(log_marginal(day.predicted, X), log_marginal(day.filtered, X), day.log_likelihood, beliefs)

    @cached_property
    def assuming(self) -> list[Vector]:
        """The exact belief under the assumption, for as many days as the evidence allows it."""
        dbn, X, _, evidence, assumed, _ = self.question
        agreeing = (all(e.get(Y, y) == y for Y, y in assumed.items()) for e in evidence)
        days = [*agreeing, False].index(False) if assumed and self.exact else 0
        beliefs = []
        try:
            for day in exact_filter(dbn, X, [{**e, **assumed} for e in evidence[:days]]) if days else ():
                beliefs.append(marginal(day.filtered, X))
        except ImpossibleDay:
            pass  # a notice names the day
        return beliefs

    @cached_property
    def sampled(self) -> dict[str, list[SampledDay]]:
        return {method: list(self.sampled_days(method == "particles")) for method in SAMPLERS}

    def sampled_days(self, resampling: bool) -> Iterator[SampledDay]:
        (dbn, X, _, evidence, _, _), N = self.question, self.samples
        drawn = np.arange(min(N, MOST_DOTS)) * N // min(N, MOST_DOTS)

        def totals(Y: int, states: Integers, shares: Vector) -> Vector:
            return np.bincount(states, shares, len(dbn.variable(Y).states)).astype(float)

        def cloud(states: Integers, shares: Vector) -> Cloud:
            belief = totals(X, states, shares)
            return Cloud(np.bincount(states, minlength=len(belief)), belief, states[drawn], shares[drawn] * N)

        days = sample_filter(dbn, evidence, N, dice(self.seed), resampling)
        for samples, before, log_likelihoods, after, log_total, chosen in days:
            shares = np.zeros(N) if after is None else after
            best = int(shares.argmax())
            yield SampledDay(
                cloud(samples[X - dbn.n], before) if X in dbn.carried else None,
                cloud(samples[X], before),
                cloud(samples[X], shares),
                None if chosen is None else cloud(samples[X][chosen], np.full(N, 1 / N)),
                {Y: totals(Y, samples[Y], shares) for Y in self.kept},
                0 if after is None else effective_samples(after),
                log_total,
                shares.item(best),
                0 if chosen is None else int(np.count_nonzero(np.bincount(chosen))),
                (best + 1, {Y: states.item(best) for Y, states in samples.items()}, log_likelihoods.item(best)),
            )

    def beliefs(self, method: str) -> list[Vector]:
        """About the query, for each day on which the method has one."""
        days = self.exact if method == "exact" else [day for day in self.sampled[method] if day.effective]
        return [day.beliefs[self.question.query] for day in days]

    def lost_on(self, method: str) -> int | None:
        """The day on which every weight became 0."""
        return None if self.sampled[method][-1].effective else len(self.sampled[method])

    def errors(self, method: str) -> list[float]:
        """Half the summed differences from the exact belief; with two states, simply the difference."""
        pairs = zip(self.beliefs(method), self.beliefs("exact"), strict=False)
        return [float(np.abs(estimate - exact).sum() / 2) for estimate, exact in pairs]

    @property
    def notices(self) -> list[str]:
        notices = list(self.question.notices)
        if not self.exact:
            days = "" if self.plan.largest > MAX_FACTOR else f" on each of {count(self.days, 'day')}"
            notices.append(
                f"Exact filtering is not tried: it needs factors of up to {large(self.plan.largest)} rows{days}. "
                "The samples run alone, so their error is unknown."
            )
        elif self.question.assumed and len(self.assuming) < self.days:
            notices.append(f"The assumption is impossible on day {len(self.assuming) + 1}, so its line stops there.")
        return notices

    def result(self) -> dict[str, Any]:
        dbn, states = self.question.dbn, self.question.dbn.variable(self.question.query).states

        def course(beliefs: Sequence[Vector]) -> dict[str, Any]:
            return {
                "beliefs": [dict(zip(states, belief.tolist(), strict=True)) for belief in beliefs],
                "followed": list(map(self.question.followed, beliefs)),
            }

        def sampler(method: str) -> dict[str, Any]:
            errors = self.errors(method)
            return course(self.beliefs(method)) | {
                "errors": errors if self.exact else None,
                "mean_error": fmean(errors) if errors else None,
                "effective_samples": [day.effective for day in self.sampled[method]],
                "lost_on": self.lost_on(method),
            }

        log_likelihood = sum(day.log_likelihood for day in self.exact)
        return {
            "days": self.days,
            "samples": self.samples,
            "parameters": {"dbn": sum(parameters(dbn)), "hmm": sum(hmm_parameters(dbn))},
            "exact": course(self.beliefs("exact")) | {"log_likelihood": log_likelihood} if self.exact else None,
            "assuming": course(self.assuming) if self.assuming else None,
            **{method: sampler(method) for method in SAMPLERS},
        }

    def records(self) -> Iterator[Sequence[object]]:
        columns = {method: self.beliefs(method) for method in ("exact", *SAMPLERS)}
        columns |= {"assuming": self.assuming} if self.assuming else {}
        yield ("day", "state", *columns)
        for t in range(self.days):
            for x, state in enumerate(self.question.dbn.variable(self.question.query).states):
                yield (t + 1, state, *(own[t].item(x) if t < len(own) else "" for own in columns.values()))
