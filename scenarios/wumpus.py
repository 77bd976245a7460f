"""A wumpus board, and the fringe sum for its query."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from core.refusal import Refusal
from core.wumpus import Answer, Model, Square, World, conflicts, fringe_sum, neighbours
from scenarios.base import Part, Scenario
from scenarios.words import listing

MAX_SIZE = 6
MAX_MODELS = 100_000


class Visit(Part):
    square: Square
    breeze: bool = False


SLIDE = (Visit(square=(1, 1)), Visit(square=(1, 2), breeze=True), Visit(square=(2, 1), breeze=True))


def default_query(given: dict[str, Any]) -> Square | None:
    """The slide's [1,3], or else the first square that is still unvisited."""
    lines = range(1, given["size"] + 1)
    free = set(product(lines, lines)) - {visit.square for visit in given["visited"]}
    return (1, 3) if (1, 3) in free else min(free, default=None)


class WumpusScenario(Scenario):
    demo: Literal["wumpus"] = "wumpus"
    size: int = Field(4, ge=2, le=MAX_SIZE, title="Squares per side")
    prior: float = Field(0.2, ge=1e-6, le=1 - 1e-6, title="Prior probability of a pit")
    visited: tuple[Visit, ...] = Field(SLIDE, max_length=MAX_SIZE**2)
    query: Square | None = Field(default_factory=default_query)

    @model_validator(mode="after")
    def squares_are_on_the_board(self) -> Self:
        squares = [visit.square for visit in self.visited]
        for square in [*squares, *filter(None, [self.query])]:
            if not all(1 <= line <= self.size for line in square):
                raise Refusal(f"{named(square)} is off the board. Count columns and rows from 1 to {self.size}.")
            if squares.count(square) > 1:
                raise Refusal(f"{named(square)} is visited twice. List it once.")
        if self.query in squares:
            raise Refusal(f"The query {named(self.query)} is visited, so it has no pit. Ask about another.")
        return self

    @property
    def world(self) -> World:
        return World(self.size, self.prior, {visit.square: visit.breeze for visit in self.visited})

    def solve(self) -> "WumpusRun":
        world = self.world
        if impossible := conflicts(world):
            raise Refusal(explain_conflicts(impossible))
        if self.query is None:
            raise Refusal("There is no square to ask about. Leave one unvisited, and make it the query.")
        *models, answer = islice(fringe_sum(world, self.query), MAX_MODELS + 1)
        if not isinstance(answer, Answer):
            raise Refusal(f"This fringe has more than {MAX_MODELS:,} models. Mark fewer squares as breezy.")
        return WumpusRun(world, self.query, [model for model in models if isinstance(model, Model)], answer)


@dataclass(frozen=True)
class WumpusRun:
    world: World
    query: Square
    models: list[Model]
    answer: Answer
    notices: tuple[str, ...] = ()

    def records(self) -> Iterator[list[object]]:
        fringe = self.world.fringe(self.query)
        yield [*(f"pit in {named(square)}" for square in (self.query, *fringe)), "P(fringe)"]
        for model in self.models:
            yield [int(model.query_has_pit), *(int(square in model.pits) for square in fringe), model.weight]

    def result(self) -> dict[str, Any]:
        return {
            "posterior": self.answer.pits[self.query],
            "fringe": [list(square) for square in self.world.fringe(self.query)],
            "other": [list(square) for square in self.world.other(self.query)],
            "pits": {f"{column},{row}": p for (column, row), p in self.answer.pits.items()},
        }


def named(square: Square) -> str:
    return f"[{square[0]},{square[1]}]"


def explain_conflicts(impossible: dict[Square, list[Square]]) -> str:
    reasons = [
        f"{named(breezy)} is breezy, but "
        + (
            f"calm {listing(map(named, others))} {'rules' if len(others) == 1 else 'rule'} out every pit beside it"
            if others[0] not in neighbours(breezy)
            else f"the squares beside it, {listing(map(named, others))}, are all visited"
        )
        for breezy, others in impossible.items()
    ]
    more = f" (and {len(reasons) - 3} more)" if len(reasons) > 3 else ""
    return f"This board is impossible: {'; '.join(reasons[:3])}{more}. Change one of these squares."
