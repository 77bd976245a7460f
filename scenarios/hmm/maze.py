"""A maze, from which a robot's states, symbols and tables follow."""

from itertools import compress
from string import ascii_uppercase
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, StringConstraints, model_validator

from core.arrays import Flags
from core.hmm.maze import READINGS, SIDES, robot
from core.refusal import Refusal
from scenarios.base import Name, Part, find_name

MAX_ROWS, MAX_COLUMNS = 10, 20
NO_WALLS = "Open"
READING_NAMES = tuple("".join(compress(SIDES, reading)) or NO_WALLS for reading in READINGS)
MazeRow = Annotated[str, StringConstraints(min_length=1, max_length=MAX_COLUMNS)]


def square_name(row: int, column: int) -> str:
    return f"{ascii_uppercase[column]}{row + 1}"


class Maze(Part):
    rows: tuple[MazeRow, ...] = Field(
        ("....#.....#...#.", "##..#.##.#.#.###", "#...#.##.....##.", "..#...#....#...."),
        min_length=1,
        max_length=MAX_ROWS,
    )
    error: float = Field(0.1, ge=0, le=1, title="Sensor error ε")
    route: tuple[Name, ...] = Field((), max_length=50_000)  # where the robot really was, if that is known

    @model_validator(mode="after")
    def is_a_map(self) -> Self:
        if len(set(map(len, self.rows))) > 1 or set("".join(self.rows)) - set(".#"):
            raise Refusal("Write the maze as rows of one length, with “#” for a wall and “.” for a free square.")
        if not (names := self.names()):
            raise Refusal("The robot needs a square to stand on. Leave at least one free.")
        spelled = {square: names[find_name(square, names, "free square")] for square in dict.fromkeys(self.route)}
        self.settle(route=tuple(spelled[square] for square in self.route))
        return self

    def walls(self) -> Flags:
        return np.array([[mark == "#" for mark in row] for row in self.rows])

    def squares(self) -> list[list[int]]:
        """Each state's row and column."""
        free: list[list[int]] = np.argwhere(~self.walls()).tolist()
        return free

    def names(self) -> list[str]:
        return [square_name(*square) for square in self.squares()]

    def with_walls(self, walls: Flags) -> Self:
        """A route that a wall now blocks is forgotten."""
        maze = self.but(rows=["".join(".#"[wall] for wall in row) for row in walls.tolist()], route=())
        return maze.but(route=self.route) if set(self.route) <= set(maze.names()) else maze

    def tables(self) -> dict[str, Any]:
        model = robot(self.walls(), self.error)
        tables = {name: getattr(model, name).tolist() for name in ("prior", "transition", "sensor")}
        return {"states": self.names(), "symbols": READING_NAMES, **tables}
