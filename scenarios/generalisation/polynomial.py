"""Training and test error as a polynomial's degree rises."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from core.arrays import Matrix, Vector, dice
from core.generalisation.polynomials import fits, rms
from core.generalisation.worlds import REACH, measured_sample, true_curve
from core.refusal import Refusal
from scenarios.generalisation.separators import require_plane
from scenarios.points import Points

TEST_POINTS = 200
FARTHEST = 10
GRID = np.linspace(-1.1 * REACH, 1.1 * REACH, 221)  # where a curve is drawn
DUST = 1e-12  # a miss below this is rounding, where 0 belongs


class Fit(NamedTuple):
    curve: Vector  # over GRID
    training_misses: Vector
    test_misses: Vector


@dataclass(frozen=True)
class PolynomialRun:
    points: Points
    unseen: Matrix
    fits: list[Fit]  # by degree
    training_errors: list[float]
    test_errors: list[float]
    rule_error: float  # of the true curve, on the same test points
    notices: tuple[str, ...] = ()

    @property
    def best_degree(self) -> int:
        return int(np.argmin(self.test_errors))

    def records(self) -> Iterator[list[object]]:
        yield ["degree", "training error", "test error"]
        for degree, errors in enumerate(zip(self.training_errors, self.test_errors, strict=True)):
            yield [degree, *errors]

    def result(self) -> dict[str, Any]:
        return {
            "degrees": list(range(len(self.fits))),
            "training_error": self.training_errors,
            "test_error": self.test_errors,
            "rule_error": self.rule_error,
            "best_degree": self.best_degree,
            "best_test_error": min(self.test_errors),
        }


def raise_degree(points: Points, noise: float, seed: int, max_degree: int) -> PolynomialRun:
    require_plane(points)
    if not len(points.coordinates):
        raise Refusal("There are no points to fit. Click the picture to add some.")
    if far := np.flatnonzero(np.abs(points.coordinates).max(axis=1) > FARTHEST).tolist():
        raise Refusal(f"Point {far[0] + 1} is too far from the true curve. Keep its x and y within ±{FARTHEST}.")
    x, y = points.coordinates.T
    unseen = measured_sample(TEST_POINTS, noise, dice(seed ^ 1 << 31))  # a stream apart from the training sample's
    test_x, test_y = unseen.T
    found = [
        Fit(elsewhere[TEST_POINTS:], np.where(np.abs(y - at_x) < DUST, 0, y - at_x), test_y - elsewhere[:TEST_POINTS])
        for at_x, elsewhere in islice(fits(x, y, np.concatenate([test_x, GRID])), max_degree + 1)
    ]
    training_errors, test_errors = [rms(fit.training_misses) for fit in found], [rms(fit.test_misses) for fit in found]
    return PolynomialRun(points, unseen, found, training_errors, test_errors, rms(test_y - true_curve(test_x)))
