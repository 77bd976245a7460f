"""Labelled points, perhaps lifted, and the runs of four linear learners on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import BeforeValidator, Field

from core.arrays import Integers, Vector, dice
from core.linear.adaline import LEVEL, RUNAWAY, Pass, adaline
from core.linear.lift import Lift, lifted
from core.linear.pocket import Pocketed, mistakes, pocket
from core.linear.svm import Push, svm
from core.perceptron.examples import Examples
from core.perceptron.margin import overlap
from core.refusal import Refusal
from scenarios.base import Seed
from scenarios.points import Coordinate, Points, PointScenario, as_label
from scenarios.tables.table import MAX_ROWS
from scenarios.words import count

LEARNERS = {"perceptron": "Perceptron", "pocket": "Pocket", "adaline": "Adaline", "svm": "SVM"}
MAX_POINTS = 10_000
MAX_NUMBERS = 1_000_000
MAX_PRODUCTS = 10**8  # multiplications, for each of the perceptron and Adaline
LEAST_SPREAD = 1e-30
POSITIVES = ((1.0, 3.0), (2.0, 3.0), (0.5, 4.0), (2.0, 4.5), (3.5, 4.5), (1.0, 5.0))
NEGATIVES = ((1.0, 0.5), (2.5, 1.0), (4.0, 2.5), (4.0, 0.5), (5.0, 1.5), (3.0, 0.0))


class LinearScenario(PointScenario):
    demo: Literal["linear"] = "linear"
    points: tuple[tuple[Coordinate, ...], ...] = Field(POSITIVES + NEGATIVES, max_length=MAX_ROWS, fail_fast=True)
    labels: tuple[Annotated[int, BeforeValidator(as_label)], ...] = Field((1,) * 6 + (0,) * 6, fail_fast=True)
    lift: Lift = Field("none", title="Lift")
    turn: int = Field(0, ge=-180, le=180, title="Turn")
    soft: bool = Field(False, title="Soft margin even if separable")
    C: float = Field(1.0, ge=1e-6, le=1e6, title="C")
    rate: float = Field(0.5, ge=0.001, le=4, title="Rate")
    shuffled: bool = Field(False, title="Shuffle the examples")
    seed: Seed = 0
    max_steps: int = Field(500, ge=1, le=5000, title="Stop after this many FIXes or passes")

    def solve(self) -> "LinearRun":
        points = self.two_classes()
        size, dimensions = points.coordinates.shape
        if self.lift != "none" and dimensions != 2:
            has = count(dimensions, "coordinate")
            raise Refusal(f"A lift starts from 2 coordinates, and these points have {has}. Set Lift to “none”.")
        if size > MAX_POINTS or size * dimensions > MAX_NUMBERS:
            raise Refusal(f"This demo takes {MAX_POINTS:,} points and {MAX_NUMBERS:,} numbers. Use fewer.")
        X, y = lifted(points.coordinates, self.lift), np.where(points.positive, 1.0, -1.0)
        spread = np.ptp(X, axis=0)
        if ((spread > 0) & (spread < LEAST_SPREAD)).any():
            raise Refusal(f"A coordinate varies by less than {LEAST_SPREAD:g}. Rescale it to lie near 1.")

        F = Examples(X, points.positive, unit_length=False)
        separable = overlap(F) is None
        C = None if separable and not self.soft else self.C
        pushes = list(svm(X, y, C or np.inf))
        order = dice(self.seed).permutation(size) if self.shuffled else np.arange(size)
        most = min(self.max_steps, MAX_PRODUCTS // F.X.size)
        fixes = list(islice(pocket(Examples(X[order], points.positive[order], unit_length=False)), most))
        return LinearRun(points, F, order, separable, C, fixes, list(islice(adaline(X, y, self.rate), most)), pushes)


@dataclass(frozen=True)
class LinearRun:
    points: Points
    F: Examples  # after any lift
    order: Integers  # in which the perceptron meets the points
    separable: bool
    C: float | None  # None for a hard margin
    fixes: list[Pocketed]
    passes: list[Pass]
    pushes: list[Push]

    @property
    def notices(self) -> tuple[str, ...]:
        return self.points.notices

    def number_of(self, place: int) -> int:
        """As the editor numbers the point."""
        return int(self.points.rows[place]) + 1

    def tidy(self, W: Vector) -> Vector:
        """W less the rounding dust that would stand where 0 belongs."""
        effects = np.abs(W) * np.abs(self.F.X).max(axis=0)
        return np.where(effects < 1e-15 * effects.max(), 0.0, W)

    def wrong(self, W: Vector) -> int:
        return int(mistakes(self.F, W).sum())

    def clearance(self, W: Vector) -> float | None:
        """How far the nearest point is from a boundary that gets them all right."""
        return None if self.wrong(W) else float((self.F.X @ W).min() / np.linalg.norm(W[:-1]))

    @property
    def margin(self) -> float | None:
        """The SVM's, on each side of its boundary. With w = 0 there is neither."""
        length = float(np.linalg.norm(self.pushes[-1].W[:-1]))
        return 1 / length if length else None

    @property
    def perceptron_outcome(self) -> str:
        return "not separable" if not self.separable else "step limit" if self.fixes[-1].wrong else "converged"

    @property
    def adaline_outcome(self) -> str:
        last = self.passes[-1]
        if last.error > RUNAWAY or last.error > min(step.error for step in self.passes) + LEVEL:
            return "diverged"
        return "converged" if np.linalg.norm(last.downhill) < LEVEL else "step limit"

    def boundaries(self) -> dict[str, Vector]:
        last = (self.fixes[-1].fix.W, self.fixes[-1].kept, self.passes[-1].W, self.pushes[-1].W)
        return dict(zip(LEARNERS, map(self.tidy, last), strict=True))

    def records(self) -> Iterator[list[object]]:
        axes = (*self.points.axes, "z")[: self.F.points.shape[1]]
        yield ["learner", "step", *(f"weight of {name}" for name in axes), "bias", "wrong"]
        histories = (
            [step.fix.W for step in self.fixes],
            [step.kept for step in self.fixes],
            [step.W for step in self.passes],
            [step.W for step in self.pushes],
        )
        for name, history in zip(LEARNERS, histories, strict=True):
            for n, W in enumerate(map(self.tidy, history), start=1):
                yield [name, n, *W.tolist(), self.wrong(W)]

    def result(self) -> dict[str, Any]:
        found: dict[str, Any] = {
            name: {"weights": W.tolist(), "wrong": self.wrong(W), "clearance": self.clearance(W)}
            for name, W in self.boundaries().items()
        }
        found["perceptron"] |= {"outcome": self.perceptron_outcome, "fixes": len(self.fixes)}
        found["adaline"] |= {"outcome": self.adaline_outcome, "passes": len(self.passes)}
        found["adaline"]["squared_error"] = self.passes[-1].error
        last = self.pushes[-1]
        found["svm"] |= {
            "C": self.C,
            "margin": self.margin,
            "support_vectors": [self.number_of(place) for place in last.support],
            "support_count": len(last.support),
            "alphas": last.alpha.tolist(),
            "steps": len(self.pushes),
        }
        return {"separable": self.separable, "points": len(self.F), **found}
