"""Short ways to do what many tests do."""

import json
import zlib

from scenarios.id3 import Id3Scenario
from scenarios.links import from_fragment, to_fragment
from scenarios.tables.reading import read_table
from shell.catalog import scenario_from
from shell.exchange import Request, respond


def table_of(text):
    """A table from text, in which " / " separates rows."""
    return read_table(text.replace(" / ", "\n").encode())[0]


def tree_of(table, **keys):
    table = table_of(table) if isinstance(table, str) else table
    return Id3Scenario.checked({"table": table, **keys}).solve()


def exchange(scenario, *edits):
    """The reply to some edits, the scenario after them, and its show if it has one."""
    request = Request(id="1", fragment=to_fragment(scenario), edits=json.loads(json.dumps(edits)))
    line, _, packed = respond(scenario.demo, request).partition(b"\n")
    reply = json.loads(line)
    return (
        reply,
        scenario_from(from_fragment(reply["fragment"])),
        json.loads(zlib.decompress(packed)) if packed else None,
    )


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
