"""Minsky and Papert's four figures, which no diameter-limited perceptron sorts by connectedness.

A, B, C, D   three bars, with the middle one joined to the top or the bottom one at each end
diameter     the side of the square window that a sensor sees
sensor       fires when its window shows one pattern; any test of a window is a weighted sum of these
Σ, θ         the sum of the firing sensors' weights, and the threshold: "connected" is Σ > θ

If no window holds both ends, Σ(A) + Σ(D) = Σ(B) + Σ(C) whatever the weights. So the connected
B and C cannot both be above θ while A and D are not.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np

from core.arrays import Flags
from core.perceptron.examples import Examples
from core.perceptron.learning import Fix, perceptron

HEIGHT = 5
UPPER, LOWER = 1, 3  # the rows in which an end can join two bars
JOINS = {"A": (UPPER, UPPER), "B": (LOWER, UPPER), "C": (UPPER, LOWER), "D": (LOWER, LOWER)}
CONNECTED = {name: left != right for name, (left, right) in JOINS.items()}
GROUPS = ("left", "middle", "right", "both ends")


def figure(name: str, length: int) -> Flags:
    X = np.zeros((HEIGHT, length), dtype=bool)
    left, right = JOINS[name]
    X[::2] = X[left, 0] = X[right, -1] = True
    return X


class Sensor(NamedTuple):
    group: str
    top: int
    left: int
    pattern: Flags

    def fires(self, X: Flags) -> bool:
        height, width = self.pattern.shape
        return np.array_equal(X[self.top : self.top + height, self.left : self.left + width], self.pattern)


def sensors_for(length: int, diameter: int) -> list[Sensor]:
    """A sensor for each pattern that each window ever shows. Any other would never fire on these figures."""
    height, width = min(diameter, HEIGHT), min(diameter, length)
    figures = [figure(name, length) for name in JOINS]
    sensors = []
    for left, top in product(range(length - width + 1), range(HEIGHT - height + 1)):
        sees_left, sees_right = left == 0, left + width == length
        group = (
            "both ends" if sees_left and sees_right else "left" if sees_left else "right" if sees_right else "middle"
        )
        views = (X[top : top + height, left : left + width] for X in figures)
        sensors += [Sensor(group, top, left, view) for view in {view.tobytes(): view for view in views}.values()]
    return sensors


class Perceptron(NamedTuple):
    """Fractions, since a rounding error could otherwise do what the theorem forbids."""

    weights: Sequence[Fraction]
    threshold: Fraction


class Reading(NamedTuple):
    terms: dict[str, list[Fraction]]  # for each group, the weights of its firing sensors
    total: Fraction
    says_connected: bool

    def part(self, group: str) -> Fraction:
        return sum(self.terms[group], Fraction())


def read(X: Flags, sensors: Sequence[Sensor], machine: Perceptron) -> Reading:
    """
    >>> sensors = sensors_for(length=8, diameter=3)
    >>> machine = Perceptron([Fraction(n * n) for n in range(len(sensors))], Fraction(0))
    >>> A, B, C, D = (read(figure(name, 8), sensors, machine).total for name in "ABCD")
    >>> A + D == B + C
    True
    """
    fired = [(sensor.group, w) for sensor, w in zip(sensors, machine.weights, strict=True) if sensor.fires(X)]
    terms = {group: [w for its_group, w in fired if its_group == group] for group in GROUPS}
    total = sum((w for _, w in fired), Fraction())
    return Reading(terms, total, total > machine.threshold)


def train(names: str, length: int, sensors: Sequence[Sensor]) -> Iterator[Fix]:
    """The perceptron rule on some of the figures, until it has them right or W is back at 0, where it began."""
    figures = [figure(name, length) for name in names]
    inputs = np.array([[sensor.fires(X) for sensor in sensors] for X in figures], dtype=float)
    for fix in perceptron(Examples(inputs, np.array([CONNECTED[name] for name in names]), unit_length=False)):
        yield fix
        if not fix.W.any():
            return


def after(fix: Fix) -> Perceptron:
    *weights, bias = map(Fraction, fix.W.tolist())
    return Perceptron(weights, -bias)
