"""The slide's misprinted threshold rule on labelled points, beside the corrected one."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from core.arrays import Integers, Matrix, Vector
from core.perceptron.examples import Examples
from core.perceptron.margin import overlap
from core.perceptron.threshold import AS_PRINTED, CORRECTED, Trial, threshold_rule
from core.refusal import Refusal
from scenarios.points import Points

MAX_FIXES = 200
MAX_NUMBERS = 2_000


@dataclass(frozen=True)
class Attempt:
    trials: list[Trial]
    outcome: Literal["converged", "never ends", "step limit"]

    @property
    def fixes(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.wrong]


def attempt(F: Examples, move: int, max_fixes: int) -> Attempt:
    """An endless run goes on for one more pass, so that it is seen to repeat."""
    trials: list[Trial] = []
    fixes, endless = 0, False
    for done in threshold_rule(F.points, F.positive, move):
        for trial in done.trials:
            fixes += trial.wrong
            if fixes > max_fixes:
                return Attempt(trials, "never ends" if endless else "step limit")
            trials.append(trial)
        if endless:
            return Attempt(trials, "never ends")
        endless = done.endless
    return Attempt(trials, "converged")


def with_bias(trial: Trial) -> Vector:
    """The weights as the rest of the demo has them, with minus the threshold last."""
    return np.array([*trial.W, -trial.theta], dtype=float)


@dataclass(frozen=True)
class MisprintRun:
    points: Points
    order: Integers
    separable: bool
    printed: Attempt
    corrected: Attempt

    @property
    def notices(self) -> tuple[str, ...]:
        return self.points.notices

    def weights(self) -> Matrix:
        """After 0, 1, 2, … FIXes of the misprinted rule."""
        return np.array([np.zeros(len(self.points.axes) + 1), *map(with_bias, self.printed.fixes)])

    def records(self) -> Iterator[list[object]]:
        yield ["FIX", "example", "W·x", *(f"weight of {name}" for name in self.points.axes), "threshold"]
        for n, fix in enumerate(self.printed.fixes, start=1):
            example = self.points.rows.item(self.order[fix.example]) + 1
            yield [n, example, float(fix.total), *with_bias(fix)[:-1].tolist(), fix.theta]

    def result(self) -> dict[str, Any]:
        return {
            "outcome": self.printed.outcome if self.separable else "not separable",
            "weights": self.weights()[-1].tolist(),
            "fixes": len(self.printed.fixes),
            **dict.fromkeys(["v_star", "epsilon", "bound", "angle_degrees"]),
            "corrected_fixes": len(self.corrected.fixes) if self.corrected.outcome == "converged" else None,
        }


def run_misprint(points: Points, order: Integers, max_fixes: int) -> MisprintRun:
    if points.coordinates.size > MAX_NUMBERS:
        raise Refusal(f"The misprinted rule takes at most {MAX_NUMBERS:,} coordinates in all. Switch it off.")
    F = Examples(points.coordinates[order], points.positive[order], unit_length=False)
    printed, corrected = (attempt(F, move, min(max_fixes, MAX_FIXES)) for move in (AS_PRINTED, CORRECTED))
    return MisprintRun(points, order, overlap(F) is None, printed, corrected)
