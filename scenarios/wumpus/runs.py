"""What each view of the wumpus page works out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from math import prod
from typing import Any

from core.wumpus.elimination import ONE_EACH, Stage, eliminate, heaviest, sweep, tables, totals
from core.wumpus.fringe import Answer, Model, fringe_sum
from core.wumpus.game import Cave, Turn
from core.wumpus.joint import Entry
from core.wumpus.world import Square, World

MODELS_SUMMED = 500  # one by one; with more, elimination gives the same sums sooner
MODELS_DRAWN = 12  # for each value of the query
MAX_CELLS = 2_500_000  # in a table of every model
MODELS_LISTED = 500  # for each value of the query, where that table would be larger


def named(square: Square) -> str:
    return f"[{square[0]},{square[1]}]"


def as_lists(squares: Iterable[Square]) -> list[list[int]]:
    return [list(square) for square in squares]


def by_name(pits: dict[Square, float]) -> dict[str, float]:
    return {f"{column},{row}": p for (column, row), p in pits.items()}


def as_cell(weight: Decimal) -> float | str:
    """As text, where a float would lose it."""
    return f"{weight:.15e}" if 0 < weight < 1e-300 else float(weight)


@dataclass(frozen=True)
class Question:
    world: World
    query: Square
    stages: list[Stage]
    counts: tuple[int, int]  # of the models with a pit in the query, and without
    answer: Answer
    notices: tuple[str, ...] = ()

    def result(self) -> dict[str, Any]:
        return {
            "posterior": self.answer.pits[self.query],
            "fringe": as_lists(self.world.fringe(self.query)),
            "other": as_lists(self.world.other(self.query)),
            "pits": by_name(self.answer.pits),
        }


class SumRun(Question):
    @classmethod
    def of(cls, world: World, query: Square) -> "SumRun":
        stages = sweep(world, query)
        counts = totals(stages, ONE_EACH)[query]
        if sum(counts) > MODELS_SUMMED:
            return cls(world, query, stages, counts, eliminate(world, query, stages))
        answer = next(step for step in fringe_sum(world, query) if isinstance(step, Answer))
        return cls(world, query, stages, counts, answer)

    def heaviest(self, query_has_pit: bool, most: int = MODELS_DRAWN) -> list[Model]:
        return list(islice(heaviest(self.world, self.query, query_has_pit, self.stages), most))

    @property
    def models(self) -> list[Model]:
        """All of them, if a table can hold them, and otherwise the heaviest."""
        if sum(self.counts) * len(self.stages) > MAX_CELLS:
            return [*self.heaviest(True, MODELS_LISTED), *self.heaviest(False, MODELS_LISTED)]
        return [step for step in fringe_sum(self.world, self.query) if isinstance(step, Model)]

    def records(self) -> Iterator[list[object]]:
        fringe, models = self.world.fringe(self.query), self.models
        yield [*(f"pit in {named(square)}" for square in (self.query, *fringe)), "P(fringe)"]
        for model in models:
            yield [int(model.query_has_pit), *(int(square in model.pits) for square in fringe), as_cell(model.weight)]
        for has_pit, how_many, total in zip((True, False), self.counts, self.answer.sums, strict=True):
            listed = [model.weight for model in models if model.query_has_pit == has_pit]
            if more := how_many - len(listed):
                yield [int(has_pit), f"{more} more models", *[None] * (len(fringe) - 1), as_cell(total - sum(listed))]


class WorkRun(Question):
    @classmethod
    def of(cls, world: World, query: Square) -> "WorkRun":
        stages = sweep(world, query)
        return cls(world, query, stages, totals(stages, ONE_EACH)[query], eliminate(world, query, stages))

    @property
    def work(self) -> dict[str, int]:
        """The terms of each sum for one value of the query, and the products of one sweep."""
        return {
            "enumeration": 2 ** (len(self.world.unvisited) - 1),
            "fringe": 2 ** len(self.world.fringe(self.query)),
            "elimination": sum(len(stage.products) for stage in self.stages),
        }

    def records(self) -> Iterator[list[object]]:
        yield ["eliminated", "products", "rows left", "models so far"]
        for stage, table in zip(self.stages, islice(tables(self.stages, ONE_EACH), 1, None), strict=True):
            yield [named(stage.square), len(stage.products), len(table), sum(table.values())]

    def result(self) -> dict[str, Any]:
        return super().result() | {"models": sum(self.counts), "work": self.work}


@dataclass(frozen=True)
class JointRun:
    world: World
    placed: frozenset[Square]
    entry: Entry
    notices: tuple[str, ...] = ()

    def records(self) -> Iterator[list[object]]:
        yield ["square", "pit", "prior factor", "breeze", "breeze factor"]
        for square in sorted([*self.world.breezes, *self.world.unvisited]):
            pit, felt = square in self.placed, self.world.breezes.get(square)
            breeze = [None, None] if felt is None else [int(felt), int(self.entry.agrees[square])]
            yield [named(square), int(pit), float(self.world.P[pit]), *breeze]

    def result(self) -> dict[str, Any]:
        return {
            "likelihood": self.entry.likelihood,
            "prior_product": float(self.entry.prior),
            "log_prior_product": float(self.entry.prior.ln()),
            "joint": float(self.entry.joint),
        }


@dataclass(frozen=True)
class GameRun:
    cave: Cave
    turns: list[Turn]
    notices: tuple[str, ...] = ()

    @property
    def moves(self) -> list[Square]:
        return [turn.square for turn in self.turns[1:]]

    def survival(self, moves: int) -> float:
        """The product of the chances of surviving each of the first moves."""
        return prod(1 - turn.risk for turn in self.turns[: moves + 1])

    def records(self) -> Iterator[list[object]]:
        yield ["move", "square", "risk", "breeze", "outcome"]
        for number, turn in enumerate(self.turns):
            felt = turn.world.breezes.get(turn.square)
            yield [number, named(turn.square), turn.risk, None if felt is None else int(felt), turn.outcome]

    def result(self) -> dict[str, Any]:
        last = self.turns[-1]
        return {
            "outcome": last.outcome,
            "moves": as_lists(self.moves),
            "risks": [turn.risk for turn in self.turns[1:]],
            "survival": self.survival(len(self.moves)),
            "pits": by_name(last.pits),
            "safest": as_lists(last.safest),
            "hidden_pits": as_lists(sorted(self.cave.pits)),
            "gold": list(self.cave.gold),
        }
