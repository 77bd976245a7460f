"""A linear Gaussian model with its measurements, and filtering them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator

from core.arrays import Matrix
from core.kalman.filtering import Filtering, forward
from core.kalman.model import Model, deviations
from core.kalman.smoothing import Smoothing, smooth
from core.kalman.soundness import Fault, least_variance, sound_steps
from core.refusal import Refusal
from scenarios.base import Name, Scenario, Seed, require_distinct
from scenarios.words import SUBSCRIPT, count, quote

MAX_SIZE = 10  # of the state, and of a measurement
MAX_STEPS = 20_000
MAX_STEPS_BY_SIZE = 100_000
MAX_VALUE = 1e30

Numbers = Annotated[tuple[float, ...], Field(min_length=1, max_length=MAX_SIZE)]
Rows = Annotated[tuple[Numbers, ...], Field(min_length=1, max_length=MAX_SIZE)]
Measurement = Annotated[
    Annotated[tuple[float | None, ...], Field(max_length=MAX_SIZE)] | None,
    BeforeValidator(lambda given: [given] if isinstance(given, int | float) else given),
]
Window = tuple[float, float, float, float]
# What each matrix has a row for, and a column for.
SHAPES = {
    "transition": ("state", "state"),
    "observation": ("sensor", "state"),
    "process_noise": ("state", "state"),
    "sensor_noise": ("sensor", "sensor"),
    "prior_covariance": ("state", "state"),
}
COVARIANCES = ("process_noise", "sensor_noise", "prior_covariance")
FAULTS: dict[Fault, str] = {
    "overflow": "The model overflows at step {:,}: its numbers pass 10¹⁵⁰. "
    "Make “transition” smaller, measure the states that grow, or use fewer steps.",
    "certain": "At step {:,} the prediction and the measurement both claim to be exact, so neither can be weighed "
    "against the other. Give “sensor_noise” or “process_noise” larger variances.",
    "rounding": "At step {:,} the variances differ so much in size that rounding would change the answer. "
    "Make “sensor_noise” larger, or “prior_covariance” or “transition” smaller.",
}


class KalmanScenario(Scenario):
    demo: Literal["kalman"] = "kalman"
    transition: Rows = ((1.0,),)
    observation: Rows = ((1.0,),)
    process_noise: Rows = ((2.0,),)
    sensor_noise: Rows = ((1.0,),)
    prior_mean: Numbers = (0.0,)
    prior_covariance: Rows = ((1.0,),)
    measurements: tuple[Measurement, ...] = Field(((2.5,),), max_length=MAX_STEPS, fail_fast=True)
    states: tuple[Name, ...] = Field((), max_length=MAX_SIZE)
    view: Literal["belief", "time"] = Field("belief", title="Show")
    axes: tuple[Annotated[int, Field(ge=1)], ...] = Field((), max_length=2)
    followed: int = Field(1, ge=1)
    smooth: bool = Field(True, title="Smooth")
    window: Window | None = None
    seed: Seed = 0

    @property
    def sizes(self) -> dict[str, int]:
        return {"state": len(self.transition), "sensor": len(self.observation)}

    @model_validator(mode="after")
    def sizes_agree(self) -> Self:
        n, m = self.sizes.values()
        for key, (down, across) in SHAPES.items():
            rows, height, width = getattr(self, key), self.sizes[down], self.sizes[across]
            if len(rows) != height or any(len(row) != width for row in rows):
                raise Refusal(
                    f"{quote(key)} has the wrong shape. Give it {count(height, 'row')}, one for each {down}, "
                    f"with {count(width, 'number')} in each, one for each {across}."
                )
        self.settle(states=self.states or tuple("x" + str(i + 1).translate(SUBSCRIPT) * (n > 1) for i in range(n)))
        for key, what in (("prior_mean", "number"), ("states", "name")):
            if (given := len(getattr(self, key))) != n:
                raise Refusal(f"{quote(key)} has {count(given, what)}. Give it {n}, one for each state.")
        require_distinct(self.states, "states")
        for step, z in enumerate(self.measurements, start=1):
            if z is not None and len(z) != m:
                raise Refusal(
                    f"Step {step:,} of “measurements” has {count(len(z), 'number')}, but “observation” has "
                    f"{count(m, 'row')}. Give each step one number for each sensor, or change the sensors."
                )
        if len(self.measurements) > (most := MAX_STEPS_BY_SIZE // max(n, m)):
            raise Refusal(f"A model of this size takes at most {most:,} “measurements”. Use fewer.")
        for key in (*SHAPES, "prior_mean", "measurements", "window"):
            values = self.readings() if key == "measurements" else np.array(getattr(self, key) or ())
            if (np.abs(values) > MAX_VALUE).any():
                raise Refusal(f"{quote(key)} holds a number beyond ±10³⁰. Use a smaller one.")
        measured_first = sorted(range(1, n + 1), key=lambda i: not any(row[i - 1] for row in self.observation))
        self.settle(axes=self.axes or tuple(sorted(measured_first[:2])))
        if len(self.axes) != min(n, 2) or len(set(self.axes)) < len(self.axes) or max(self.axes) > n:
            raise Refusal(f"Give “axes” {count(min(n, 2), 'different state')}, numbered from 1 to {n}.")
        if self.followed > n:
            raise Refusal(f"Give “followed” the number of a state, from 1 to {n}.")
        return self

    def readings(self) -> Matrix:
        blank = (None,) * len(self.observation)
        return np.array([z or blank for z in self.measurements], dtype=float).reshape(-1, len(blank))

    def model(self) -> Model:
        Q, R, cov = (covariance(key, np.array(getattr(self, key))) for key in COVARIANCES)
        return Model(np.array(self.transition), np.array(self.observation), Q, R, np.array(self.prior_mean), cov)

    def filter_while_sound(self) -> "KalmanRun":
        """The run, which ends early if a step has no answer."""
        model, readings = self.model(), self.readings()
        filtering = forward(model, readings)
        steps, fault = sound_steps(model, readings, filtering)
        *parts, cov = (part[:steps] for part in filtering)
        filtering = Filtering._make([*parts, symmetric(cov)])
        refusal = FAULTS[fault].format(steps + 1) if fault else ""
        return KalmanRun(self, model, readings[:steps], filtering, refusal)

    def solve(self) -> "KalmanRun":
        run = self.filter_while_sound()
        if run.refusal:
            raise Refusal(run.refusal)
        return run


def symmetric(cov: Matrix) -> Matrix:
    """Rounding leaves the two halves different in their last digits."""
    return (cov + cov.swapaxes(-1, -2)) / 2


def covariance(key: str, matrix: Matrix) -> Matrix:
    spread = deviations(matrix)
    bound = np.outer(spread, spread)
    for i, j in np.argwhere(np.abs(matrix - matrix.T) > 1e-9 * bound):
        raise Refusal(
            f"{quote(key)} is not symmetric: row {i + 1}, column {j + 1} holds {matrix[i, j]:.12g}, "
            f"but row {j + 1}, column {i + 1} holds {matrix[j, i]:.12g}. Make them equal."
        )
    for i in np.flatnonzero(matrix.diagonal() < 0):
        raise Refusal(
            f"{quote(key)} is not positive semi-definite: the variance in row {i + 1} is negative. Make it 0 or more."
        )
    if least_variance(matrix, spread) < -1e-9:
        raise Refusal(
            f"{quote(key)} is not positive semi-definite: it gives some direction a negative variance. "
            "Make the numbers on its diagonal larger, or the others closer to 0."
        )
    return symmetric(matrix)


@dataclass(frozen=True)
class KalmanRun:
    scenario: KalmanScenario
    model: Model
    readings: Matrix
    filtering: Filtering
    refusal: str = ""
    notices: tuple[str, ...] = ()

    @cached_property
    def smoothing(self) -> Smoothing:
        with np.errstate(all="ignore"):
            C, mean, cov = smooth(self.model, self.filtering)
        if not (np.isfinite(mean).all() and np.isfinite(cov).all()):
            raise Refusal("The model overflows in smoothing. Bring its numbers closer to each other in size.")
        return Smoothing(C, mean, symmetric(cov))

    def records(self) -> Iterator[list[object]]:
        run, smoothed = self.filtering, self.smoothing
        beliefs = {"predicted": (run.predicted, run.P), "filtered": run[-2:], "smoothed": smoothed[-2:]}
        yield [
            "step",
            *(f"z{sensor + 1}" for sensor in range(len(self.model.H))),
            *(f"{kind} {what}{x}" for kind in beliefs for what in ("", "variance of ") for x in self.scenario.states),
        ]
        columns = [part for mean, cov in beliefs.values() for part in (mean, cov.diagonal(axis1=1, axis2=2))]
        for step, (z, row) in enumerate(zip(self.scenario.measurements, np.hstack(columns).tolist(), strict=True), 1):
            yield [step, *(z or [None] * len(self.model.H)), *row]

    def result(self) -> dict[str, Any]:
        return {
            "means": self.filtering.mean.tolist(),
            "covariances": self.filtering.cov.tolist(),
            "gains": self.filtering.K.tolist(),
            "smoothed_means": self.smoothing.mean.tolist(),
            "smoothed_covariances": self.smoothing.cov.tolist(),
        }
