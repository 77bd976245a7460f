"""Running Baum-Welch until it stops gaining, or until its rounds or its time are used up."""

from typing import Any, Literal, NamedTuple

from core.arrays import Matrix, Vector
from core.hmm.baum_welch import baum_welch
from core.hmm.model import HMM, Evidence
from core.hmm.scan import FEW_STATES, MANY_DAYS
from core.refusal import Refusal
from scenarios.words import count

SETTLED = 1e-4  # a smaller gain in ln P(evidence) ends the run
MAX_WORK = 1_500_000  # roughly microseconds, but counted, so that a link gives one answer on every machine


class Stage(NamedTuple):
    """A model, and the counts that it expects, each shaped like the table that they lead to."""

    model: HMM
    log_likelihood: float
    prior: Vector
    transition: Matrix
    sensor: Matrix


class Learning(NamedTuple):
    stages: list[Stage]  # the given model, then one for each round
    outcome: Literal["converged", "round limit"]
    notices: list[str]

    def tables(self) -> dict[str, Any]:
        return {name: getattr(self.stages[-1].model, name).tolist() for name in ("prior", "transition", "sensor")}

    def result(self) -> dict[str, Any]:
        history = [stage.log_likelihood for stage in self.stages]
        ending = {"outcome": self.outcome, "rounds": len(history) - 1, "log_likelihood": history[-1]}
        return self.tables() | ending | {"log_likelihoods": history}


def affordable_rounds(states: int, days: int) -> int:
    in_blocks = states <= FEW_STATES and days >= MANY_DAYS
    work = 60 * days**0.5 + days * states**2 / 2 if in_blocks else days * (12 + states**2 / 8)
    return int(MAX_WORK // (300 + work)) - 1


def learn(model: HMM, evidence: Evidence, rounds: int) -> Learning:
    size = f"{count(len(model.prior), 'state')} and {count(len(evidence), 'day')}"
    if all(e is None for e in evidence):
        raise Refusal("Baum-Welch has no observation to learn from. Add some, or sample them from the model.")
    most = min(rounds, affordable_rounds(len(model.prior), len(evidence)))
    if most < 1:
        raise Refusal(f"Baum-Welch would take too long with {size}. Use fewer of either.")
    stages: list[Stage] = []
    for better, expected in baum_welch(model, [evidence]):
        seen = better.symbol_counts([evidence], expected.states)
        stages.append(Stage(better, expected.log_likelihood, expected.first, expected.transitions, seen))
        if len(stages) > 1 and stages[-1].log_likelihood - stages[-2].log_likelihood < SETTLED:
            return Learning(stages, "converged", [])
        if len(stages) > most:
            break
    notice = f"With {size}, a run has at most {count(most, 'round')}. Keep the learned tables to go on from there."
    return Learning(stages, "round limit", [notice] * (most < rounds))
