"""A painted figure to test for convexity, or a perceptron to try on the four figures."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import AfterValidator, Field, model_validator
from scipy import ndimage

from core.arrays import Flags, Integers, dice
from core.perceptron.learning import Fix
from core.refusal import Refusal
from core.shapes import connectedness, convexity
from core.shapes.connectedness import CONNECTED, GROUPS, JOINS, Perceptron, Reading, Sensor
from core.shapes.convexity import SLOPES, Tally, Verdict
from scenarios.base import Scenario, Seed
from scenarios.words import count, quote

MIN_SIDE, MAX_SIDE = 3, 20
MIN_LENGTH, MAX_LENGTH = 5, 30
MAX_WEIGHT, MAX_THRESHOLD = 1000, 1_000_000
PAINTED, BLANK = "#", "."
TAUGHT = {"three": "ABC", "four": "ABCD"}
CRESCENT = (
    "............",
    "....#####...",
    "..########..",
    "..######....",
    ".#####......",
    ".####.......",
    ".####.......",
    ".#####......",
    "..######....",
    "..########..",
    "....#####...",
    "............",
)

# Weights are kept to the places that the page shows, so that its sums can be checked by hand.
TwoPlaces = AfterValidator(lambda value: round(value, 2) + 0.0)
Weight = Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT), TwoPlaces]


class ShapesScenario(Scenario):
    demo: Literal["shapes"] = "shapes"
    question: Literal["convex", "connected"] = Field("convex", title="Show")
    figure: tuple[str, ...] = CRESCENT
    length: int = Field(18, ge=MIN_LENGTH, le=MAX_LENGTH, title="Length")
    diameter: int = Field(3, ge=1, le=MAX_LENGTH, title="Diameter")
    weights: Literal["random", "three", "four", "typed"] = Field("random", title="Weights")
    seed: Seed = 1
    typed: tuple[Weight, ...] = Field((), max_length=200)
    threshold: Annotated[float, TwoPlaces] = Field(0.0, ge=-MAX_THRESHOLD, le=MAX_THRESHOLD)

    @model_validator(mode="after")
    def figure_is_a_grid(self) -> Self:
        if not MIN_SIDE <= len(self.figure) <= MAX_SIDE:
            raise Refusal(f"The figure has {count(len(self.figure), 'row')}. Give it {MIN_SIDE} to {MAX_SIDE}.")
        width = len(self.figure[0])
        if not MIN_SIDE <= width <= MAX_SIDE:
            raise Refusal(f"The figure has {count(width, 'column')}. Give it {MIN_SIDE} to {MAX_SIDE}.")
        for n, row in enumerate(self.figure, start=1):
            if strange := row.strip(PAINTED + BLANK):
                raise Refusal(f"Row {n} holds {quote(strange[0])}. Write “#” for a painted cell and “.” for a blank.")
            if len(row) != width:
                raise Refusal(f"Row {n} has {count(len(row), 'cell')}, but row 1 has {width}. Make them equal.")
        return self

    @property
    def cells(self) -> Flags:
        return np.array([[cell == PAINTED for cell in row] for row in self.figure])

    def with_cells(self, cells: Flags) -> Self:
        return self.but(figure=["".join(row) for row in np.where(cells, PAINTED, BLANK)])

    def solve(self) -> "ConvexRun | ConnectedRun":
        return self.solve_convex() if self.question == "convex" else self.solve_connected()

    def solve_convex(self) -> "ConvexRun":
        X = self.cells
        *tallies, verdict = convexity.decide(X)
        assert isinstance(verdict, Verdict)
        return ConvexRun(X, [tally for tally in tallies if isinstance(tally, Tally)], verdict)

    def solve_connected(self) -> "ConnectedRun":
        sensors = connectedness.sensors_for(self.length, self.diameter)
        fixes: list[Fix] = []
        notices = []
        if self.weights in TAUGHT:
            fixes = list(connectedness.train(TAUGHT[self.weights], self.length, sensors))
            machine = connectedness.after(next(fix for fix in reversed(fixes) if fix.W.any()))
        elif self.weights == "random":
            machine = random_perceptron(self.seed, self.length, sensors)
        else:
            given, wanted = len(self.typed), len(sensors)
            weights = [*self.typed, *[0.0] * wanted][:wanted]
            machine = Perceptron([Fraction(repr(w)) for w in weights], Fraction(repr(self.threshold)))
            if given != wanted:
                fate = "The rest are 0" if given < wanted else "The spare ones are not used"
                notices.append(f"There are {wanted} sensors and {count(given, 'typed weight')}. {fate}.")
        return ConnectedRun(self.length, self.diameter, sensors, machine, fixes, notices)


def readings_of(length: int, sensors: list[Sensor], machine: Perceptron) -> dict[str, Reading]:
    return {name: connectedness.read(connectedness.figure(name, length), sensors, machine) for name in JOINS}


def random_perceptron(seed: int, length: int, sensors: list[Sensor]) -> Perceptron:
    """The threshold goes among the four sums, so that it does not simply give them all one answer."""
    weights = [Fraction(w) for w in dice(seed).randint(-9, 10, len(sensors)).tolist()]
    totals = [reading.total for reading in readings_of(length, sensors, Perceptron(weights, Fraction())).values()]
    return Perceptron(weights, Fraction(sum(totals) // len(totals)))


def pieces_of(X: Flags) -> Integers:
    """Each painted cell's piece, numbered from 1. Cells that share only a corner are not joined."""
    return ndimage.label(X)[0].astype(np.intp)


def clearest(triples: Integers) -> Integers | None:
    """The triple whose middle cell is furthest from both its ends."""
    if not len(triples):
        return None
    best: Integers = triples[(np.diff(triples, axis=1) ** 2).sum(axis=2).min(axis=1).argmax()]
    return best


@dataclass(frozen=True)
class ConvexRun:
    X: Flags
    tallies: list[Tally]
    verdict: Verdict
    notices: tuple[str, ...] = ()

    @property
    def lines(self) -> list[Tally]:
        return self.tallies[: len(SLOPES)]

    @property
    def corners(self) -> list[Tally]:
        return self.tallies[len(SLOPES) :]

    @cached_property
    def violations(self) -> Integers:
        return np.concatenate([tally.firing for tally in self.lines])

    @property
    def pieces(self) -> int:
        return int(pieces_of(self.X).max())

    def records(self) -> Iterator[list[object]]:
        yield ["family", "sensors", "firing", "weight", "sum"]
        for tally in self.tallies:
            yield [tally.name, len(tally.sensors), len(tally.firing), tally.weight, tally.total]

    def result(self) -> dict[str, Any]:
        triple, (outer, inner) = clearest(self.violations), self.corners
        return {
            "convex": self.verdict.convex,
            "sum": self.verdict.total,
            "threshold": convexity.THRESHOLD,
            "triples": sum(len(tally.sensors) for tally in self.lines),
            "violations": len(self.violations),
            "triple": None if triple is None else (triple + 1).tolist(),
            "outer_corners": len(outer.firing),
            "inner_corners": len(inner.firing),
            "pieces": self.pieces,
        }


@dataclass(frozen=True)
class ConnectedRun:
    length: int
    diameter: int
    sensors: list[Sensor]
    machine: Perceptron
    fixes: list[Fix]
    notices: list[str]

    @property
    def limited(self) -> bool:
        """Whether no sensor sees both ends."""
        return self.diameter < self.length

    @property
    def groups(self) -> tuple[str, ...]:
        return GROUPS[:3] if self.limited else GROUPS[3:]

    @cached_property
    def readings(self) -> dict[str, Reading]:
        return readings_of(self.length, self.sensors, self.machine)

    @property
    def mistakes(self) -> list[str]:
        return [name for name, reading in self.readings.items() if reading.says_connected != CONNECTED[name]]

    def records(self) -> Iterator[list[object]]:
        yield ["figure", "connected", *self.groups, "sum", "threshold", "says connected"]
        for name, reading in self.readings.items():
            numbers = map(float, [*map(reading.part, self.groups), reading.total, self.machine.threshold])
            yield [name, int(CONNECTED[name]), *numbers, int(reading.says_connected)]

    def result(self) -> dict[str, Any]:
        readings = self.readings
        return {
            "sensors": len(self.sensors),
            "threshold": float(self.machine.threshold),
            "sums": {name: float(reading.total) for name, reading in readings.items()},
            "parts": {name: {g: float(reading.part(g)) for g in self.groups} for name, reading in readings.items()},
            "connected_total": float(readings["B"].total + readings["C"].total),
            "disconnected_total": float(readings["A"].total + readings["D"].total),
            "mistakes": self.mistakes,
            "limited": self.limited,
            "fixes": len(self.fixes),
        }
