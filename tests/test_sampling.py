import json
import random
from itertools import product
from math import exp, sqrt
from statistics import NormalDist

import numpy as np
import pytest
from pytest import approx

from core.bayes.draw import draw as draw_one
from core.bayes.estimates import effective_in_chain
from core.bayes.network import Variable
from core.refusal import Refusal
from drawing.sampling.show import draw
from scenarios.bayes.bif import read_bif
from scenarios.bayes.examples import grid
from scenarios.sampling.examples import boolean, copy, thermometer
from scenarios.sampling.methods import METHODS, Methods
from scenarios.sampling.scenario import SamplingScenario
from shell.catalog import presets_of
from tests.support import exchange, uploaded
from tests.test_bayes import joint, random_network


def solved(**keys):
    return SamplingScenario.checked(keys).solve()


def preset(start):
    return next(scenario for name, scenario in presets_of("sampling").items() if name.startswith(start))


def reachable(worlds, start):
    """By changing one variable at a time."""
    found, waiting = {start}, [start]
    while waiting:
        here = waiting.pop()
        near = {w for w in worlds - found if sum(a != b for a, b in zip(w, here, strict=True)) == 1}
        found |= near
        waiting += near
    return found


@pytest.mark.parametrize("seed", range(40))
def test_every_method_agrees_with_enumeration(seed):
    chance = random.Random(seed)
    nodes = random_network(chance)
    query = chance.choice(nodes)
    evidence = {node["name"]: chance.choice(node["states"]) for node in chance.sample(nodes, chance.randint(0, 3))}
    worlds = [(world, p) for world, p in joint(nodes) if p and evidence.items() <= world.items()]
    keys = {"network": nodes, "query": query["name"], "evidence": evidence, "samples": 6000, "seed": seed}
    if not worlds:
        assert "impossible" in draw(SamplingScenario.checked(keys)).refusal
        return
    total = sum(p for _, p in worlds)
    exact = {x: sum(p for world, p in worlds if world[query["name"]] == x) / total for x in query["states"]}
    for method in METHODS:
        run = solved(**keys, method=method)
        result = run.result()
        assert result["exact"] == approx(exact)
        if method == "gibbs":
            network = run.question.network
            possible = {tuple(Y.states.index(world[Y.name]) for Y in network) for world, _ in worlds}
            assert tuple(run.drawn.start) in possible
            if run.methods.chain_warning(run.drawn):
                continue
            assert reachable(possible, tuple(run.drawn.start)) == possible
        if result["posterior"]:
            assert result["posterior"] == approx(exact, abs=2.5 / sqrt(result["effective_samples"] or 3000))
        else:
            assert total < 1e-3


@pytest.mark.parametrize(
    ("file", "query", "evidence", "methods"),
    [
        ("earthquake", "Burglary", {"JohnCalls": "True", "MaryCalls": "True"}, METHODS),
        ("asia", "bronc", {"asia": "yes", "dysp": "yes"}, ["rejection", "weighting"]),
        ("child", "Disease", {"LowerBodyO2": "<5", "CO2Report": ">=7.5"}, METHODS),
        ("alarm", "HYPOVOLEMIA", {"BP": "LOW", "CVP": "HIGH"}, METHODS),
    ],
)
def test_agrees_with_pgmpy_on_the_public_networks(data, file, query, evidence, methods):
    from pgmpy.inference import VariableElimination
    from pgmpy.readwrite import BIFReader

    path = data / "bif" / f"{file}.bif"
    theirs = VariableElimination(BIFReader(str(path)).get_model()).query([query], evidence, show_progress=False)
    expected, nodes = dict(zip(theirs.state_names[query], theirs.values, strict=True)), read_bif(path.read_bytes())
    for method in methods:
        samples = 15_000 if method == "gibbs" else 100_000
        result = solved(network=nodes, query=query, evidence=evidence, method=method, samples=samples).result()
        assert result["posterior"] == approx(expected, abs=min(0.06, 2 / sqrt(result["effective_samples"])))
        assert (result["exact"], result["samples"]) == (approx(expected, abs=1e-6), samples)


def test_an_impossible_state_is_never_drawn():
    variable = Variable(0, "A", tuple("abcdefghijkl"), (), np.array([0, *[0.1] * 10, 0]))
    assert draw_one(variable, {}, np.array([0, np.nextafter(1, 0)])).tolist() == [1, 10]


def test_weighting_tends_to_a_half():
    network = [boolean("A", [], 0.1), boolean("E", ["A"], 0.9, 0.1)]
    result = solved(network=network, evidence={"E": True}, samples=200_000).result()
    assert result["posterior"]["true"] == approx(0.5, abs=0.01)
    assert result["effective_samples"] == approx(200_000 * 0.18**2 / 0.09, rel=0.02)


@pytest.mark.parametrize("method", METHODS)
def test_impossible_evidence_says_so(method):
    with pytest.raises(Refusal, match="impossible"):
        solved(**copy(0), evidence={"A": True, "B": False}, method=method)


def test_gibbs_says_when_it_cannot_move_or_may_be_trapped():
    scenario = preset("B copies A")
    assert "cannot move" in scenario.solve().notices[0]
    assert all(words in draw(scenario).frames[-1].say for words in ("cannot move", "exact answer is 0.3."))
    asia = presets_of("bayes")["Asia: the unseen X-ray is irrelevant"]
    assert "“Either” may trap" in solved(network=asia.network, evidence=asia.evidence, method="gibbs").notices[0]
    assert solved(method="gibbs", evidence={"WetGrass": True}).notices == []


def test_gibbs_finds_a_start_that_no_weighted_sample_does():
    pits = [boolean(f"P{n}", [], 0.001) for n in range(60)]
    breezes = [boolean(f"B{n}", [f"P{n}", f"P{n + 1}"], 1, 1, 1, 0) for n in range(59)]
    keys = {"network": pits + breezes, "evidence": {f"B{n}": n % 9 != 4 for n in range(59)}, "samples": 50}
    run = solved(**keys, method="gibbs")
    assert all(Y.p(dict(enumerate(run.drawn.start))) > 0 for Y in run.question.network)
    run = solved(**keys, method="weighting")
    assert run.result()["posterior"] is None and "none has a weight above 0" in run.notices[0]


def test_tiny_weights_do_not_underflow():
    signs = [boolean(f"S{n}", ["A"], *chances) for n, chances in enumerate([(1e-9, 0.5), (0.5, 1e-9)] * 100)]
    keys = {"network": [boolean("A", [], 0.3), *signs], "evidence": {sign["name"]: True for sign in signs}}
    for method in ("weighting", "gibbs"):
        assert solved(**keys, method=method).result()["posterior"]["true"] == approx(0.3, abs=0.03)


def test_prior_sampling_keeps_the_prior_apart_from_the_posterior():
    run = solved(method="prior", samples=50_000)
    assert (run.result()["prior"]["true"], run.result()["posterior"]["true"]) == approx((0.5, 0.32), abs=0.015)
    assert "ignores the evidence" in run.notices[0]
    assert "P(Rain = true) ≈ 0.5" in draw(run.scenario).frames[-1].say.replace("≈ 0.49", "≈ 0.5")


def test_solving_runs_only_the_chosen_method(monkeypatch):
    monkeypatch.setattr(Methods, "walk", None)
    run = solved(method="rejection")
    assert run.result()["accepted"] and run.notices == []


def test_a_cap_is_said():
    assert solved(method="gibbs", samples=200_000).result()["samples"] == 200_000
    show = draw(SamplingScenario.checked({"network": grid(15), "query": "O15", "samples": 10_000}))
    assert "too large for an exact answer" in show.notices[0] and "Gibbs sampling at" in show.notices[1]
    assert preset("Loops").solve().result()["exact"] is None


@pytest.mark.parametrize(("method", "samples"), list(product(METHODS, (1, 2, 5000))))
def test_the_samples_that_are_told_are_the_runs_first(method, samples):
    run, longer = (solved(method=method, samples=n) for n in (samples, 9000))
    told = [frame.say for frame in draw(run.scenario).frames if frame.name in ("sample 1", "sample 2", "sample 3")]
    assert run.drawn.x.tolist() == longer.drawn.x[:samples].tolist() and len(told) == min(samples, 3)
    for say, x, log_w in zip(told, run.drawn.x, run.drawn.log_w, strict=False):
        assert ("rejected" if method == "rejection" and log_w < 0 else f"Rain = {('true', 'false')[x]}") in say
        assert method != "weighting" or f"{exp(log_w):.4g}" in say


def test_a_chains_effective_size_matches_theory():
    flips = np.random.RandomState(0).random_sample(200_000) < 0.05
    assert effective_in_chain(flips.cumsum() % 2 == 1) == approx(200_000 * 0.1 / 1.9, rel=0.2)


def test_the_presets_make_their_points():
    assert 0 < preset("Growing").solve().result()["accepted"] < 10
    assert preset("Late").solve().result()["effective_samples"] < 20
    assert preset("Probabilities near").solve().result()["effective_samples"] < 20
    assert (
        preset("Chernoff").solve().result()["missed_share"] < 0.05 < preset("Evidence").solve().result()["missed_share"]
    )


@pytest.mark.parametrize("error", ["absolute", "relative"])
def test_the_share_that_miss_is_binomial(error):
    from scipy.stats import binom

    keys = {"view": "repeats", "error": error, "epsilon": 0.1, "delta": 0.5, "runs": 1000}
    result = solved(network=[boolean("A", [], 0.4)], **keys).result()
    n, margin = result["samples_needed"], 0.1 if error == "absolute" else 0.04
    expected = sum(binom.pmf(k, n, 0.4) for k in range(n + 1) if abs(k / n - 0.4) > margin + 1e-12)
    assert (n, result["runs"]) == (70 if error == "absolute" else 1040, 1000)
    assert result["missed_share"] == approx(expected, abs=3 * sqrt(expected / 1000))


def test_a_continuous_variable():
    hot, cool = NormalDist(39, 0.7).pdf(38.1), NormalDist(36.9, 0.5).pdf(38.1)
    flu, well = 0.1 * (0.8 * hot + 0.2 * cool), 0.9 * (0.1 * hot + 0.9 * cool)
    for method in ("weighting", "gibbs"):
        result = solved(**thermometer(), method=method, samples=30_000).result()
        assert result["exact"]["true"] == approx(flu / (flu + well))
        assert result["posterior"] == approx(result["exact"], abs=0.015)
    assert solved(**thermometer(), method="rejection").result()["posterior"] is None


def test_a_continuous_variable_follows_edits_to_its_parent(data):
    start = preset("Weighting handles")
    edited = exchange(start, ["rename_node", "Fever", "Heat"])[1]
    edited = exchange(exchange(edited, ["add_state", "Heat"])[1], ["delete_state", "Heat", 0])[1]
    assert (edited.readings[0].parent, edited.readings[0].normals) == ("Heat", ((36.9, 0.5),) * 2)
    assert exchange(edited, ["delete_node", "Heat"])[1].readings == ()
    loaded = exchange(start, ["upload_bif", uploaded((data / "bif" / "asia.bif").read_text())])[1]
    assert (len(loaded.network), loaded.readings) == (8, ())
    assert "Temperature" not in json.dumps(exchange(loaded)[2])
