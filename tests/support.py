"""Short ways to do what many tests do."""

import base64
import json
import re
import zlib

import pytest

from scenarios.id3 import Id3Scenario
from scenarios.links import from_fragment, to_fragment
from scenarios.tables.reading import read_table
from shell.catalog import CATALOG, presets_of
from shell.exchange import Request, respond
from shell.lessons.model import document_from

PRESETS = [
    pytest.param(scenario, id=f"{slug}: {name}") for slug in CATALOG for name, scenario in presets_of(slug).items()
]


def table_of(text):
    """A table from text, in which " / " separates rows."""
    return read_table(text.replace(" / ", "\n").encode())[0]


def tree_of(table, **keys):
    table = table_of(table) if isinstance(table, str) else table
    return Id3Scenario.checked({"table": table, **keys}).solve()


def exchange(scenario, *edits):
    """The reply to some edits, the scenario after them, and its first show if it has one."""
    request = Request(fragment=to_fragment(scenario), edits=json.loads(json.dumps(edits)))
    line, _, packed = respond(scenario.demo, request).content.partition(b"\n")
    reply = json.loads(line)
    drawn = reply["parts"] and not reply["parts"][0]["blank"]
    show = json.loads(zlib.decompress(packed[: reply["sizes"][0][1]])) if drawn else None
    return reply, document_from(from_fragment(reply["fragment"])), show


def elements(value):
    """Every element of the markup anywhere inside a value."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        if len(value) == 3 and isinstance(value[0], str) and isinstance(value[1], dict):
            yield value
            value = value[2]
        for item in value:
            yield from elements(item)


HOSTILE = ("<img src=//example.org/x onerror=alert(1)>", "![x](//example.org/y.png)", "$a_b$ \\input{x} 5%", "=1+1")


def hostile_tree():
    """A tree whose branches are markup, formulas and commands in one format or another."""
    rows = [[value, "yn"[n % 2]] for n, value in enumerate(HOSTILE)] * 2
    return Id3Scenario.checked({"table": {"columns": ["</script><b>", "go"], "rows": rows}})


def uploaded(text):
    """A file as the browser sends it."""
    return {"size": len(text), "content": base64.b64encode(text.encode()).decode()}


def assert_sound(show):
    assert not re.search(r"\b(NaN|nan|Infinity|inf)\b", json.dumps([show["stage"], show["frames"], show["figures"]]))
    assert len({frame["name"] for frame in show["frames"]}) == len(show["frames"])
    assert all(frame["line"] < len(show["pseudocode"]) for frame in show["frames"])
