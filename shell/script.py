"""What the player is given to play: stops, and the shows that they are ranges of. A demo is one stop."""

import hashlib
import threading
import time
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from cachetools import LRUCache, cached
from pydantic_core import from_json, to_json

from core.refusal import Refusal
from drawing.markup import Node, slot, tag
from drawing.show import Frame, Show
from scenarios.base import Scenario
from scenarios.links import to_fragment
from shell.catalog import demo_named
from shell.lessons.editing import HOW_TO_START
from shell.lessons.model import Lesson, Stop
from shell.lessons.notes import filled

CACHE_BYTES = 100_000_000
LESSON_SECONDS = 30  # of work, since a short link can hold a hundred heavy stops
TOO_SLOW = "The stops before this one take too long to work out. Make them smaller, or split the lesson."


class Drawn(NamedTuple):
    packed: bytes  # the show's JSON, deflated
    refusal: str = ""
    blank: bool = False  # there is no picture, so the player keeps the last good one


@dataclass
class Part:
    show: str  # the id of its show
    refusal: str
    blank: bool
    quick: Sequence[Node] = ()
    title: str = ""
    question: str = ""
    note: str = ""
    first: int = 1
    last: int = -1
    detour: bool = False


@dataclass
class Script:
    parts: list[Part] = field(default_factory=list)
    shows: dict[str, bytes] = field(default_factory=dict)

    def add(self, name: str, drawn: Drawn, **about: Any) -> None:
        self.parts.append(Part(name, drawn.refusal, drawn.blank, **about))
        self.shows[name] = drawn.packed


def pack(show: Show) -> bytes:
    return zlib.compress(to_json(show.packed()), level=3)


def only_words(say: str) -> bytes:
    return pack(Show(tag("div", slot("quick")), [Frame("refused", say)], (), ()))


def digest(fragment: str) -> str:
    return hashlib.sha256(fragment.encode()).hexdigest()[:32]


@cached(
    LRUCache(CACHE_BYTES, getsizeof=lambda drawn: 1000 + len(drawn.packed)),
    key=lambda name, _: name,
    condition=threading.Condition(),  # so that a class opening one link waits for one computation
)
def draw(name: str, scenario: Scenario) -> Drawn:
    try:
        show = demo_named(scenario.demo).draw(scenario)
    except Refusal as refusal:
        return Drawn(only_words("There is nothing to show until the data is put right."), str(refusal), blank=True)
    return Drawn(pack(show), show.refusal)


@cached(LRUCache(CACHE_BYTES // 10, getsizeof=len), key=lambda name, _: name, condition=threading.Condition())
def result_json(name: str, scenario: Scenario) -> bytes:
    try:
        return to_json(scenario.solve().result())
    except ValueError:  # no answer, or a tree nested too deeply to quote from
        return b"{}"


def cached_unless_private(work: Any, name: str, scenario: Scenario) -> Any:
    return (work.__wrapped__ if scenario.private else work)(name, scenario)


def stop_words(stop: Stop, name: str) -> dict[str, str]:
    result = cache(lambda: from_json(cached_unless_private(result_json, name, stop.scenario)))
    return {key: filled(getattr(stop, key), result) for key in ("title", "question", "note")}


def script_of(document: Scenario, fragment: str) -> Script:
    script = Script()
    if not isinstance(document, Lesson):
        name = digest(fragment)
        script.add(name, cached_unless_private(draw, name, document), quick=demo_named(document.demo).quick(document))
        return script
    deadline = time.thread_time() + LESSON_SECONDS
    for place, stop in enumerate(document.stops):
        if time.thread_time() > deadline:
            script.add(
                "too slow", Drawn(only_words("This stop was not drawn."), TOO_SLOW, True), title=stop.title or "…"
            )
            continue
        scenario, detour = document.shown_at(place), document.is_detour(place)
        name = digest(to_fragment(scenario))
        # The note and the range were written for the script's data, so a detour has neither.
        words = stop_words(stop, digest(to_fragment(stop.scenario)) if detour else name)
        words["title"] = words["title"] or f"Stop {place + 1}"
        about = {"title": words["title"]} if detour else {**words, "first": stop.first, "last": stop.last}
        script.add(
            name,
            cached_unless_private(draw, name, scenario),
            quick=demo_named(scenario.demo).quick(scenario),
            detour=detour,
            **about,
        )
    if not document.stops:
        script.add("empty", Drawn(only_words(HOW_TO_START)))
    return script
