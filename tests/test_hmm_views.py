import math
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from core.refusal import Refusal
from drawing.hmm.show import draw
from drawing.worked import as_text
from pages.hmm import VIEWS
from scenarios.hmm import HmmScenario
from scenarios.hmm.maze import Maze
from shell.catalog import presets_of
from tests.support import elements, exchange
from tests.test_demos import assert_sound
from tests.test_hmm import STICKY, path_weights, random_model, two_states


def worked(scenario, **keys):
    return as_text(draw(scenario.but(**keys)))


def test_the_umbrella_reads_as_in_the_book():
    viterbi, smoothing = (worked(HmmScenario(), view=view) for view in ("viterbi", "smoothing"))
    assert all(f"= {m}\n" in viterbi for m in ("0.8182", "0.5155", "0.1237", "0.0334", "0.0210"))
    assert "best path is Rain, Rain, Dry, Rain, Rain" in viterbi
    assert "b(Rain) = 0.7 × 0.9 × 1 + 0.3 × 0.2 × 1 = 0.6900" in smoothing
    assert "raises Rain from 0.1907 to 0.3075" in smoothing


@pytest.mark.parametrize("seed", range(8))
def test_raw_messages_agree_with_every_path(seed):
    scenario = random_model(seed, 4).but(messages="raw")
    run, matrices = scenario.solve(), worked(scenario, view="matrices")
    for day in range(1, 5):
        by_last = path_weights(scenario, day).reshape(-1, len(scenario.states))
        assert np.exp(run.log_m[day - 1]) == approx(by_last.max(axis=0))
        assert all(f"= {f:.4f}\n" in matrices for f in by_last.sum(axis=0) if f > 0.01)


def test_the_path_can_differ_from_each_days_best_and_ties_are_told():
    presets = presets_of("hmm")
    differing = presets["Viterbi: the best path is not each day’s best"]
    assert np.unravel_index(path_weights(differing, 4).argmax(), (3,) * 4) == (0, 0, 1, 1)
    assert "each day’s best: Sun, Cloud, Cloud, Sun" in worked(differing)
    assert "Rain and Dry tie" in worked(presets["Viterbi: two paths tie"])
    assert "although A had the larger m" in worked(two_states(STICKY, [[0.7, 0.3], [0.3, 0.7]], "xyy"), view="viterbi")


@pytest.mark.parametrize("seed", range(4))
def test_learning_never_lowers_the_likelihood_and_can_be_kept(seed):
    scenario = random_model(seed, 200).but(view="learning", rounds=8)
    learned = scenario.solve().result()["learned"]
    assert all(a <= b + 1e-9 for a, b in pairwise(learned["log_likelihoods"]))
    assert exchange(scenario, ["keep_learned"])[1].solve().log_likelihood == approx(learned["log_likelihood"])


def test_the_robots_tables():
    scenario = HmmScenario(maze=Maze(rows=["..#.", ".###"], error=0.1))
    assert scenario.states == ("A1", "B1", "D1", "A2")
    assert scenario.transition == ((0, 0.5, 0, 0.5), (1, 0, 0, 0), (0, 0, 1, 0), (1, 0, 0, 0))
    at_a1 = dict(zip(scenario.symbols, scenario.sensor[0], strict=True))
    assert [at_a1[e] for e in ("NW", "N", "Open", "SE")] == approx([0.9**4, 0.9**3 * 0.1, 0.81 * 0.01, 1e-4])


def test_a_perfect_sensor_never_loses_the_robot_and_a_wall_ends_its_route():
    scenario = HmmScenario(maze=Maze(error=0)).sampled(30)
    filtered, route = scenario.solve().filtered, [scenario.states.index(square) for square in scenario.maze.route]
    assert len(scenario.states) == 42 and filtered[range(30), route].all()
    walled = exchange(scenario, ["paint_walls", [scenario.maze.squares()[route[3]]], True])[1]
    assert (len(walled.states), walled.maze.route, walled.evidence) == (41, (), scenario.evidence)


SMALL = {
    "no evidence": HmmScenario(evidence=()),
    "a blank": HmmScenario(evidence=(None,), prior_at=1),
    "impossible": two_states([[0.5, 0.5], [0, 1]], [[1, 0], [0, 1]], "xyx"),
    "zeros": two_states([[0.5, 0.5], [0, 1]], [[1, 0], [0, 1]], "xxyy", messages="raw"),
    "one square": HmmScenario(maze=Maze(rows=["."])).sampled(2),
    "100 states": presets_of("hmm")["Robot: the best path through 100 squares"].but(maze=None, rounds=2),
}


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("case", SMALL)
def test_every_view_draws_the_odd_cases(case, view):
    scenario = SMALL[case].but(view=view)
    reply, _, show = exchange(scenario)
    assert_sound(show)
    assert sum(name.startswith("input") for name, *_ in elements(reply["controls"]["editor"])) < 100
    refusal = reply["parts"][0]["refusal"]
    assert ("impossible at step 3" in refusal) == (case == "impossible")
    if not refusal:
        assert len(set(map(len, scenario.solve().records()))) == 1


@pytest.mark.parametrize("view", ["smoothing", "viterbi", "matrices"])
def test_any_day_of_50_000_can_be_a_step(view):
    scenario = HmmScenario(evidence=HmmScenario().evidence * 10_000, view=view, focus=31_415)
    names = [frame.name for frame in draw(scenario).frames]
    assert len(names) < 130 and {"back 31415", "back 31416"} <= set(names)
    assert math.isfinite(scenario.solve().log_likelihood)


def test_work_is_bounded():
    with pytest.raises(Refusal, match="limit is 2,000 days"):
        SMALL["100 states"].sampled(2001)
    with pytest.raises(Refusal, match="too long"):
        SMALL["100 states"].but(view="learning", evidence=["N"] * 700).solve()
