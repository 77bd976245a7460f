from itertools import product

import numpy as np
import pytest

from core.bayes.elimination import elimination_ask
from core.bayes.enumeration import enumeration
from core.bayes.network import normalise
from core.dbn.model import hmm_parameters, hmm_size, parameters, unroll
from core.hmm.filtering import forward
from core.hmm.model import HMM
from core.refusal import Refusal
from drawing.dbn.show import draw
from scenarios.dbn.examples import ring
from scenarios.dbn.scenario import DbnScenario
from shell.catalog import presets_of
from shell.edits import apply

UMBRELLA = DbnScenario.checked({})


def preset(words):
    (scenario,) = (scenario for name, scenario in presets_of("dbn").items() if words in name)
    return scenario


def edited(scenario, *edits):
    for edit in edits:
        scenario = apply(scenario, edit).scenario
    return scenario


def random_scenario(seed, days, parents=None, observable="ABCD"):
    """Asymmetric tables, stored out of order, with gaps in the evidence."""
    random = np.random.RandomState(seed)
    sizes = {name: random.randint(2, 4) for name in parents or "ABCD"}

    def some(names):
        return [name for name in random.permutation(names).tolist() if random.rand() < 0.4]

    def node(name, own):
        rows = np.prod([sizes[parent[0]] for parent in own], dtype=int)
        table = random.dirichlet([1.5] * sizes[name[0]], rows).tolist()
        return {"name": name, "states": list("xyz"[: sizes[name[0]]]), "parents": own, "rows": table}

    earlier = [f"{name}[t-1]" for name in sizes]
    parents = parents or {name: some([*earlier, *list(sizes)[:n]]) for n, name in enumerate(sizes)}
    network = [node(name, own) for name, own in parents.items()][::-1] + [node(name, []) for name in earlier]
    evidence = [{name: "xyz"[random.randint(sizes[name])] for name in some(list(observable))} for _ in range(days)]
    return DbnScenario.checked({"network": network, "evidence": evidence, "query": "ABC"[seed % 3]})


def unrolled_question(run, days):
    dbn, X, _, evidence, _, _ = run.question
    e = {Y + t * dbn.n: y for t in range(days) for Y, y in evidence[t].items()}
    return unroll(dbn, days), X + (days - 1) * dbn.n, e


def test_the_umbrella_has_the_reference_values():
    run = UMBRELLA.solve()
    assert run.result()["exact"]["followed"] == pytest.approx([0.8182, 0.8834, 0.1907, 0.7308, 0.8673], abs=5e-5)
    assert run.result()["exact"]["log_likelihood"] == pytest.approx(-3.372502, abs=5e-7)
    assert np.exp(run.exact[1].log_predicted[0]) == pytest.approx(0.6273, abs=5e-5)


@pytest.mark.parametrize("seed", range(12))
def test_rolling_up_agrees_with_the_unrolled_network(seed):
    run = random_scenario(seed, 5).solve()
    for day, belief in enumerate(run.beliefs("exact"), start=1):
        assert belief == pytest.approx(elimination_ask(*unrolled_question(run, day)), abs=1e-12)


@pytest.mark.parametrize("seed", range(6))
def test_rolling_up_agrees_with_enumeration(seed):
    run = random_scenario(seed, 3, {"A": ["B[t-1]", "A[t-1]"], "B": ["A"], "C": ["B", "A[t-1]"]}, "BC").solve()
    *_, last = enumeration(*unrolled_question(run, 3))
    belief, log_likelihood = normalise(last.log_sums)
    assert run.beliefs("exact")[-1] == pytest.approx(belief, abs=1e-12)
    assert run.result()["exact"]["log_likelihood"] == pytest.approx(log_likelihood)


@pytest.mark.parametrize("seed", [0, 3, 6])
def test_rolling_up_agrees_with_the_equivalent_hmm(seed):
    scenario = random_scenario(seed, 30, {"A": ["B[t-1]", "A[t-1]"], "B": ["A", "B[t-1]"], "C": ["B", "A"]}, "C")
    dbn, _, _, evidence, _, _ = scenario.question()
    (a0, b0, _), (a, b, c) = ([variable.table for variable in own] for own in (dbn.prior, dbn.today))
    size = a0.size * b0.size
    transition = np.einsum("jik,kjl->ijkl", a, b).reshape(size, size)
    hmm = HMM(np.outer(a0, b0).ravel(), transition, c.transpose(1, 0, 2).reshape(size, -1))
    filtered = np.exp(forward(hmm, hmm.log_likelihoods([e.get(5) for e in evidence])).log_filtered)
    assert np.array(scenario.solve().beliefs("exact")) == pytest.approx(filtered.reshape(30, a0.size, -1).sum(axis=2))
    assert hmm_size(dbn) == hmm.sensor.shape
    assert sum(hmm_parameters(dbn)) == size - 1 + transition.size - size + hmm.sensor.size - size


def test_twenty_variables_need_160_numbers_and_run_without_the_exact_filter():
    scenario = preset("20 variables").but(view="exact")
    dbn, result = scenario.question().dbn, scenario.solve().result()
    assert (parameters(dbn).transition, hmm_parameters(dbn).transition) == (160, 2**20 * (2**20 - 1))
    assert result["exact"] is None and len(result["particles"]["beliefs"]) == 12
    assert "not tried" in draw(scenario).notices[0] and "propagate" in draw(scenario).frames[1].say
    assert DbnScenario.checked(ring(8, 12)).solve().exact


@pytest.mark.parametrize("seed", range(6))
def test_samples_approach_the_exact_belief(seed):
    few, many = (random_scenario(seed, 5).but(samples=n).solve() for n in (30, 30_000))
    for method in ("weighting", "particles"):
        assert max(many.errors(method)) < min(0.03, max(few.errors(method)))


def test_weights_collapse_unless_they_are_resampled():
    results = [preset("weights collapse").but(seed=seed).solve().result() for seed in range(5)]
    assert all(r["weighting"]["effective_samples"][-1] < 6 < r["particles"]["effective_samples"][-1] for r in results)
    assert all(r["weighting"]["mean_error"] > 2 * r["particles"]["mean_error"] for r in results)


def test_only_the_persistent_model_keeps_faith_in_the_battery():
    def means(words, key="exact"):
        return preset(words).solve().result()[key]["followed"]

    assert min(means("plain noise")) < 0.1 and min(means("rides out")) > 4.5
    assert means("dead meter")[-1] < 0.01 and means("persistent against")[-1] > 4.5
    assert means("persistent against", "assuming") == pytest.approx(means("dead meter"))


def test_impossible_evidence_names_its_day_and_leaves_the_picture():
    scenario = edited(UMBRELLA, *(["set_probability", "Umbrella", row, 0, "1"] for row in (0, 1)))
    with pytest.raises(Refusal, match="day 3 is impossible"):
        scenario.solve()
    assert "day 3" in draw(scenario).refusal and "cycle_day" in str(draw(scenario).stage)


def test_an_impossible_assumption_only_stops_its_own_line():
    run = UMBRELLA.but(assume={"Umbrella": "true"}).solve()
    assert (len(run.assuming), len(run.exact)) == (2, 5) and "day 3" in run.notices[0]


def test_a_day_with_no_weight_gives_no_estimate():
    scenario = preset("No particle")
    result = scenario.solve().result()
    assert (result["particles"]["lost_on"], len(result["particles"]["beliefs"])) == (9, 8)
    assert "day 9 with no estimate" in draw(scenario).frames[-1].say
    assert scenario.but(samples=20_000).solve().lost_on("particles") is None


def test_both_slices_follow_an_edit():
    before = edited(UMBRELLA, ["set_probability", "Rain[t-1]", 0, 0, "0.2"], ["add_arc", "Umbrella", "Rain[t-1]"])
    after = edited(
        before,
        ["rename_node", "Rain", "Sky"],
        ["rename_state", "Sky", 0, "wet"],
        ["rename_state", "Umbrella", 1, "none"],
        ["add_state", "Sky"],
        ["add_node"],
        ["add_arc", "Sky", "Node 5[t-1]"],
    )
    assert after.nodes["Sky[t-1]"].states == ("wet", "false", "state 3")
    assert (after.query, after.state, after.evidence[2]) == ("Sky", "wet", {"Umbrella": "none"})
    shrunk = edited(after, ["delete_node", "Node 5"], ["delete_state", "Sky", 2])
    for scenario in (after, shrunk):
        assert scenario.solve().result()["exact"]["followed"] == pytest.approx(
            before.solve().result()["exact"]["followed"]
        )
    assert list(edited(shrunk, ["delete_node", "Sky"]).nodes) == ["Umbrella", "Umbrella[t-1]"]


def test_one_variable_with_one_state_is_drawn():
    for view, seen in product(("exact", "weighting", "particles"), ({}, {"A": "a"})):
        keys = {"network": [{"name": "A", "states": ["a"], "rows": [[1]]}], "evidence": [seen], "samples": 1}
        assert "ends on day 1" in draw(DbnScenario.checked(keys | {"view": view})).frames[-1].say


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"evidence": [{}, {"Umbrella": "maybe"}]}, "Day 2: There is no state"),
        ({"evidence": [{"Rain[t-1]": "true"}]}, "Day 1: There is no variable"),
        ({"network": [{"name": "A"}]}, "no “rows”"),
        ({"network": [{"name": "A[t-1]", "rows": [[1, 0]]}]}, "Give both"),
        ({"evidence": [{}] * 100, "samples": 100_000}, "Use at most"),
    ],
)
def test_a_fault_is_a_sentence(keys, message):
    with pytest.raises(Refusal, match=message):
        DbnScenario.checked(keys).solve()
