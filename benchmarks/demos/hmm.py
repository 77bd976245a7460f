from collections.abc import Iterator

import numpy as np
from hmmlearn.hmm import CategoricalHMM

from benchmarks.demos import Race
from core.hmm.filtering import forward
from core.hmm.model import sample
from scenarios.hmm import HmmScenario


def larger() -> HmmScenario:
    return HmmScenario(evidence=HmmScenario().evidence * 10)


def typed(n: int) -> tuple[str, str]:
    return "Evidence", " ".join("UN"[int(bit)] for bit in f"{n:05b}")


def filtering_race(days: int) -> Race:
    model, _ = HmmScenario(prior_at=1).model()
    evidence, peer = sample(model, days, seed=0), CategoricalHMM(2, implementation="scaling")
    peer.startprob_, peer.transmat_, peer.emissionprob_ = model.prior, model.transition, model.sensor
    column = np.array(evidence)[:, None]
    return (
        f"Filtering, {days:,} days",
        lambda: forward(model, model.log_likelihoods(evidence)),
        "hmmlearn",
        lambda: peer.score(column),
    )


def races() -> Iterator[Race]:
    yield filtering_race(5)
    yield filtering_race(10_000)
