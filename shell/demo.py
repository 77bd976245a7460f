"""What a page declares."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from pydantic import Base64Bytes, BaseModel, NonNegativeInt, PositiveInt

from core.refusal import Refusal
from drawing.markup import Node
from drawing.show import Show
from scenarios.base import Scenario

S = TypeVar("S", bound=Scenario)
T = TypeVar("T")
Index = NonNegativeInt


class View(BaseModel):
    """What the editor shows. It is no part of the scenario, and so of no link."""

    first_row: Index = 0
    item: Index = 0  # the one of a list, such as a network's nodes, that is being edited
    stop: Index = 0
    panel: Literal["data", "lesson"] = "data"


class Moment(BaseModel):
    """Where the player is, for the edits that share it."""

    base: str  # the address of the home page
    step: PositiveInt  # on the scrubber
    stop: Index
    frame: PositiveInt  # the step of that stop's own run
    draft: str = ""  # the fragment of the lesson that is being built


class Upload(BaseModel):
    size: int
    content: Base64Bytes  # empty if the browser saw that the file is too large


@dataclass(frozen=True)
class Edited:
    """For an edit that does more than return a changed scenario."""

    scenario: Scenario
    notices: Sequence[str] = ()
    jump: Literal["first", "last"] | None = None  # within the stop
    stop: int | None = None  # to go to
    download: tuple[str, str] | None = None  # a file's name and text
    panel: Sequence[Node] | None = None  # to show in a dialog
    draft: str | None = None  # to store

    def effects(self) -> dict[str, Any]:
        names = ("jump", "stop", "download", "panel", "draft")
        return {name: getattr(self, name) for name in names if getattr(self, name) is not None}


@dataclass(frozen=True)
class Demo(Generic[S]):
    scenario: type[S]
    draw: Callable[[S], Show]
    editor: Callable[[S, View], Sequence[Node]]  # the panel behind "Edit data"
    # Each takes the scenario, then the arguments that a control sends with its name.
    edits: Sequence[Callable[..., Scenario | Edited]]
    quick: Callable[[S], Sequence[Node]] = lambda _: ()  # the few controls that stand beside the picture
    more_presets: Callable[[], dict[str, dict[str, Any]]] = dict  # those that are computed, not stored
    # For --data, where the file is not simply the scenario's table: its keys, and notices.
    read_data: Callable[[bytes], tuple[Mapping[str, Any], list[str]]] | None = None

    def solved(self, scenario: S) -> Show:
        """The show of a scenario that has an answer."""
        show = self.draw(scenario)
        if show.refusal:
            raise Refusal(show.refusal)
        return show


def replaced(items: Iterable[T], index: int, *new: T) -> tuple[T, ...]:
    """The items with one of them exchanged for `new`, or removed if there is none."""
    items = tuple(items)
    if index >= len(items):
        raise IndexError(index)
    return (*items[:index], *new, *items[index + 1 :])


def unused_name(stem: str, taken: Sequence[str]) -> str:
    names = (f"{stem} {n}" for n in range(len(taken) + 1, 2 * len(taken) + 2))
    return next(name for name in names if name not in taken)
