"""Measurements as places among the drawn states, and back again."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import Matrix, Vector
from scenarios.kalman.scenario import KalmanRun


class Sighting(NamedTuple):
    """What a measurement says alone. Whatever it leaves open is taken from the prediction."""

    mean: Vector
    cov: Matrix
    blind: Matrix  # a row for each direction that it says nothing about


class Sightings:
    def __init__(self, run: KalmanRun) -> None:
        scenario = run.scenario
        self.run = run
        self.axes = [state - 1 for state in ([scenario.followed] if scenario.view == "time" else scenario.axes)]
        self.H = run.model.H[:, self.axes]
        self._inverses: dict[bytes, tuple[Matrix, Matrix, Matrix]] = {}

    def _inverse(self, used: Sequence[int]) -> tuple[Matrix, Matrix, Matrix]:
        """Weighted least squares from these sensors to the drawn states, its covariance, and its blind directions."""
        H, R = self.H[used], self.run.model.R[np.ix_(used, used)]
        noise, mixes = np.linalg.eigh(R / (R.max() or 1))
        whiten = (mixes / np.sqrt(np.maximum(noise, 1e-12))).T
        inverse = np.linalg.pinv(whiten @ H) @ whiten
        return inverse, inverse @ R @ inverse.T, np.linalg.svd(H)[2][np.linalg.matrix_rank(H) :]

    @cached_property
    def telling(self) -> Matrix:
        """For each step and sensor, whether it has a reading that bears on the drawn states."""
        telling: Matrix = ~np.isnan(self.run.readings) & (np.abs(self.H).max(axis=1) > 1e-50)
        return telling

    def at(self, step: int) -> Sighting | None:
        used, run = self.telling[step - 1].nonzero()[0], self.run.filtering
        if not len(used):
            return None
        if used.tobytes() not in self._inverses:
            self._inverses[used.tobytes()] = self._inverse(used.tolist())
        inverse, cov, blind = self._inverses[used.tobytes()]
        return Sighting(run.predicted[step - 1, self.axes] + inverse @ run.innovation[step - 1, used], cov, blind)

    def moved_to(self, step: int, place: Sequence[float]) -> Vector:
        """The readings that put this step's measurement there. The step after the last is a new one."""
        run, model = self.run.filtering, self.run.model
        if step <= len(run.mean) and (sighting := self.at(step)):
            return np.asarray(self.run.readings[step - 1] + self.H @ (np.array(place) - sighting.mean))
        state = model.F @ (run.mean[step - 2] if step > 1 else model.mean)
        state[self.axes] = place
        others = self.run.readings[step - 1] if step <= len(run.mean) else np.nan
        return np.where(self.H.any(axis=1), model.H @ state, others)
