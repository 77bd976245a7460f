"""The three-level network: built a neuron at a time, then traced on the switches, then checked on every row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import core.boolean.network
from core.boolean.network import NOT, Signals, all_of, any_of, dnf_terms, feed_forward, literals
from core.boolean.neuron import Row
from drawing.boolean.parts import Frames, Point, bit, board, pin, spread, stage, strokes, switches, truth_table
from drawing.boolean.words import THRESHOLD, WEIGHT, comparison, indexed, name_of, settings
from drawing.markup import Element, Node, slot, tag
from drawing.maths import answer, aside, joined, line, number, term
from drawing.show import Frame, Show
from scenarios.boolean import BooleanRun, written
from scenarios.words import count

PSEUDOCODE = (
    "level 1: a NOT for each input",
    "for each row whose output is 1:",
    "    level 2: an AND that fires on it alone",
    "level 3: the OR of the ANDs",
    "feed an input through the levels",
    "check every row",
)
HINT = "Click an output to change it, or a switch to trace."
SWITCH_X, NOT_X, FAN_X, AND_X, OR_X, LAMP_X = 8, 25, 33, 60, 83, 96
TOP = 13  # under the levels' headings
MIDDLE = (TOP + 100) / 2
MOST_NAMED = 10  # ANDs; any more are dots, and only the one in hand is named
FIRST_AND = 2  # the frame that adds it


def conjunction(row: Row, between: str = " ∧ ") -> str:
    return between.join("¬" * (1 - value) + indexed("x", i) for i, value in enumerate(row))


def formula(terms: Sequence[Row]) -> Element:
    most = max(2, 12 // len(terms[0])) if terms else 0
    shown = [f"({conjunction(row)})" for row in terms[:most]] + ["…"] * (len(terms) > most)
    return line("output = ", " ∨ ".join(shown) or "0")


def draw(run: BooleanRun) -> Show:
    table, x = run.table, run.scenario.row
    terms = dnf_terms(table)
    signals, layout = feed_forward(terms, x), Layout(len(x), terms)
    built, traced = list(building(run, terms)), list(tracing(run, terms, signals))
    frames = [
        replace(frame, slots={"switches": switches(x, layout.switches, live)})
        for part, live in ((built, False), (traced, True))
        for frame in part
    ]
    lit: dict[Row, Frames] = {row: (at, at + 1) for at, row in enumerate(terms, start=FIRST_AND)}
    lit[x] = (*lit.get(x, ()), len(built), None)
    picture = stage(
        "network",
        HINT,
        truth_table(table, lit, "network", run.network_table, [len(frames) - 1] * len(table)),
        layout.picture(x, signals, len(built)),
    )
    return Show(picture, frames, PSEUDOCODE, [core.boolean.network])


def building(run: BooleanRun, terms: list[Row]) -> Iterator[Frame]:
    n = run.scenario.inputs
    say = f"The table has {count(len(terms), 'row')} with output 1, so it is an OR of {count(len(terms), 'AND')}"
    yield Frame("formula", f"{say}: its disjunctive normal form (DNF).", [formula(terms)])
    say = "Level 1 gives each input a NOT neuron, so that the next level can ask for an input to be off."
    cases = (line(f"x = {x}: ", *comparison(NOT, (x,)), f", so ¬x = {NOT.output([x])}") for x in (0, 1))
    yield Frame("nots", say, [line("NOT: ", *settings(NOT)), *cases], 0)
    for row in terms:
        yield Frame(
            f"and {written(row)}",
            f"Row {written(row)} has output 1, so level 2 gains an AND neuron that fires on that row and no other.",
            [line(conjunction(row)), line("AND: ", *settings(all_of(n)), ", so every wire must be on")],
            2,
        )
    say = "Level 3 is one OR neuron, which fires if any AND does."
    weights = term(WEIGHT, f"{count(len(terms), 'weight')} of 1")
    threshold = term(THRESHOLD, f"θ = {number(any_of(len(terms)).threshold)}")
    yield Frame("or", say, [line("OR: ", weights, ", ", threshold), formula(terms)], 3)


def tracing(run: BooleanRun, terms: list[Row], signals: Signals) -> Iterator[Frame]:
    x, table = run.scenario.row, run.table

    def values(prefix: str, row: Row) -> Element:
        return line(*joined(",  ", (f"{prefix}{indexed('x', i)} = {value}" for i, value in enumerate(row))))

    say = f"The network is built, and the switches feed it the input {written(x)}."
    yield Frame("trace input", say, [values("", x)], 4)
    yield Frame("trace nots", "Each NOT neuron fires just when its input is off.", [values("¬", signals.nots)], 4)
    gate = all_of(len(x))
    reaching = sorted(((literals(row, x, signals.nots), row) for row in terms), key=lambda pair: -sum(pair[0]))
    sums = [
        line(f"AND for {written(row)}: {' + '.join(map(str, wires))} = ", *comparison(gate, wires))
        for wires, row in reaching[:2]
    ]
    if len(terms) > 2:
        sums.append(aside("The rest have no more wires on than the second."))
    if any(signals.ands):
        say = f"Only the AND for row {written(x)} has every wire on, so it alone fires."
    else:
        say = f"No AND was built for row {written(x)}, so none has every wire on and none fires."
    yield Frame("trace ands", say, sums or [line("There are no AND neurons.")], 4)
    outcome = line("OR: ", *comparison(any_of(len(terms)), signals.ands), ", output ", answer(str(signals.output)))
    say = f"{'One' if signals.output else 'No'} AND fires, so the OR puts out {signals.output} for {written(x)}."
    yield Frame("trace or", say, [outcome], 4)
    agreeing = sum(given == wanted for given, wanted in zip(run.network_table, table, strict=True))
    size = f"{len(x)} NOT + {len(terms)} AND + 1 OR = {len(x) + len(terms) + 1} neurons"
    yield Frame(
        "answer",
        f"Fed every row in turn, the network agrees on {agreeing} of {len(table)}: "
        f"three levels of neurons compute {name_of(table)}.",
        [line(size), line(f"On {written(x)}, ", *outcome[2])],
        5,
    )


class Layout:
    """Each input has a band, with its plain wire above its NOT."""

    def __init__(self, inputs: int, terms: list[Row]) -> None:
        self.terms = terms
        gap = min(10, (100 - TOP) / inputs / 4)
        bands = spread(inputs, TOP, 100)
        self.switches = [(SWITCH_X, y - gap) for y in bands]
        self.nots = [(NOT_X, y + gap) for y in bands]
        self.ands = [(AND_X, y) for y in spread(len(terms), TOP + 1, 98)]

    def feed(self, i: int, plain: int, to: Point) -> Sequence[Point]:
        start = self.switches[i] if plain else self.nots[i]
        return start, (FAN_X, start[1]), to

    def picture(self, x: Row, signals: Signals, traced: int) -> Element:
        """`traced` is the frame in which the input is fed in. Each level answers a frame after the one before."""
        gate, lamp, or_built = (OR_X, MIDDLE), (LAMP_X, MIDDLE), traced - 1
        to_nots = list(zip(self.switches, self.nots, strict=True))
        wires: list[Node] = [
            strokes("wire", *to_nots, data_shown=(1, None)),
            strokes("wire.thin", *((at, gate) for at in self.ands), data_shown=(or_built, None)),
            strokes("wire", (gate, lamp), data_shown=(or_built, None)),
        ]
        pins = [*self.headings(len(x), or_built), slot("switches")]
        for i, (at, value) in enumerate(zip(self.nots, signals.nots, strict=True)):
            pins += neuron("¬" + indexed("x", i), at, value, 1, traced + 1)
        crowded = len(self.terms) > MOST_NAMED
        live: list[Sequence[Point]] = []
        for built, (row, at, value) in enumerate(zip(self.terms, self.ands, signals.ands, strict=True), FIRST_AND):
            feeds = [self.feed(i, plain, at) for i, plain in enumerate(row)]
            wires.append(strokes("wire.thin", *feeds, data_shown=(built, None), data_lit=(built, built + 1)))
            if value or not crowded:
                live += [feed for feed, on in zip(feeds, literals(row, x, signals.nots), strict=True) if on]
            if crowded:
                pins.append(pin("span.dot", at, data_lit=(built, None)))
            pins += neuron(conjunction(row, " "), at, value, built, traced + 2, briefly=crowded)
        pins += neuron("OR", gate, signals.output, or_built, traced + 3)
        pins.append(
            pin(f"span.lamp.answer.{bit(signals.output)}", lamp, str(signals.output), data_shown=(traced + 3, None))
        )
        fired = [(at, gate, lamp) for at, value in zip(self.ands, signals.ands, strict=True) if value]
        into_nots = [wire for wire, value in zip(to_nots, x, strict=True) if value]
        carrying: list[Sequence[Sequence[Point]]] = [into_nots, live, fired]
        for level, routes in enumerate(carrying, start=1):
            wires.append(strokes("wire.live", *routes, data_shown=(traced + level, None)))
        name = "levels" + ".crowded" * (len(x) > 4 or len(self.terms) > 6) + ".dense" * crowded
        return board(name, "The three-level network", wires, *pins)

    def headings(self, inputs: int, or_built: int) -> list[Node]:
        levels = (
            ("1. NOT", NOT_X, NOT, -1, 1),
            ("2. AND", AND_X - 3, all_of(inputs), 1, min(FIRST_AND, or_built)),
            ("3. OR", OR_X + 3, any_of(len(self.terms)), 1, or_built),
        )
        return [
            pin(
                "div.level-name",
                (x, TOP / 2),
                tag("b", name),
                tag("span", term(WEIGHT, f"w {number(weight)}"), ", ", term(THRESHOLD, f"θ {number(gate.threshold)}")),
                data_lit=(built, None),
            )
            for name, x, gate, weight, built in levels
        ]


def neuron(name: str, at: Point, value: int, built: int, answers: int, briefly: bool = False) -> list[Node]:
    """A neuron's place, then the neuron, then its output. A brief one shows only while it is new or firing."""
    new = (built, built + 1)
    waiting = pin("span.gate", at, name, data_shown=new if briefly else (built, answers), data_lit=new)
    answered = pin(f"span.gate.{bit(value)}", at, name, tag("b", str(value)), data_shown=(answers, None))
    if briefly:
        return [waiting, answered] if value else [waiting]
    return [pin("span.gate.planned", at, "?", data_shown=(0, built)), waiting, answered]
