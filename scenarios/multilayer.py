"""Labelled points, and the training of a small sigmoid network on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from core.arrays import Matrix, Vector
from core.multilayer import (
    Difference,
    Epoch,
    Place,
    Scaling,
    finite_difference,
    forward,
    gradient_descent,
    random_network,
)
from scenarios.base import Seed
from scenarios.points import Points, PointScenario, as_label
from scenarios.words import count

Outcome = Literal["learned", "stuck", "unsteady", "epoch limit"]

MAX_HIDDEN = 8
GOOD_LOSS = 0.02
STUCK_FALL = 0.02  # of the loss, over the second half of the run
FAIR_TRIAL = 500  # rate × epochs; with less, a flat loss shows only that the run has hardly begun
ROUNDING = 1e-9
NUDGE = 0.001
MAX_WORK = 1.05e9  # in units of about a nanosecond
ROUND_NUMBERS = (10, 12, 15, 20, 25, 30, 40, 50, 70)
MILESTONES = frozenset((0, 1, 2, 3, 5, 7, *(n * 10**power for n in ROUND_NUMBERS for power in range(4))))


class MultilayerScenario(PointScenario):
    demo: Literal["multilayer"] = "multilayer"
    labels: tuple[Annotated[int, BeforeValidator(as_label)], ...] = Field((0, 1, 1, 0), fail_fast=True)
    hidden: int = Field(2, ge=1, le=MAX_HIDDEN, title="Hidden units")
    seed: Seed = 4
    rate: float = Field(3.0, ge=0.001, le=100, title="Learning rate")
    max_epochs: int = Field(500, ge=1, le=20_000, title="Most epochs")
    worked_example: int = Field(1, ge=1, le=1_000_000, title="Example to work through")

    def solve(self) -> "MultilayerRun":
        points = self.two_classes()
        scaling = Scaling.of(points.coordinates)
        S, t = scaling.inputs(points.coordinates), points.positive.astype(float)
        limit = min(self.max_epochs, affordable_epochs(len(t), S.shape[1], self.hidden))
        kept: dict[int, Epoch] = {}
        history: list[tuple[float, int]] = []
        for epoch in gradient_descent(random_network(S.shape[1], self.hidden, self.seed), S, t, self.rate):
            old = epoch.number - 2
            if old not in MILESTONES and old + 1 not in MILESTONES:
                kept.pop(old, None)
            kept[epoch.number] = epoch
            history.append((epoch.loss, epoch.wrong))
            if epoch.number == limit or (epoch.number and has_learned(epoch)):
                break
        losses, wrong = zip(*history, strict=True)
        return MultilayerRun(self, points, scaling, S, t, kept, np.array(losses), wrong)


def affordable_epochs(examples: int, inputs: int, hidden: int) -> int:
    """Counted, not timed, so that a link stops at the same epoch on every machine."""
    work = 50_000 + examples * (90 + 50 * hidden + inputs * (1 + hidden / 2))
    return max(1, int(MAX_WORK / work))


def has_learned(epoch: Epoch) -> bool:
    return not epoch.wrong and epoch.loss < GOOD_LOSS


@dataclass(frozen=True)
class MultilayerRun:
    scenario: MultilayerScenario
    points: Points
    scaling: Scaling
    S: Matrix
    t: Vector
    epochs: dict[int, Epoch]  # the milestones and the last, each with the one before it
    losses: Vector  # after 0, 1, 2, … epochs
    wrong: tuple[int, ...]

    @property
    def last(self) -> Epoch:
        return self.epochs[len(self.losses) - 1]

    @property
    def example(self) -> int:
        """The place among the points of the one to work through: the row asked for, or the next that is in use."""
        return min(int(np.searchsorted(self.points.rows, self.scenario.worked_example - 1)), len(self.t) - 1)

    @property
    def late_losses(self) -> Vector:
        """Those of the second half of the run, by which it is judged."""
        return self.losses[self.last.number // 2 :]

    @property
    def late_fall(self) -> float:
        first, last = self.late_losses[[0, -1]].tolist()
        return (first - last) / first if first else 0.0

    @property
    def late_rises(self) -> int:
        return int(np.count_nonzero(np.diff(self.late_losses) > ROUNDING))

    @property
    def outcome(self) -> Outcome:
        if has_learned(self.last):
            return "learned"
        if self.late_rises:
            return "unsteady"
        falls = -np.diff(self.late_losses)
        flat = self.late_fall < STUCK_FALL and falls[-1] <= falls[0] + ROUNDING  # and not gathering speed
        tried = self.scenario.rate * self.last.number >= FAIR_TRIAL
        return "stuck" if self.last.wrong and flat and tried else "epoch limit"

    @property
    def notices(self) -> list[str]:
        notices = list(self.points.notices)
        if not has_learned(self.last) and self.last.number < self.scenario.max_epochs:
            notices.append(f"Training stops after {count(self.last.number, 'epoch')}: more would take too long.")
        if (row := self.points.rows[self.example] + 1) != self.scenario.worked_example:
            notices.append(
                f"There is no example {self.scenario.worked_example:,}, so example {row:,} is worked through."
            )
        return notices

    def measured_slope(self, place: Place) -> Difference:
        """At the starting weights."""
        return finite_difference(self.epochs[0].network, self.S, self.t, place, NUDGE)

    def records(self) -> Iterator[list[object]]:
        yield ["epoch", "loss", "wrong"]
        for number, (loss, wrong) in enumerate(zip(self.losses.tolist(), self.wrong, strict=True)):
            yield [number, loss, wrong]

    def result(self) -> dict[str, Any]:
        network, first = self.last.network, Place(0, (0, 0))
        return {
            "outcome": self.outcome,
            "epochs": self.last.number,
            "loss": self.last.loss,
            "wrong": self.last.wrong,
            "outputs": forward(network, self.S).y.tolist(),
            "input_means": self.scaling.mean.tolist(),
            "input_deviations": self.scaling.deviation.tolist(),
            "hidden_weights": np.column_stack([network.W.T, network.b]).tolist(),
            "output_weights": [*network.v.tolist(), *network.c.tolist()],
            "gradient_check": {
                "back_propagation": first.of(self.epochs[0].gradient),
                "finite_difference": self.measured_slope(first).slope,
            },
        }
