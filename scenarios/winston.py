"""Scenes of blocks in the order that they are taught, and a new scene to classify."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from core.refusal import Refusal
from core.winston.blocks import Block, Colour, Shape, collide
from core.winston.learning import Turn, procedure_w
from core.winston.matching import LETTERS, Match, Model, match
from scenarios.base import Part, Scenario
from scenarios.link_words import claims, demands, faults

COLUMNS, ROWS = 12, 7
MAX_BLOCKS, MAX_SCENES = len(LETTERS), 12


class Piece(Part):
    shape: Shape = "brick"
    colour: Colour = "red"
    x: int = Field(0, ge=0, lt=COLUMNS)
    y: int = Field(0, ge=0, lt=ROWS)
    width: int = Field(2, ge=1, le=COLUMNS)
    height: int = Field(3, ge=1, le=ROWS)

    @property
    def block(self) -> Block:
        return Block(**self.fields())


def on_grid(block: Block) -> bool:
    return 0 <= block.x <= COLUMNS - block.width and 0 <= block.y <= ROWS - block.height


def buildable(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    if not 1 <= len(pieces) <= MAX_BLOCKS:
        raise Refusal(f"A scene holds 1 to {MAX_BLOCKS} blocks. {'Delete one' if pieces else 'Keep at least one'}.")
    blocks = list(enumerate((piece.block for piece in pieces), start=1))
    for number, block in blocks:
        if not on_grid(block):
            raise Refusal(f"Block {number} would leave the grid of {COLUMNS} × {ROWS}. Move it in or make it smaller.")
    for (first, a), (second, b) in combinations(blocks, 2):
        if collide(a, b):
            raise Refusal(f"Blocks {first} and {second} would overlap. Move one of them away first.")
    return pieces


Pieces = Annotated[tuple[Piece, ...], AfterValidator(buildable)]


class Scene(Part):
    example: bool = True
    blocks: Pieces


def arch(left: int = 3, right: int = 7, **top: object) -> tuple[Piece, ...]:
    return Piece(x=left), Piece(x=right), Piece.checked({"x": 3, "y": 3, "width": 6, "height": 2} | top)


BOOK = (
    Scene(blocks=arch()),
    Scene(example=False, blocks=arch(0, 3, x=6, y=0)),
    Scene(example=False, blocks=arch(4, 6)),
    Scene(blocks=arch(shape="wedge")),
)
TALL_ARCH = (
    Piece(colour="blue", x=2, width=1, height=4),
    Piece(colour="blue", x=9, width=1, height=4),
    Piece(shape="wedge", colour="green", x=1, y=4, width=10, height=2),
)


class WinstonScenario(Scenario):
    demo: Literal["winston"] = "winston"
    concept: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=24)] = "an arch"
    scenes: tuple[Scene, ...] = BOOK
    query: Pieces = TALL_ARCH

    @model_validator(mode="after")
    def has_a_lecture_of_scenes(self) -> Self:
        if not 1 <= len(self.scenes) <= MAX_SCENES:
            advice = "Delete one" if self.scenes else "Keep at least one"
            raise Refusal(f"W is taught with 1 to {MAX_SCENES} scenes. {advice}.")
        return self

    @property
    def pictures(self) -> list[tuple[Piece, ...]]:
        """The blocks of each scene, with the new scene last."""
        return [*(scene.blocks for scene in self.scenes), self.query]

    def solve(self) -> "WinstonRun":
        labels = [scene.example for scene in self.scenes]
        if not any(labels):
            raise Refusal("W starts from an example, and every scene is a miss. Make one of them an example.")
        scenes = [[piece.block for piece in pieces] for pieces in self.pictures]
        turns = list(procedure_w(zip(labels, scenes[:-1], strict=True)))
        return WinstonRun(labels, scenes, turns, [match(turns[-1].after, blocks) for blocks in scenes])


@dataclass(frozen=True)
class WinstonRun:
    labels: list[bool]
    scenes: list[list[Block]]  # with the new scene last
    turns: list[Turn]
    verdicts: list[Match]  # of the final model, on each of those scenes
    notices: tuple[str, ...] = ()

    @property
    def model(self) -> Model:
        return self.turns[-1].after

    @property
    def misjudged(self) -> list[int]:
        return [place for place, label in enumerate(self.labels) if self.verdicts[place].accepted != label]

    def records(self) -> Iterator[list[object]]:
        yield ["scene", "taught as", "heuristics", "ignored because", "must and must-not links", "final verdict"]
        verdicts = ["accepted" if verdict.accepted else "rejected" for verdict in self.verdicts]
        for place, turn in enumerate(self.turns):
            used = "; ".join(change.heuristic for change in turn.changes)
            model = "; ".join(claims(turn.after, demands(turn.after)))
            yield [
                place + 1,
                "example" if self.labels[place] else "miss",
                used,
                turn.idle or "",
                model,
                verdicts[place],
            ]
        yield ["new", "", "", "", "", verdicts[-1]]

    def result(self) -> dict[str, Any]:
        return {
            "model": claims(self.model, self.model),
            "demands": claims(self.model, demands(self.model)),
            "scenes": [
                {"heuristics": [change.heuristic for change in turn.changes], "ignored": turn.idle}
                for turn in self.turns
            ],
            "misjudged": [place + 1 for place in self.misjudged],
            "accepted": self.verdicts[-1].accepted,
            "reasons": faults(self.model, self.verdicts[-1]),
        }
