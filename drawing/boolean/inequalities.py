"""A table as one inequality for each row, ending in weights that satisfy them all or in four that cannot hold."""

from collections.abc import Iterator
from math import comb

import core.boolean.separability
from core.boolean.neuron import Neuron, Row, Table, inputs_of, rows, rows_with
from core.boolean.separability import Contradiction, influences
from drawing.boolean.parts import MOST_LISTED, Frames, stage, truth_table
from drawing.boolean.space import space
from drawing.boolean.words import (
    OUTPUT_COLOURS,
    added,
    coloured,
    comparison,
    indexed,
    inequality,
    name_of,
    settings,
    sign,
    weight_sum,
)
from drawing.markup import Element, scroller, tag
from drawing.maths import answer, aside, joined, line, number
from drawing.show import Frame, Show
from scenarios.boolean import BooleanRun, written
from scenarios.words import count

PSEUDOCODE = (
    "write an inequality for each row",
    "if two 1-rows and two 0-rows add up alike:",
    "    add each pair’s inequalities",
    "    return the contradiction",
    "order the inputs by influence",
    "try whole weights, smallest first",
    "return the first that fit every row",
)
HINT = "Click an output to change it."


def draw(run: BooleanRun) -> Show:
    table, verdict, n = run.table, run.verdict, run.scenario.inputs
    frames = list(writing(table))
    written_out = len(frames)
    lit: dict[Row, Frames] = {row: (at, at + 1) for at, row in enumerate(rows(n), start=1) if n <= MOST_LISTED}
    if isinstance(verdict, Neuron):
        frames += fitting(table, verdict)
        first = len(frames) - 2
        use = tag("button.editing", "Try them", data_edit=("fit_weights",))
        found = tag("p.found.answer", tag("span", *settings(verdict)), use, data_shown=(first, None))
        working = [tag("div.headline", found, data_shown=(1, None)), system(table, None, verdict, first + 1)]
    else:
        frames += refuting(table, verdict)
        first = written_out + 1
        lit |= {row: (*lit.get(row, ()), written_out, None) for row in (*verdict.firing, *verdict.silent)}
        working = [system(table, written_out), addition(verdict, written_out)]
    picture = stage(
        "inequalities",
        HINT,
        truth_table(table, lit),
        scroller("div.reasoning", "The inequalities", wanted(n), *working),
        space(table, verdict, lit, first),
    )
    return Show(picture, frames, PSEUDOCODE, [core.boolean.separability])


def general_sum(inputs: int) -> str:
    return " + ".join(indexed("w", i) + indexed("x", i) for i in range(inputs))


def wanted(inputs: int) -> Element:
    cases = (
        tag(
            f"p.term.{OUTPUT_COLOURS[out]}",
            tag("span.source", f"for each {out}"),
            f"{general_sum(inputs)} {sign(out)} θ",
        )
        for out in (1, 0)
    )
    return tag("div.wanted", *cases, data_shown=(0, 1))


def writing(table: Table) -> Iterator[Frame]:
    n = inputs_of(table)
    say = f"Is there a neuron, with any weights and threshold at all, that computes {name_of(table)}?"
    yield Frame("question", say, [line(f"It must fire, {general_sum(n)} > θ, on just the rows whose output is 1.")], 0)
    if n > MOST_LISTED:
        say = f"Each of the {len(table)} rows gives an inequality in the weights of the inputs that it has on."
        kinds = (line(f"{count(table.count(str(out)), 'row')} with output {out}: W·X {sign(out)} θ") for out in (1, 0))
        yield Frame("rows", say, list(kinds), 0)
        return
    for row, output in zip(rows(n), map(int, table), strict=True):
        products = " + ".join(f"{indexed('w', i)}×{value}" for i, value in enumerate(row))
        say = f"Row {written(row)} has output {output}, so its sum must {'' if output else 'not '}pass the threshold."
        yield Frame(f"row {written(row)}", say, [line(products, " = ", inequality(row, output))], 0)


def refuting(table: Table, clash: Contradiction) -> Iterator[Frame]:
    total = f" = ({', '.join(map(str, clash.total))})"
    yield Frame(
        "pairs",
        "Two rows that must fire turn on the same inputs between them as two rows that must not.",
        [
            line(coloured(pair[0], output), " + ", coloured(pair[1], output), total)
            for pair, output in ((clash.firing, 1), (clash.silent, 0))
        ],
        1,
    )
    say = "Both rows that must fire are above θ, so their sum is above 2θ."
    yield Frame("add firing", say, [added(clash.firing, clash.total, 1)], 2)
    say = "Neither of the other two is above θ, so their sum is at most 2θ."
    yield Frame("add silent", say, [added(clash.silent, clash.total, 0)], 2)
    yield Frame(
        "answer",
        f"One sum cannot be both above 2θ and at most 2θ, so no neuron computes {name_of(table)}: "
        "it is not linearly separable.",
        [line(f"2θ < {weight_sum(clash.total)} ≤ 2θ is ", answer("impossible"))],
        3,
    )


def fitting(table: Table, neuron: Neuron) -> Iterator[Frame]:
    firing, silent = rows_with(table, 1), rows_with(table, 0)
    pairs = f"{count(comb(len(firing), 2), 'pair')} of 1-rows and {count(comb(len(silent), 2), 'pair')} of 0-rows"
    say = "No two rows that must fire add up to the same as two that must not, so the search for weights begins."
    yield Frame("pairs", say, [line(f"{pairs}: no sum in common")], 1)
    each = (f"{indexed('x', i)}: {number(influence)}" for i, influence in enumerate(influences(table)))
    yield Frame(
        "influence",
        "An input’s influence gives the sign of its weight, and more influence needs a larger weight.",
        [line("influence of ", *joined(",  ", each)), aside("The 1-rows with the input on, less those with it off.")],
        4,
    )
    sizes = [abs(weight) for weight in neuron.weights]
    yield Frame(
        "weights",
        f"Whole weights are tried in order of their total size, and the first to fit come to {number(sum(sizes))}.",
        [line(*settings(neuron)), line(f"total size = {' + '.join(map(number, sizes))}")],
        5,
    )
    closest = [("lowest 1-row", min(firing, key=neuron.total, default=None))]
    closest.append(("highest 0-row", max(silent, key=neuron.total, default=None)))
    yield Frame(
        "answer",
        f"All {len(table)} inequalities hold, so {name_of(table)} is linearly separable: one neuron computes it "
        f"with weights {', '.join(map(number, neuron.weights))} and threshold {number(neuron.threshold)}.",
        [
            line(f"{which}, ", coloured(row, neuron.output(row)), ": ", *comparison(neuron, row))
            for which, row in closest
            if row
        ],
        6,
    )


def system(table: Table, until: int | None, neuron: Neuron | None = None, checked_at: int = 0) -> Element:
    """Every row's inequality and, if there is a neuron, its numbers put in."""
    n = inputs_of(table)
    listed = n <= MOST_LISTED
    items = []
    for at, (row, output) in enumerate(zip(rows(n), map(int, table), strict=True), start=1):
        parts = [tag("span.source", written(row)), tag("span.demand", inequality(row, output))]
        if neuron:
            parts.append(tag("span.answer", *comparison(neuron, row), " ✓", data_shown=(checked_at, None)))
        frames = {"data_shown": (at, None), "data_lit": (at, at + 1)} if listed else {}
        items.append(tag("div", *parts, **frames))
    name = "div.system" + ".long" * (not listed) + ".solved" * bool(neuron)
    return tag(name, *items, style=f"--inputs:{n}", data_shown=(1, until))


def addition(clash: Contradiction, first: int) -> Element:
    """Two sums set out in columns, as by hand."""
    used = [i for i, times in enumerate(clash.total) if times]

    def written_row(name: str, source: str, times: Row, output: int, bound: str, shown: int) -> Element:
        present = [i for i in used if times[i]]
        terms = [("+ " * (i != present[0]) + weight_sum((0,) * i + (times[i],))) if times[i] else "" for i in used]
        cells = (tag("td", text) for text in (*terms[:-1], terms[-1] if present else "0", sign(output), bound))
        return tag(f"{name}.{OUTPUT_COLOURS[output]}", tag("td.source", source), *cells, data_lit=(shown, None))

    lines = []
    for pair, output in ((clash.firing, 1), (clash.silent, 0)):
        lines += [written_row("tr", written(row), row, output, "θ", first) for row in pair]
        lines.append(written_row("tr.added", "add", clash.total, output, "2θ", first + 2 - output))
    closing = tag("p.impossible", "The two sums contradict.", data_shown=(first + 3, None))
    return tag("div.addition.answer", tag("table", tag("tbody", *lines)), closing, data_shown=(first, None))
