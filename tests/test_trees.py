import math
import random
from collections import Counter

import numpy as np
import pytest
from pytest import approx
from scipy.stats import chi2_contingency
from sklearn.metrics import confusion_matrix
from sklearn.tree import DecisionTreeClassifier

from core.refusal import Refusal
from core.trees.learning_curve import will_wait
from drawing.trees.diagram import Diagram
from drawing.trees.layout import arrange
from drawing.trees.show import draw
from drawing.worked import as_text
from scenarios.id3 import Id3Scenario, restaurant
from scenarios.iris import iris
from scenarios.tables.reading import read_table
from scenarios.tables.table import Table
from shell.catalog import presets_of
from tests.support import table_of, tree_of


def mixedness(labels, criterion="gain"):
    shares = [n / len(labels) for n in Counter(labels).values()]
    return 1 - sum(p * p for p in shares) if criterion == "gini" else -sum(p * math.log2(p) for p in shares)


def plain_id3(table, rows, names, criterion, default=None):
    """ID3 with lists and loops, sharing nothing with core."""
    labels = [row[-1] for row in rows]
    label = max(dict.fromkeys(row[-1] for row in table.rows), key=labels.count) if rows else default
    best = None
    for name in names if len(set(labels)) > 1 else []:
        place, options = table.columns.index(name), []
        cells = [row[place] for row in rows]
        if name in table.numeric:
            known = sorted({float(cell) for cell in cells if cell != "?"})
            for cut in [(a + b) / 2 for a, b in zip(known, known[1:], strict=False)] or known:  # noqa: RUF007
                sides = ["?" if cell == "?" else "<=" if float(cell) <= cut else ">" for cell in cells]
                options.append((cut, sides, ["<=", ">", *["?"] * ("?" in cells)]))
        else:
            options.append((None, cells, list(dict.fromkeys(row[place] for row in table.rows))))
        own = None
        for cut, sides, branches in options:
            groups = {b: [row for row, side in zip(rows, sides, strict=True) if side == b] for b in branches}
            rest = sum(len(g) / len(rows) * mixedness([r[-1] for r in g], criterion) for g in groups.values() if g)
            gain = mixedness(labels, criterion) - rest
            if len(set(sides)) > 1 and (own is None or gain > own[1] + 1e-12):
                own = gain / (mixedness(sides) if criterion == "gain_ratio" else 1), gain, name, cut, groups
        if own and (best is None or own[0] > best[0] + 1e-12):
            best = own
    if best is None:
        return label
    _, gain, name, cut, groups = best
    left = [other for other in names if other != name or cut is not None]
    return (
        name,
        cut,
        approx(gain, abs=1e-9),
        {b: plain_id3(table, g, left, criterion, label) for b, g in groups.items()},
    )


def shape(node):
    if "label" in node:
        return node["label"]
    branches = {branch: shape(child) for branch, child in node["branches"].items()}
    return node["attribute"], node.get("threshold"), node["gains"][node["attribute"]], branches


def classify(node, example):
    while "label" not in node:
        cell = example[node["attribute"]]
        node = node["branches"][cell if "threshold" not in node else "<=" if float(cell) <= node["threshold"] else ">"]
    return node["label"]


def random_table(seed, size=40, gaps=True):
    chance = random.Random(seed)
    columns = ["ab", "abc" + "?" * gaps, "abcdefghijklmnopqrst", ["1", "2.5", "4", "-7", *"?" * gaps], "0123456789"]
    rows = [[*map(chance.choice, columns), "xyz"[n if n < 2 else chance.randrange(2 + seed % 2)]] for n in range(size)]
    return Table(columns=list("ABCNMy"), rows=rows, numeric=["N", "M"])


@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini"])
@pytest.mark.parametrize("seed", range(20))
def test_agrees_with_a_plain_implementation(seed, criterion):
    table, ignore = random_table(seed), [[], ["C"], ["C", "M"]][seed % 3]
    expected = plain_id3(table, table.rows, [name for name in "ABCNM" if name not in ignore], criterion)
    assert shape(tree_of(table, ignore=ignore, criterion=criterion).result()["tree"]) == expected


@pytest.mark.parametrize(("criterion", "peer_name"), [("gain", "entropy"), ("gini", "gini")])
def test_thresholds_agree_with_scikit_learn(criterion, peer_name):
    chance = np.random.default_rng(0)
    X = chance.normal(size=(3000, 80)).round(3)
    y = (X[:, 70] + X[:, 3] * chance.normal(size=3000) > 0.3).astype(int)
    peer = DecisionTreeClassifier(criterion=peer_name, max_depth=1).fit(X, y).tree_
    table = Table(columns=[*map(str, range(80)), "y"], rows=np.column_stack([X, y]).astype(str).tolist())
    root = tree_of(table, criterion=criterion, max_depth=1).result()["tree"]
    assert (int(root["attribute"]), root["threshold"]) == approx((peer.feature[0], peer.threshold[0]), abs=1e-6)


def test_restaurant():
    root = Id3Scenario().solve().result()["tree"]
    assert (root["attribute"], root["gains"]["Patrons"], root["gains"]["Type"]) == (
        "Patrons",
        approx(0.5409, abs=5e-5),
        0,
    )
    full = root["branches"]["Full"]
    assert sum(gain == approx(0.2516, abs=5e-5) for gain in full["gains"].values()) == 5
    hungry = full["branches"]["Yes"]
    assert [full["attribute"], hungry["attribute"], hungry["branches"]["Thai"]["attribute"]] == [
        "Hungry",
        "Type",
        "Fri/Sat",
    ]
    text = as_text(draw(Id3Scenario()))
    assert "Hungry, Price, Res, Type and Est tie at 0.2516" in text
    assert "No row has Type = French here" in text


def test_play_tennis():
    run = presets_of("id3")["Play tennis: outlook comes first"].solve()
    gains = {"Outlook": 0.2467, "Humidity": 0.1518, "Wind": 0.0481, "Temperature": 0.0292}
    assert run.result()["tree"]["gains"] == approx(gains, abs=5e-5)
    assert len(run.tree.leaves()) == 5


@pytest.mark.parametrize(
    ("file", "keys", "rows", "root", "gain", "leaves"),
    [
        ("aima/restaurant.csv", {}, 12, "c5", 0.5409, 7),
        ("aima/zoo.csv", {}, 101, "c14", 1.3630, None),
        ("aima/iris.csv", {}, 150, "c3", 0.9183, 9),
        ("weka/weather.nominal.arff", {}, 14, "outlook", 0.2467, 5),
        ("weka/weather.numeric.arff", {}, 14, "outlook", 0.2467, 5),
        ("weka/contact-lenses.arff", {}, 24, "tear-prod-rate", 0.5488, 9),
        ("weka/vote.arff", {}, 435, "physician-fee-freeze", 0.7400, None),
        ("weka/soybean.arff", {}, 683, "fruit-spots", 1.5636, None),
        ("uci/agaricus-lepiota.data", {"target": "c1"}, 8124, "c6", 0.9061, 24),
        ("uci/monks-1.train", {"target": "class"}, 124, "a5", 0.2870, None),
        ("tennis/day_number_booleans.csv", {}, 14, "Outlook", 0.2467, 5),
        ("tennis/day_number_booleans.csv", {"ignore": ["Outlook", "Day"]}, 14, "Humidity", 0.1518, None),
        ("tennis/pt_day_id_crlf.csv", {}, 14, "tempo", 0.2467, 5),
        ("tennis/pt_day_id_crlf.csv", {"ignore": []}, 14, "dia", 0.9403, 14),
        ("tennis/semicolons_trailing.csv", {}, 14, "outlook", 0.2467, 5),
        ("tennis/excel_a.xlsx", {}, 13, "Outlook", 0.2674, 5),
    ],
)
def test_public_tables(data, file, keys, rows, root, gain, leaves):
    run = tree_of(read_table((data / file).read_bytes())[0], **keys)
    result = run.result()
    assert (result["rows"], result["tree"]["attribute"]) == (rows, root)
    assert result["tree"]["gains"][root] == approx(gain, abs=5e-5)
    assert leaves in (None, sum(len(leaf.rows) > 0 for leaf in run.tree.leaves()))


def test_none_is_a_value():
    tree = tree_of("sauce,eat / None,no / None,no / Mild,yes / Hot,yes").result()["tree"]
    assert shape(tree) == ("sauce", None, 1, {"None": "no", "Mild": "yes", "Hot": "yes"})


def test_branches_are_spelled_as_in_the_file():
    assert list(tree_of("open,go / TRUE,y / FALSE,n").result()["tree"]["branches"]) == ["TRUE", "FALSE"]


def test_an_unseen_value_takes_the_majority_and_says_so():
    run = tree_of("colour,buy / red,y / red,y / blue,n", example={"colour": "green"})
    assert (run.result()["prediction"], list(run.result()["tree"]["branches"])) == ("y", ["red", "blue"])
    assert "“green” was never seen" in draw(run.scenario).frames[-1].say


def test_a_typed_number_goes_by_the_threshold():
    guesses = [tree_of("x,y / 1.5,a / 3.5,b", example={"x": x}).result()["prediction"] for x in ("2.5", "2,6", "-9")]
    assert guesses == ["a", "b", "a"]


def test_a_class_of_numbers_is_a_class():
    assert tree_of("door,win / a,1 / a,1 / b,0").result()["tree"]["gains"]["door"] == approx(0.9183, abs=5e-5)


def test_an_id_column_is_left_out_and_can_be_put_back():
    text = "id,colour,c / r1,red,y / r2,red,y / r3,red,n / r4,blue,n / r5,blue,n / r6,red,y"
    run = tree_of(text)
    assert run.result()["tree"]["attribute"] == "colour"
    assert "“id”" in run.notices[0]
    assert "no attribute tells the rows apart" in as_text(draw(run.scenario))
    assert tree_of(text, ignore=[]).result()["tree"]["attribute"] == "id"


def test_xor_is_learned_and_a_constant_is_never_asked():
    run = tree_of("k,p,q,c / z,lo,lo,n / z,lo,hi,y / z,hi,lo,y / z,hi,hi,n")
    assert run.tree.score(run.data, run.training).accuracy == 1
    assert {name for node in run.tree.nodes for name, _ in node.path} == {"p", "q"}


def test_gain_ratio_resists_the_id_column():
    presets = presets_of("id3")
    names = ("An ID column fools information gain", "Gain ratio resists the ID column")
    assert [presets[name].solve().result()["tree"]["attribute"] for name in names] == ["ID", "Patrons"]


def test_a_forced_split_is_compared_with_id3s_own():
    run = Id3Scenario(forced=[{"path": [], "attribute": "Type"}]).solve()
    assert run.result()["tree"]["attribute"] == "Type"
    assert (len(run.unforced.leaves()), run.tree.score(run.data, run.training).accuracy) == (8, 1)
    assert "ID3’s own tree" in as_text(draw(run.scenario))


def test_hidden_gains_are_not_given_away():
    frames = draw(Id3Scenario(hide_gains=True)).frames
    assert ["0.5409" in str(frame) for frame in frames[:3]] == [False, False, True]


@pytest.mark.parametrize("pruning", ["none", "chi_squared", "reduced_error"])
@pytest.mark.parametrize("seed", range(4))
def test_the_confusion_matrix_is_that_of_the_final_tree(seed, pruning):
    table = random_table(seed, 300, gaps=False)
    run = tree_of(table, ignore=["C"], test_share=0.3, pruning=pruning, significance=0.3, seed=seed, detail="test")
    assert sorted([*run.training, *run.validation, *run.test]) == list(range(300))
    result, tested = run.result(), [dict(zip(table.columns, table.rows[row], strict=True)) for row in run.test]
    guesses = [classify(result["tree"], example) for example in tested]
    expected = confusion_matrix([example["y"] for example in tested], guesses, labels=result["test"]["classes"])
    assert result["test"]["confusion"] == expected.tolist()
    curves = [trace["y"] for trace in draw(run.scenario).figures["accuracy"]["data"]]
    assert curves[-1][-1] == approx(100 * expected.trace() / 90, abs=1e-2)


def test_chi_squared_agrees_with_scipy():
    checks = tree_of(random_table(1, 200), pruning="chi_squared").tree.checks
    assert {check.pruned for check in checks} == {True, False}
    for check in checks:
        counts = np.array([child.counts for child in check.node.children if len(child.rows)])
        peer = chi2_contingency(counts[:, counts.any(axis=0)], correction=False)
        assert (check.deviation, check.freedom, check.p) == approx((peer.statistic, peer.dof, peer.pvalue))


@pytest.mark.parametrize("seed", range(5))
def test_reduced_error_pruning_never_does_worse_on_its_rows(seed):
    run = tree_of(random_table(seed, 200), ignore=["C"], pruning="reduced_error")
    whole = type(run.tree)(run.tree.nodes, [])
    assert run.tree.score(run.data, run.validation).right >= whole.score(run.data, run.validation).right
    assert len(run.tree.leaves()) < len(whole.leaves())


def test_a_second_file_is_matched_by_name_or_by_position(data):
    swapped = tree_of("a,y / p,1 / q,0 / p,1", test_table=table_of("Y,A / 1,p / 1,q / 1,p"))
    assert swapped.result()["test"]["accuracy"] == approx(2 / 3)
    train, test = (read_table((data / f"uci/monks-1.{part}").read_bytes())[0] for part in ("train", "test"))
    result = tree_of(train, test_table=test).result()
    assert (result["rows"], result["test"]["rows"]) == (124, 432)


def test_the_true_restaurant_rule_labels_the_books_examples():
    table = restaurant()
    assert all(will_wait(dict(zip(table.columns, row, strict=True))) == (row[-1] == "Yes") for row in table.rows)


def test_the_learning_curve_rises_and_noise_lowers_it():
    clean, noisy = (Id3Scenario(curve={"noise": noise}).solve().result()["accuracy"] for noise in (0, 0.2))
    assert clean[0] < 0.6 < noisy[-1] < 0.9 < clean[-1]


@pytest.mark.parametrize("table", [restaurant(), iris(), random_table(0, 12), random_table(1, 200)])
def test_no_two_nodes_overlap(table):
    run = tree_of(table)
    diagram = Diagram(run.data, run.tree.root, set(run.tree.nodes))
    sizes = {node: diagram.labels(node, False).sizes() for node in diagram.nodes}
    spots, width, height = arrange(diagram.nodes, diagram.children, sizes)
    boxes = sorted((box["y"], box["x"], box["x"] + box["width"]) for box, *_ in spots.values())
    assert all(a[0] < b[0] or a[2] < b[1] for a, b in zip(boxes, boxes[1:], strict=False))  # noqa: RUF007
    assert all(left >= 0 and right <= width and top < height for top, left, right in boxes)


def test_a_huge_tree_is_folded_and_says_so():
    show = draw(Id3Scenario(table=random_table(1, 5000)))
    assert len(show.frames) < 700
    assert "folded" in show.notices[0]


@pytest.mark.parametrize(
    ("table", "keys", "message"),
    [
        (Table(columns=["a", "y"], rows=[]), {}, "empty"),
        ("a,y / p,yes / q,yes", {}, "Every row has the class “yes”"),
        ("a,y / p,yes / q,no", {"target": "z"}, "no column “z”. Choose “a” or “y”"),
        ("a,y / p,yes / q,no", {"ignore": ["a"]}, "no attribute"),
        ("a,y / 1.5,yes / 2,no", {"example": {"a": "big"}}, "“big” for “a”. Give a number"),
    ],
)
def test_bad_tables_are_refused(table, keys, message):
    with pytest.raises(Refusal, match=message):
        tree_of(table, **keys)
