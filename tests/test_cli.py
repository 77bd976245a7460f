import json
import subprocess
import sys

import pytest
from pytest import approx

from benchmarks.harness import ROOT
from chalkstep.cli import main
from scenarios.links import from_fragment


@pytest.fixture
def chalkstep(tmp_path, capsys):
    def run(command, scenario, *options, table=None):
        (tmp_path / "s.json").write_text(scenario if isinstance(scenario, str) else json.dumps(scenario))
        if table is not None:
            (tmp_path / "t.csv").write_text(table)
            options += ("--data", str(tmp_path / "t.csv"))
        return main([command, str(tmp_path / "s.json"), *options]), *capsys.readouterr()

    return run


def test_solve_prints_one_json_object(chalkstep):
    code, out, errors = chalkstep("solve", {"version": 1, "demo": "wumpus"}, "--json")
    assert (code, json.loads(out)["posterior"], errors) == (0, approx(9 / 29), "")


def test_solve_prints_the_worked_solution(chalkstep):
    code, out, _ = chalkstep("solve", {"demo": "hmm"})
    assert code == 0
    assert "Rain = 0.7 × 0.8182 + 0.3 × 0.1818 = 0.6273" in out


def test_data_comes_in_and_notices_go_to_standard_error(chalkstep):
    table = "id,x,y\n" + "".join(f"r{n},{n % 2},{'ab'[n % 2]}\n" for n in range(6))
    code, out, errors = chalkstep("solve", {"demo": "id3"}, "--json", table=table)
    assert (code, json.loads(out)["tree"]["attribute"]) == (0, "x")
    assert "“id”" in errors
    _, out, _ = chalkstep(
        "solve", {"demo": "perceptron", "target": "x", "positive": 1, "columns": ["y"]}, "--json", table=table
    )
    assert json.loads(out)["outcome"] == "converged"


def test_a_cell_sends_no_command_to_the_terminal(chalkstep):
    _, out, errors = chalkstep("solve", {"demo": "id3"}, table="a,y\n\x1b[2J,p\nq,r\n\x1b[2J,p")
    assert "[2J" in out
    assert "\x1b" not in out + errors


def test_link(chalkstep):
    code, out, _ = chalkstep(
        "link", {"demo": "wumpus", "prior": 0.5}, "--base", "https://example.org/ai/", "--step", "3"
    )
    address, fragment = out.strip().split("#")
    assert (code, address, from_fragment(fragment)["prior"]) == (0, "https://example.org/ai/wumpus", 0.5)
    assert fragment.endswith("&step=3")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("solve", "{"), "not valid JSON"),
        (("solve", {}), "“demo” is missing"),
        (("solve", {"demo": "hmm", "prior": [0.5, 0.4]}), "sums to 0.9"),
        (("solve", {"demo": "perceptron", "labels": [1, 1, 1, 1]}), "negative point"),
        (("solve", {"demo": "id3"}, "--data", "absent.csv"), "Cannot read absent.csv"),
        (("solve", {"demo": "wumpus"}, "--data", "absent.csv"), "takes no table"),
        (("link", {"demo": "hmm"}, "--base", "localhost"), "--base"),
    ],
)
def test_bad_input_exits_2_with_one_message(chalkstep, arguments, message):
    code, out, errors = chalkstep(*arguments)
    assert (code, out, errors.count("\n")) == (2, "", 1)
    assert message in errors


def test_solving_loads_neither_streamlit_nor_what_other_demos_need(tmp_path):
    (tmp_path / "s.json").write_text('{"demo": "wumpus"}')
    script = "import sys; from chalkstep.cli import main; main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", script, "solve", tmp_path / "s.json"], cwd=ROOT, capture_output=True)
    assert b"0.31" in done.stdout
    assert not {b"streamlit", b"scipy", b"plotly", b"pandas"} & set(done.stderr.split())
