"""A wumpus board, and which view of it to work out."""

from itertools import product
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from core.refusal import Refusal
from core.wumpus.game import START, explore, hidden_cave
from core.wumpus.joint import joint_entry
from core.wumpus.world import Square, World, conflicts, neighbours
from scenarios.base import Part, Scenario, Seed
from scenarios.words import count, listing
from scenarios.wumpus.runs import GameRun, JointRun, SumRun, WorkRun, named

MAX_SIZE = 10
ViewName = Literal["sum", "joint", "work", "play", "agent"]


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
    view: ViewName = "sum"
    placed: tuple[Square, ...] = Field((), max_length=MAX_SIZE**2)  # the pits of the joint view
    seed: Seed = 0
    moves: tuple[Square, ...] = Field((), max_length=MAX_SIZE**2)
    reveal: bool = Field(False, title="Show the cave")

    @model_validator(mode="after")
    def squares_are_on_the_board(self) -> Self:
        squares = [visit.square for visit in self.visited]
        for square in [*squares, *filter(None, [self.query]), *self.placed, *self.moves]:
            if not all(1 <= line <= self.size for line in square):
                raise Refusal(f"{named(square)} is off the board. Count columns and rows from 1 to {self.size}.")
            if squares.count(square) > 1:
                raise Refusal(f"{named(square)} is visited twice. List it once.")
        if self.query in squares:
            raise Refusal(f"The query {named(self.query)} is visited, so it has no pit. Ask about another.")
        for square in self.placed:
            if square in squares:
                raise Refusal(f"{named(square)} is visited, so it has no pit. Take it out of “placed”.")
            if self.placed.count(square) > 1:
                raise Refusal(f"{named(square)} is given two pits. List it once.")
        return self

    @model_validator(mode="after")
    def moves_are_a_walk(self) -> Self:
        reached = {START}
        for square in self.moves:
            if square in reached:
                raise Refusal(f"{named(square)} has been visited already. Choose a square on the fringe.")
            if not neighbours(square) & reached:
                raise Refusal(f"{named(square)} is out of reach. Choose a square beside a visited one.")
            reached.add(square)
        return self

    @property
    def world(self) -> World:
        return World(self.size, self.prior, {visit.square: visit.breeze for visit in self.visited})

    @property
    def is_game(self) -> bool:
        return self.view in ("play", "agent")

    def question(self) -> tuple[World, Square]:
        world = self.world
        if impossible := conflicts(world):
            raise Refusal(explain_conflicts(impossible))
        if self.query is None:
            raise Refusal("There is no square to ask about. Leave one unvisited, and make it the query.")
        return world, self.query

    def game(self) -> GameRun:
        cave = hidden_cave(self.size, self.prior, self.seed)
        turns = list(explore(cave, self.moves, agent=self.view == "agent"))
        late = len(self.moves) - len(turns) + 1
        notice = f"In this cave the game ends sooner, which leaves {count(late, 'move')} unplayed."
        return GameRun(cave, turns, (notice,) * (late > 0))

    def solve(self) -> GameRun | JointRun | SumRun | WorkRun:
        """The view's own kind of run."""
        if self.is_game:
            return self.game()
        if self.view == "joint":
            world, placed = self.world, frozenset(self.placed)
            return JointRun(world, placed, joint_entry(world, placed))
        return (WorkRun if self.view == "work" else SumRun).of(*self.question())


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
