from collections.abc import Iterator
from itertools import islice

import numpy as np
from hmmlearn.hmm import CategoricalHMM

from benchmarks.demos import Race
from core.arrays import dice
from core.hmm.baum_welch import baum_welch
from core.hmm.filtering import forward
from core.hmm.model import HMM, sample
from core.hmm.smoothing import backward, smooth
from core.hmm.viterbi import viterbi
from scenarios.hmm import HmmScenario

PEER = "hmmlearn"


def larger() -> HmmScenario:
    return HmmScenario(evidence=HmmScenario().evidence * 10)


def typed(n: int) -> tuple[str, str]:
    return "Evidence", " ".join("UN"[int(bit)] for bit in f"{n:05b}")


def races_over(days: int, states: int = 2) -> Iterator[Race]:
    chance = dice(0)
    prior, transition, sensor = (
        chance.dirichlet([3] * n, rows) for n, rows in ((states, 1), (states, states), (2, states))
    )
    model = HMM(prior[0], transition, sensor, prior_at=1)
    evidence = sample(model, days, seed=0)
    column, size = np.array(evidence)[:, None], f"{states} states, {days:,} days"

    def new_peer() -> CategoricalHMM:
        peer = CategoricalHMM(states, n_features=2, implementation="scaling", init_params="", n_iter=5, tol=-np.inf)
        peer.startprob_, peer.transmat_, peer.emissionprob_ = model.prior, model.transition, model.sensor
        return peer

    def smoothing() -> object:
        likelihoods = model.log_likelihoods(evidence)
        return smooth(forward(model, likelihoods), backward(model, likelihoods))

    peer = new_peer()
    yield (
        f"Filtering, {size}",
        lambda: forward(model, model.log_likelihoods(evidence)),
        PEER,
        lambda: peer.score(column),
    )
    yield f"Smoothing, {size}", smoothing, PEER, lambda: peer.predict_proba(column)
    yield f"Viterbi, {size}", lambda: viterbi(model, model.log_likelihoods(evidence)), PEER, lambda: peer.decode(column)
    if states == 2 and days > 5:  # hmmlearn warns that five days are too few to learn from
        yield (
            f"Baum-Welch, 5 rounds, {size}",
            lambda: list(islice(baum_welch(model, [evidence]), 5)),
            PEER,
            lambda: new_peer().fit(column),
        )


def races() -> Iterator[Race]:
    yield from races_over(5)
    yield from races_over(10_000)
    yield from races_over(1000, states=100)
