import math
import random
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from pytest import approx

from core.refusal import Refusal
from core.wumpus.world import neighbours
from drawing.worked import as_text
from drawing.wumpus.show import draw
from scenarios.wumpus import WumpusScenario
from shell.edits import apply
from tests.test_wumpus import board, enumerate_everything

SQUARES = list(product(range(1, 11), repeat=2))
CHEQUERBOARD = {square: True for square in SQUARES if sum(square) % 2 == 0}


def random_board(seed, size, **keys):
    """What is felt on some of the squares of a real cave, so that it is never impossible."""
    chance = random.Random(seed)
    query, *squares = chance.sample(list(product(range(1, size + 1), repeat=2)), size * size)
    pits = {square for square in squares if chance.random() < 0.35}
    breezes = {at: bool(neighbours(at) & pits) for at in squares if at not in pits and chance.random() < 0.6}
    return board(breezes, size=size, query=query, **keys)


@pytest.fixture(scope="module")
def chequerboard_counts():
    """Models by their number of pits, with a pit in [5,6] and without, from a transfer over pairs of whole rows."""

    def rows(y):
        free = [x for x in range(1, 11) if (x + y) % 2 and 1 <= y <= 10]
        return [sum(bit << x for bit, x in zip(bits, free, strict=True)) for bits in product((0, 1), repeat=len(free))]

    def count(has_pit):
        ways = {(0, row): np.eye(51, dtype=np.int64)[row.bit_count()] for row in rows(1)}
        for y in range(1, 11):
            breezy, following, aboves = sum(1 << x for x in range(1, 11) if (x + y) % 2 == 0), {}, rows(y + 1)
            for (below, row), counts in ways.items():
                for above in aboves if y != 6 or row >> 5 & 1 == has_pit else ():
                    if not breezy & ~(below | above | row << 1 | row >> 1):
                        total = following.setdefault((row, above), np.zeros(51, dtype=np.int64))
                        total[above.bit_count() :] += counts[: 51 - above.bit_count()]
            ways = following
        return sum(ways.values()).tolist()

    return count(True), count(False)


@pytest.mark.parametrize("prior", [1e-6, 0.2, 1 - 1e-6])
def test_a_connected_fringe_of_fifty_is_exact(chequerboard_counts, prior):
    run, p = board(CHEQUERBOARD, size=10, query=(5, 6), prior=prior).solve(), Fraction(str(prior))
    pit, none = (sum(n * p**k * (1 - p) ** (50 - k) for k, n in enumerate(own)) for own in chequerboard_counts)
    assert run.counts == tuple(map(sum, chequerboard_counts))
    assert run.result()["posterior"] == approx(float(pit / (pit + none)), rel=1e-14)
    for has_pit, counts in zip((True, False), chequerboard_counts, strict=True):
        sizes = [k for k, n in enumerate(counts) for _ in range(min(n, 12))]
        models = run.heaviest(has_pit)
        assert [len(model.pits) + has_pit for model in models] == sorted(sizes, reverse=prior > 0.5)[:12]
        assert len(set(models)) == 12
        for model in models:
            assert all(neighbours(square) & (model.pits | ({(5, 6)} if has_pit else set())) for square in CHEQUERBOARD)


def test_the_table_of_a_huge_sum_accounts_for_every_model():
    run = board(CHEQUERBOARD, size=10, query=(5, 6)).solve()
    _, *rows = run.records()
    assert sum(row[-1] for row in rows) == approx(float(sum(run.answer.sums)))
    assert len(rows) - 2 + sum(int(row[1].split()[0]) for row in rows[-2:]) == sum(run.counts)


@pytest.mark.parametrize("seed", range(40))
def test_the_heaviest_models_are_those_of_the_whole_list(seed):
    run = random_board(seed, 2 + seed % 4, prior=(0.05, 0.5, 0.8)[seed % 3]).solve()
    ranked = sorted(run.models, key=lambda model: -model.weight)
    for has_pit, count in zip((True, False), run.counts, strict=True):
        own = [model for model in ranked if model.query_has_pit == has_pit]
        assert (run.heaviest(has_pit), count) == (own[:12], len(own))


@pytest.mark.parametrize("seed", range(6))
def test_the_network_gives_the_same_answer(seed):
    scenario = random_board(seed, 10, prior=(1e-6, 0.2, 1 - 1e-6)[seed % 3])
    scenario = scenario.but(query=scenario.world.frontier[len(scenario.world.frontier) // 2])
    network = apply(scenario, ["open_in_bayes"]).scenario
    assert network.solve().result()["posterior"]["true"] == approx(scenario.solve().result()["posterior"], rel=1e-9)


def test_the_board_opens_in_the_sampling_demo():
    result = apply(WumpusScenario(), ["open_in_sampling"]).scenario.solve().result()
    assert (result["exact"]["true"], result["posterior"]["true"]) == (approx(9 / 29), approx(9 / 29, abs=0.1))


def test_weights_too_small_for_a_float():
    calm = {(x, y): False for x, y in SQUARES if (x + 2 * y) % 5 == 0}
    scenario = board(calm, size=10, prior=1 - 1e-6, query=(2, 2))
    assert set(scenario.solve().result()["pits"].values()) == {0, 1 - 1e-6}
    assert "×10⁻⁴" in as_text(draw(scenario))


def test_the_work_on_the_slide():
    result = WumpusScenario(view="work").solve().result()
    # [1,3] takes 2 products; [2,2] and [3,1] each meet 2 rows, with 1 of the 4 products ruled out.
    assert (result["models"], result["work"]) == (5, {"enumeration": 4096, "fringe": 4, "elimination": 8})


def test_an_other_pit_changes_only_the_prior():
    scenario = WumpusScenario(view="joint", placed=[(2, 2)])
    before, after = (own.solve().result() for own in (scenario, apply(scenario, ["toggle_pit", [4, 4]]).scenario))
    assert (before["likelihood"], after["likelihood"]) == (1, 1)
    assert (before["joint"], after["joint"]) == approx((0.2 * 0.8**15, 0.2**2 * 0.8**14))
    assert scenario.but(placed=[(1, 3)]).solve().result()["joint"] == 0


def test_joint_entries_add_up_to_the_posterior():
    scenario, mass = WumpusScenario(view="joint", size=3), {True: 0, False: 0}
    for bits in product((False, True), repeat=6):
        placed = [square for square, bit in zip(scenario.world.unvisited, bits, strict=True) if bit]
        mass[(1, 3) in placed] += scenario.but(placed=placed).solve().result()["joint"]
    assert mass[True] / sum(mass.values()) == approx(9 / 29)


@pytest.mark.parametrize("seed", range(30))
def test_the_agent_takes_the_least_risk_given_only_what_it_felt(seed):
    scenario = WumpusScenario(view="agent", size=3, prior=0.3, seed=seed)
    result = scenario.solve().result()
    pits, breezes, here = set(map(tuple, result["hidden_pits"])), {}, (1, 1)
    for move, risk in zip(result["moves"], result["risks"], strict=True):
        assert here not in pits and list(here) != result["gold"]
        breezes[here] = bool(neighbours(here) & pits)
        risks = enumerate_everything(3, 0.3, breezes)
        fringe = {f"{x},{y}" for square in breezes for x, y in neighbours(square)} & risks.keys()
        here = tuple(move)
        assert risk == approx(risks["{},{}".format(*here)]) == approx(min(map(risks.get, fringe)))
    assert result["outcome"] == ("pit" if here in pits else "gold" if list(here) == result["gold"] else "walled in")
    assert result["survival"] == approx(math.prod(1 - risk for risk in result["risks"]))
    assert "ends" in draw(scenario).frames[-1].say


def test_a_game_can_be_taken_back_but_not_played_past_its_end():
    lost = WumpusScenario(view="play", seed=20, moves=[(1, 2), (2, 1), (2, 2)])
    assert lost.solve().result()["outcome"] == "pit"
    with pytest.raises(Refusal, match="over"):
        apply(lost, ["step_to", [3, 1]])
    assert apply(lost, ["step_to", [3, 1], 2]).scenario.moves == ((1, 2), (2, 1), (3, 1))
    assert "1 move unplayed" in lost.but(moves=[*lost.moves, (3, 1)]).solve().notices[0]
    assert apply(lost, ["explain_board"]).scenario.solve().result()["posterior"] == approx(25 / 29)
