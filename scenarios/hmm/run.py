"""What is worked out from an HMM and its evidence. Each pass is made when a view first asks for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

import numpy as np

from core.arrays import Matrix
from core.hmm.filtering import Filtering
from core.hmm.model import HMM, Evidence
from core.hmm.smoothing import backward, smooth
from core.hmm.viterbi import Trellis, viterbi
from scenarios.hmm.learning import Learning, learn

if TYPE_CHECKING:
    from scenarios.hmm.scenario import HmmScenario


@dataclass(frozen=True)
class HmmRun:
    scenario: "HmmScenario"
    model: HMM
    evidence: Evidence
    filtering: Filtering  # the days of the evidence, then those past it
    notices: list[str]
    impossible: str = ""

    @property
    def log_likelihood(self) -> float:
        return float(self.observed.log_totals[-1:].sum())

    @cached_property
    def observed(self) -> Filtering:
        """Without the forecast."""
        return Filtering(*(rows[: len(self.evidence)] for rows in self.filtering))

    @cached_property
    def likelihoods(self) -> Matrix:
        return self.model.log_likelihoods(self.evidence)

    @cached_property
    def filtered(self) -> Matrix:
        return np.exp(self.observed.log_filtered)

    @cached_property
    def log_b(self) -> Matrix:
        return backward(self.model, self.likelihoods)

    @cached_property
    def smoothed(self) -> Matrix:
        return smooth(self.observed, self.log_b)

    @cached_property
    def trellis(self) -> Trellis:
        return viterbi(self.model, self.likelihoods)

    @cached_property
    def log_m(self) -> Matrix:
        """Viterbi's messages as they are shown. The book normalises day 1, and no later day."""
        scale = self.observed.log_totals[:1].sum() if self.scenario.messages == "normalised" else 0
        return self.trellis.log_m - scale

    @cached_property
    def learning(self) -> Learning:
        return learn(self.model, self.evidence, self.scenario.rounds)

    def records(self) -> Iterator[list[object]]:
        if self.scenario.view == "learning":
            return self.round_records()
        return self.day_records()

    def day_records(self) -> Iterator[list[object]]:
        view, states = self.scenario.view, self.scenario.states
        filtering = self.filtering if view == "filtering" else self.observed
        columns = {"predicted": np.exp(filtering.log_predicted), "filtered": np.exp(filtering.log_filtered)}
        if view in ("smoothing", "matrices"):
            columns |= {"ln backward": self.log_b, "smoothed": self.smoothed}
        if view == "viterbi":
            columns["ln message"] = self.log_m
        path = self.trellis.path if view == "viterbi" else []
        names = (f"{kind} {state}" for kind in columns for state in states)
        yield ["day", "observation", *names, *["best path"] * bool(path)]
        rows = zip_longest(np.hstack(list(columns.values())).tolist(), self.scenario.evidence)
        for k, (numbers, seen) in enumerate(rows):
            yield [k + 1, seen, *numbers, *(states[state] for state in path[k : k + 1])]

    def round_records(self) -> Iterator[list[object]]:
        states, symbols = self.scenario.states, self.scenario.symbols
        yield [
            "round",
            "log likelihood",
            *(f"prior {state}" for state in states),
            *(f"transition {state} to {to}" for state in states for to in states),
            *(f"sensor {state} to {symbol}" for state in states for symbol in symbols),
        ]
        for number, (model, log_likelihood, *_) in enumerate(self.learning.stages):
            tables = np.concatenate([model.prior, model.transition, model.sensor], axis=None)
            yield [number, log_likelihood, *tables.tolist()]

    def result(self) -> dict[str, Any]:
        return {
            "filtered": self.filtered.tolist(),
            "smoothed": self.smoothed.tolist(),
            "viterbi": [self.scenario.states[state] for state in self.trellis.path],
            "log_likelihood": self.log_likelihood,
        } | ({"learned": self.learning.result()} if self.scenario.view == "learning" else {})
