"""One exchange with a browser: a scenario and some edits come in, and the new page goes out.

The browser holds the scenario, as the fragment of its link. The server remembers nothing but a cache,
so a restart, or another server, can answer the next request.
"""

import hashlib
import logging
import threading
import zlib
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from cachetools import LRUCache, cached
from pydantic import BaseModel, Field
from pydantic_core import to_json

from core.refusal import Refusal
from drawing.markup import Element, tag
from scenarios.base import Scenario
from scenarios.files import MAX_SCENARIO_BYTES
from scenarios.links import MAX_LINK, TOO_LONG, from_fragment, to_fragment
from shell.catalog import CATALOG, demo_named, presets_of, scenario_from
from shell.controls import file_button, select
from shell.demo import View
from shell.edits import apply

CACHE_BYTES = 100_000_000
OUR_FAULT = "Chalkstep failed on this, through a fault of its own. Nothing was changed; try other values."


class Request(BaseModel):
    id: str
    fragment: str = ""  # empty for the lecture's own example
    drawn: bool = False  # whether the browser already shows that scenario
    edits: list[list[Any]] = Field([], max_length=1000)
    view: View = View()


@dataclass
class Reply:
    id: str
    demo: str = ""
    fragment: str = ""
    unreadable: str = ""  # why the request's fragment could not be opened
    refused: dict[int, str] = field(default_factory=dict)  # the edits that were not applied, by their place
    refusal: str | None = None  # why the scenario has no answer; None if it was not looked at again
    notices: list[str] = field(default_factory=list)
    too_long: str = ""
    jump: str | None = None
    download: tuple[str, str] | None = None
    controls: dict[str, Any] = field(default_factory=dict)


def respond_safely(slug: str, request: Request) -> bytes:
    """A fault of ours must not cost the user their work, or leave the page waiting."""
    try:
        return respond(slug, request)
    except Exception:
        logging.getLogger(__name__).exception("Could not answer a request to %s", slug)
        refused = dict.fromkeys(range(len(request.edits) or 1), OUR_FAULT)
        return to_json(Reply(request.id, slug, request.fragment, refused=refused)) + b"\n"


def respond(slug: str, request: Request) -> bytes:
    """A line of JSON, then the deflated show if there is a new one."""
    reply = Reply(request.id)
    opened = next(iter(presets_of(slug).values()))
    try:
        opened = scenario_from(from_fragment(request.fragment)) if request.fragment else opened
    except Refusal as refusal:
        reply.unreadable = str(refusal)
    scenario = opened
    known = request.drawn and not reply.unreadable
    reply.fragment = request.fragment if known else to_fragment(scenario)

    for place, edit in enumerate(request.edits):
        try:
            edited = apply(scenario, edit)
            reply.fragment = reply.fragment if edited.scenario is scenario else to_fragment(edited.scenario)
        except Refusal as refusal:
            reply.refused[place] = str(refusal)
            continue
        scenario = edited.scenario
        reply.notices += edited.notices
        reply.jump, reply.download = edited.jump or reply.jump, edited.download or reply.download

    reply.demo, show = scenario.demo, b""
    reply.too_long = TOO_LONG * (len(reply.fragment) > MAX_LINK)
    if scenario.demo == slug:
        demo = demo_named(slug)
        editor, quick = demo.editor(scenario, request.view), demo.quick(scenario)
        reply.controls = {
            "heading": heading(slug, reply.fragment),
            "files": FILES,
            "editor": editor,
            "quick": quick,
        }
        if not known or reply.fragment != request.fragment:
            reply.refusal, show = drawn(reply.fragment, scenario)
    return to_json(reply) + b"\n" + show


@cached(
    LRUCache(CACHE_BYTES, getsizeof=lambda entry: 1000 + len(entry[1])),
    key=lambda fragment, _: hashlib.sha256(fragment.encode()).digest(),
    condition=threading.Condition(),  # so that a class opening one link waits for one computation
)
def drawn(fragment: str, scenario: Scenario) -> tuple[str, bytes]:
    """Why the scenario has no answer, if so, and its show, if it has one."""
    try:
        show = demo_named(scenario.demo).draw(scenario)
    except Refusal as refusal:
        return str(refusal), b""
    return show.refusal, zlib.compress(to_json(show.packed()), level=3)


@cache
def preset_names(slug: str) -> dict[str, str]:
    return {to_fragment(scenario): name for name, scenario in presets_of(slug).items()}


def heading(slug: str, fragment: str) -> list[Element]:
    current = preset_names(slug).get(fragment, "")
    options = {name: name for name in presets_of(slug)} | ({} if current else {"": "Your own version"})
    return [tag("h1", CATALOG[slug].title), select("Preset", options, current, ("preset",))]


FILES = [
    tag("button", "Save", data_edit=("save",), title="Save this scenario as a JSON file"),
    file_button("Load", ("load",), MAX_SCENARIO_BYTES, accept=".json", title="Load a scenario file"),
]
