"""Applying an edit by its name, and the edits that every demo has."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from pydantic import ValidationError, validate_call

from core.refusal import Refusal
from scenarios.base import Part, Scenario
from scenarios.files import MAX_SCENARIO_BYTES, read_scenario_file, require_size, write_scenario_file
from shell.catalog import demo_named, presets_of, scenario_from
from shell.controls import typed_number
from shell.demo import Edited, Upload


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


def save(scenario: Scenario) -> Edited:
    return Edited(scenario, download=(f"{scenario.demo}.json", write_scenario_file(scenario)))


def load(scenario: Scenario, upload: Upload) -> Edited:
    require_size(upload.size, MAX_SCENARIO_BYTES, "scenario")
    return Edited(scenario_from(read_scenario_file(upload.content)), jump="first")


@cache
def edits_of(slug: str) -> dict[str, Callable[..., Any]]:
    """Arguments come from the browser, so each is checked against the edit's annotations."""
    edits: list[Callable[..., Any]] = [set_number, preset, save, load, *demo_named(slug).edits]
    named = {"set": set_field} | {edit.__name__: edit for edit in edits}
    return {name: validate_call(edit) for name, edit in named.items()}


def apply(scenario: Scenario, edit: Sequence[Any]) -> Edited:
    try:
        name, *arguments = edit
        result = edits_of(scenario.demo)[name](scenario, *arguments)
    except (LookupError, ValidationError):
        raise Refusal("That change no longer fits the data, which changed just before it. Make it again.") from None
    return result if isinstance(result, Edited) else Edited(result)
