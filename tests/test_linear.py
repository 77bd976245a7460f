import json
import re

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from core.linear.lift import lifted
from core.refusal import Refusal
from drawing.linear.show import draw
from drawing.linear.space import Space
from drawing.plane import Plane
from scenarios.iris import iris
from scenarios.linear import LinearScenario
from scenarios.perceptron import PerceptronScenario
from scenarios.tables.reading import read_table
from shell.catalog import presets_of

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
XOR = {"points": SQUARE, "labels": [0, 1, 1, 0]}
RINGS = presets_of("linear")["Rings lifted: the plane makes a circle"]


def solve(**keys):
    return LinearScenario.checked({"max_steps": 20, **keys}).solve()


def cloud(seed, noise, scale=1.0, size=30, grid=False):
    """On a grid, repeated and collinear points are common."""
    random = np.random.default_rng(seed)
    shape = (size, 1 + seed % 4)
    points = random.integers(-2, 3, shape) if grid else random.normal(size=shape)
    heights = points @ random.normal(size=shape[1]) + noise * random.normal(size=size)
    return {"points": (points * scale).tolist(), "labels": (heights > heights.mean()).tolist()}


def peer_of(run):
    return SVC(kernel="linear", C=run.C or 1e10, tol=1e-6).fit(run.F.points, run.F.positive)


def assert_agrees(run, peer, within):
    W = np.append(peer.coef_, peer.intercept_)
    assert approx(W, abs=within * max(np.abs(W).max(), 1)) == run.pushes[-1].W


def assert_optimal(run):
    """The Karush-Kuhn-Tucker conditions, which prove an optimum however it was found."""
    last = run.pushes[-1]
    margins, alpha = run.F.X @ last.W, np.zeros(len(run.F))
    alpha[last.support] = last.alpha
    C = run.C or np.inf
    assert ((alpha >= 0) & (alpha <= C)).all()
    assert (margins[alpha < C] > 1 - 1e-6).all() and (margins[alpha > 0] < 1 + 1e-6).all()
    rounding = 1e-12 * alpha.sum() * np.abs(run.F.X).max(axis=0)
    assert (np.abs(alpha @ run.F.X - [*last.W[:-1], 0]) <= rounding).all()


def test_and_by_hand():
    result = solve(points=SQUARE, labels=[0, 0, 0, 1], max_steps=500).result()
    assert result["svm"]["weights"] == approx([2, 2, -3])
    assert (result["svm"]["support_vectors"], result["svm"]["alphas"]) == ([2, 3, 4], approx([2, 2, 4]))
    assert result["svm"]["margin"] == approx(8**-0.5) == result["svm"]["clearance"]
    assert result["adaline"]["weights"] == approx([1, 1, -1.5], abs=1e-5)
    assert result["perceptron"]["weights"] == PerceptronScenario(unit_length=False).solve().result()["weights"]


@pytest.mark.parametrize("seed", range(24))
def test_the_svm_agrees_with_scikit_learn(seed):
    run = solve(**cloud(seed, noise=seed % 3), C=[3, 1, 0.1, 10, 0.01][seed % 5], soft=seed >= 18)
    peer = peer_of(run)
    assert_agrees(run, peer, 1e-3)
    assert_optimal(run)
    assert run.margin is None or run.pushes[-1].support.tolist() == sorted(peer.support_)


@pytest.mark.parametrize("columns", [None, ["petal length", "petal width"]])
@pytest.mark.parametrize("positive", ["setosa", "versicolor", "virginica"])
def test_the_svm_agrees_with_scikit_learn_on_iris(positive, columns):
    run = solve(table=iris(), positive=positive, columns=columns)
    assert run.separable == (positive == "setosa")
    assert_agrees(run, peer_of(run), 1e-3)
    assert_optimal(run)


def test_the_svm_agrees_with_scikit_learn_on_sonar(data):
    table, _ = read_table((data / "uci/sonar.csv").read_bytes())
    soft, hard = solve(table=table, soft=True), solve(table=table)
    assert_agrees(soft, peer_of(soft), 1e-5)
    assert (hard.C, hard.wrong(hard.pushes[-1].W)) == (None, 0)
    assert_optimal(hard)


@pytest.mark.parametrize("scale", [1e-9, 1e9])
def test_a_hard_margin_is_scikit_learns_at_any_scale(scale):
    """A hard margin scales with its points, so SVC is asked about the same points near 1."""
    peer, W = peer_of(solve(**cloud(1, 0))), solve(**cloud(1, 0, scale)).pushes[-1].W
    assert W * [scale, scale, 1] == approx(np.append(peer.coef_, peer.intercept_), rel=1e-3)


@pytest.mark.parametrize("seed", range(60))
def test_the_svm_is_optimal_on_badly_scaled_and_degenerate_points(seed):
    scale = 10.0 ** np.random.default_rng(seed).integers(-6, 7, 1 + seed % 4)
    assert_optimal(solve(**cloud(seed, seed % 3, scale, grid=seed >= 30)))


@pytest.mark.parametrize("scale", [1e-12, 1, 1e11, np.array([1e-6, 1, 1e8])])
def test_adaline_descends_to_least_squares_at_any_scale(scale):
    run, plain = solve(**cloud(2, 1, scale), max_steps=500), solve(**cloud(2, 1))
    fit = np.linalg.lstsq(plain.F.X, np.ones(len(plain.F)))[0]
    assert run.adaline_outcome == "converged"
    assert approx(plain.F.X @ fit, abs=1e-4) == run.F.X @ run.passes[-1].W
    assert (np.diff([step.error for step in run.passes]) < 1e-12).all()


def test_adaline_diverges_only_above_a_rate_of_two():
    assert [solve(rate=rate, max_steps=500).adaline_outcome for rate in (1.9, 2.1)] == ["converged", "diverged"]


@pytest.mark.parametrize("seed", range(5))
def test_the_pocket_holds_the_first_of_the_best(seed):
    run = solve(**cloud(seed, 2, grid=True), max_steps=60, shuffled=True, seed=seed)
    wrong = [int((run.F.X @ step.fix.W <= 0).sum()) for step in run.fixes]
    result = run.result()["pocket"]
    assert (result["wrong"], result["weights"]) == (min(wrong), run.fixes[np.argmin(wrong)].fix.W.tolist())


def test_xor_needs_the_right_lift():
    flat, raised = solve(**XOR).result(), solve(**XOR, lift="product", max_steps=500).result()
    assert (flat["separable"], flat["svm"]["margin"], flat["svm"]["weights"]) == (False, None, [0, 0, 0])
    assert raised["svm"]["weights"] == approx([2, 2, -4, -1])
    assert [raised[name]["wrong"] for name in ("perceptron", "pocket", "adaline", "svm")] == [0] * 4
    assert not solve(**XOR, lift="squares").separable


def test_the_curve_below_is_where_the_plane_cuts_the_surface():
    run, curve = RINGS.solve(), draw(RINGS).frames[-1].traces["svm_boundary"]
    W = run.pushes[-1].W
    assert_agrees(run, peer_of(run), 1e-5)
    assert len(curve["x"]) > 50
    assert lifted(np.column_stack([curve["x"], curve["y"]]), "squares") @ W[:-1] + W[-1] == approx(0, abs=0.01)


@pytest.mark.parametrize("turn", [-180, -65, 0, 90])
@pytest.mark.parametrize("scenario", [RINGS, LinearScenario(**XOR, lift="product")])
def test_edge_on_the_plane_is_a_line_between_the_classes(scenario, turn):
    run = scenario.solve()
    space = Space(Plane(run.points, None), scenario.lift, run.pushes[-1].W, run.pushes[-1].support)
    screen = space.edge_on(25 + turn, turn).axes()[:2].T
    sheet, points = (space.sheet - space.sheet[0]) @ screen, (space.points - space.sheet[0]) @ screen
    _, extents, (_, across) = np.linalg.svd(sheet)
    assert extents[1] == approx(0, abs=1e-9)
    assert len(set(((points @ across > 0) == run.points.positive).tolist())) == 1


@pytest.mark.parametrize("lift", ["none", "product", "squares"])
@pytest.mark.parametrize(
    "points",
    [
        [[0, 0], [0, 0]],
        [[1, 0], [-1, 0]],
        [[1e12, -1e12], [-1e12, 1e12]],
        [[1e12, 1], [1e12 - 1, 1]],
        [[1e-300, 0], [0, 0]],
    ],
)
def test_awkward_points_give_a_picture(points, lift):
    show = draw(LinearScenario(points=points, labels=[0, 1], lift=lift, max_steps=20))
    assert show.figures and not re.search(r"NaN|nan|Infinity|\binf\b", json.dumps(show.packed()["frames"]))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"table": iris(), "lift": "product"}, "these points have 4 coordinates"),
        (cloud(0, 1, size=10_001), "10,000 points"),
        ({"points": [[0], [1e-200]], "labels": [0, 1]}, "Rescale"),
        ({"C": 0}, "Change “C”"),
    ],
)
def test_what_cannot_be_done_is_refused(keys, message):
    with pytest.raises(Refusal, match=message):
        solve(**keys)
