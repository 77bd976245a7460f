import random
from itertools import product

import pytest
from pytest import approx

from core.refusal import Refusal
from drawing.worked import as_text
from drawing.wumpus.show import draw
from scenarios.wumpus import WumpusScenario


def board(breezes, **keys):
    visited = [{"square": square, "breeze": breeze} for square, breeze in breezes.items()]
    return WumpusScenario.checked({"visited": visited, **keys})


def enumerate_everything(size, prior, breezes):
    """P(pit) for each unvisited square from the full joint distribution, or None for impossible evidence."""
    free = [square for square in product(range(1, size + 1), repeat=2) if square not in breezes]
    total, mass = 0, dict.fromkeys(free, 0)
    for bits in product((False, True), repeat=len(free)):
        pits = [square for square, bit in zip(free, bits, strict=True) if bit]
        if all(felt == any(abs(x - a) + abs(y - b) == 1 for a, b in pits) for (x, y), felt in breezes.items()):
            total += (weight := prior ** len(pits) * (1 - prior) ** (len(free) - len(pits)))
            for square in pits:
                mass[square] += weight
    return {f"{x},{y}": weight / total for (x, y), weight in mass.items()} if total else None


def test_the_slide():
    run = WumpusScenario().solve()
    result = run.result()
    assert result["posterior"] == approx(9 / 29)
    assert [result["pits"][square] for square in ("3,1", "2,2", "4,4")] == approx([9 / 29, 25 / 29, 0.2])
    assert (result["fringe"], len(result["other"]), len(result["pits"])) == ([[2, 2], [3, 1]], 10, 13)
    assert [float(model.weight) for model in run.models] == approx([0.04, 0.16, 0.16, 0.04, 0.16])
    assert list(map(float, run.answer.joint)) == approx([0.072, 0.160])


def test_the_slide_is_told_in_its_own_numbers():
    text = as_text(draw(WumpusScenario()))
    for words in ("4,096 terms become 2^2 = 4", "(0.2 + 0.8)^10 = 1", "⟨0.072, 0.16⟩", "[1,3] is 0.31."):
        assert words in text


def test_rare_pits():
    pits = WumpusScenario(prior=0.01).solve().result()["pits"]
    assert (pits["1,3"], pits["2,2"]) == approx((0.0197, 0.9902), abs=5e-5)


def test_one_breeze():
    pits = board({(1, 1): True}).solve().result()["pits"]
    assert (pits["1,2"], pits["2,1"], pits["1,3"]) == approx((5 / 9, 5 / 9, 0.2))


@pytest.mark.parametrize("seed", range(80))
def test_agrees_with_the_full_joint_distribution(seed):
    chance = random.Random(seed)
    size = 2 + seed % 3
    squares = chance.sample(list(product(range(1, size + 1), repeat=2)), size * size)
    visited = chance.randint(5 if size == 4 else 0, min(size * size - 1, 8))
    breezes, prior = {square: chance.random() < 0.7 for square in squares[:visited]}, chance.uniform(0.01, 0.99)
    scenario = board(breezes, size=size, prior=prior, query=squares[-1])
    expected = enumerate_everything(size, prior, breezes)
    if expected is None:
        with pytest.raises(Refusal, match="impossible"):
            scenario.solve()
    else:
        for view in ("sum", "work"):
            assert scenario.but(view=view).solve().result()["pits"] == approx(expected)
    assert bool(draw(scenario).refusal) == (expected is None)


@pytest.mark.parametrize(
    ("breezes", "named"),
    [
        ({(1, 1): True, (2, 2): False}, r"\[1,1\] is breezy, but calm \[2,2\] rules out"),
        ({(1, 1): True, (1, 2): True, (2, 1): True}, r"\[1,1\] is breezy.*\[1,2\] and \[2,1\], are all visited"),
    ],
)
def test_an_impossible_board_names_its_squares(breezes, named):
    with pytest.raises(Refusal, match=named):
        board(breezes).solve()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"query": [1, 1]}, "is visited"),
        ({"query": [5, 1]}, "off the board"),
        ({"prior": 1.2}, "prior"),
        ({"visited": [{"square": [1, 1]}, {"square": [1, 1]}]}, "twice"),
        ({"visited": [{"square": [1, 1], "breezy": True}]}, "breezy"),
        ({"size": 11}, "size"),
        ({"placed": [[1, 1]]}, "is visited"),
        ({"placed": [[2, 2], [2, 2]]}, "two pits"),
        ({"placed": [[0, 2]]}, "off the board"),
        ({"moves": [[2, 2]]}, "out of reach"),
        ({"moves": [[1, 2], [1, 1]]}, "visited already"),
    ],
)
def test_bad_boards_are_refused(keys, message):
    with pytest.raises(Refusal, match=message):
        WumpusScenario.checked(keys)
