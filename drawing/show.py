"""A show: everything that the player needs to step through a run without the server."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from drawing.charts import Figure
from drawing.markup import Element, Node
from drawing.source import listing_of

# For each trace by its uid: new arrays, or {"upto": n} for the first n of the points it was given.
TraceChanges = Mapping[str, Mapping[str, Any]]
Telling = tuple[str, list[Element], int]  # a frame's sentence, its arithmetic and its line of pseudocode


@dataclass(frozen=True)
class Frame:
    name: str  # after an edit, the player returns to the frame of the same name
    say: str
    maths: Sequence[Element] = ()
    line: int = -1  # of the pseudocode
    # Slots and traces that a frame leaves out stay as they were. The slot "working" is also printed.
    slots: Mapping[str, Sequence[Node]] = field(default_factory=dict)
    traces: TraceChanges = field(default_factory=dict)


@dataclass(frozen=True)
class Show:
    stage: Element
    frames: Sequence[Frame]
    pseudocode: Sequence[str]
    sources: Sequence[ModuleType]
    figures: Mapping[str, Figure] = field(default_factory=dict)
    notices: Sequence[str] = ()
    pace: str = ""  # a few words beside the scrubber, if a step is coarser than usual
    refusal: str = ""  # where there is a picture to edit, but no answer

    def packed(self) -> dict[str, Any]:
        """The show as JSON. Each frame holds only what differs from the one before."""
        frames, current = [], dict[tuple[str, str], Any]()

        def changed(kind: str, parts: Mapping[str, Any]) -> dict[str, Any]:
            new = {name: part for name, part in parts.items() if current.get((kind, name)) != part}
            current.update(((kind, name), part) for name, part in new.items())
            return new

        for frame in self.frames:
            slots = {"say": [frame.say], "maths": frame.maths, **frame.slots}
            parts = {"slots": changed("slot", slots), "traces": changed("trace", frame.traces)}
            frames.append({"name": frame.name, "line": frame.line, **parts})
        return {
            "stage": self.stage,
            "figures": self.figures,
            "frames": frames,
            "pseudocode": self.pseudocode,
            "notices": self.notices,
            "pace": self.pace,
            "source": [listing_of(module) for module in self.sources],
        }
