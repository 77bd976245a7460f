"""One neuron: first on the user's switches, then on every row of the table."""

from collections.abc import Sequence

import core.boolean.neuron
from core.boolean.neuron import Neuron, Row, rows
from drawing.boolean.parts import Frames, Point, bit, board, pin, spread, stage, strokes, switches, truth_table
from drawing.boolean.space import space
from drawing.boolean.words import THRESHOLD, WEIGHT, comparison, indexed, name_of, proof, settings, sign
from drawing.markup import Element, Node, slot, tag
from drawing.maths import answer, factor, joined, line, number, term
from drawing.show import Frame, Show
from scenarios.boolean import BooleanRun, written
from scenarios.words import count, listing

PSEUDOCODE = (
    "integrate: sum = W·X",
    "fire: output 1 if sum > θ, else 0",
    "for each row X of the table:",
    "    compare the output with the table",
    "it computes the table if all agree",
)
HINT = "Click a switch or an output."
BODY: Point = (71, 50)
OUTPUT: Point = (94, 50)
SWITCH_X, WEIGHT_X, BEND_X = 9, 36, 52


def draw(run: BooleanRun) -> Show:
    scenario, table = run.scenario, run.table
    neuron, every_row = scenario.neuron, rows(scenario.inputs)
    frames = [opening(neuron, scenario.row)]
    for row, wanted in zip(every_row, table, strict=True):
        fires = neuron.output(row)
        say = (
            f"On row {written(row)} the sum {'passes' if fires else 'does not pass'} the threshold, so the output is "
            f"{fires}, {'as the table asks' if fires == int(wanted) else f'but the table asks for {wanted}'}."
        )
        frames.append(Frame(f"row {written(row)}", say, arithmetic(neuron, row), 3, signals(neuron, row, live=False)))
    frames.append(verdict(run))
    lit: dict[Row, Frames] = {row: (at, at + 1) for at, row in enumerate(every_row, start=1)}
    lit[scenario.row] += (0, 1, len(frames) - 1, None)
    picture = stage(
        "neuron",
        HINT,
        truth_table(table, lit, "neuron", run.neuron_table, range(1, len(table) + 1)),
        diagram(neuron),
        space(table, neuron, lit),
    )
    return Show(picture, frames, PSEUDOCODE, [core.boolean.neuron])


def opening(neuron: Neuron, row: Row) -> Frame:
    outcome = "passes the threshold, so it fires" if neuron.output(row) else "does not pass the threshold, so it rests"
    say = f"The neuron adds up the weights of the switches that are on: {number(neuron.total(row))} {outcome}."
    return Frame("switches", say, arithmetic(neuron, row), 1, signals(neuron, row, live=True))


def arithmetic(neuron: Neuron, row: Row) -> list[Element]:
    products = (tag("span", term(WEIGHT, factor(w)), f"×{x}") for w, x in zip(neuron.weights, row, strict=True))
    return [
        line("W·X = ", *joined(" + ", products), f" = {number(neuron.total(row))}"),
        line(*comparison(neuron, row), ", so the output is ", answer(str(neuron.output(row)))),
    ]


def verdict(run: BooleanRun) -> Frame:
    neuron, table, name = run.scenario.neuron, run.table, name_of(run.table)
    outputs = zip(rows(run.scenario.inputs), table, run.neuron_table, strict=True)
    wrong = [written(row) for row, wanted, given in outputs if wanted != given]
    if not wrong:
        say = f"All {len(table)} rows agree, so this neuron computes {name}, which is therefore linearly separable."
        maths = [line(*settings(neuron)), line(answer(f"{len(table)} of {len(table)}"), " rows are right")]
    else:
        say = f"This neuron gets {count(len(wrong), 'row')} wrong ({listing(wrong, 3)}), "
        if isinstance(run.verdict, Neuron):
            say += f"but {name} is linearly separable: other weights compute it."
        else:
            say += f"and every choice of weights gets some row wrong: {name} is not linearly separable."
        maths = proof(run.verdict)
    return Frame("answer", say, maths, 4, signals(neuron, run.scenario.row, live=True))


def heights(inputs: int) -> list[float]:
    margin = 12 if inputs <= 3 else 0
    return spread(inputs, margin, 100 - margin)


def wire(y: float) -> Sequence[Point]:
    return (SWITCH_X, y), (BEND_X, y), BODY


def knob(label: str, symbol: str, colour: str, at: Point, value: float, *which: int) -> Element:
    """A number to type, between buttons that move it by a half. It is a weight if `which` says of what input."""
    kind = "weight" if which else "threshold"
    less, more = (
        tag("button.editing", text, aria_label=f"{verb} {label.lower()}", data_edit=(f"nudge_{kind}", *which, up))
        for text, verb, up in (("−", "Lower", False), ("+", "Raise", True))
    )
    box = tag(
        "input" + ".many-digits" * (len(number(value)) > 4),
        type="text",
        value=number(value),
        aria_label=label,
        autocomplete="off",
        data_edit=(f"set_{kind}", *which),
    )
    return pin(f"div.knob.{colour}", at, tag("b", symbol), less, box, more)


def diagram(neuron: Neuron) -> Element:
    levels = heights(len(neuron.weights))
    knobs = (
        knob(f"Weight {i + 1}", indexed("w", i), WEIGHT, (WEIGHT_X, y), weight, i)
        for i, (weight, y) in enumerate(zip(neuron.weights, levels, strict=True))
    )
    return board(
        "one-neuron" + ".crowded" * (len(levels) > 4),
        "The neuron",
        [strokes("wire", *map(wire, levels), (BODY, OUTPUT)), slot("live wires", "g")],
        slot("signals"),
        *knobs,
        knob("Threshold", "θ", THRESHOLD, (BODY[0] + 4, 84), neuron.threshold),
        data_thumbnail=True,
    )


def signals(neuron: Neuron, row: Row, live: bool) -> dict[str, list[Node]]:
    levels, fires = heights(len(row)), neuron.output(row)
    carrying = [wire(y) for y, value in zip(levels, row, strict=True) if value] + [(BODY, OUTPUT)] * fires
    body = pin(
        "div.soma" + ".firing" * fires,
        BODY,
        tag("span", "sum"),
        tag("b", number(neuron.total(row))),
        term(THRESHOLD, f"{sign(fires)} {number(neuron.threshold)}"),
    )
    lamp = pin(f"span.lamp.{bit(fires)}", OUTPUT, str(fires))
    return {
        "live wires": [strokes("wire.live", *carrying)],
        "signals": [*switches(row, [(SWITCH_X, y) for y in levels], live), body, lamp],
    }
