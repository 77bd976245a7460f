import json
import random

import pytest
from pytest import approx

from chalkstep.cli import main
from core.refusal import Refusal
from scenarios.bayes.bif import is_bif, read_bif, write_bif
from scenarios.bayes.exact import BayesScenario
from tests.support import HOSTILE

CLEAN = """network unknown {
}
variable A {
  type discrete [ 2 ] { yes, no };
}
variable B {
  type discrete [ 3 ] { <5, 5-12, a/b };
}
probability ( A ) {
  table 0.3, 0.7;
}
probability ( B | A ) {
  (yes) 0.1, 0.2, 0.7;
  (no) 0.5, 0.25, 0.25;
}
"""
ROWS = "(yes) 0.1, 0.2, 0.7;\n  (no) 0.5, 0.25, 0.25;"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (ROWS, "(no) 0.5, 0.25, 0.25; (yes) 0.1, 0.2, 0.7;"),
        (ROWS, "table 0.1 0.5 0.2 0.25 0.7 0.25;"),
        (ROWS, "default .5, 2.5e-1, 0.25; (YES) 0.1, 0.2, 0.7;"),
        ("( B | A )", '("B" "A")'),
        ("{ yes, no }", '{ "yes" "no" }'),
        ("no };", 'no }; property "position = (1, 2); {}" ;'),
        ("variable B", "// a comment {\n/* and } another */ VARIABLE B"),
        ("\n", "\r\n"),
        ("\n", " "),
    ],
)
def test_the_ways_that_programs_write_bif(old, new):
    text = CLEAN.replace(old, new)
    assert is_bif(text.encode())
    assert read_bif(text.encode()) == read_bif(text.encode("utf-16")) == read_bif(CLEAN.encode())
    assert read_bif(text.encode())[1].rows == ((0.1, 0.2, 0.7), (0.5, 0.25, 0.25))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(no) 0.5, 0.25, 0.25;", "", "“B” for A = no is missing"),
        ("(no)", "(yes)", "given twice"),
        ("(no)", "(maybe)", "no state of “A” called “maybe”"),
        ("0.3, 0.7", "0.3, x", "line 10 .* “x” is not a number"),
        ("0.3, 0.7", "nan, 0.7", "not between 0 and 1"),
        ("0.1, 0.2, 0.7", "0,1, 0,2, 0,7", "not between 0 and 1"),
        ("[ 3 ]", "[ 4 ]", "lists 3"),
        ("| A", "| C", "no variable “C”"),
        ("0.25;\n}", "0.25;", "ends too soon"),
        ("type discrete [ 2 ]", "type continuous", "“discrete” should come next"),
        (CLEAN, "", "declares no variable"),
    ],
)
def test_a_faulty_file_names_its_fault(old, new, message):
    with pytest.raises(Refusal, match=message):
        read_bif(CLEAN.replace(old, new).encode())


def test_any_names_survive_saving():
    names = [*HOSTILE, 'say "no", then', "table", "a//b", "Été", "(", "}"]
    nodes = [
        {
            "name": name,
            "states": [name, ","],
            "parents": names[max(n - 2, 0) : n],
            "rows": [[1 / 3, 2 / 3]] * 2 ** min(n, 2),
        }
        for n, name in enumerate(names)
    ]
    scenario = BayesScenario.checked({"network": nodes})
    assert tuple(read_bif(write_bif(scenario).encode())) == scenario.network


def test_pgmpy_reads_what_we_write():
    from pgmpy.readwrite import BIFReader

    table = BIFReader(string=write_bif(BayesScenario())).get_model().get_cpds("Alarm")
    assert table.get_value(Alarm="true", Burglary="false", Earthquake="true") == 0.29


def test_a_mangled_file_gives_a_network_or_a_sentence():
    chance, outcomes = random.Random(0), set()
    for _ in range(1500):
        pieces = CLEAN.split(" ")
        for _ in range(chance.randint(1, 3)):
            pieces[chance.randrange(len(pieces))] = chance.choice([*pieces, *'{}()|;,"', "/*", "1e999", "\0", "B"])
        try:
            BayesScenario.checked({"network": read_bif(" ".join(pieces).encode())}).solve()
            outcomes.add("read")
        except Refusal as refusal:
            outcomes.add(str(refusal)[-1])
    assert outcomes == {"read", "."}


def test_the_command_takes_a_network_as_data(tmp_path, capsys):
    (tmp_path / "s.json").write_text('{"demo": "bayes", "query": "A", "evidence": {"B": "<5"}}')
    (tmp_path / "n.bif").write_text(CLEAN)
    assert main(["solve", str(tmp_path / "s.json"), "--data", str(tmp_path / "n.bif"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["posterior"]["yes"] == approx(0.03 / 0.38)
