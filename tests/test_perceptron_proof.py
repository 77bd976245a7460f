"""The proof view, weight space and the slide's misprinted rule."""

import re
from itertools import islice, product

import numpy as np
import pytest
from pytest import approx

from core.perceptron.proof import squeeze
from core.perceptron.threshold import AS_PRINTED, CORRECTED, threshold_rule
from core.refusal import Refusal
from drawing.perceptron.cone import Globe, Sheet
from drawing.perceptron.reductions import stages
from drawing.perceptron.show import draw
from drawing.plane import Plane
from scenarios.perceptron import PerceptronScenario
from tests.test_demos import assert_sound
from tests.test_perceptron import SQUARE, random_set, solve

VIEWS = [{"view": "boundary"}, {"view": "proof"}, {"view": "weight space"}, {"misprint": True}]
NUMBER = r"−?\d[\d,]*(?:\.\d+)?(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?"
INEQUALITY = re.compile(rf"(?<![\d.,−×])({NUMBER}) ([≤≥<>]) (?=({NUMBER})(?![\d/]))")
PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


def show_of(points, labels, **keys):
    return draw(PerceptronScenario.checked({"points": points, "labels": labels, **keys}))


def text(nodes):
    return "".join(node if isinstance(node, str) else text(node[2]) for node in nodes)


def check_inequalities(frame):
    """Reads them as a student would, and returns how many there are."""
    lines = [*(line[2] for line in frame.maths), *frame.slots.values()]
    found = [match for line in lines for match in INEQUALITY.findall(text(line))]
    for left, sign, right in found:
        a, b = (float(side.replace("×10", "e").translate(PLAIN)) for side in (left, right))
        assert {"≤": a <= b, "≥": a >= b, "<": a < b, ">": a > b}[sign], (frame.name, left, sign, right)
    return len(found)


def inside(outline, point):
    (x0, y0), (x1, y1) = (outline - point).T, (np.roll(outline, 1, axis=0) - point).T
    return abs(np.arctan2(x0 * y1 - x1 * y0, x0 * x1 + y0 * y1).sum()) > np.pi


@pytest.mark.parametrize("seed", range(24))
def test_every_displayed_inequality_holds_at_every_step(seed):
    points, labels = random_set(seed, separable=True, size=3 + seed % 7, dimensions=1 + seed % 4)
    points = (np.array(points) * (1, 1, 1000, 1e-3, 10)[seed % 5]).tolist()
    for view in VIEWS:
        for frame in show_of(points, labels, unit_length=seed % 3 > 0, max_fixes=40, **view).frames:
            assert check_inequalities(frame) or not frame.name.startswith("turn"), frame.name


@pytest.mark.parametrize("unit_length", [True, False])
@pytest.mark.parametrize(("points", "labels"), [(SQUARE, [0, 1, 1, 1]), ([[1], [-1]], [1, 0])])
def test_equality_is_displayed_as_equality(points, labels, unit_length):
    frames = show_of(points, labels, view="proof", unit_length=unit_length).frames
    assert all(map(check_inequalities, frames[4:]))
    left, right = text(frames[5].slots["claim0"]).split(" ≥ ")
    assert left == right


@pytest.mark.parametrize("seed", range(20))
def test_the_squeeze_holds_the_true_values(seed):
    run = solve(*random_set(seed, separable=True, dimensions=1 + seed % 3), unit_length=seed % 2 > 0, max_fixes=100)
    V, R = run.verdict.V_star, np.linalg.norm(run.F.X, axis=1).max()
    for n, W in enumerate(np.cumsum([run.F.X[fix.example] for fix in run.fixes], axis=0), start=1):
        expected = (n * (run.F.X @ V).min(), V @ W, (W @ W) ** 0.5, R * n**0.5)
        assert squeeze(run.verdict, n, run.weights()[n]) == approx(expected, rel=1e-10)


def test_the_reductions_come_in_order_and_the_proof_ends_at_the_bound():
    forms = stages(solve([[2, 2], [0, 1]], [0, 1]).F)
    assert [form[0].tolist() for form in forms] == [[2, 2], [2, 2, 1], [-2, -2, -1], approx([-2 / 3, -2 / 3, -1 / 3])]
    frames = show_of(SQUARE, [0, 0, 0, 1], view="proof").frames
    assert [frame.name for frame in frames[1:4]] == ["append", "negate", "scale"]
    assert "11 ≤ 40.6 = 1/ε²" in text(frames[-1].maths)


@pytest.mark.parametrize("seed", range(24))
def test_the_drawn_cone_holds_the_solutions_and_nothing_else(seed):
    run = solve(*random_set(seed, separable=True, size=2 + seed, dimensions=1 + seed % 4))
    X, V = run.F.X, run.verdict.V_star
    space = Globe(V) if len(V) == 3 else Sheet(V, run.weights())
    outline, random = space.cone(X), np.random.default_rng(seed)
    candidates = V + random.normal(size=(150, len(V))) * random.uniform(0, 0.8, (150, 1))
    candidates = candidates @ space.basis @ space.basis.T
    candidates /= np.linalg.norm(candidates, axis=1)[:, None]
    for W in [V, *candidates[(candidates @ V > 0.01) & (np.abs((candidates @ X.T).min(axis=1)) > 0.005)]]:
        assert inside(outline, space.place(W[None])[0]) == (X @ W > 0).all()


def test_distance_on_the_globe_is_the_angle_to_v_star():
    run = solve(SQUARE, [0, 0, 0, 1])
    assert np.degrees(np.hypot(*Globe(run.verdict.V_star).place(run.weights())[-1])) == approx(12.35, abs=0.005)


def test_other_orders_are_the_reshuffled_runs_and_end_on_other_solutions():
    points, labels = random_set(3, separable=True)
    run = solve(points, labels)
    others = run.other_solutions()
    assert (run.F.X @ others.T > 0).all()
    assert len(set(run.verdict.cosines(others).round(6))) > 1
    assert others[2] == approx(solve(points, labels, order="shuffled", seed=3).weights()[-1])


@pytest.mark.parametrize("view", VIEWS[:3])
@pytest.mark.parametrize("seed", range(5))
def test_the_witness_is_drawn_inside_both_hulls(seed, view):
    points, labels = random_set(seed, separable=False, size=20)
    traces, plane = show_of(points, labels, **view).frames[-1].traces, Plane(solve(points, labels).points, None)
    star = np.array([*traces["witness"]["x"], *traces["witness"]["y"]])
    for uid, members in (("positive_hull", plane.points.positive), ("negative_hull", ~plane.points.positive)):
        corners = np.array([traces[uid]["x"], traces[uid]["y"]]).T
        for point in [star, *plane.xy[members]]:
            (dx, dy), (x, y) = np.diff(corners, axis=0).T, (point - corners[:-1]).T
            assert (dx * y - dy * x > -1e-9).all()


def test_the_misprinted_rule_learns_2_of_the_14_separable_functions():
    def learned(move):
        return [
            labels
            for labels in product((0, 1), repeat=4)
            if len(list(islice(threshold_rule(np.array(SQUARE), np.array(labels), move), 100))) < 100
        ]

    assert learned(AS_PRINTED) == [(0, 0, 0, 0), (0, 0, 0, 1)]
    assert len(learned(CORRECTED)) == 14


def test_the_misprinted_rule_fails_on_or():
    result = solve(SQUARE, [0, 1, 1, 1], misprint=True).result()
    assert (result["outcome"], result["weights"], result["corrected_fixes"]) == ("never ends", [4, 4, -7], 4)
    assert solve(SQUARE, [0, 1, 1, 0], misprint=True).result()["outcome"] == "not separable"


def test_a_pass_called_endless_does_repeat():
    repeated = 0
    for seed in range(40):
        points, labels = random_set(seed, separable=True, size=5)
        passes = list(islice(threshold_rule(np.array(points), np.array(labels), AS_PRINTED), 60))
        first = next((n for n, done in enumerate(passes) if done.endless), None)
        if first is not None:
            assert len(passes) == 60
            assert len({tuple(trial.wrong for trial in done.trials) for done in passes[first:]}) == 1
            repeated += 1
    assert repeated > 10


def test_the_misprinted_rule_refuses_a_large_table():
    with pytest.raises(Refusal, match="Switch it off"):
        solve([[n] for n in range(2001)], [1] + [0] * 2000, misprint=True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("view", VIEWS[1:])
@pytest.mark.parametrize("unit_length", [True, False])
@pytest.mark.parametrize(
    ("points", "labels"),
    [
        ([], []),
        ([[0], [0]], [1, 0]),
        ([[0, 0], [0, 0]], [1, 0]),
        ([[1], [-1]], [1, 0]),
        ([[1e12, 0], [-1e12, 0]], [1, 0]),
        ([[1e12, 1, 1], [-1e12, 1, 1]], [1, 0]),
        ([[1e-8, 0], [-1e-8, 0]], [1, 0]),
        ([[1e-300], [-1e-300]], [1, 0]),
        ([[0, 0], [1, 1], [2, 2], [2, 2]], [1, 0, 0, 0]),
        ([[0, 0], [1, 1], [2, 2]], [1, 0, 1]),
        ([[1990], [2002], [2003]], [0, 0, 1]),
    ],
)
def test_awkward_points_give_a_picture_or_a_sentence(points, labels, unit_length, view):
    for max_fixes in (1, 30):
        show = show_of(points, labels, unit_length=unit_length, max_fixes=max_fixes, **view)
        assert_sound(show.packed())
        for frame in show.frames:
            check_inequalities(frame)
