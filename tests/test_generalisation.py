import math
from fractions import Fraction
from itertools import islice, pairwise

import numpy as np
import pytest
from numpy.polynomial import Chebyshev
from pytest import approx

from core.arrays import dice
from core.generalisation.lines import pocket
from core.generalisation.polynomials import fits
from core.generalisation.worlds import labelled_sample, measured_sample
from core.perceptron.examples import Examples
from core.perceptron.learning import perceptron
from core.refusal import Refusal
from drawing.generalisation.show import draw
from scenarios.generalisation.scenario import GeneralisationScenario
from shell.catalog import presets_of
from tests.support import exchange, table_of
from tests.test_demos import assert_sound

WINDOW = [-2.2, 2.2, -2.2, 2.2]


def scenario_of(experiment, **keys):
    return GeneralisationScenario.checked({"experiment": experiment, **keys})


def share_wrong(W, points, labels):
    sums = [W[0] * x + W[1] * y + W[2] for x, y in points]
    return sum(total <= 0 if label else total >= 0 for total, label in zip(sums, labels, strict=True)) / len(sums)


def exact_fit(x, y, degree):
    """The normal equations, solved in fractions."""
    x, y, powers = [Fraction(str(a)) for a in x], [Fraction(str(b)) for b in y], range(degree + 1)
    sums = [sum(a**k for a in x) for k in range(2 * degree + 1)]
    rows = [[*sums[i : i + degree + 1], sum(b * a**i for a, b in zip(x, y, strict=True))] for i in powers]
    for i in powers:
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [
            pivot if k == i else [value - row[i] * above for value, above in zip(row, pivot, strict=True)]
            for k, row in enumerate(rows)
        ]
    return lambda at: float(sum(row[-1] * Fraction(str(at)) ** i for i, row in enumerate(rows)))


def test_the_worlds_are_as_described():
    points, positive = labelled_sample(20_000, 0.2, dice(0))
    assert np.mean(positive != (points[:, 1] > points[:, 0] / 2 + 1 / 3)) == approx(0.2, abs=0.01)
    assert (labelled_sample(5, 0.2, dice(0))[0] == points[:5]).all()
    x, y = measured_sample(20_000, 0.3, dice(0)).T
    assert np.std(y - np.sin(np.pi * x / 2)) == approx(0.3, abs=0.01)


@pytest.mark.parametrize("noise", [0, 0.15])
def test_a_growing_sample_s_errors_are_those_counted_point_by_point(noise):
    run = scenario_of("growth", size=40, noise=noise, trials=3, seed=5).solve()
    result = run.result()
    assert result["sizes"] == [2, 3, 5, 10, 20, 30, 40]
    for n, size in enumerate(run.sizes):
        lines = [(trial.W, seed) for trial, seed in zip(run.trials[n], run.seeds, strict=True)]
        training = [share_wrong(W, *labelled_sample(size, noise, dice(seed))) for W, seed in lines]
        test = [share_wrong(W, *labelled_sample(1000, noise, dice(seed + 1))) for W, seed in lines]
        assert (result["training_error"][n], result["test_error"][n]) == approx((np.mean(training), np.mean(test)))


def test_test_error_estimates_the_area_that_a_line_gets_wrong():
    run = scenario_of("growth", size=10, noise=0.1).solve()
    x, y = np.meshgrid(*[np.linspace(-2, 2, 300)] * 2)
    area = np.mean([(a * x + b * y + c > 0) != (y > x / 2 + 1 / 3) for (a, b, c), *_ in run.trials[-1]])
    assert run.test_errors[-1] == approx(0.1 + 0.8 * area, abs=0.01)


def test_a_start_of_zero_is_the_usual_perceptron_and_the_pocket_keeps_its_best():
    points, positive = labelled_sample(30, 0.2, dice(1))
    F = Examples(points, positive, unit_length=True)
    usual = [fix.W for fix in islice(perceptron(F), 50)]
    assert np.array_equal([fix.W for fix in islice(perceptron(F, np.zeros(3)), 50)], usual)
    first = next(perceptron(F, start := np.array([1.0, -2, 3])))
    assert first.W - F.X[first.example] == approx(start)
    best = min(share_wrong(W, points, positive) for W in usual)
    assert share_wrong(pocket(iter(usual), F, 50), points, positive) == best > 0


@pytest.mark.parametrize("seed", range(6))
def test_separators_are_consistent_and_their_disputes_are_counted(seed):
    scenario = scenario_of("separators", size=10 + 9 * seed, seed=seed)
    run = scenario.solve()
    result = run.result()
    assert len({tuple(W) for W in result["weights"]}) == 12
    assert [share_wrong(W, scenario.points, scenario.labels) for W in run.lines] == result["training_error"] == [0] * 12
    truth = [y > x / 2 + 1 / 3 for x, y in run.unseen]
    assert [share_wrong(W, run.unseen, truth) for W in run.lines] == result["test_error"]
    verdicts = [{a * x + b * y + c > 0 for a, b, c in run.lines} for x, y in run.unseen]
    assert result["disputed"] == sum(len(said) == 2 for said in verdicts) > 0


def test_each_step_marks_the_points_disputed_so_far():
    scenario = scenario_of("separators")
    run, show = scenario.solve(), draw(scenario)
    marks = next(trace for trace in show.figures["plane"]["data"] if trace["uid"] == "disputed")
    for frame, dispute in zip(show.frames[1:-1], run.disputes, strict=True):
        marked = list(zip(marks["x"], marks["y"], strict=True))[: frame.traces["disputed"]["upto"]]
        assert sorted(marked) == sorted(map(tuple, run.unseen[dispute].tolist()))


def test_a_table_has_separators_but_no_true_line():
    table = table_of("age,pay,hired / 20,1000,no / 30,1500,no / 40,9000,yes / 55,7000,yes")
    result = scenario_of("separators", table=table).solve().result()
    assert (result["test_error"], result["training_error"]) == (None, [0] * 12) and result["disputed"] > 0


@pytest.mark.parametrize(("size", "degree"), [(10, 3), (10, 9), (21, 20), (60, 20)])
def test_polynomial_errors_are_those_of_a_fit_in_exact_arithmetic(size, degree):
    scenario = scenario_of("polynomial", size=size, max_degree=degree, seed=size)
    run, fit = scenario.solve(), exact_fit(*zip(*scenario.points, strict=True), degree)
    for points, key in ((scenario.points, "training_error"), (run.unseen.tolist(), "test_error")):
        error = math.sqrt(sum((y - fit(x)) ** 2 for x, y in points) / len(points))
        assert run.result()[key][degree] == approx(error, rel=1e-8, abs=1e-10)


def test_a_fit_stays_accurate_where_the_points_are_bunched():
    x = np.array([*np.linspace(1.8, 2, 14).round(3), -2, -1.999, 0])
    y, elsewhere = dice(0).normal(size=len(x)).round(2), np.linspace(-2, 2, 11).round(1) + 0.05
    at_x, far = list(fits(x, y, elsewhere))[-1]
    assert at_x == approx(y, abs=1e-12)
    assert far == approx(list(map(exact_fit(x, y, len(x) - 1), elsewhere)), rel=1e-6)


def test_no_fit_passes_through_two_heights_at_one_x():
    x = np.array([*np.linspace(1.8, 2, 16).round(3), -2, -2, -2])
    y = np.array([*dice(0).normal(size=16), 0, 1, 5])
    found = list(fits(x, y, np.array([0.0])))
    assert len(found) == 17 and found[-1][0] == approx([*y[:16], 2, 2, 2])


def test_every_degree_agrees_with_numpy():
    (x, y), elsewhere = measured_sample(80, 0.3, dice(2)).T, np.linspace(-2, 2, 30)
    for degree, (_, far) in enumerate(islice(fits(x, y, elsewhere), 21)):
        assert far == approx(Chebyshev.fit(x, y, degree)(elsewhere), abs=1e-8)


def test_the_degree_stops_where_the_points_fix_no_more():
    result = scenario_of("polynomial", points=[[0, 0], [0, 1], [1, 2], [1, 3]]).solve().result()
    assert (result["degrees"], result["training_error"][-1]) == ([0, 1], approx(0.5))


def test_the_presets_make_their_points():
    gap, floor, many, fewer, none, high, tamed, clean = (
        preset.solve().result() for preset in presets_of("generalisation").values()
    )
    assert not any(gap["training_error"]) and all(a > b for a, b in pairwise(gap["test_error"]))
    assert floor["rule_error"] < floor["training_error"][-1] < floor["test_error"][-1]
    assert many["disputed"] > 3 * fewer["disputed"] and not none["separable"]
    assert high["training_error"][9] == 0 and high["test_error"][9] > 5 * high["best_test_error"]
    assert tamed["test_error"][9] < high["best_test_error"] and clean["test_error"][9] < 0.01


def test_edited_points_stay_until_the_sample_changes():
    start = scenario_of("polynomial")
    _, edited, _ = exchange(
        start, ["click_measurement", WINDOW, 1, 1.5, None, True, "positive"], ["set", "max_degree", 4]
    )
    assert edited.points == (*start.points, (1, 1.5))
    assert exchange(edited, ["set", "seed", "0"])[1] == edited
    assert exchange(edited, ["set", "size", "30"])[1] == scenario_of("polynomial", size=30, max_degree=4)
    assert "Undo" in exchange(edited, ["choose_experiment", "growth"])[0]["notices"][0]
    assert exchange(start, ["choose_experiment", "growth"])[0]["notices"] == []


@pytest.mark.parametrize(
    ("experiment", "keys"),
    [
        ("growth", {"size": 2, "trials": 1, "noise": 0.5, "seed": 2**32 - 1}),
        ("separators", {"points": [[0, 0], [0, 0]], "labels": [0, 1]}),
        ("separators", {"points": [[1e12, 0], [-1e12, 1e-300]], "labels": [0, 1]}),
        ("separators", {"points": [[0, 0], [1e-9, 0], [2, 0]], "labels": [0, 1, 1], "lines": 2}),
        ("polynomial", {"points": [[0, 0]], "max_degree": 0, "seed": 2**32 - 1}),
        ("polynomial", {"points": [[n * 1e-6, (-1) ** n * 10] for n in range(30)], "max_degree": 20}),
    ],
)
def test_odd_scenarios_are_drawn_soundly(experiment, keys):
    reply, _, show = exchange(scenario_of(experiment, **keys))
    assert reply["parts"][0]["refusal"] == ""
    assert_sound(show)


@pytest.mark.parametrize(
    ("experiment", "keys", "message"),
    [
        ("growth", {"points": [[0, 0]], "labels": [1]}, "draws its own"),
        ("growth", {"size": 501}, "“size”"),
        ("trees", {}, "“experiment”"),
        ("separators", {"points": [[0, 0]], "labels": [1]}, "Add a negative"),
        ("separators", {"points": [[0], [1]], "labels": [0, 1]}, "Give them two"),
        ("polynomial", {"points": []}, "no points"),
        ("polynomial", {"points": [[0, 0]] * 501}, "at most 500"),
        ("polynomial", {"points": [[0, 11]]}, "Point 1"),
        ("polynomial", {"table": table_of("a,b / 1,x / 2,y")}, "Only the separators"),
    ],
)
def test_a_refusal_says_what_to_change(experiment, keys, message):
    with pytest.raises(Refusal, match=message):
        scenario_of(experiment, **keys).solve()
