from itertools import islice, pairwise

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from pytest import approx

from core.hmm.baum_welch import baum_welch
from core.hmm.filtering import forward
from core.hmm.model import HMM, sample
from core.hmm.smoothing import backward, smooth
from core.hmm.viterbi import viterbi


def random_model(seed, prior_at=1):
    chance = np.random.RandomState(seed)
    return HMM(chance.dirichlet([1] * 3), chance.dirichlet([1] * 3, 3), chance.dirichlet([1] * 4, 3), prior_at=prior_at)


def peer_of(model, **options):
    peer = CategoricalHMM(3, n_features=4, init_params="", **options)
    peer.startprob_, peer.transmat_, peer.emissionprob_ = model.prior, model.transition, model.sensor
    return peer


@pytest.mark.parametrize("seed", range(5))
def test_learning_agrees_with_hmmlearn(seed):
    model, sequences = random_model(seed), [sample(random_model(99), days, days) for days in (30, 1, 17)]
    peer = peer_of(model, n_iter=5, tol=-np.inf).fit(np.concatenate(sequences)[:, None], [30, 1, 17])
    *before, (learned, _) = islice(baum_welch(model, sequences), 6)
    assert [expected.log_likelihood for _, expected in before] == approx(list(peer.monitor_.history))
    assert (learned.transition, learned.sensor) == (approx(peer.transmat_), approx(peer.emissionprob_))


@pytest.mark.parametrize("seed", range(10))
def test_the_likelihood_never_falls(seed):
    evidence = [None if day % 7 == 3 else e for day, e in enumerate(sample(random_model(50 + seed), 25, seed))]
    rounds = list(islice(baum_welch(random_model(seed, prior_at=seed % 2), [evidence]), 30))
    assert all(a.expected.log_likelihood <= b.expected.log_likelihood + 1e-10 for a, b in pairwise(rounds))
    model, expected = rounds[-1]
    assert expected.log_likelihood == approx(forward(model, model.log_likelihoods(evidence)).log_totals[-1])


@pytest.mark.parametrize("days", [149, 150, 169, 1003])
def test_long_sequences_agree_with_hmmlearn(days):
    model = random_model(days)
    evidence, peer = sample(model, days, 0), peer_of(model)
    likelihoods, column = model.log_likelihoods(evidence), np.array(evidence)[:, None]
    assert smooth(forward(model, likelihoods), backward(model, likelihoods)) == approx(peer.predict_proba(column))
    (log_m, path), (best, _) = viterbi(model, likelihoods), peer.decode(column)
    along = np.log(model.prior[path[0]]) + model.log_transition[path[:-1], path[1:]].sum()
    assert [log_m[-1].max(), along + likelihoods[range(days), path].sum()] == approx([best, best], abs=1e-9)
