from collections.abc import Iterator

import numpy as np
from filterpy.kalman import KalmanFilter

from benchmarks.demos import Race
from core.arrays import Matrix, dice
from core.kalman.filtering import forward
from core.kalman.model import Model, sample
from core.kalman.smoothing import smooth
from scenarios.kalman.scenario import KalmanScenario
from shell.catalog import presets_of


def tracking() -> KalmanScenario:
    return KalmanScenario.checked(presets_of("kalman")["Tracking: smoothing beats filtering"].fields())


def larger() -> KalmanScenario:
    return KalmanScenario.checked({"measurements": sample(KalmanScenario().model(), 10, seed=0).round(2).tolist()})


def typed(n: int) -> tuple[str, str]:
    return "Step 1, z", f"{1 + n / 10:g}"


def races_on(job: str, model: Model, readings: Matrix) -> Iterator[Race]:
    peer = KalmanFilter(*model.H.shape[::-1])
    peer.F, peer.H, peer.Q, peer.R = model[:4]
    # batch_filter takes the length of an array, and a plain array cannot hold None beside vectors.
    zs = np.fromiter((None if np.isnan(z).any() else z for z in readings), dtype=object)

    def filtered() -> tuple[Matrix, ...]:
        peer.x, peer.P = model.mean.copy(), model.cov.copy()
        return tuple(peer.batch_filter(zs)[:2])

    yield f"Kalman filter, {job}", lambda: forward(model, readings), "filterpy", filtered
    yield (
        f"Kalman filter and smoother, {job}",
        lambda: smooth(model, forward(model, readings)),
        "filterpy",
        lambda: peer.rts_smoother(*filtered()),
    )


def races() -> Iterator[Race]:
    lecture = tracking()
    model = lecture.model()
    yield from races_on("12 steps", model, lecture.readings())
    readings = sample(model, 10_000, seed=0)
    yield from races_on("10,000 steps", model, readings)
    # With random gaps the covariance never settles, so no step can reuse another's gain.
    gapped = np.where(dice(0).rand(len(readings), 1) < 0.2, np.nan, readings)
    yield from races_on("10,000 steps, a fifth missing", model, gapped)
