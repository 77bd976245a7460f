import random
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

from core.refusal import Refusal
from core.shapes.connectedness import CONNECTED, figure, sensors_for
from core.shapes.convexity import decide, triples
from drawing.shapes.show import draw
from scenarios.shapes import ShapesScenario
from shell.catalog import presets_of
from tests.support import elements, exchange

ROWS, COLUMNS = np.indices((12, 12))
FOUR = ShapesScenario(question="connected")


def says_convex(X):
    return list(decide(X))[-1].convex


def is_connected(X):
    return nx.is_connected(nx.grid_2d_graph(*X.shape).subgraph(map(tuple, np.argwhere(X).tolist())))


def hull_of(points, shape):
    """The cells whose centres are in the points' convex hull. A tiny square round each keeps it from being flat."""
    sides = ConvexHull((points[:, None] + 1e-6 * np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)])).reshape(-1, 2))
    centres = np.argwhere(np.ones(shape))
    return (centres @ sides.equations[:, :2].T + sides.equations[:, 2] <= 0).all(axis=1).reshape(shape)


def is_convex(X):
    """With no triples or corners: one piece that fills its own hull."""
    return not X.any() or (is_connected(X) and np.array_equal(hull_of(np.argwhere(X), X.shape), X))


def test_every_small_figure_is_decided_as_its_hull_says():
    for cells in product((False, True), repeat=12):
        X = np.reshape(cells, (3, 4))
        assert says_convex(X) == is_convex(X), X


def test_polygons_a_few_cells_from_convex_are_decided_as_their_hulls_say():
    chance, answers = np.random.RandomState(0), []
    for _ in range(400):
        X = hull_of(chance.uniform(-1, 12, (chance.randint(3, 7), 2)), (12, 12))
        X.flat[chance.choice(X.size, chance.randint(3), replace=False)] ^= True
        answers.append(says_convex(X))
        assert answers[-1] == is_convex(X), X
    assert 50 < sum(answers) < 350


def test_holes_cannot_hide_extra_pieces():
    for text in ("###.# #.#.. ###..", ".#. #.# .#.", "##### #.#.# ##### #.#.# #####"):
        assert not ShapesScenario(figure=text.split()).solve().verdict.convex


def test_every_disc_is_convex_and_no_two_specks_are():
    chance = np.random.RandomState(1)
    for row, column, radius in chance.uniform((3, 3, 1), (8, 8, 6), (100, 3)):
        assert says_convex(np.hypot(ROWS - row, COLUMNS - column) < radius)
    for cell in product(range(12), repeat=2):
        X = np.zeros((12, 12), dtype=bool)
        X[0, 0] = X[cell] = True
        assert says_convex(X) == (sum(cell) <= 1)


def test_there_is_one_sensor_for_every_three_cells_in_line():
    in_line = [
        (p, q, r)
        for p, q, r in combinations(product(range(5), range(7)), 3)
        if (q[0] - p[0]) * (r[1] - p[1]) == (q[1] - p[1]) * (r[0] - p[0])
    ]
    ours = np.concatenate(list(triples(5, 7).values())).tolist()
    assert sorted(tuple(map(tuple, triple)) for triple in ours) == in_line


def test_the_presets_make_their_points():
    results = [scenario.solve().result() for scenario in presets_of("shapes").values()]
    assert [result["convex"] for result in results[:6]] == [False, True, True, False, False, False]
    assert (results[5]["violations"], results[5]["pieces"]) == (0, 2)
    assert [result["mistakes"] for result in results[6:]] == [["C", "D"], ["D"], ["A", "D"], ["D"], []]


def test_the_lit_triple_is_a_violation():
    p, q, r = np.array(ShapesScenario().solve().result()["triple"]) - 1
    assert [ShapesScenario().cells[tuple(cell)] for cell in (p, q, r)] == [True, False, True]
    assert np.linalg.norm(q - p) + np.linalg.norm(r - q) == pytest.approx(np.linalg.norm(r - p))


@pytest.mark.parametrize("length", [5, 18, 30])
def test_the_four_figures_are_labelled_rightly(length):
    assert {name: is_connected(figure(name, length)) for name in "ABCD"} == CONNECTED


def test_any_weights_of_any_limited_diameter_make_a_mistake():
    chance = random.Random(0)
    for _ in range(150):
        length = chance.randint(5, 30)
        diameter = chance.randint(1, length - 1)
        sensors = sensors_for(length, diameter)
        typed = [chance.randint(-300, 300) / 100 for _ in sensors]
        scenario = FOUR.but(length=length, diameter=diameter, typed=typed, weights="typed")
        # Each sum again, from every window of the figure and with no groups.
        weight_of = {(s.top, s.left, s.pattern.tobytes()): w for s, w in zip(sensors, typed, strict=True)}
        sums = {}
        for name in "ABCD":
            views = np.lib.stride_tricks.sliding_window_view(figure(name, length), (min(diameter, 5), diameter))
            sums[name] = sum(weight_of[*at, views[at].tobytes()] for at in np.ndindex(views.shape[:2]))
        result = scenario.but(threshold=chance.choice(list(sums.values()))).solve().result()
        assert result["sums"] == pytest.approx(sums)
        assert result["mistakes"] and result["connected_total"] == result["disconnected_total"]
        A, B, C, D = result["parts"].values()
        assert (A["left"], B["left"], A["right"], C["right"]) == (C["left"], D["left"], B["right"], D["right"])
        assert A["middle"] == B["middle"] == C["middle"] == D["middle"]


@pytest.mark.parametrize(("length", "diameter"), list(product((5, 9, 30), (1, 2, 4, 5, 8, 9, 29, 30))))
def test_training_succeeds_just_where_a_linear_program_finds_weights(length, diameter):
    sensors = sensors_for(length, diameter)
    signs = np.array([[-1], [1], [1], [-1]])
    F = signs * np.array([[*(sensor.fires(figure(name, length)) for sensor in sensors), 1] for name in "ABCD"])
    separable = linprog(np.zeros(F.shape[1]), A_ub=-F, b_ub=-np.ones(4), bounds=(None, None)).success
    scenario = FOUR.but(length=length, diameter=diameter)
    assert separable == (diameter >= length) == (not scenario.but(weights="four").solve().mistakes)
    assert separable or scenario.but(weights="three").solve().mistakes == ["D"]
    assert all(frame.maths for frame in draw(scenario).frames)


def test_decimal_weights_are_added_exactly():
    result = FOUR.but(diameter=17, weights="typed", typed=[0.1, 0.3, 0.2, 0], threshold=0.3).solve().result()
    assert (result["sums"]["A"], "A" in result["mistakes"]) == (0.3, False)


def test_typing_one_weight_keeps_the_others():
    before = FOUR.solve().machine
    after = exchange(FOUR, ["set_weight", 2, "1/4"])[1].solve().machine
    assert after == ([*before.weights[:2], 0.25, *before.weights[3:]], before.threshold)


def test_typed_weights_that_do_not_match_the_sensors_are_noticed():
    assert "The rest are 0" in FOUR.but(weights="typed", typed=[1]).solve().notices[0]
    assert "not used" in FOUR.but(weights="typed", typed=[1] * 200).solve().notices[0]


def test_a_stroke_paints_and_a_cell_names_its_own_click():
    _, painted, show = exchange(ShapesScenario(figure=["..."] * 3), ["paint", [[0, 0], [0, 1], [1, 1]], True])
    assert painted.figure == ("##.", ".#.", "...")
    first = next(attributes["data-edit"] for name, attributes, _ in elements(show["stage"]) if name == "rect")
    assert exchange(painted, first)[1].figure == (".#.", ".#.", "...")
    assert exchange(painted, ["resize", 4])[1].figure == ("##..", ".#..", "....", "....")
    for cell in ([3, 0], [-1, 0]):
        reply, unchanged, _ = exchange(painted, ["paint", [cell], True])
        assert unchanged == painted and reply["refused"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"figure": []}, "0 rows"),
        ({"figure": ["#" * 21] * 3}, "21 columns"),
        ({"figure": ["###", "#x#", "###"]}, "Row 2 holds “x”"),
        ({"figure": ["###", "###", "##"]}, "Row 3 has 2 cells"),
        ({"diameter": 0}, "diameter"),
        ({"typed": [1e30]}, "typed"),
    ],
)
def test_a_bad_scenario_says_what_to_change(keys, message):
    with pytest.raises(Refusal, match=message):
        ShapesScenario.checked(keys)
