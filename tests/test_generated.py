"""Scenarios, lessons, links and tables that nobody would write. Each must give a picture or a sentence."""

import base64
import json
import os
import random
import subprocess
import sys
import zlib
from copy import deepcopy

import pytest

from benchmarks.harness import ROOT
from core.refusal import Refusal
from drawing.worked import as_text
from scenarios.files import read_scenario_file, write_scenario_file
from scenarios.id3 import Id3Scenario
from scenarios.tables.reading import read_table
from shell.catalog import CATALOG, demo_named, presets_of
from shell.exchange import Request, respond
from shell.lessons.model import built_in, document_from
from tests.support import HOSTILE, assert_sound

ODD = [None, True, 0, 1, -1, 2, 0.5, 1e-300, 1e300, 10**30, "", "x", "\0", HOSTILE[0], [], [[]], [0], [None], {}]
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "40"))


def fragment_of(values):
    return "v=1&s=" + base64.urlsafe_b64encode(zlib.compress(json.dumps(values).encode())).decode()


def check(values):
    """Through the page, and then as the command and the exports take it."""
    line, _, packed = respond(values["demo"], Request(fragment=fragment_of(values))).content.partition(b"\n")
    reply = json.loads(line)
    if reply["unreadable"]:
        assert reply["unreadable"].endswith(".") and len(reply["unreadable"]) < 700
        return "unreadable"
    assert_sound(json.loads(zlib.decompress(packed[: reply["sizes"][0][1]])))
    try:
        scenario = document_from(values)
        run = scenario.solve()
        json.dumps([run.result(), list(map(list, run.records()))], allow_nan=False)
        assert as_text(demo_named(scenario.demo).solved(scenario))
    except Refusal as refusal:
        assert str(refusal).endswith(".")
        return "refused"
    return "drawn"


def mutated(value, chance):
    """Changed in one place, at any depth."""
    if isinstance(value, dict | list) and value and chance.random() < 0.75:
        value = value.copy()
        place = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[place] = mutated(value[place], chance)
        return value
    alike = []
    if isinstance(value, list):
        alike = [value[:1], value[1:], value[::-1], value * 2, value[:1] * len(value)]
    elif isinstance(value, int | float):
        alike = [0, 1, value + 1, value - 1, -value, value * 10, value * 1e9, value / 1e9]
    return deepcopy(chance.choice(alike if alike and chance.random() < 0.7 else ODD))


def smallest(values, rules):
    """Each key at its least, and each list empty or of one item: one at a time, then all lists at once."""
    for key, value in values.items():
        least = [rule.ge for rule in rules[key].metadata if hasattr(rule, "ge")]
        for small in [value[:0], value[:1]] if isinstance(value, list) else [{}] if isinstance(value, dict) else least:
            yield values | {key: small}
    for size in (0, 1, 2):
        yield {key: value[:size] if isinstance(value, list) else value for key, value in values.items()}


@pytest.mark.parametrize("slug", CATALOG)
def test_the_smallest_and_emptiest_scenarios(slug):
    by_view = {}
    for preset in presets_of(slug).values():
        values = preset.model_dump(mode="json")
        by_view.setdefault(str([values.get(key) for key in ("view", "method", "experiment", "question")]), values)
    rules = demo_named(slug).scenario.model_fields
    assert "drawn" in {check(small) for values in by_view.values() for small in smallest(values, rules)}


@pytest.mark.parametrize("slug", CATALOG)
def test_mutated_scenarios(slug):
    chance, outcomes = random.Random(slug), set()
    presets = [preset.model_dump(mode="json") for preset in presets_of(slug).values()]
    for _ in range(ROUNDS):
        values = chance.choice(presets)
        for key in chance.sample(sorted(set(values) - {"demo", "version"}), chance.randint(1, 2)):
            other = chance.choice(presets)[key]
            values = values | {
                key: other if other != values[key] and chance.random() < 0.4 else mutated(values[key], chance)
            }
        outcomes.add(check(values))
    assert {"drawn", "unreadable"} <= outcomes


def test_mutated_lessons():
    chance, lesson = random.Random(0), built_in("uncertainty")
    values = lesson.but(stops=lesson.stops[:2], detour={"stop": 1, "scenario": {"demo": "hmm"}}).model_dump(mode="json")
    changed = (values | {key: mutated(values[key], chance)} for key in ("title", "stops", "stops", "detour") * ROUNDS)
    assert set(map(check, changed)) == {"refused", "unreadable"}  # a lesson that opens still has no single answer


def mangled(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(content))
        content[at : at + chance.randint(0, 3)] = chance.choice(
            [b"", b"\0", b"\xff", b"\r", *(b"%c" % c for c in b'",;\n\t{[@%')]
        )
    return bytes(content)


@pytest.mark.parametrize(
    "content",
    [
        b'name,size,"is, ok"\nA,1.5,yes\nB,"2",no\nC,,yes\n',
        b"@relation r\n@attribute a {x, 'y z'}\n@attribute n real\n@attribute c {p,q}\n"
        b"@data\nx,1,p\n'y z',?,q\n{0 x, 2 q}\n",
        write_scenario_file(presets_of("hmm")["Umbrella: is it raining?"]).encode(),
    ],
    ids=["csv", "arff", "scenario"],
)
def test_mangled_files(content):
    chance, outcomes = random.Random(0), set()
    for _ in range(20 * ROUNDS):
        file = mangled(content, chance)
        try:
            is_table = not content.startswith(b"{")
            (
                Id3Scenario.checked({"table": read_table(file)[0]})
                if is_table
                else document_from(read_scenario_file(file))
            ).solve()
            outcomes.add("read")
        except Refusal as refusal:
            outcomes.add(str(refusal)[-1])
    assert outcomes == {"read", "."}


@pytest.mark.parametrize(
    ("slug", "content"),
    [
        ("kalman", b"Log 2024\ndate,z,note\n2024-01-01,1.5,a\n2024-01-02,,\n,,\nTotal,3,\n"),
        ("kalman", b"z\n1\n\n2\n3,5\n4\n5\n"),
        ("hmm", b"day,seen\n1,Umbrella\n2,\n3,No umbrella\n"),
        ("hmm", b"U N U U\n;\nN U N N\n"),
    ],
)
def test_mangled_series(slug, content):
    chance, outcomes = random.Random(0), set()
    for _ in range(20 * ROUNDS):
        try:
            document_from({"demo": slug, **demo_named(slug).read_data(mangled(content, chance))[0]})
            outcomes.add("read")
        except Refusal as refusal:
            outcomes.add(str(refusal)[-1])
    assert outcomes == {"read", "."}


CONFINED = """
import base64, json, resource, sys, zlib
from shell.catalog import CATALOG, presets_of
from shell.exchange import Request, respond

def opened(slug, pieces):
    packer = zlib.compressobj(1)
    link = base64.urlsafe_b64encode(b"".join([*map(packer.compress, pieces), packer.flush()])).decode()
    return json.loads(respond(slug, Request(fragment="v=1&s=" + link)).content.split(b"\\n")[0])["unreadable"]

presets = {slug: next(iter(presets_of(slug).values())).model_dump(mode="json") for slug in CATALOG}
sys.addaudithook(lambda event, about: event.startswith(("open", "socket")) and "secret" in str(about) and print(about))
resource.setrlimit(resource.RLIMIT_AS, (1500 << 20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
assert "limit" in opened("lesson", [b" " * 10**7] * 200)
assert "JSON" in opened("lesson", [b"[" * 100_000])
assert opened("lesson", [b'{"stops": [', b'{"scenario": {"stops": []}},' * 100_000, b"0]}"])
assert opened("lesson", [b"{", *(b'"%d" : 0,' % n for n in range(500_000)), b'"": 0}'])
assert opened("hmm", [b'{"demo": "hmm", "prior": [', b'"",' * 6_000_000, b"0]}"])
for slug, values in presets.items():
    for key, value in values.items():
        opened(slug, [json.dumps(values | {key: "/etc/secret"}).encode()])
        if isinstance(value, list):
            assert opened(slug, [json.dumps(values | {key: [{}] * 390_000}).encode()]), (slug, key)
print("refused")
"""


def test_huge_links_are_refused_within_a_cap_on_memory_and_no_link_opens_a_file():
    pytest.importorskip("resource")
    done = subprocess.run([sys.executable, "-c", CONFINED], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "refused\n", done.stderr[-2000:]
