"""Three ways to draw the same beliefs: as curves, as ellipses in a plane, and against time."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from core.arrays import Matrix, Vector
from core.kalman.model import deviations, root
from drawing.charts import axis, colour, round_marks
from drawing.kalman.sightings import Sighting, Sightings
from scenarios.kalman.scenario import KalmanRun, Window

Path = dict[str, list[Any]]
STEPS_DRAWN = 500
SIGMAS = 2
GAP = np.full((1, 2), np.nan)  # lifts the pen
CIRCLE = SIGMAS * np.array([(math.cos(n * math.tau / 40), math.sin(n * math.tau / 40)) for n in range(41)])


class Picture:
    """Steps count from 0, the prior. Means and covariances are of the drawn states only."""

    description: str
    lane = 0.0  # the share of the width that sets one step's outlines side by side, where they would coincide

    def __init__(self, run: KalmanRun, stepped: Sequence[int], smoothing: bool) -> None:
        self.run, self.stepped, self.last = run, [0, *stepped], len(run.readings)
        self.sightings = Sightings(run)
        self.names = [run.scenario.states[state] for state in self.sightings.axes]
        self.drawn = sorted({*range(0, self.last + 1, 1 + self.last // STEPS_DRAWN), *stepped})
        self.seen = {step: sighting for step in self.drawn[1:] if (sighting := self.sightings.at(step))}
        self.filtered = self.with_prior(run.filtering.mean, run.filtering.cov)
        self.predicted = self.with_prior(run.filtering.predicted, run.filtering.P)
        self.smoothed = self.with_prior(*run.smoothing[1:]) if smoothing else None
        self.window = self.framed()

    def with_prior(self, means: Matrix, covs: Matrix) -> tuple[Matrix, Matrix]:
        model, axes = self.run.model, self.sightings.axes
        means, covs = np.concatenate([[model.mean], means]), np.concatenate([[model.cov], covs])
        return means[:, axes], covs[:, axes][:, :, axes]

    def beliefs(self, steps: list[int]) -> tuple[Matrix, Matrix]:
        """The means and deviations of everything that is drawn for these steps."""
        passes = [self.filtered, self.predicted, *([self.smoothed] if self.smoothed else [])]
        seen = [self.seen[step] for step in steps if step in self.seen]
        means = np.concatenate([*(means[steps] for means, _ in passes), *([z.mean] for z in seen)])
        return means, deviations(np.concatenate([*(covs[steps] for _, covs in passes), *([z.cov] for z in seen)]))

    def ranges(self, sigmas: float) -> list[float]:
        """For each drawn state, ends that hold the beliefs, but for those so vague that they would dwarf the rest."""
        means, spreads = self.beliefs(self.drawn)
        settled = deviations(self.filtered[1][self.drawn[min(self.last, 1) :]])
        usual = np.median(settled, axis=0)
        usual = np.where(usual > 0, usual, np.median(spreads, axis=0))
        reach = sigmas * np.minimum(spreads, np.maximum(np.ptp(means, axis=0) / 4, 4 * usual))
        corners = np.concatenate([means - reach, means + reach])
        ends = []
        for low, high in zip(corners.min(axis=0).tolist(), corners.max(axis=0).tolist(), strict=True):
            room = max((high - low) / 20 if high > low else 1, abs(high) * 1e-9, 1e-30)
            ends += [low - room, high + room]
        return ends

    def held(self, fitted: Window) -> Window:
        """The window of the last drag, if it is still a fair frame, so that the picture stays under the hand."""
        window = self.run.scenario.window
        if not window:
            return fitted
        (low, high), (least, most) = np.reshape(window, (2, 2)).T, np.reshape(fitted, (2, 2)).T
        slack = (most - least) / 4
        fair = (low <= least + slack) & (high >= most - slack) & (high - low < 20 * slack)
        marks = np.array([self.place(step, sighting.mean) for step, sighting in self.seen.items()]).reshape(-1, 2)
        return window if fair.all() and ((low <= marks) & (marks <= high)).all() else fitted

    def path(self, corners: Matrix | Sequence[Sequence[float]]) -> Path:
        """Rounded to well under a pixel, and kept within reach of the window."""
        path, ends = {}, (self.window[:2], self.window[2:])
        for name, values, (low, high) in zip("xy", np.reshape(corners, (-1, 2)).T, ends, strict=True):
            near = values.clip(low - 50 * (high - low), high + 50 * (high - low))
            rounded = near.round(4 - math.floor(math.log10(high - low))).tolist()
            path[name] = [None if math.isnan(value) else value for value in rounded]
        return path

    def framed(self) -> Window:
        raise NotImplementedError

    def place(self, step: int, mean: Vector) -> tuple[float, float]:
        raise NotImplementedError

    def located(self, x: float, y: float) -> tuple[int, list[float]]:
        """The step and the state that a click means."""
        raise NotImplementedError

    def shape(self, step: int, mean: Vector, cov: Matrix) -> Matrix:
        """The outline of a belief in the current step."""
        raise NotImplementedError

    def measured(self, step: int, sighting: Sighting) -> Matrix:
        return self.shape(step, sighting.mean, sighting.cov)

    def trail(self, means: Matrix, covs: Matrix, first: int) -> dict[int, Matrix]:
        """What each step leaves behind of its uncertainty."""
        raise NotImplementedError

    def layout(self) -> dict[str, Any]:
        raise NotImplementedError

    def grips(self) -> list[tuple[int, tuple[float, float]]]:
        """Places to drag a measurement by, besides its mark."""
        return []


class Plane(Picture):
    description = "The track, with an ellipse of two standard deviations round each estimate"

    def framed(self) -> Window:
        left, right, bottom, top = self.ranges(SIGMAS)
        return self.held((left, right, bottom, top))

    def place(self, step: int, mean: Vector) -> tuple[float, float]:
        return float(mean[0]), float(mean[1])

    def located(self, x: float, y: float) -> tuple[int, list[float]]:
        return self.last + 1, [x, y]

    def shape(self, step: int, mean: Vector, cov: Matrix) -> Matrix:
        return np.asarray(mean + CIRCLE @ root(cov))

    def measured(self, step: int, sighting: Sighting) -> Matrix:
        """One sensor cannot fix two states, so its ellipse is an endless band."""
        if not len(sighting.blind):
            return super().measured(step, sighting)
        left, right, bottom, top = self.window
        (dx, dy), spread = sighting.blind[0], deviations(sighting.cov.trace().reshape(1, 1))
        along = 3 * sighting.blind[0] / max(abs(dx) / (right - left), abs(dy) / (top - bottom))
        across = SIGMAS * spread * (-dy, dx)
        corners = np.array([along + across, along - across, -along - across, across - along, along + across])
        return np.asarray(sighting.mean + corners)

    def trail(self, means: Matrix, covs: Matrix, first: int) -> dict[int, Matrix]:
        return {step: self.shape(step, means[step], covs[step]) for step in self.stepped[1:]}

    def layout(self) -> dict[str, Any]:
        return {"xaxis": axis(self.names[0], *self.window[:2]), "yaxis": axis(self.names[1], *self.window[2:])}


class Timeline(Picture):
    description = "The estimate at each step, in a band of two standard deviations"
    lane = 1 / 55

    def framed(self) -> Window:
        low, high = self.ranges(SIGMAS)
        steps = (-0.4 - self.last / 100, 1.01 * self.last + 1.3)
        return *steps, *self.held((*steps, low, high))[2:]

    def place(self, step: int, mean: Vector) -> tuple[float, float]:
        return step, float(mean[0])

    def located(self, x: float, y: float) -> tuple[int, list[float]]:
        return min(max(round(x), 1), self.last + 1), [y]

    def ends(self, step: int, mean: Vector, cov: Matrix) -> Matrix:
        reach = SIGMAS * deviations(cov)
        return np.array([self.place(step, mean - reach), self.place(step, mean + reach)])

    def shape(self, step: int, mean: Vector, cov: Matrix) -> Matrix:
        half = np.array([(self.window[1] - self.window[0]) * self.lane / 3, 0])
        low, high = self.ends(step, mean, cov)
        return np.array([low - half, low + half, high + half, high - half, low - half])

    def trail(self, means: Matrix, covs: Matrix, first: int) -> dict[int, Matrix]:
        """Each piece of the band reaches back to the step before, or, in smoothing, on to the step after."""
        steps = self.drawn[first:]
        bars = [self.ends(step, means[step], covs[step]) for step in steps]
        pieces = (np.concatenate([bar, following[::-1]]) for bar, following in pairwise(bars))
        return dict(zip(steps if first else steps[1:], pieces, strict=False))

    def whole_steps(self, most: int) -> list[int]:
        return [int(mark) for mark in round_marks(0, max(self.last, most), most) if mark <= self.last]

    def layout(self) -> dict[str, Any]:
        steps = axis("step", *self.window[:2], tickvals=self.whole_steps(8))
        return {"xaxis": steps, "yaxis": axis(self.names[0], *self.window[2:])}


class Curves(Timeline):
    """Densities stand above height 0. Below it, on the same scale, time runs down the page, a row to a step."""

    description = "Prior, prediction, measurement and posterior as curves, above the measurements of every step"
    lane = 0.0

    def framed(self) -> Window:
        self.row = min(0.16, 0.7 / (self.last + 1))
        # The tallest curve sets the scale, unless it is such a spike that the others would lie flat.
        _, spreads = self.beliefs(self.stepped)
        low, high = self.ranges(3)
        spreads = spreads[spreads > (high - low) / 1e6]
        self.narrowest = max(spreads.min(), np.quantile(spreads, 0.75) / 6) if len(spreads) else (high - low) / 20
        heights = (self.height(self.last + 1) - 0.06, 1.06)
        return *self.held((low, high, *heights))[:2], *heights

    def height(self, step: int) -> float:
        return -0.09 - step * self.row

    def place(self, step: int, mean: Vector) -> tuple[float, float]:
        return float(mean[0]), self.height(step)

    def located(self, x: float, y: float) -> tuple[int, list[float]]:
        """Among the curves, no step in particular."""
        return (0 if y > 0 else min(max(round((self.height(0) - y) / self.row), 1), self.last + 1)), [x]

    def shape(self, step: int, mean: Vector, cov: Matrix) -> Matrix:
        centre, spread, (left, right) = mean.item(), deviations(cov).item(), self.window[:2]
        if spread <= (right - left) / 1e6:
            return np.array([(centre, 0), (centre, 1.04)])
        beyond = (right - left) / 20
        x = np.linspace(max(centre - 4 * spread, left - beyond), min(centre + 4 * spread, right + beyond), 81)
        y = np.minimum(self.narrowest / spread * np.exp(-(((x - centre) / spread) ** 2) / 2), 1.04)
        return np.concatenate([[(x[0], 0)], np.column_stack([x, y]), [(x[-1], 0)]])

    def measured(self, step: int, sighting: Sighting) -> Matrix:
        """With a stem from its peak down to its mark."""
        curve, foot = super().measured(step, sighting), self.place(step, sighting.mean)
        return np.concatenate([curve, GAP, [(foot[0], curve[:, 1].max()), foot]])

    def grips(self) -> list[tuple[int, tuple[float, float]]]:
        """Handles stay for the whole show, so only a lone measurement can also be dragged by its curve."""
        if len(self.seen) != 1:
            return []
        ((step, sighting),) = self.seen.items()
        peak, foot = self.measured(step, sighting)[-2:]
        return [(step, (x, y)) for x, y in np.linspace(peak, foot, 16).tolist()]

    def layout(self) -> dict[str, Any]:
        steps = self.whole_steps(6)
        heights, labels = [self.height(step) for step in steps], [f"t = {step:,}" for step in steps]
        floor: dict[str, Any] = {"zeroline": True, "zerolinecolor": colour("edge"), "zerolinewidth": 2}
        return {
            "xaxis": axis(self.names[0], *self.window[:2]),
            "yaxis": axis("", self.window[2], self.window[3], tickvals=heights, ticktext=labels, **floor),
            "left": 22 + 9 * len(labels[-1]),
        }


def picture_of(run: KalmanRun, stepped: Sequence[int] = (), smoothing: bool = False) -> Picture:
    kind = Timeline if run.scenario.view == "time" else Curves if len(run.model.F) == 1 else Plane
    return kind(run, stepped, smoothing)
