from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron

from core.refusal import Refusal
from drawing.perceptron.show import draw
from drawing.plane import Plane
from scenarios.iris import iris
from scenarios.perceptron import PerceptronScenario
from scenarios.tables.reading import read_table
from tests.support import table_of

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]


def solve(points, labels, **keys):
    return PerceptronScenario.checked({"points": points, "labels": labels, **keys}).solve()


def random_set(seed, separable, size=12, dimensions=2):
    """Coordinates in tenths, so that products of exactly zero are common."""
    random = np.random.default_rng(seed)
    while True:
        points = random.integers(-9, 10, (size, dimensions))
        heights = points @ random.integers(-3, 4, dimensions) + 0.5
        labels = heights > 0 if separable else random.random(size) < 0.5
        if 0 < labels.sum() < size:
            return (points / 10).tolist(), labels.tolist()


def test_and():
    result = solve(SQUARE, [0, 0, 0, 1], unit_length=True).result()
    assert result["v_star"] == approx([0.49380, 0.49380, -0.71576], abs=1e-5)
    assert result["epsilon"] == approx(0.15695, abs=1e-5)
    assert (result["bound"], result["angle_degrees"]) == approx((40.60, 12.35), abs=0.005)
    assert (result["outcome"], result["fixes"]) == ("converged", 11)


def test_or():
    result = solve(SQUARE, [-1, 1, 1, 1], unit_length=True).result()
    assert result["epsilon"] == approx(0.28108, abs=1e-5)
    assert (result["bound"], result["angle_degrees"], result["fixes"]) == approx((12.66, 14.04, 4), abs=0.005)


@pytest.mark.parametrize(
    ("points", "weights", "fixes"), [([[2, 1], [1, 3]], [4, -3, 1], 5), ([[1, 0], [-1, 0]], [2, 0, 0], 2)]
)
def test_raw_runs(points, weights, fixes):
    result = solve(points, [1, 0], unit_length=False).result()
    assert (result["weights"], result["fixes"]) == (weights, fixes)


def test_xor_is_proved_inseparable_and_cycles():
    run = solve(SQUARE, [0, 1, 1, 0], unit_length=False)
    result = run.result()
    assert result["outcome"] == "not separable"
    assert [result[key] for key in ("v_star", "epsilon", "bound", "angle_degrees")] == [None] * 4
    assert run.verdict.point == approx([0.5, 0.5])
    assert run.repeats[5] == 1


def test_every_separable_function_of_two_inputs_is_learned():
    outcomes = [solve(SQUARE, labels).outcome for labels in product((0, 1), repeat=4) if 0 < sum(labels) < 4]
    assert (outcomes.count("converged"), outcomes.count("not separable")) == (12, 2)


@pytest.mark.parametrize("seed", range(40))
def test_raw_run_equals_exact_fractions(seed):
    points, labels = random_set(seed, separable=True)
    F = [np.array([Fraction(str(x)) for x in [*p, 1]]) * (1 if y else -1) for p, y in zip(points, labels, strict=True)]
    W, fixed, clean = F[0] * 0, [], False
    while not clean:
        clean = True
        for i, X in enumerate(F):
            if W @ X <= 0:
                W, clean = W + X, False
                fixed.append(i)
    run = solve(points, labels, unit_length=False)
    assert [fix.example for fix in run.fixes] == fixed
    assert run.result()["weights"] == approx(W.astype(float))


def test_a_zero_by_hand_is_a_mistake_and_a_tiny_product_is_not():
    # (0.2, 0.3, 1)·(-0.5, -3, 1) and (1, 2, 1)·(1, -1, 1), scaled, are 0 only on paper.
    assert solve([[0.2, 0.3], [-0.5, -3], [9, -9]], [1, 1, 0], unit_length=False).fixes[1][:3] == (1, 1, 0.0)
    assert solve([[1, 2], [1, -1], [-9, 0]], [1, 1, 0], unit_length=True).fixes[1][:3] == (1, 1, 0.0)
    assert solve([[1e-8], [-1e-8]], [1, 0], unit_length=False).result()["fixes"] == 2


@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_scikit_learn_on_many_rows(seed):
    points, labels = random_set(seed, separable=True, size=700, dimensions=4)
    points = (np.array(points) * 10).round()
    peer = Perceptron(shuffle=False, tol=None, max_iter=3000).fit(points, labels)
    result = solve(points.tolist(), labels, unit_length=False).result()
    assert result["weights"] == [*peer.coef_[0], *peer.intercept_]


@pytest.mark.parametrize("unit_length", [True, False])
@pytest.mark.parametrize("seed", range(15))
def test_v_star_is_the_best_and_the_proof_holds(seed, unit_length):
    run = solve(*random_set(seed, separable=True, size=8), unit_length=unit_length, order="shuffled", seed=seed)
    X, margin, W = run.F.X, run.verdict, run.weights()[1:]
    # The best direction is equally far from one, two or three of the examples.
    subsets = (X[list(rows)] for size in (1, 2, 3) for rows in combinations(range(len(X)), size))
    directions = [np.linalg.pinv(subset).sum(axis=1) for subset in subsets]
    assert margin.epsilon == approx(max((X @ V).min() / np.linalg.norm(V) for V in directions))
    n = np.arange(1, len(W) + 1)
    assert (W @ margin.V_star >= n * margin.epsilon - 1e-9).all()
    assert ((W**2).sum(axis=1) <= n * margin.R**2 + 1e-9).all()
    assert (margin.cosines(W) >= margin.floor(n) - 1e-9).all()
    assert len(W) <= margin.bound + 1e-9
    assert (X @ W[-1] > 0).all()


@pytest.mark.parametrize("seed", range(60))
def test_the_verdict_agrees_with_a_linear_program(seed):
    size = 400 if seed < 6 else 5
    run = solve(*random_set(seed, separable=seed < 3, size=size, dimensions=1 + seed % 3), unit_length=False)
    X = run.F.X
    feasible = linprog(np.zeros(X.shape[1]), -X, -np.ones(len(X)), bounds=(None, None)).success
    assert (run.outcome != "not separable") == feasible
    for side in [] if feasible else (run.F.positive, ~run.F.positive):
        assert run.verdict.shares[side].sum() == approx(1)
        assert run.verdict.shares[side] @ run.F.points[side] == approx(run.verdict.point, abs=1e-9)


@pytest.mark.parametrize(("gap", "outcome"), [(1e-9, "step limit"), (0, "not separable"), (-1e-9, "not separable")])
def test_a_thin_gap_is_told_from_none(gap, outcome):
    points = [[0.1, 0.1], [0.3, 0.3], [0.2, 0.2 + gap], [0, 1], [1, 0]]
    assert solve(points, [0, 0, 1, 1, 0], max_fixes=50).outcome == outcome


def test_iris():
    assert PerceptronScenario(table=iris(), positive="setosa").solve().outcome == "converged"
    assert PerceptronScenario(table=iris("setosa"), positive="versicolor").solve().outcome == "not separable"


def test_sonar_is_separable_although_the_run_does_not_finish(data):
    table, _ = read_table((data / "uci/sonar.csv").read_bytes())
    result = PerceptronScenario(table=table, positive="R", max_fixes=500).solve().result()
    assert (result["outcome"], len(result["v_star"])) == ("step limit", 61)
    assert result["epsilon"] > 0


def test_a_table_says_what_it_leaves_out_and_codes_categories():
    table = table_of("x,kind,y / 1.5,a,yes / NA,b,no / 2.5,b,no / 0.5,a,yes")
    points = PerceptronScenario(table=table, columns=["x", "kind"]).labelled_points()
    assert (points.axes, points.classes) == (("x", "kind = b"), ("yes", "no"))
    assert points.coordinates.tolist() == [[1.5, 0], [2.5, 1], [0.5, 0]]
    assert "Row 2 is left out" in points.notices[0]


@pytest.mark.parametrize("seed", range(10))
def test_the_shaded_sides_are_where_w_says(seed):
    run = solve(*random_set(seed, separable=True, dimensions=2 + seed % 3))
    plane = Plane(run.points, None, run.verdict.V_star[:-1])
    assert plane.basis.T @ plane.basis == approx(np.eye(2))
    for W in run.weights()[1:]:
        for side, sign in (("above", 1), ("below", -1), ("boundary", 0)):
            corners = np.array(list(plane.sides(W)[side].values())).T @ plane.basis.T + plane.origin
            heights = corners @ W[:-1] + W[-1]
            assert (heights * sign >= -1e-9).all() if sign else heights == approx(0 * heights, abs=1e-9)


def test_a_long_run_gets_coarser_steps_and_says_so():
    show = draw(PerceptronScenario(points=[[1990], [2002], [2003]], labels=[0, 0, 1], max_fixes=250))
    assert len(show.frames) < 210
    assert "of the 250 FIXes" in show.pace
    assert "separable" in show.frames[-1].say


@pytest.mark.parametrize(
    ("points", "labels", "message"),
    [
        ([], [], "no points"),
        ([[1, 2], [3, 4]], [1, 1], "Add a negative point"),
        ([[1, 2], [3]], [1, 0], "Point 2 has 1 coordinate"),
        ([[1, 2]], [1, 0], "1 point and 2 labels"),
        ([[1, 2], [3, 4]], [1, 2], "“2” is not a label"),
        ([[1, float("nan")], [3, 4]], [1, 0], "item 1, item 2"),
    ],
)
def test_bad_points_are_refused(points, labels, message):
    with pytest.raises(Refusal, match=message):
        solve(points, labels)
