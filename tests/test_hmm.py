import math
from itertools import product

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from pytest import approx

from core.hmm.filtering import forward
from core.hmm.model import HMM, long_run, sample
from core.refusal import Refusal
from drawing.hmm.show import draw
from scenarios.hmm import HmmScenario
from scenarios.hmm.evidence import read_evidence, write_evidence

STICKY = [[0.9, 0.1], [0.1, 0.9]]


def two_states(transition, sensor, evidence, **keys):
    names = {"states": ["A", "B"], "symbols": ["x", "y"]}
    return HmmScenario.checked(
        {**names, "transition": transition, "sensor": sensor, "evidence": list(evidence), **keys}
    )


def random_model(seed, days, blanks=True):
    random = np.random.default_rng(seed)
    n, m = 2 + seed % 2, 3
    return HmmScenario(
        states=list("ABC"[:n]),
        symbols=list("xyz"),
        prior=random.dirichlet([1] * n).tolist(),
        prior_at=seed // 2 % 2,
        transition=random.dirichlet([1] * n, n).tolist(),
        sensor=random.dirichlet([1] * m, n).tolist(),
        evidence=[["x", "y", "z", None][e] for e in random.integers(0, m + blanks, days)],
    )


def path_weights(scenario, days):
    """The joint probability of the first days' evidence with each path through them."""
    T, O, n = np.array(scenario.transition), np.array(scenario.sensor), len(scenario.states)  # noqa: E741
    first = scenario.prior if scenario.prior_at else scenario.prior @ T
    weights = np.zeros((n,) * days)
    for path in product(range(n), repeat=days):
        seen = math.prod(O[x, e] for x, e in zip(path, scenario.observations(), strict=False) if e is not None)
        weights[path] = first[path[0]] * math.prod(T[path[t - 1], path[t]] for t in range(1, days)) * seen
    return weights


def marginal(weights, day):
    return np.moveaxis(weights, day, 0).reshape(len(weights), -1).sum(axis=1) / weights.sum()


def test_umbrella():
    run = HmmScenario().solve()
    result = run.result()
    assert [row[0] for row in result["filtered"]] == approx([0.8182, 0.8834, 0.1907, 0.7308, 0.8673], abs=5e-5)
    assert [row[0] for row in result["smoothed"]] == approx([0.8673, 0.8204, 0.3075, 0.8204, 0.8673], abs=5e-5)
    assert math.exp(run.filtering.log_predicted[1, 0]) == approx(0.6273, abs=5e-5)
    assert result["viterbi"] == ["Rain", "Rain", "Dry", "Rain", "Rain"]
    assert result["log_likelihood"] == approx(-3.372502, abs=1e-6)


@pytest.mark.parametrize("seed", range(24))
def test_agrees_with_every_path(seed):
    scenario = random_model(seed, 5)
    result, weights = scenario.solve().result(), path_weights(scenario, 5)
    for day in range(5):
        assert result["filtered"][day] == approx(marginal(path_weights(scenario, day + 1), day))
        assert result["smoothed"][day] == approx(marginal(weights, day))
    assert weights[tuple(map(scenario.states.index, result["viterbi"]))] == approx(weights.max())
    assert result["log_likelihood"] == approx(math.log(weights.sum()))


@pytest.mark.parametrize("seed", [2, 3, 6, 7])
def test_agrees_with_hmmlearn(seed):
    scenario = random_model(seed, 300, blanks=False)
    peer = CategoricalHMM(len(scenario.states))
    peer.startprob_, peer.transmat_ = np.array(scenario.prior), np.array(scenario.transition)
    peer.emissionprob_ = np.array(scenario.sensor)
    log_likelihood, smoothed = peer.score_samples(np.array(scenario.observations())[:, None])
    result = scenario.solve().result()
    assert result["log_likelihood"] == approx(log_likelihood)
    assert np.array(result["smoothed"]) == approx(smoothed)


def test_a_long_run_does_not_underflow():
    scenario = two_states(STICKY, [[0.6, 0.4], [0.2, 0.8]], "y" * 5000)
    result = scenario.solve().result()
    assert (result["log_likelihood"], result["filtered"][-1][1]) == approx((-1583.022626, 0.902124), abs=1e-6)
    show = draw(scenario)
    assert len(show.frames) < 260
    assert "5,006 days" in show.pace


def test_a_state_that_has_become_very_unlikely_can_come_back():
    result = two_states([[1, 0], [0, 1]], [[1, 0], [0.1, 0.9]], "x" * 1000 + "y").solve().result()
    assert result["filtered"][-1] == result["smoothed"][0] == [0, 1]


def test_so_can_one_of_many_states():
    model = HMM(np.full(30, 1 / 30), np.eye(30), np.array([[0.1, 0.9]] + [[1, 0]] * 29))
    likelihoods = model.log_likelihoods([0] * 1000 + [1])
    assert forward(model, likelihoods).log_totals[-1] == approx(np.log(0.9 / 30) + 1000 * np.log(0.1))


def test_the_best_path_is_not_the_best_state_of_each_day():
    result = two_states(STICKY, [[0.7, 0.3], [0.3, 0.7]], "xyy").solve().result()
    assert result["viterbi"] == ["B", "B", "B"]
    assert result["filtered"][0][0] > 0.5


def test_impossible_evidence_names_its_step_and_keeps_the_days_before():
    scenario = two_states([[0.5, 0.5], [0, 1]], [[1, 0], [0, 1]], "xyx")
    with pytest.raises(Refusal, match="impossible at step 3"):
        scenario.solve()
    assert draw(scenario).frames[-2].name == "update 2"


def test_a_rounded_row_is_rescaled_and_a_wrong_one_is_named():
    scenario = random_model(1, 3)
    assert "rescaled" in scenario.but(prior=[0.3333] * 3).solve().notices[0]
    with pytest.raises(Refusal, match=r"transition row for “B” sums to 0\.9, not 1\. Raise it by 0\.1"):
        scenario.but(transition=[[1, 0, 0], [0.3] * 3, [0, 0, 1]]).solve()


@pytest.mark.parametrize(
    ("transition", "stationary", "settles"),
    [
        ([[0.9, 0.1], [0.4, 0.6]], [0.8, 0.2], True),
        ([[0, 1], [1, 0]], [0.5, 0.5], False),
        (np.eye(2), [0.3, 0.7], True),
    ],
)
def test_the_long_run(transition, stationary, settles):
    model, _ = two_states(np.array(transition).tolist(), STICKY, "").model()
    found = long_run(model, np.array([0.3, 0.7]))
    assert (found[0].tolist(), found[1]) == (approx(stationary), settles)


def test_samples_follow_the_model_and_the_seed():
    model, _ = two_states([[0.9, 0.1], [0.4, 0.6]], [[1, 0], [0.5, 0.5]], "").model()
    symbols = sample(model, 20_000, seed=1)
    assert np.mean(symbols) == approx(0.1, abs=0.01)
    assert sample(model, 50, seed=1) == symbols[:50] != sample(model, 50, seed=2)


@pytest.mark.parametrize(
    "text", ["Umbrella, -, No umbrella", "u - n", "U,,N", "umbrella ? no umbrella\n", "U-N", "u; _; no"]
)
def test_evidence_as_people_type_it(text):
    assert read_evidence(text, HmmScenario().symbols) == ["Umbrella", None, "No umbrella"]


@pytest.mark.parametrize("symbols", [["+", "-"], ["a", "A"], ["a, b", "a"], ["1", "10"], ["x y", "(z"]])
def test_written_evidence_reads_back(symbols):
    evidence = [symbols[1], None, symbols[0], symbols[1], None]
    assert read_evidence(write_evidence(evidence, symbols), symbols) == evidence


def test_an_unknown_symbol_is_named():
    with pytest.raises(Refusal, match="“snow”"):
        read_evidence("U snow", HmmScenario().symbols)
