import json
import math
import re

import numpy as np
import pytest
from pytest import approx

from benchmarks.demos.multilayer import plain_descent
from core.multilayer import Network, backward, finite_difference, forward, places, random_network
from core.refusal import Refusal
from drawing.multilayer.panels import HiddenSpace
from drawing.multilayer.show import draw
from drawing.plane import Plane
from drawing.worked import as_text
from scenarios.iris import iris
from scenarios.multilayer import MultilayerScenario, affordable_epochs
from scenarios.tables.reading import read_table
from shell.catalog import presets_of
from tests.support import exchange
from tests.test_demos import assert_sound

PRESETS = presets_of("multilayer")
XOR, STUCK, RESCUED, ONE_UNIT, RINGS, OPEN_RINGS, PETALS, IRIS = PRESETS.values()


def with_points(scenario, coordinates):
    labels = scenario.labelled_points().positive.tolist()
    return scenario.afresh("table", "target", "positive", "columns", points=coordinates.tolist(), labels=labels)


@pytest.mark.parametrize("seed", range(20))
def test_every_gradient_matches_finite_differences(seed):
    chance = np.random.default_rng(seed)
    size, inputs, hidden = chance.integers(1, 9, 3)
    S, t = chance.normal(size=(size, inputs)), chance.integers(0, 2, size).astype(float)
    network = Network(*(weights * chance.uniform(0.5, 6) for weights in random_network(inputs, hidden, seed)))
    gradient = backward(network, S, t, forward(network, S)).gradient
    assert len(places(network)) == (inputs + 2) * hidden + 1
    for place in places(network):
        assert place.of(gradient) == approx(finite_difference(network, S, t, place, 1e-5).slope, abs=1e-8)


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
@pytest.mark.parametrize("scenario", [XOR, STUCK, RINGS, IRIS])
def test_scikit_learn_reaches_the_same_weights_from_the_same_start(scenario):
    run = scenario.solve()
    W, b, v, c = (weights.copy() for weights in run.epochs[0].network)
    peer = plain_descent(scenario.hidden, len(run.t), scenario.rate, 1).set_params(warm_start=True).fit(run.S, run.t)
    peer.coefs_, peer.intercepts_ = [W, v[:, None]], [b, c]
    peer.set_params(max_iter=run.last.number, n_iter_no_change=10**6).fit(run.S, run.t)
    assert peer.coefs_[0] == approx(run.last.network.W, abs=1e-8)
    assert peer.loss_curve_[1:] == approx(run.losses[:-1], abs=1e-9)
    assert peer.predict_proba(run.S)[:, 1] == approx(run.result()["outputs"], abs=1e-9)


def test_presets_make_their_points():
    ends = [(run.outcome, run.last.wrong) for run in (scenario.solve() for scenario in PRESETS.values())]
    assert ends == [
        *[("learned", 0), ("stuck", 2), ("learned", 0), ("stuck", 1)],
        *[("learned", 0), ("epoch limit", 7), ("epoch limit", 6), ("epoch limit", 2)],
    ]


@pytest.mark.parametrize("scenario", PRESETS.values(), ids=PRESETS)
def test_no_preset_rests_on_rounding(scenario):
    """A disturbance far larger than another machine's rounding stays small."""
    run, X = scenario.solve(), scenario.labelled_points().coordinates
    other = with_points(scenario, X + np.random.default_rng(0).normal(0, 1e-11, X.shape)).solve()
    assert (other.outcome, other.wrong) == (run.outcome, run.wrong)
    assert np.array(other.result()["hidden_weights"]) == approx(np.array(run.result()["hidden_weights"]), abs=1e-7)


def test_the_stuck_seed_stays_stuck_far_beyond_its_limit():
    run = STUCK.but(max_epochs=5000).solve()
    assert (run.outcome, run.last.loss) == ("stuck", approx(math.log(2) / 2, abs=1e-3))


def test_a_slow_start_or_an_overshoot_is_not_called_stuck():
    assert XOR.but(rate=0.001).solve().outcome == XOR.but(max_epochs=3).solve().outcome == "epoch limit"
    assert IRIS.but(rate=60).solve().outcome == "unsteady"


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, 1e9), ((1e-6, 1e6), -5)])
def test_the_units_of_the_data_do_not_matter(scale, shift):
    moved = with_points(XOR, np.array(XOR.points) * scale + shift)
    assert moved.solve().losses == approx(XOR.solve().losses, abs=1e-6)
    assert_sound(draw(moved).packed())


@pytest.mark.parametrize("species", ["setosa", "versicolor", "virginica"])
def test_iris_from_a_file_is_learned_with_the_defaults(data, species):
    table = read_table((data / "aima" / "iris.csv").read_bytes())[0]
    assert MultilayerScenario(table=table, positive=species).solve().last.wrong <= 3


@pytest.mark.parametrize(
    "scenario", [XOR, XOR.but(worked_example=3, hidden=3, seed=7, rate=0.5), PETALS.but(worked_example=60)]
)
def test_the_printed_arithmetic_can_be_checked_by_hand(scenario):
    checked = 0
    for line in as_text(draw(scenario)).splitlines():
        sides = line.split(", against")[0].split(": ")[-1].strip(" .").split(" = ")
        sums = [side.replace("−", "-").replace("×", "*") for side in sides if re.fullmatch(r"[\d.σ()×/+− ]+", side)]
        values = [eval(text, {"σ": lambda z: 1 / (1 + math.exp(-z))}) for text in sums]
        checked += len(values) > 1
        assert values == approx(values[-1:] * len(values), abs=2e-3), line
    assert checked > 30


def test_the_walk_is_the_first_update_of_the_run():
    text, after = as_text(draw(XOR.but(worked_example=2))), XOR.but(max_epochs=1).solve().result()
    printed = [float(re.search(rf"{name} ← .* = (.*)", text)[1]) for name in ("v₁", "w₁₁", "b₁")]
    assert printed == approx([after["output_weights"][0], *after["hidden_weights"][0][::2]], abs=5e-5)
    assert after["gradient_check"]["back_propagation"] == approx(after["gradient_check"]["finite_difference"], abs=1e-7)


def test_a_hidden_units_line_is_where_it_is_a_half():
    run, traces = PETALS.solve(), draw(PETALS).frames[-2].traces
    names = traces["unit_names"]
    h = forward(run.last.network, run.scaling.inputs(np.column_stack([names["x"], names["y"]]))).h
    assert (names["text"], h.diagonal()) == (["h₁", "h₂"], approx(0.5))


def test_the_projected_hidden_space_keeps_each_point_on_its_side():
    run = RINGS.solve()
    space = HiddenSpace(run, np.arange(30), [run.last.network])
    *_, negatives, positives = space.under(run.last.network)
    across = [[int(x) for x in re.findall(r"M(\d+)", marks[1]["d"])] for marks in (negatives, positives)]
    assert max(across[0]) < 500 < min(across[1])


def pieces(path):
    corners = np.array([path["x"], path["y"]], dtype=float).T
    parts = np.split(corners, np.flatnonzero(np.isnan(corners[:, 0])))
    return [part[~np.isnan(part[:, 0])] for part in parts]


def area(path):
    """A hole runs the other way round, so it counts against its polygon, as it does when it is filled."""
    return sum(x @ np.roll(y, 1) - y @ np.roll(x, 1) for x, y in (piece.T for piece in pieces(path))) / -2


def test_regions_follow_a_curved_boundary_and_leave_holes():
    plane = Plane(XOR.labelled_points(), (-2, 2, -2, 3))
    regions = plane.regions(lambda X: 1 - ((X - (0.5, 1)) ** 2).sum(axis=1))
    (circle,) = pieces(regions["boundary"])
    assert np.hypot(*(circle - (0.5, 1)).T) == approx(1, abs=0.01)
    assert (area(regions["above"]), area(regions["below"])) == approx((math.pi, 20 - math.pi), abs=0.03)
    everywhere = plane.regions(lambda X: np.ones(len(X)))
    assert (everywhere["boundary"]["x"], everywhere["below"]["x"], area(everywhere["above"])) == ([], [], approx(20))


def test_regions_agree_with_sides_on_a_projection():
    plane, W = Plane(IRIS.labelled_points(), None), np.array([0.3, -1, 0.8, 0.5, -2])
    curved, flat = plane.regions(lambda X: X @ W[:-1] + W[-1]), plane.sides(W)
    assert [area(curved[side]) for side in ("above", "below")] == approx(
        [area(flat[side]) for side in ("above", "below")], abs=0.02
    )


@pytest.mark.parametrize("hidden", [1, 2, 8])
@pytest.mark.parametrize(
    "keys",
    [
        {"points": [[1, 1], [1, 1]], "labels": [0, 1]},
        {"points": [[0], [1], [2]], "labels": [0, 1, 0]},
        {"points": [[0, 0], [5e-324, 1e-90]], "labels": [0, 1], "window": [-1e12, 1e12, -1e12, 1e12]},
        {"points": [[1e12, -1e12], [-1e12, -1e12]], "labels": [0, 1]},
        {"points": [[0] * 300, [1] * 300], "labels": [0, 1]},
        {"points": [[2] * 3, [2] * 3], "labels": [0, 1]},
        {"rate": 100},
        {"max_epochs": 1, "worked_example": 99},
    ],
)
def test_odd_scenarios_are_drawn_soundly(keys, hidden):
    show = draw(XOR.but(**{"max_epochs": 12, "hidden": hidden} | keys)).packed()
    assert_sound(json.loads(json.dumps(show, allow_nan=False)))


def test_bad_input_is_named_and_the_plane_stays():
    assert "Add a negative point" in draw(XOR.but(labels=[1] * 4)).refusal
    assert "plane" in exchange(XOR, ["clear_points"])[2]["figures"]
    for key, value in {"hidden": 9, "rate": 0, "max_epochs": 20_001, "worked_example": 0}.items():
        with pytest.raises(Refusal, match=key):
            XOR.but(**{key: value})


def test_large_data_gets_fewer_epochs_and_says_so(monkeypatch):
    assert affordable_epochs(4, 2, 8) >= 20_000 > 100 > affordable_epochs(100_000, 59, 8)
    monkeypatch.setattr("scenarios.multilayer.MAX_WORK", 1e6)
    run = MultilayerScenario(table=iris(), positive="versicolor").solve()
    assert f"Training stops after {run.last.number} epochs" in run.notices[-1]
    assert len(list(run.records())) == run.last.number + 2 < 50
