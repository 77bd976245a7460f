"""Applying an edit by its name, and the edits that every page has."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import ValidationError, validate_call

from core.refusal import Refusal
from scenarios.base import Part, Scenario
from scenarios.files import MAX_SCENARIO_BYTES, read_scenario_file, require_size, write_scenario_file
from shell.catalog import demo_named, presets_of
from shell.controls import typed_number
from shell.demo import Edited, Upload
from shell.lessons.editing import LESSON_EDITS, add_to_draft, with_detour
from shell.lessons.model import Lesson, document_from
from shell.sharing import export, share, show_qr


def with_value(part: Part, path: str, value: object) -> Any:
    name, _, inner = path.partition(".")
    old = part.fields()[name]
    if inner and not isinstance(old, Part):
        raise KeyError(path)
    return part.but(**{name: with_value(old, inner, value) if inner else value})


def set_field(scenario: Scenario, path: str, value: Any) -> Edited:
    return Edited(with_value(scenario, path, None if value == "" else value))


def set_number(scenario: Scenario, path: str, text: str) -> Edited:
    return set_field(scenario, path, typed_number(text))


def preset(scenario: Scenario, name: str) -> Edited:
    return Edited(presets_of(scenario.demo)[name], jump="first") if name else Edited(scenario)


def save(document: Scenario) -> Edited:
    return Edited(document, download=(f"{document.demo}.json", write_scenario_file(document)))


def load(document: Scenario, upload: Upload) -> Edited:
    require_size(upload.size, MAX_SCENARIO_BYTES, "scenario")
    return Edited(document_from(read_scenario_file(upload.content)), stop=0)


@cache
def edits_of(slug: str) -> dict[str, Callable[..., Any]]:
    """Arguments come from the browser, so each is checked against the edit's annotations."""
    own: Sequence[Callable[..., Any]] = (
        LESSON_EDITS if slug == "lesson" else (set_number, preset, *demo_named(slug).edits)
    )
    edits: list[Callable[..., Any]] = [save, load, share, show_qr, export, add_to_draft, *own]
    named = {edit.__name__: edit for edit in edits} | ({} if slug == "lesson" else {"set": set_field})
    return {name: validate_call(edit) for name, edit in named.items()}


def apply(document: Scenario, edit: Sequence[Any], stop: int = 0) -> Edited:
    """In a lesson, an edit that is not the lesson's own is for the demo at that stop."""
    try:
        name, *arguments = edit
        if isinstance(document, Lesson) and name not in edits_of("lesson"):
            edited = apply(document.shown_at(stop), edit)
            return replace(edited, scenario=with_detour(document, stop, edited.scenario))
        result = edits_of(document.demo)[name](document, *arguments)
    except (LookupError, ValidationError):
        raise Refusal("That change no longer fits the data, which changed just before it. Make it again.") from None
    return result if isinstance(result, Edited) else Edited(result)
