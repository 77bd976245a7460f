import random
from collections import Counter
from itertools import product

import networkx as nx
import pytest

from core.refusal import Refusal
from core.winston.blocks import COLOURS, PROPERTIES, SHAPES, Block, Link, collide, describe
from core.winston.learning import procedure_w
from core.winston.matching import LETTERS, Claim, match, parts_of
from drawing.winston.show import draw
from scenarios.winston import BOOK, WinstonScenario, arch, on_grid
from shell.catalog import presets_of
from tests.support import exchange

HEURISTICS = {"require-link", "forbid-link", "climb-tree", "enlarge-set", "drop-link", "close-interval"}


def preset(start):
    return next(scenario for name, scenario in presets_of("winston").items() if name.startswith(start))


def random_block(chance):
    look = chance.choice(["brick"] * 6 + [*SHAPES]), chance.choice(["red"] * 4 + [*COLOURS])
    return Block(*look, chance.randrange(5), chance.randrange(3), chance.randint(1, 2), chance.randint(1, 2))


def varied(chance, blocks):
    """A scene with one block added, removed or altered."""
    while True:
        new, other, place = list(blocks), random_block(chance), chance.randrange(len(blocks))
        change = chance.choice(["add", "add", "remove", "x", "y", *Block._fields])
        if change == "add":
            new.append(other)
        elif change == "remove":
            del new[place]
        else:
            new[place] = new[place]._replace(**{change: getattr(other, change)})
        apart = not any(collide(a, b) for n, a in enumerate(new) for b in new[:n])
        if apart and 1 <= len(new) <= len(LETTERS) and all(map(on_grid, new)):
            return chance.sample(new, len(new))


def random_course(seed):
    chance = random.Random(seed)
    first = [random_block(chance)]
    for _ in range(chance.randrange(14)):
        first = varied(chance, first)
    return [(True, first), *((chance.random() < 0.45, varied(chance, first)) for _ in range(7))]


@pytest.fixture(scope="module")
def taught():
    courses = map(random_course, range(150))
    return [(*scene, turn) for course in courses for scene, turn in zip(course, procedure_w(course), strict=True)]


def test_the_arch_is_the_books():
    result = WinstonScenario().solve().result()
    assert result["demands"] == ["A must support C", "B must support C", "A must not touch B", "C must be a block"]
    assert "A is left of B" in result["model"]
    assert (result["accepted"], result["misjudged"]) == (True, [])


def test_one_preset_uses_all_six_heuristics():
    result = preset("All six").solve().result()
    assert {name for scene in result["scenes"] for name in scene["heuristics"]} == HEURISTICS
    assert result["reasons"] == ["C must be 6–8 wide, but C is 10 wide"]


def test_the_same_scenes_in_another_order_teach_another_concept():
    good, bad = preset("Order matters: wedge first"), preset("Order matters: wedge last")
    assert (Counter(good.scenes), good.query) == (Counter(bad.scenes), bad.query)
    assert good.solve().result()["reasons"] == ["A must not touch B, but does"]
    result = bad.solve().result()
    assert (result["accepted"], result["scenes"][2]["ignored"]) == (True, "several differences")


@pytest.mark.parametrize("name", ["No memory", "Order matters: wedge last"])
def test_a_misjudged_scene_is_owned_up_to(name):
    frames = {frame.name: frame for frame in draw(preset(name)).frames}
    assert "misjudges scene 3" in frames["review"].say and "misjudges scene 3" in str(frames["verdict"].maths)


def test_links_between_bricks_agree_with_their_squares():
    fixed = Block("brick", "red", 2, 2, 2, 2)

    def squares(block, dx=0, dy=0):
        return {(x + dx, y + dy) for x, y in product(range(*block.across), range(*block.up))}

    for place in product(range(6), range(6), (1, 3), (1, 3)):
        other = Block("brick", "red", *place)
        assert collide(fixed, other) == bool(squares(fixed) & squares(other))
        if not collide(fixed, other):
            links = describe({"A": fixed, "B": other})
            shifts = {
                Link("supports", "AB"): [(0, 1)],
                Link("supports", "BA"): [(0, -1)],
                Link("touches", "AB"): [(1, 0), (-1, 0)],
                Link("left-of", "AB"): [(n, 0) for n in range(9)],
                Link("left-of", "BA"): [(-n, 0) for n in range(9)],
            }
            for link, moves in shifts.items():
                assert (link in links) == any(squares(fixed, *move) & squares(other) for move in moves)


@pytest.mark.parametrize(
    ("shape", "x", "y", "kinds"),
    [
        ("wedge", 0, 4, []),
        ("wedge", 1, 4, ["supports"]),
        ("wedge", 4, 0, ["left-of", "touches"]),
        ("wedge", 4, 2, ["left-of"]),
        ("ball", 4, 0, ["left-of"]),
        ("ball", 4, 2, ["left-of", "touches"]),
        ("cylinder", 0, 4, ["supports"]),
    ],
)
def test_contact_follows_the_outline_and_not_the_box(shape, x, y, kinds):
    links = describe({"A": Block(shape, "red", 0, 0, 4, 4), "B": Block("brick", "red", x, y, 1, 1)})
    assert [link.kind for link in links if len(link.parts) == 2] == kinds


def as_graph(links):
    graph = nx.DiGraph()
    for (kind, parts), values in links.items():
        if len(parts) == 1:
            graph.add_node(parts, **{kind: values})
        else:
            graph.add_edges_from([parts, parts[::-1]] if kind == "touches" else [parts], **{kind: True})
    return graph


def test_a_match_loses_nothing_exactly_when_networkx_embeds_the_model(taught):
    def allows(block, part):
        return all(block[kind] <= part[kind] for kind in PROPERTIES if kind in part)

    outcomes = Counter()
    for _, blocks, turn in taught:
        wanted = as_graph({link: claim.values for link, claim in turn.after.items() if claim.force != "must-not"})
        scene = as_graph(describe(dict(zip("wxyz", blocks, strict=False))))
        matcher = nx.isomorphism.DiGraphMatcher(scene, wanted, allows, lambda has, needs: needs.keys() <= has.keys())
        embeds = matcher.subgraph_is_monomorphic()
        assert embeds == (not match(turn.after, blocks).unmet)
        outcomes[embeds] += 1
    assert min(outcomes[True], outcomes[False]) > 100


def test_no_pairing_loses_fewer_links_than_the_match(taught):
    for _, blocks, turn in taught[::3]:
        scene, parts = describe(dict(zip("wxyz", blocks, strict=False))), parts_of(turn.before)
        scene |= {Link("touches", link.parts[::-1]): frozenset() for link in scene if link.kind == "touches"}
        losses = []
        for targets in product("wxyz"[: len(blocks)] + "-", repeat=len(parts)):
            used = [target for target in targets if target != "-"]
            if len(used) == len(set(used)):
                rename, lost = str.maketrans("".join(parts), "".join(targets)), []
                for (kind, ends), claim in turn.before.items():
                    found = scene.get((kind, ends.translate(rename)))
                    if claim.force != "must-not" and (found is None or found - claim.values):
                        lost.append(kind)
                losses.append((lost.count("supports") + lost.count("touches"), len(lost)))
        assert turn.match.cost[:2] == min(losses)


def test_an_example_is_then_accepted_and_a_near_miss_rejected(taught):
    for example, blocks, turn in taught:
        if example or turn.changes or turn.idle == "nothing new":
            assert match(turn.after, blocks).accepted == example
        if turn.idle:
            assert turn.after == turn.before
    assert {change.heuristic for *_, turn in taught for change in turn.changes} == HEURISTICS


def test_a_verdict_does_not_depend_on_the_order_of_the_blocks(taught):
    for _, blocks, turn in taught:
        if turn.before:
            assert match(turn.before, blocks[::-1]).accepted == turn.match.accepted


def test_a_miss_that_two_matches_explain_differently_is_ignored():
    red, blue = Block("brick", "red", 0, 0, 1, 1), Block("brick", "blue", 3, 3, 1, 1)
    turn = list(procedure_w([(True, [red, blue._replace(colour="red")]), (False, [red, blue])]))[-1]
    assert turn.idle == "ambiguous" and turn.after[Link("colour", "B")] == Claim("plain", frozenset({"red"}))


def test_random_courses_are_drawn_and_end_with_their_verdict():
    for seed in range(60):
        *course, (_, query) = random_course(seed)
        scenes = [{"example": example, "blocks": [b._asdict() for b in blocks]} for example, blocks in course[::-1]]
        scenario = WinstonScenario.checked({"scenes": scenes, "query": [block._asdict() for block in query]})
        frames = draw(scenario).frames
        assert len({frame.name for frame in frames}) == len(frames)
        assert ("is an arch" in frames[-1].say) == scenario.solve().result()["accepted"]


def test_a_miss_before_the_first_example_is_ignored():
    result = WinstonScenario(scenes=(BOOK[1], BOOK[0])).solve().result()
    assert (result["scenes"][0]["ignored"], result["misjudged"]) == ("no model yet", [1])


def test_a_nudge_hops_over_a_block_in_the_way():
    scenario = exchange(WinstonScenario(), *[["nudge", 0, "right", "0"]] * 3)[1]
    assert scenario.scenes[0].blocks == arch(left=9)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"scenes": []}, "at least one"),
        ({"scenes": BOOK * 4}, "1 to 12 scenes"),
        ({"scenes": BOOK[1:3]}, "every scene is a miss"),
        ({"query": []}, "at least one"),
        ({"query": [{}, {"x": 1}]}, "Blocks 1 and 2 would overlap"),
        ({"query": [{"x": 11}]}, "leave the grid"),
        ({"query": [{"x": 2 * n} for n in range(5)]}, "1 to 4 blocks"),
        ({"query": [{"shape": "cone"}]}, "cone"),
    ],
)
def test_a_bad_scenario_is_refused(keys, message):
    with pytest.raises(Refusal, match=message):
        WinstonScenario.checked(keys).solve()
