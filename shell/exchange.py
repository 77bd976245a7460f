"""One exchange with a browser: a scenario or lesson and some edits come in, and the new page goes out.

The browser holds the scenario, as the fragment of its link. The server remembers nothing but a cache,
so a restart, or another server, can answer the next request.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel, Field
from pydantic_core import to_json

from core.refusal import Refusal
from drawing.markup import Node, tag
from scenarios.base import Scenario
from scenarios.files import MAX_SCENARIO_BYTES
from scenarios.links import from_fragment, to_fragment, why_no_link
from shell.catalog import CATALOG, demo_named, presets_of
from shell.controls import file_button, select
from shell.demo import View
from shell.edits import apply
from shell.lessons.editing import lesson_editor, lesson_heading
from shell.lessons.model import Lesson, built_in, document_from
from shell.script import Part, script_of


class Request(BaseModel):
    id: str = ""
    fragment: str = ""  # empty for the lecture's own example
    opening: bool = True  # whether the fragment comes from outside, rather than from the last reply
    name: str = ""  # of the built-in lesson to open if there is no fragment
    have: list[str] = []  # the shows that need not be sent again
    edits: list[list[Any]] = Field([], max_length=1000)
    view: View = View()


@dataclass
class Reply:
    demo: str = ""
    fragment: str = ""
    unreadable: str = ""  # why the request's fragment could not be opened
    refused: dict[int, str] = field(default_factory=dict)  # the edits that were not applied, by their place
    notices: list[str] = field(default_factory=list)
    no_link: str = ""  # why the fragment must not go in the address bar
    effects: dict[str, Any] = field(default_factory=dict)  # what the edits ask of the browser: see Edited
    controls: dict[str, Sequence[Node]] = field(default_factory=dict)
    parts: list[Part] = field(default_factory=list)
    sizes: list[tuple[str, int]] = field(default_factory=list)  # of the shows that follow


class Response(NamedTuple):
    content: bytes  # a line of JSON, then the deflated shows that the browser lacks
    private: bool


def respond(slug: str, request: Request) -> Response:
    reply = Reply()
    document = open_document(slug, request, reply)
    for place, edit in enumerate(request.edits):
        try:
            edited = apply(document, edit, request.view.stop)
            reply.fragment = reply.fragment if edited.scenario is document else to_fragment(edited.scenario)
        except Refusal as refusal:
            reply.refused[place] = str(refusal)
            continue
        document = edited.scenario
        reply.notices += edited.notices
        reply.effects |= edited.effects()

    reply.demo, shows = document.demo, {}
    reply.no_link = why_no_link(document, reply.fragment)
    if document.demo == slug:
        script = script_of(document, reply.fragment)
        shows = {name: packed for name, packed in script.shows.items() if name not in request.have}
        reply.parts, reply.sizes = script.parts, [(name, len(packed)) for name, packed in shows.items()]
        reply.controls = controls(document, reply.fragment, request.view)
    # A draft may hold recordings from another page. Like a download, it is of use to one viewer only.
    private = bool(document.private or reply.effects.keys() & {"draft", "download"})
    return Response(b"".join([to_json(reply), b"\n", *shows.values()]), private)


def open_document(slug: str, request: Request, reply: Reply) -> Scenario:
    document = Lesson() if slug == "lesson" else next(iter(presets_of(slug).values()))
    try:
        if request.fragment:
            document = document_from(from_fragment(request.fragment))
        elif slug == "lesson" and request.name:
            document = built_in(request.name)
    except Refusal as refusal:
        reply.unreadable = str(refusal) + " This is the lecture’s example instead." * (slug != "lesson")
    reply.fragment = to_fragment(document) if request.opening or reply.unreadable else request.fragment
    return document


@cache
def preset_names(slug: str) -> dict[str, str]:
    return {to_fragment(scenario): name for name, scenario in presets_of(slug).items()}


def controls(document: Scenario, fragment: str, view: View) -> dict[str, Sequence[Node]]:
    files = [
        tag("button", "Save", data_edit=("save",), title="Save this as a JSON file"),
        file_button("Load", ("load",), MAX_SCENARIO_BYTES, accept=".json", title="Load a scenario or a lesson"),
    ]
    if not isinstance(document, Lesson):
        slug, current = document.demo, preset_names(document.demo).get(fragment, "")
        options = {name: name for name in presets_of(slug)} | ({} if current else {"": "Your own version"})
        heading = [tag("h1", CATALOG[slug].title), select("Preset", options, current, ("preset",))]
        return {"heading": heading, "files": files, "editor": demo_named(slug).editor(document, view)}
    if view.panel == "data" and view.stop < len(document.stops):
        scenario = document.shown_at(view.stop)
        editor = demo_named(scenario.demo).editor(scenario, view)
    else:
        editor = lesson_editor(document)
    return {"heading": lesson_heading(document), "files": files, "editor": editor}
