"""A lesson. It is stored, linked and undone exactly as a scenario is."""

import json
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, SerializeAsAny, model_validator

from core.refusal import Refusal
from scenarios.base import Part, Scenario
from scenarios.presets import ASSETS
from scenarios.words import listing, quote
from shell.catalog import presets_of, scenario_from

MAX_STOPS = 100
BUILT_IN = {"learning": "Learning", "uncertainty": "Uncertainty"}


def as_scenario(values: object) -> object:
    if not isinstance(values, dict | Scenario):
        raise Refusal('A stop\'s scenario is a JSON object, such as {"demo": "wumpus"}.')
    return scenario_from(values) if isinstance(values, dict) else values


AnyScenario = Annotated[SerializeAsAny[Scenario], BeforeValidator(as_scenario)]


class Stop(Part):
    title: str = Field("", max_length=120)
    question: str = Field("", max_length=400)
    note: str = Field("", max_length=1000)
    # Steps count from 1, or back from -1 for the last. A step past the end is the last.
    first: int = Field(1, ge=-100_000, le=100_000)
    last: int = Field(-1, ge=-100_000, le=100_000)
    scenario: AnyScenario

    @model_validator(mode="after")
    def steps_are_counted_from_one(self) -> Self:
        if 0 in (self.first, self.last):
            raise Refusal("There is no step 0. Count from 1, or back from -1 for the last step.")
        return self


class Detour(Part):
    """A stop's data as changed in mid-lecture. The script itself stays as it was."""

    stop: int = Field(ge=0)
    scenario: AnyScenario


class Lesson(Scenario):
    demo: Literal["lesson"] = "lesson"
    title: str = Field("My lesson", max_length=120)
    stops: tuple[Stop, ...] = ()
    detour: Detour | None = None

    @model_validator(mode="before")
    @classmethod
    def is_not_too_long(cls, values: Any) -> Any:
        stops = values.get("stops") if isinstance(values, dict) else None
        if isinstance(stops, list | tuple) and len(stops) > MAX_STOPS:
            raise Refusal(f"A lesson holds at most {MAX_STOPS} stops. Split this one in two.")
        return values

    @property
    def private(self) -> str:
        return next(
            (part.scenario.private for part in (*self.stops, self.detour) if part and part.scenario.private), ""
        )

    def is_detour(self, stop: int) -> bool:
        return self.detour is not None and self.detour.stop == stop

    def shown_at(self, stop: int) -> Scenario:
        return self.detour.scenario if self.detour and self.is_detour(stop) else self.stops[stop].scenario


def document_from(values: dict[str, Any]) -> Scenario:
    """The lesson or the scenario that a file or link holds."""
    return Lesson.checked(values) if values.get("demo") == "lesson" or "stops" in values else scenario_from(values)


@cache
def built_in(name: str) -> Lesson:
    """Our own lessons name a preset and what differs from it, rather than repeat it."""
    if name not in BUILT_IN:
        raise Refusal(f"There is no built-in lesson {quote(name)}. Use {listing(BUILT_IN, last='or')}.")
    chapters = sorted((ASSETS / "lessons" / name).glob("*.json"))
    stops = [stop for chapter in chapters for stop in json.loads(chapter.read_bytes())]
    for stop in stops:
        demo, preset = stop.pop("preset").split("/", 1)
        stop["scenario"] = presets_of(demo)[preset].but(**stop.pop("changes", {}))
    return Lesson.checked({"title": BUILT_IN[name], "stops": stops})
