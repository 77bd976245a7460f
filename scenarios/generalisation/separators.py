"""Many lines for one training set, and the unseen points that they disagree on."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from core.arrays import Flags, Matrix, dice
from core.generalisation.lines import disputed, error, separators
from core.generalisation.worlds import REACH, labelled_sample
from core.perceptron.examples import Examples
from core.perceptron.margin import overlap
from core.refusal import Refusal
from scenarios.generalisation.growth import FIXES_TO_SETTLE
from scenarios.points import Points
from scenarios.words import count

MAX_POINTS = 500
UNSEEN_POINTS = 200
FIXES_WITHOUT_HOPE = 200  # for each line, once it is proved that none can be right


@dataclass(frozen=True)
class SeparatorsRun:
    points: Points
    separable: bool
    lines: Matrix
    max_fixes: int
    unseen: Matrix
    disputes: list[Flags]  # over the unseen points, after 1, 2, … lines
    training_errors: list[float]
    test_errors: list[float] | None  # None where no true line is known

    @property
    def notices(self) -> tuple[str, ...]:
        return self.points.notices

    def records(self) -> Iterator[list[object]]:
        weights = [f"weight of {name}" for name in self.points.axes]
        yield ["line", *weights, "bias", "training error", "test error", "unseen points disputed so far"]
        for n, W in enumerate(self.lines.tolist()):
            test_error = self.test_errors and self.test_errors[n]
            yield [n + 1, *W, self.training_errors[n], test_error, int(self.disputes[n].sum())]

    def result(self) -> dict[str, Any]:
        return {
            "separable": self.separable,
            "weights": self.lines.tolist(),
            "training_error": self.training_errors,
            "test_error": self.test_errors,
            "unseen": len(self.unseen),
            "disputed": int(self.disputes[-1].sum()),
        }


def require_plane(points: Points) -> None:
    size, dimensions = points.coordinates.shape
    if dimensions != 2:
        raise Refusal(f"These points have {count(dimensions, 'coordinate')}. Give them two, or use two columns.")
    if size > MAX_POINTS:
        raise Refusal(f"There are {size:,} training points. Keep at most {MAX_POINTS}.")


def find_separators(points: Points, own_world: bool, noise: float, seed: int, how_many: int) -> SeparatorsRun:
    """`own_world` says that the points were never drawn from the true line, so it cannot judge them."""
    require_plane(points)
    xy, F = points.coordinates, Examples(points.coordinates, points.positive, unit_length=False)
    separable = overlap(F) is None
    max_fixes = FIXES_TO_SETTLE if separable else FIXES_WITHOUT_HOPE
    throws = dice(seed ^ 1 << 31)  # a stream apart from the training sample's
    unseen, positive = labelled_sample(UNSEEN_POINTS, noise, throws)
    lines = np.array(list(islice(separators(xy, points.positive, max_fixes, throws), how_many)))

    test_errors = None
    if own_world or np.abs(xy).max() > 1.1 * REACH:
        unseen = xy.min(axis=0) + np.ptp(xy, axis=0) * (unseen + REACH) / (2 * REACH)
    else:
        test = Examples(unseen, positive, unit_length=False)
        test_errors = [error(W, test) for W in lines]
    disputes = [disputed(lines[: n + 1], unseen) for n in range(how_many)]
    training_errors = [error(W, F) for W in lines]
    return SeparatorsRun(points, separable, lines, max_fixes, unseen, disputes, training_errors, test_errors)
