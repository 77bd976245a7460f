"""The run's first update in numbers: one example forward and back, then the mean over all of them."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from core.multilayer import Network, Place, backward, forward, loss, places
from drawing.markup import Element, Node, tag
from drawing.maths import answer, aside, exact, line, shortened, term
from drawing.multilayer.network import HIDDEN, OUTPUT, SLOPE, Layer, Notes, figure, indexed, name_of
from scenarios.multilayer import NUDGE, MultilayerRun
from scenarios.words import clip, count

LINES = 3  # of arithmetic that fit under a sentence
FIRST_W, FIRST_B, FIRST_V = Place(0, (0, 0)), Place(1, (0,)), Place(2, (0,))


class Stride(NamedTuple):
    """A step of the walk: its words, and what the drawn network shows."""

    name: str
    say: str
    maths: list[Element]
    line: int
    heading: str
    notes: Notes = Notes()
    lit: tuple[Layer, ...] = ()  # the units that are being worked out
    links: tuple[Layer, ...] = ()  # the layers whose incoming connections carry the numbers
    slopes: Network | None = None  # to stand on the connections, in place of the weights


def operand(value: float, places: int = 3) -> str:
    text = figure(value, places)
    return f"({text})" if text.startswith("−") else text


def weighted_sum(weights: Iterable[float], inputs: Iterable[float], bias: float) -> str:
    products = [f"{operand(w)}×{operand(x)}" for w, x in zip(weights, inputs, strict=True)]
    return " + ".join([*shortened(products, 4), operand(bias)])


def standardising(x: float, mean: float, deviation: float) -> str:
    """With enough digits that the difference can be checked, however far the data lies from 0."""
    mean = round(float(mean), 3 - math.floor(math.log10(deviation))) + 0
    centre = f"({exact(mean)})" if mean < 0 else exact(mean)
    return f"({exact(x)} − {centre}) / {deviation:.4g}".replace("-", "−")


def result(colour: str, value: float, places: int = 3) -> Element:
    return term(colour, answer(figure(value, places)))


def slope_of(place: Place, of: str = "L") -> Element:
    return term(SLOPE, f"∂{of}/∂{name_of(place)}")


def some(lines: list[Element], total: int, what: str) -> list[Element]:
    return [*lines, aside(f"Likewise for the other {count(total - LINES, what)}.")] if total > LINES else lines


def update_line(run: MultilayerRun, epoch: int, place: Place) -> Element:
    before, name = run.epochs[epoch - 1], name_of(place)
    old, slope = place.of(before.network), place.of(before.gradient)
    working = f" = {figure(old, 4)} − {figure(run.scenario.rate)}×{operand(slope, 5)} = "
    new = result("ink", place.of(run.epochs[epoch].network), 4)
    return line(f"{name} ← {name} − η ", slope_of(place), working, new)


class Walk:
    def __init__(self, run: MultilayerRun) -> None:
        self.run, self.start, self.e = run, run.epochs[0], run.example
        self.values = forward(self.start.network, run.S)
        self.back = backward(self.start.network, run.S, run.t, self.values)
        self.row = run.points.rows[self.e] + 1
        self.inputs, self.units = self.start.network.W.shape

    def strides(self) -> Iterator[Stride]:
        yield self.opening()
        yield from self.one_example()
        yield self.mean()
        yield self.check()

    def opening(self) -> Stride:
        size = count(len(places(self.start.network)), "weight")
        say = f"The {size} start at random; each hidden unit is a soft threshold along its dashed line."
        maths = [
            line("σ(z) = 1 / (1 + e", tag("sup", "−z"), "): a step made smooth, so that it has a slope, σ(1 − σ)"),
            line("Loss L = mean of −ln(chance given to the right class) = ", result("ink", self.start.loss, 4)),
            aside("The weights on the picture include a bias for each unit. A dashed connection is negative."),
        ]
        return Stride("start", say, maths, 0, "Starting weights")

    def one_example(self) -> Iterator[Stride]:
        run, e, (W, b, v, c) = self.run, self.e, self.start.network
        s, t, h, z, y = run.S[e], run.t[e], self.values.h[e], self.values.z[e], self.values.y[e]
        delta, deltas = self.back.delta_output[e], self.back.delta_hidden[e]
        units, onward, back = range(min(self.units, LINES)), f"Example {self.row:,} forward →", "← Backward"

        x, (mean, deviation) = run.points.coordinates[e], run.scaling
        maths = [
            line(
                f"{indexed('s', i)} = ({clip(name, 20)} − mean) / deviation",
                f" = {standardising(x[i], mean[i], deviation[i])} = ",
                result("ink", s[i]),
            )
            for i, name in enumerate(run.points.axes[:LINES])
        ]
        say = f"Example {self.row:,} goes in, with each coordinate standardised so that its units do not matter."
        notes = Notes(s=s, t=t)
        yield Stride("inputs", say, some(maths, self.inputs, "input"), 1, onward, notes, ("inputs",))

        sums = s @ W + b
        maths = [
            line(
                term(HIDDEN, indexed("h", j)),
                f" = σ({weighted_sum(W[:, j], s, b[j])}) = σ({figure(sums[j])}) = ",
                result(HIDDEN, h[j]),
            )
            for j in units
        ]
        say = "Each hidden unit weighs the inputs, adds its bias and squashes the sum to between 0 and 1."
        notes = replace(notes, h=h)
        yield Stride("hidden", say, some(maths, self.units, "unit"), 1, onward, notes, ("hidden",), ("hidden",))

        chance = f"−ln {figure(y)}" if t else f"−ln(1 − {figure(y)})"
        maths = [
            line(term(OUTPUT, "y"), f" = σ({weighted_sum(v, h, c[0])}) = σ({figure(z)}) = ", result(OUTPUT, y)),
            line(f"Its loss E = {chance} = ", result("ink", loss(self.values.z[[e]], run.t[[e]]))),
        ]
        say = f"The output unit does the same with the hidden values: it says {figure(y)}, and the target is {t:.0f}."
        notes = replace(notes, y=y)
        yield Stride("output", say, maths, 1, onward, notes, ("output",), ("output",))

        maths = [
            line(term(SLOPE, "δ"), f" = y − t = {figure(y)} − {t:.0f} = ", result(SLOPE, delta)),
            aside("δ is the slope of E with respect to the unit’s sum. For this loss the sigmoid’s own slope cancels."),
        ]
        say = f"Now backward: the output is too {'low' if t else 'high'}, and its error δ says by how much."
        notes = replace(notes, delta_output=delta)
        yield Stride("output error", say, maths, 2, back, notes, ("output",))

        maths = [
            line(
                term(SLOPE, indexed("δ", j)),
                " = δ {0} {1}(1 − {1})".format(indexed("v", j), indexed("h", j)),
                f" = {operand(delta)}×{operand(v[j])}×{figure(h[j])}×{figure(1 - h[j])} = ",
                result(SLOPE, deltas[j], 4),
            )
            for j in units
        ]
        say = "Each hidden unit takes its share of the error, by its weight to the output and its own slope."
        notes = replace(notes, delta_hidden=deltas)
        yield Stride("hidden errors", say, some(maths, self.units, "unit"), 3, back, notes, ("hidden",), ("output",))

        slopes = self.slopes_of(e)
        products = {
            FIRST_V: f"h₁ δ = {figure(h[0])}×{operand(delta)}",
            FIRST_W: f"s₁ δ₁ = {operand(s[0])}×{operand(deltas[0], 4)}",
            FIRST_B: "1 × δ₁",
        }
        maths = [
            line(slope_of(place, "E"), f" = {product} = ", result(SLOPE, place.of(slopes), 4))
            for place, product in products.items()
        ]
        say = "A weight’s slope is the value that enters it times the δ of the unit that it feeds."
        yield Stride("slopes", say, maths, 4, f"Slopes for example {self.row:,}", notes, slopes=slopes)

    def slopes_of(self, e: int) -> Network:
        S, t = self.run.S[[e]], self.run.t[[e]]
        return backward(self.start.network, S, t, forward(self.start.network, S)).gradient

    def mean(self) -> Stride:
        size = len(self.run.t)
        named = range(size) if size <= 4 else sorted({0, self.e, size - 1})
        each = {e: self.slopes_of(e) for e in named}

        def total(place: Place) -> Iterator[Node]:
            for e, slopes in each.items():
                yield " + " * (e > 0) + "… + " * (e > 0 and e - 1 not in each)
                value = operand(place.of(slopes), 4)
                yield term(SLOPE, value) if e == self.e else value

        maths = [
            line(slope_of(at), " = (", *total(at), f") / {size:,} = ", result(SLOPE, at.of(self.start.gradient), 5))
            for at in (FIRST_V, FIRST_W, FIRST_B)
        ]
        say = f"The same is done for all {size:,} examples, and the means of their slopes are the gradient."
        return Stride("gradient", say, maths, 4, "Mean slopes: the gradient", slopes=self.start.gradient)

    def check(self) -> Stride:
        maths, agree = [], True
        for place in (FIRST_V, FIRST_W, FIRST_B):
            above, below, slope = self.run.measured_slope(place)
            worked = place.of(self.start.gradient)
            agree &= abs(slope - worked) < 1e-5
            quotient = f"{name_of(place)}: ({above:.9f} − {below:.9f}) / {2 * NUDGE:g} = "
            maths.append(line(quotient, result("ink", slope, 5), ", against ", result(SLOPE, worked, 5)))
        verdict = "the same slope" if agree else "an estimate of its slope"
        say = f"A check without calculus: the loss with one weight nudged by ±{NUDGE:g} gives {verdict}."
        return Stride("check", say, maths, 4, "Mean slopes: the gradient", slopes=self.start.gradient)
