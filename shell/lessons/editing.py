"""Building a lesson, and leaving its script for a while."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from core.refusal import Refusal
from drawing.markup import Element, Node, tag
from scenarios.base import Scenario
from scenarios.links import from_fragment, to_fragment
from scenarios.words import clip
from shell.catalog import CATALOG
from shell.controls import button, remove_button, row, section, text_box
from shell.demo import Edited, Index, Moment, replaced
from shell.lessons.model import Detour, Lesson, Stop

HOW_TO_START = "This lesson has no stops yet. Open a demo, step through it, and press “Add this moment to a lesson”."


def add_to_draft(document: Scenario, moment: Moment) -> Edited:
    """A demo adds the moment on screen, and a lesson all its stops. The browser keeps the draft."""
    draft = Lesson.checked(from_fragment(moment.draft)) if moment.draft else Lesson()
    if isinstance(document, Lesson):
        new = document.stops
        draft = draft if draft.stops else draft.but(title=document.title)
    else:
        new = (Stop(title=CATALOG[document.demo].title, first=moment.step, last=moment.step, scenario=document),)
    return Edited(document, draft=to_fragment(draft.but(stops=(*draft.stops, *new))))


def retitle(lesson: Lesson, title: str) -> Lesson:
    return lesson.but(title=title)


def reword(
    lesson: Lesson, stop: Index, field: Literal["title", "question", "note", "first", "last"], text: str
) -> Lesson:
    value = text or {"first": 1, "last": -1}.get(field, "")
    return lesson.but(stops=replaced(lesson.stops, stop, lesson.stops[stop].but(**{field: value})))


def rearranged(lesson: Lesson, order: Sequence[int]) -> Lesson:
    """The stops in this order; a detour stays with its stop."""
    kept = lesson.detour and lesson.detour.stop in order and lesson.detour.but(stop=order.index(lesson.detour.stop))
    return lesson.but(stops=[lesson.stops[place] for place in order], detour=kept or None)


def move_stop(lesson: Lesson, stop: Index, to: Index) -> Edited:
    order = list(replaced(range(len(lesson.stops)), stop))
    order.insert(to, stop)
    return Edited(rearranged(lesson, order), stop=order.index(stop))


def delete_stop(lesson: Lesson, stop: Index) -> Edited:
    return Edited(rearranged(lesson, replaced(range(len(lesson.stops)), stop)), stop=max(stop - 1, 0))


def with_detour(lesson: Lesson, stop: int, scenario: Scenario) -> Lesson:
    if scenario is lesson.shown_at(stop):
        return lesson
    return lesson.but(detour=None if scenario == lesson.stops[stop].scenario else Detour(stop=stop, scenario=scenario))


def end_detour(lesson: Lesson) -> Lesson:
    return lesson.but(detour=None)


def keep_detour(lesson: Lesson) -> Lesson:
    if not lesson.detour:
        raise Refusal("No stop has changed data. Change some first.")
    stop = lesson.detour.stop
    changed = lesson.stops[stop].but(scenario=lesson.detour.scenario)
    return lesson.but(stops=replaced(lesson.stops, stop, changed), detour=None)


LESSON_EDITS: Sequence[Callable[..., Any]] = (retitle, reword, move_stop, delete_stop, end_detour, keep_detour)


def stop_editor(lesson: Lesson, place: int) -> Element:
    stop, name = lesson.stops[place], f"stop {place + 1}"

    def words(field: str, hint: str) -> Element:
        edit, label = ("reword", place, field), f"{field.capitalize()} of {name}"
        return tag("textarea", value=getattr(stop, field), rows=2, placeholder=hint, aria_label=label, data_edit=edit)

    def step(field: str) -> Element:
        value = getattr(stop, field)
        attributes: dict[str, Any] = {"aria_label": f"{field.capitalize()} step of {name}", "placeholder": "end"}
        shown = "" if (field, value) == ("last", -1) else str(value)
        return tag("input.number", type="number", value=shown, data_edit=("reword", place, field), **attributes)

    def move(text: str, way: str, to: int) -> Element:
        outside = not 0 <= to < len(lesson.stops)
        return button(text, ("move_stop", place, to), aria_label=f"Move {name} {way}", disabled=outside)

    return tag(
        "section.stop-editor",
        row(
            tag("button", str(place + 1), data_stop=place, aria_label=f"Go to {name}"),
            text_box(f"Title of {name}", stop.title, ("reword", place, "title"), ".wide"),
            move("↑", "up", place - 1),
            move("↓", "down", place + 1),
            remove_button(name, ("delete_stop", place)),
        ),
        row(f"{CATALOG[stop.scenario.demo].title}, steps", step("first"), "to", step("last")),
        words("question", "A question, asked before the first step"),
        words("note", "A note, or the answer"),
        row(button("Keep the changed data in this stop", ("keep_detour",)) if lesson.is_detour(place) else None),
    )


def lesson_editor(lesson: Lesson) -> list[Node]:
    hint = "A note can quote its run: {fixes} or {posterior:2}, or any other key of the demo’s result."
    title = row(text_box("Title of the lesson", lesson.title, ("retitle",), ".wide"))
    stops = (stop_editor(lesson, place) for place in range(len(lesson.stops)))
    return [section("Lesson", title, tag("p.hint", hint if lesson.stops else HOW_TO_START)), *stops]


def lesson_heading(lesson: Lesson) -> list[Element]:
    return [tag("h1", clip(lesson.title, 40) or "Lesson")]
