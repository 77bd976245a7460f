"""Labelled points, typed or taken from a table, and the perceptron's run on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

import numpy as np
from pydantic import Field

from core.arrays import Integers, Matrix, dice
from core.perceptron.examples import Examples
from core.perceptron.learning import Fix, perceptron
from core.perceptron.margin import Margin, Overlap, separate
from scenarios.base import Seed
from scenarios.perceptron_misprint import MisprintRun, run_misprint
from scenarios.points import Points, PointScenario

FIXES_WITHOUT_HOPE = 100  # enough to watch W wander, once it is proved that it never settles
ROUNDS_OF_A_CYCLE = 3
MAX_PRODUCTS = 2 * 10**9  # multiplications, in all the tests of W·X
OTHER_ORDERS = 8
FIXES_IN_OTHER_ORDERS = 3_000  # in all of them together


class PerceptronScenario(PointScenario):
    demo: Literal["perceptron"] = "perceptron"
    unit_length: bool = Field(True, title="Unit length")
    order: Literal["given", "reversed", "shuffled"] = Field("given", title="Order")
    seed: Seed = 0
    max_fixes: int = Field(20_000, ge=1, le=100_000, title="Stop after this many FIXes")
    view: Literal["boundary", "proof", "weight space"] = Field("boundary", title="Show")
    misprint: bool = Field(False, title="Slide’s misprint")

    def solve(self) -> "PerceptronRun | MisprintRun":
        points = self.two_classes()
        size = len(points.positive)
        order = dice(self.seed).permutation(size) if self.order == "shuffled" else np.arange(size)
        order = order[::-1] if self.order == "reversed" else order
        if self.misprint:
            return run_misprint(points, order, self.max_fixes)
        F = Examples(points.coordinates[order], points.positive[order], self.unit_length)
        verdict = separate(F)
        if isinstance(verdict, Overlap):
            return PerceptronRun(points, order, F, verdict, "not separable", *wander(F, self.max_fixes))
        fixes: list[Fix] = []
        for fix in perceptron(F):
            if len(fixes) == self.max_fixes or fix.turn * len(fix.W) > MAX_PRODUCTS:
                return PerceptronRun(points, order, F, verdict, "step limit", fixes)
            fixes.append(fix)
        return PerceptronRun(points, order, F, verdict, "converged", fixes)


def wander(F: Examples, max_fixes: int) -> tuple[list[Fix], dict[int, int]]:
    """The first FIXes on examples that cannot be separated, and for each that repeats one, the first of its kind."""
    scale = np.maximum(np.abs(F.X).max(axis=0), 1e-300)
    fixes: list[Fix] = []
    first_seen: dict[tuple[float, ...], int] = {}
    repeats: dict[int, int] = {}
    for n, fix in zip(range(1, min(max_fixes, FIXES_WITHOUT_HOPE) + 1), perceptron(F), strict=False):
        fixes.append(fix)
        first = first_seen.setdefault((fix.example, *(fix.W / scale).round(11)), n)
        if first < n:
            repeats[n] = first
            period = min(repeats) - repeats[min(repeats)]
            if len(repeats) == (ROUNDS_OF_A_CYCLE - 1) * period:
                break
    return fixes, repeats


@dataclass(frozen=True)
class PerceptronRun:
    points: Points
    order: Integers  # F's examples, as places in `points`
    F: Examples
    verdict: Margin | Overlap
    outcome: Literal["converged", "not separable", "step limit"]
    fixes: list[Fix]
    repeats: dict[int, int] | None = None  # by FIX number, from 1

    @property
    def notices(self) -> tuple[str, ...]:
        return self.points.notices

    def weights(self) -> Matrix:
        """W after 0, 1, 2, … FIXes, less the rounding dust that would stand where 0 belongs."""
        W = np.array([np.zeros(self.F.X.shape[1]), *(fix.W for fix in self.fixes)])
        return np.where(np.abs(W) < 1e-13 * np.abs(self.F.X).max(axis=0), 0.0, W)

    def other_solutions(self) -> Matrix:
        """Where the shuffles with seeds 1, 2, … end, for as many as finish quickly."""
        found, allowance = [], min(FIXES_IN_OTHER_ORDERS, MAX_PRODUCTS // 20 // self.F.X.size)
        for seed in range(1, OTHER_ORDERS + 1):
            order = dice(seed).permutation(len(self.F))
            F = Examples(self.points.coordinates[order], self.points.positive[order], self.F.unit_length)
            fixes = list(islice(perceptron(F), allowance + 1))
            allowance -= len(fixes)
            if allowance < 0:
                break
            found.append(fixes[-1].W)
        return np.array(found).reshape(-1, self.F.X.shape[1])

    def records(self) -> Iterator[list[object]]:
        W = self.weights()[1:]
        cosines = self.verdict.cosines(W).tolist() if isinstance(self.verdict, Margin) else [None] * len(W)
        yield ["FIX", "pass", "example", "W·X", *(f"weight of {name}" for name in self.points.axes), "bias", "cosine"]
        for n, (fix, weights, cosine) in enumerate(zip(self.fixes, W.tolist(), cosines, strict=True), start=1):
            example = self.points.rows.item(self.order[fix.example]) + 1
            yield [n, fix.turn // len(self.F) + 1, example, fix.product, *weights, cosine]

    def result(self) -> dict[str, Any]:
        W, margin = self.weights()[-1], self.verdict if isinstance(self.verdict, Margin) else None
        return {
            "outcome": self.outcome,
            "weights": W.tolist(),
            "fixes": len(self.fixes),
            "v_star": margin and margin.V_star.tolist(),
            "epsilon": margin and margin.epsilon,
            "bound": margin and margin.bound,
            "angle_degrees": margin and float(np.degrees(np.arccos(margin.cosines(W[None])[0]))),
        }
