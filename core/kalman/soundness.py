"""Where a run of the filter stops meaning anything."""

from typing import Literal

import numpy as np

from core.arrays import Flags, Matrix
from core.kalman.filtering import Filtering
from core.kalman.model import Model, deviations, in_units

Fault = Literal["overflow", "certain", "rounding"]
LARGEST = 1e150  # its square is still a float
NEGLIGIBLE = 1e-13  # a variance this small, beside the numbers that made it, is mostly rounding error
VAGUEST = 1e11  # times the noise of one step; past it, rounding reaches the digits that are shown
TINY = 1e-160  # a unit for what has no spread at all


def least_variance(cov: Matrix, units: Matrix) -> Matrix:
    """In any direction. The units bound the deviations, so an entry well past 1 makes the answer negative."""
    with np.errstate(over="ignore"):
        scaled = in_units(cov, np.maximum(units, TINY))
    return np.asarray(np.linalg.eigvalsh(np.where(np.abs(scaled) < 2, scaled, -2))[..., 0], dtype=float)


def leading(sound: Flags) -> int:
    return len(sound) if sound.all() else int(sound.argmin())


def sound_steps(model: Model, measurements: Matrix, run: Filtering) -> tuple[int, Fault | None]:
    """How many steps can be trusted, and what is wrong with the next."""

    def bounded(*parts: Matrix) -> int:
        return min(leading(np.abs(part).max(axis=(1, 2)[: part.ndim - 1]) < LARGEST) for part in parts)

    predictable = bounded(run.predicted, run.P)
    spread = deviations(run.P[:predictable])
    # S is at least H Q Hᵀ + R. If that can be 0, S may be nothing but the rounding error of a larger, earlier P.
    floor = model.H @ model.Q @ model.H.T + model.R
    noiseless = least_variance(floor, deviations(floor)) < NEGLIGIBLE
    if noiseless:
        spread = np.maximum.accumulate(spread)
    units = np.where(np.isnan(measurements[:predictable]), 1, spread @ np.abs(model.H).T + deviations(model.R))
    weighable = leading(least_variance(run.S[:predictable], units) > NEGLIGIBLE)
    if len(model.F) > 1:  # what the reading leaves of the other states' variance is a difference of huge numbers
        vague = run.S[:weighable].diagonal(axis1=1, axis2=2) > VAGUEST * floor.diagonal()
        weighable = leading((vague & (floor.diagonal() > 0) & ~np.isnan(measurements[:weighable])).sum(axis=1) == 0)

    steps = min(weighable, bounded(run.K, run.mean, run.cov))
    if steps == len(measurements):
        return steps, None
    if steps < weighable or steps == predictable < len(run.P):
        return steps, "overflow"
    return steps, "certain" if noiseless else "rounding"
