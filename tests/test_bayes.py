import json
import random
from fractions import Fraction
from itertools import product
from math import prod

import networkx as nx
import pytest
from pytest import approx

from core.bayes.topology import as_polytree
from core.refusal import Refusal
from drawing.bayes.diagram import Diagram
from drawing.bayes.show import draw
from scenarios.bayes.bif import read_bif
from scenarios.bayes.exact import BayesScenario
from scenarios.bayes.examples import grid
from shell.catalog import presets_of
from tests.support import exchange, table_of, uploaded

COPY = [{"name": "A", "rows": [[0.3, 0.7]]}, {"name": "B", "parents": ["A"], "rows": [[1, 0], [0, 1]]}]


def result(**keys):
    return BayesScenario.checked(keys).solve().result()


def random_network(chance, size=6):
    """Nodes and their parents are listed in no helpful order, and some probabilities are 0."""
    nodes = []
    for n in range(size):
        parents, width = chance.sample(nodes, chance.randint(0, min(n, 3))), chance.randint(1, 3)
        weights = [
            [chance.choice([0, 1, 2, 5, 9]) + 0.5 * (x == width - 1) for x in range(width)]
            for _ in range(prod(len(parent["states"]) for parent in parents))
        ]
        rows = [[weight / sum(row) for weight in row] for row in weights]
        nodes.append(
            {"name": f"V{n}", "states": list("abc"[:width]), "parents": [p["name"] for p in parents], "rows": rows}
        )
    return chance.sample(nodes, size)


def joint(nodes):
    """Every world and its probability, straight from the rows."""
    states = {node["name"]: node["states"] for node in nodes}
    rows = {n["name"]: dict(zip(product(*map(states.get, n["parents"])), n["rows"], strict=True)) for n in nodes}
    for values in product(*states.values()):
        world = dict(zip(states, values, strict=True))
        yield (
            world,
            prod(
                rows[n["name"]][tuple(map(world.get, n["parents"]))][n["states"].index(world[n["name"]])] for n in nodes
            ),
        )


@pytest.mark.parametrize("seed", range(60))
def test_every_method_and_order_agrees_with_the_full_joint(seed):
    chance = random.Random(seed)
    nodes = random_network(chance)
    evidence = {node["name"]: chance.choice(node["states"]) for node in chance.sample(nodes, chance.randint(0, 3))}
    worlds = [(world, p) for world, p in joint(nodes) if evidence.items() <= world.items()]
    total, order = sum(p for _, p in worlds), [node["name"] for node in chance.sample(nodes, 4)]
    for node, keys in product(nodes, ({}, {"order": order}, {"method": "enumeration"})):
        scenario = BayesScenario.checked({"network": nodes, "query": node["name"], "evidence": evidence, **keys})
        if not total:
            assert "impossible" in draw(scenario).refusal
            continue
        run = scenario.solve()
        expected = {x: sum(p for world, p in worlds if world[node["name"]] == x) / total for x in node["states"]}
        assert run.result()["posterior"] == approx(expected, abs=1e-12)
        assert run.result()["evidence_probability"] == approx(total)
        if run.eliminations:
            assert [step.product.log_values.size for step in run.eliminations] == run.planned.plan.sizes
    assert draw(scenario.but(method="topology")).frames


def test_the_books_burglary():
    assert result()["posterior"]["true"] == approx(0.284, abs=5e-4)
    assert presets_of("bayes")["Asia: the unseen X-ray is irrelevant"].solve().posterior[0] == approx(
        0.087751, abs=1e-6
    )


@pytest.mark.parametrize(
    ("file", "query", "evidence", "expected"),
    [
        ("earthquake", "Burglary", {"JohnCalls": True, "MaryCalls": "true"}, [0.556522]),
        ("asia", "tub", {"asia": "yes", "dysp": "yes"}, [0.087751]),
        ("second_copy/asia", "lung", {"asia": "yes", "dysp": "yes"}, [0.099525]),
        ("second_copy/asia", "bronc", {"asia": "yes", "dysp": "yes"}, [0.811402]),
        ("alarm", "HYPOVOLEMIA", {"BP": "LOW", "CVP": "HIGH"}, [0.837227]),
        ("child", "Disease", {"LowerBodyO2": "<5", "CO2Report": ">=7.5"}, [0.055326, 0.356732, 0.242874, 0.191477]),
    ],
)
def test_reference_values(data, file, query, evidence, expected):
    found = result(network=read_bif((data / "bif" / f"{file}.bif").read_bytes()), query=query, evidence=evidence)
    assert list(found["posterior"].values())[: len(expected)] == approx(expected, abs=1e-6)
    assert "asia" not in file or found["evidence_probability"] == approx(0.004501375)


@pytest.mark.parametrize("file", ["asia", "earthquake", "child", "alarm"])
def test_agrees_with_pgmpy_on_the_public_networks(data, file):
    from pgmpy.inference import VariableElimination
    from pgmpy.readwrite import BIFReader

    path, chance = data / "bif" / f"{file}.bif", random.Random(0)
    nodes, peer = read_bif(path.read_bytes()), VariableElimination(BIFReader(str(path)).get_model())
    for _ in range(8):
        query, *seen = chance.sample(nodes, 3)
        evidence = {node.name: node.states[-1] for node in seen}
        theirs = peer.query([query.name], evidence, show_progress=False)
        expected = dict(zip(theirs.state_names[query.name], theirs.values, strict=True))
        assert result(network=nodes, query=query.name, evidence=evidence)["posterior"] == approx(expected, abs=1e-6)

    network = BayesScenario(network=nodes).question().network
    diagram = Diagram(network)
    for (X, (x, y)), (Y, (u, v)) in product(diagram.corners.items(), repeat=2):
        assert X == Y or abs(x - u) >= diagram.width or v >= y + diagram.height(X) or y >= v + diagram.height(Y)


def test_impossible_evidence_says_so():
    for query in "AB":
        with pytest.raises(Refusal, match="impossible"):
            result(network=COPY, query=query, evidence={"A": True, "B": False})


def test_a_rounded_row_is_rescaled_and_a_wrong_one_refused():
    node = {"name": "A", "states": ["x", "y", "z"]}
    run = BayesScenario.checked({"network": [node | {"rows": [[0.3333] * 3]}]}).solve()
    assert (run.posterior.tolist(), "rescaled" in run.notices[0]) == (approx([1 / 3] * 3), True)
    with pytest.raises(Refusal, match=r"row of “A” for B = false sums to 0\.9"):
        result(network=[{"name": "B", "rows": [[1, 0]]}, node | {"parents": ["B"], "rows": [[1, 0, 0], [0.3] * 3]}])


def test_very_unlikely_evidence_does_not_underflow():
    signs = [
        {"name": f"S{n}", "parents": ["A"], "rows": [[p, 1 - p], [q, 1 - q]]}
        for n, (p, q) in enumerate([(1e-9, 0.5)] * 100 + [(0.5, 1e-9)] * 100)
    ]
    found = result(network=[COPY[0], *signs], evidence={sign["name"]: True for sign in signs})
    assert found["posterior"]["true"] == approx(0.3)


def test_a_query_that_would_not_fit_is_refused_before_it_is_tried(monkeypatch):
    monkeypatch.setattr("scenarios.bayes.exact.eliminate", None)
    show = draw(BayesScenario.checked({"network": grid(15), "query": "O15"}))
    assert "sampling" in show.refusal and "open_in_sampling" in json.dumps(show.stage)
    with pytest.raises(Refusal, match="Enumeration would add"):
        result(network=grid(5), query="E5", method="enumeration")


@pytest.mark.parametrize("seed", range(10))
def test_the_polytree_keeps_the_network_connected_with_no_loop(seed):
    network = BayesScenario.checked({"network": random_network(random.Random(seed), 9)}).question().network
    parents = {variable.number: variable.parents for variable in network}
    whole, tree = nx.Graph(parents), nx.Graph(as_polytree(parents))
    assert nx.is_forest(tree) and list(nx.connected_components(tree)) == list(nx.connected_components(whole))


def test_fitting_counts_the_rows():
    table = table_of("rain,wet / y,y / y,y / y,n / n,n / ?,y")
    network = [
        {"name": "rain", "states": ["y", "n", "hail"]},
        {"name": "wet", "states": ["n", "y"], "parents": ["rain"]},
    ]
    scenario = BayesScenario.checked({"network": network, "table": table})
    assert scenario.rows_of(scenario.network[0]) == [[0.75, 0.25, 0]]
    assert scenario.rows_of(scenario.network[1]) == [[approx(1 / 3), approx(2 / 3)], [1, 0], [0.5, 0.5]]
    assert len(scenario.solve().notices) == 2
    yes, no = Fraction(9, 14) * Fraction(2, 9) * Fraction(3, 9), Fraction(5, 14) * Fraction(3, 5) * Fraction(4, 5)
    tennis = presets_of("bayes")["Tables fitted to the tennis data"].solve().result()
    assert tennis["posterior"]["Yes"] == approx(yes / (yes + no))


def test_an_uploaded_table_keeps_the_arcs_if_it_can():
    copy = BayesScenario.checked({"network": COPY, "query": "A", "evidence": {"B": True}})
    fitted = exchange(
        copy, ["fit_to_table", uploaded("a;b\nTRUE;TRUE\nFALSE;TRUE\nFALSE;TRUE\nFALSE;TRUE\nTRUE;FALSE")]
    )[1]
    assert fitted.solve().posterior[0] == approx(0.25)
    other = exchange(
        copy, ["fit_to_table", uploaded("p,q\nx,u\nx,u\ny,v")], ["add_arc", "q", "p"], ["observe", "q", "v"]
    )[1]
    assert other.solve().result()["posterior"] == {"x": 0, "y": 1}


def test_edits_to_the_structure_keep_the_numbers():
    edits = [
        ["add_node"],
        ["add_arc", "Alarm", "Node 6"],
        ["add_state", "Earthquake"],
        ["rename_node", "JohnCalls", "John"],
        ["rename_state", "John", 0, "calls"],
        ["toggle_order", "Alarm"],
        ["rename_node", "Alarm", "Bell"],
        ["delete_node", "Node 6"],
        ["delete_state", "Earthquake", 2],
    ]
    scenario = BayesScenario()
    for edit in edits:
        reply, scenario, _ = exchange(scenario, edit)
        assert (reply["refused"], scenario.solve().posterior[0]) == ({}, approx(0.284172, abs=1e-6)), edit
    assert (scenario.evidence["John"], scenario.order) == ("calls", ("Bell",))
    assert "cycle" in exchange(scenario, ["add_arc", "Burglary", "John"])[0]["refused"]["0"]
