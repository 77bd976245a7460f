"""What every scenario shares: it is frozen, complete and checked, and it can be run."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, Protocol, Self

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler, StringConstraints, ValidationError
from pydantic_core import CoreSchema

from core.refusal import Refusal
from scenarios.words import clip, listing, quote

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
SEEDS = 2**32
Seed = Annotated[int, Field(ge=0, lt=SEEDS, title="Seed")]


def stop_at_first_fault(schema: object) -> None:
    """A short link can hold millions of bad items, and describing each would fill the server's memory."""
    if isinstance(schema, dict):
        if schema.get("type") in ("tuple", "list", "dict"):
            schema["fail_fast"] = True
        schema = [inner for key, inner in schema.items() if key not in ("default", "metadata")]
    for inner in schema if isinstance(schema, list | tuple) else ():
        stop_at_first_fault(inner)


class Part(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type[BaseModel], handler: GetCoreSchemaHandler, /) -> CoreSchema:
        schema = handler(source)
        stop_at_first_fault(handler.resolve_ref_schema(schema))
        return schema

    @classmethod
    def checked(cls, values: object) -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise Refusal(explain(error, cls.model_fields)) from None

    def settle(self, **values: object) -> None:
        """For validators: store what was guessed, so that no link depends on how later releases guess."""
        self.__dict__.update(values)

    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in type(self).model_fields}

    def but(self, **changes: object) -> Self:
        return self.checked(self.fields() | changes)

    def afresh(self, *names: str, **changes: object) -> Self:
        """A copy in which the named fields take their defaults again."""
        return self.checked({key: old for key, old in self.fields().items() if key not in names} | changes)


class Run(Protocol):
    @property
    def notices(self) -> Sequence[str]:
        """What was assumed or left out on the way."""

    def result(self) -> dict[str, Any]:
        """The answer, as `chalkstep solve --json` prints it."""

    def records(self) -> Iterable[Sequence[object]]:
        """The whole run as a table, its header first."""


class Scenario(Part):
    """Validation checks a scenario's form. Whether it has an answer is for `solve` to say.

    So a half-finished edit, such as a row that does not yet sum to 1, can be kept, linked and reloaded.
    """

    version: Literal[1] = 1
    demo: str

    @property
    def private(self) -> str:
        """If it holds something that must stay out of links and of the server's caches, a sentence that says so."""
        return ""

    def solve(self) -> Run:
        raise Refusal("A lesson has no single answer. Solve one of its scenarios, or export it.")


def explain(error: ValidationError, keys: Iterable[str] = ()) -> str:
    """The first fault as one sentence, with places counted from 1."""
    faults = error.errors(include_url=False)
    fault = next((fault for fault in faults if fault["type"] == "extra_forbidden"), faults[0])
    where = ", ".join(f"item {part + 1}" if isinstance(part, int) else quote(part) for part in fault["loc"])
    match fault["type"]:
        case "value_error":
            return str(fault["ctx"]["error"])
        case "extra_forbidden":
            known = f" The keys are {listing(keys, most=30)}." if len(fault["loc"]) == 1 else ""
            return f"The key {where} is unknown. Remove it or check its spelling.{known}"
        case "missing":
            return f"{where} is missing. Add it."
    rule = fault["msg"].replace("Input should", "it should").replace(" after validation", "")
    rule = rule.replace("Tuple", "it").replace("tuple", "list").replace("String", "it").split(", unable")[0]
    rule = rule.split(" or instance of")[0].replace("dictionary", "JSON object")
    given = "" if isinstance(fault["input"], list | tuple | dict) else f", not {quote(fault['input'])}"
    return f"Change {where or 'this value'}: {clip(rule, 200)}{given}."


def seed_after(seed: int) -> int:
    return (seed + 1) % SEEDS


def as_word(value: object) -> object:
    """JSON's true and false, where a name is meant."""
    return str(value).lower() if isinstance(value, bool) else value


def require_distinct(names: Sequence[str], what: str) -> None:
    repeated = [name for name, times in Counter(names).items() if times > 1]
    if repeated:
        raise Refusal(f"Two {what} are called {quote(repeated[0])}. Give each its own name.")


def find_name(name: str, names: Sequence[str], what: str) -> int:
    """A name's place in a list. Letter case matters only where it tells two names apart."""
    if name in names:
        return names.index(name)
    alike = [place for place, other in enumerate(names) if other.casefold() == name.casefold()]
    if len(alike) != 1:
        raise Refusal(f"There is no {what} {quote(name)}. Choose {listing(map(quote, names), 12, 'or')}.")
    return alike[0]
