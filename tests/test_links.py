import base64
import json
import random
import zlib
from pathlib import Path

import pytest
from pytest import approx

from core.refusal import Refusal
from scenarios import files
from scenarios.files import read_scenario_file
from scenarios.id3 import Id3Scenario
from scenarios.links import from_fragment, to_fragment, to_link
from scenarios.tables.table import Table
from scenarios.wumpus import WumpusScenario
from shell.catalog import CATALOG, scenario_from
from shell.lessons.model import document_from
from tests.support import exchange

STORED = json.loads((Path(__file__).parent / "stored_links.json").read_text(encoding="utf-8"))
STORED_LESSON = (Path(__file__).parent / "stored_lesson.txt").read_text(encoding="utf-8").strip()


def fragment_of(text):
    return "v=1&s=" + base64.urlsafe_b64encode(zlib.compress(text)).decode()


def flat(value):
    if isinstance(value, dict):
        return [leaf for item in value.items() for leaf in flat(list(item))]
    return [leaf for item in value for leaf in flat(item)] if isinstance(value, list) else [value]


@pytest.mark.parametrize("stored", STORED, ids=lambda stored: stored["name"])
def test_a_stored_link_still_gives_its_result(stored):
    result = scenario_from(from_fragment(stored["fragment"])).solve().result()
    assert flat({key: result[key] for key in stored["result"]}) == approx(flat(stored["result"]), abs=1e-9)


def holds(new, old):
    """Everything that was stored. A later release may add keys."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


@pytest.mark.parametrize(
    "fragment", [stored["fragment"] for stored in STORED] + [STORED_LESSON], ids=lambda text: text[-8:]
)
def test_a_stored_link_opens_whole(fragment):
    values = from_fragment(fragment)
    assert holds(document_from(values).model_dump(mode="json"), values)


def test_every_demo_has_a_stored_link():
    assert {from_fragment(stored["fragment"])["demo"] for stored in STORED} == set(CATALOG)


def test_a_cut_or_changed_link_is_never_another_scenario():
    whole, chance = to_fragment(WumpusScenario()), random.Random(0)
    for cut in range(1, len(whole) - 1):
        for fragment in (whole[:cut], whole[:cut] + chance.choice("A_%é& ") + whole[cut + 1 :]):
            try:
                assert scenario_from(from_fragment(fragment)) == WumpusScenario()
            except Refusal as refusal:
                assert "damaged" in str(refusal)


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        ("v=2&s=AAAA", "newer Chalkstep"),
        (fragment_of(b'{"version": 2, "demo": "hmm"}'), "newer Chalkstep"),
        (fragment_of(b" " * 70_000_000), "larger than the limit"),
        (fragment_of(b"[" * 5000), "not valid JSON"),
        (fragment_of(b"[" + b"[]," * 500_000 + b"[]]"), "more values"),
        (fragment_of(b'{"demo": "os"}'), "no demo called “os”"),
        (fragment_of(b'{"demo": "wumpus", "priors": 1}'), "“priors” is unknown"),
        (fragment_of(b'{"demo": "wumpus", "prior": NaN}'), "not valid JSON"),
        (fragment_of(b'{"demo": "id3", "table": "/etc/hosts"}'), "Change “table”"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_links_are_refused(fragment, message):
    with pytest.raises(Refusal, match=message):
        scenario_from(from_fragment(fragment))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_scenario_file_in_any_usual_encoding(encoding):
    assert read_scenario_file('{"demo": "hmm", "states": ["Été", "Não"]}'.encode(encoding))["states"] == ["Été", "Não"]


def test_a_table_too_large_for_a_link_says_so():
    chance = random.Random(0)
    rows = [[chance.randbytes(80).hex(), "ab"[n % 2], "yn"[n % 2]] for n in range(10_000)]
    scenario = Id3Scenario(table=Table(columns=["id", "x", "y"], rows=rows))
    with pytest.raises(Refusal, match="scenario file"):
        to_link(scenario, "http://localhost", 1)
    assert "scenario file" in exchange(scenario)[0]["no_link"]


def test_a_refused_edit_does_not_stop_the_others():
    reply, scenario, _ = exchange(WumpusScenario(), ["set_number", "prior", "x"], ["ask_about", [2, 2]], ["nonsense"])
    assert (list(reply["refused"]), scenario.query, scenario.prior) == (["0", "2"], (2, 2), 0.2)


def test_signs_inside_cells_do_not_count_against_the_limit_on_values(monkeypatch):
    for limit in ("MAX_VALUES", "MAX_KEYS", "MAX_LISTS"):
        monkeypatch.setattr(files, limit, 10)
    cells = ['a "quote', "\\", "1,5 " * 20, "12:30 " * 20, "[0-10) " * 20]
    assert files.parse_object(json.dumps({"cells": cells}).encode()) == {"cells": cells}
    with pytest.raises(Refusal, match="more values"):
        files.parse_object(json.dumps({"cells": cells + [0] * 10}).encode())
