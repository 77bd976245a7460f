"""Every function of two or three inputs, sorted into those that one neuron can compute and those that it cannot."""

from collections.abc import Iterator
from functools import cache

import core.boolean.separability
from core.boolean.neuron import Neuron, Row, Table, inputs_of, rows, rows_with
from core.boolean.separability import Contradiction, decide
from drawing.boolean.parts import route, stage
from drawing.boolean.space import boundary, chord, outline, projected, space
from drawing.boolean.words import FORMULAS, NAMES, OUTPUT_COLOURS, THRESHOLD, proof, settings
from drawing.markup import Element, key_entry, tag
from drawing.maths import answer, line, number
from drawing.show import Frame, Show
from scenarios.boolean import GALLERY_INPUTS, BooleanRun, written
from scenarios.words import count

PSEUDOCODE = (
    "for each truth table:",
    "    find weights, or a contradiction",
    "count those that have weights",
)
HINT = "Click a function to choose it."
LABELS = NAMES | FORMULAS


@cache
def verdicts(inputs: int) -> dict[Table, Neuron | Contradiction]:
    """Those with fewer 1s come first."""
    return {table: decide(table) for table in map(written, sorted(rows(2**inputs), key=sum))}


def draw(run: BooleanRun) -> Show:
    n = GALLERY_INPUTS[str(run.scenario.view)]
    tables = verdicts(n)
    separable = sum(isinstance(verdict, Neuron) for verdict in tables.values())
    opening = Frame(
        "question",
        f"There are {len(tables)} functions of {n} inputs; how many of them can one neuron compute?",
        [line(f"{2**n} rows, each with output 0 or 1: 2", tag("sup", str(2**n)), f" = {len(tables)} tables")],
        0,
    )
    closing = Frame(
        "answer",
        f"Every table has been tried: one neuron computes {separable} of the {len(tables)}, "
        + ("all but XOR and XNOR." if n == 2 else f"and the other {len(tables) - separable} have a contradiction."),
        [line(f"{separable} / {len(tables)} = ", answer(f"{number(100 * separable / len(tables), 1)}%"))],
        2,
    )
    frames = [opening, *(one_by_one(n) if n == 2 else by_ones(n)), closing]
    tiles = (
        tile(table, at if n == 2 else table.count("1") + 1, table == run.table)
        for at, table in enumerate(tables, start=1)
    )
    legend = tag(
        "div.legend",
        key_entry(OUTPUT_COLOURS[1], "●", "output 1"),
        tag(f"span.entry.swatch.can.{THRESHOLD}", "one neuron"),
        tag("span.entry.swatch.cannot.c6", "no neuron"),
    )
    wall = tag("div.column", tag(f"div.tiles.of{n}", *tiles, role="group", aria_label="Every function"), legend)
    return Show(stage("gallery", HINT, wall, chosen(run, n)), frames, PSEUDOCODE, [core.boolean.separability])


def one_by_one(inputs: int) -> Iterator[Frame]:
    for table, verdict in verdicts(inputs).items():
        reason = "a line has just its 1s on one side" if isinstance(verdict, Neuron) else "its inequalities contradict"
        say = f"{'One' if isinstance(verdict, Neuron) else 'No'} neuron computes {LABELS[table]} ({table}): {reason}."
        yield Frame(f"table {table}", say, proof(verdict), 1)


def by_ones(inputs: int) -> Iterator[Frame]:
    found = []
    for ones in range(2**inputs + 1):
        group = [verdict for table, verdict in verdicts(inputs).items() if table.count("1") == ones]
        found.append(sum(isinstance(verdict, Neuron) for verdict in group))
        say = (
            f"Of the {count(len(group), 'table')} with {count(ones, 'output')} of 1, "
            f"a plane cuts the 1s off from the 0s in {found[-1]}."
        )
        so_far = f"{' + '.join(map(str, found))} = " * (ones > 0)
        yield Frame(f"ones {ones}", say, [line(f"separable so far: {so_far}", answer(str(sum(found))))], 1)


def titled(table: Table) -> str:
    return f"{table}: {LABELS[table]}" if table in LABELS else table


def dots(name: str, corners: list[Row]) -> Element:
    """Strokes of no length, whose round ends are the dots."""
    return tag(f"path.{name}", d="".join(route([projected(row)]) + "h0" for row in corners))


@cache
def tile(table: Table, decided_at: int, is_chosen: bool) -> Element:
    n = inputs_of(table)
    verdict = verdicts(n)[table]
    can = isinstance(verdict, Neuron)
    drawn = [outline(n)]
    if n == 2:
        marks = boundary(verdict) if isinstance(verdict, Neuron) else (chord(verdict, output) for output in (0, 1))
        drawn += [tag("g.answer", *marks, data_shown=(decided_at, None)), dots("zeros", rows_with(table, 0))]
    drawn.append(dots("ones", rows_with(table, 1)))
    return tag(
        "button.tile",
        tag(
            "span.ruling.answer" + (f".can.{THRESHOLD}" if can else ".cannot.c6"),
            data_shown=(decided_at, None),
            data_lit=(decided_at, decided_at + 1),
        ),
        tag("svg", *drawn, viewBox="0 0 100 100", aria_hidden="true"),
        tag("span.label", LABELS[table]) if n == 2 else None,
        aria_label=f"Function {titled(table)}, {'' if can else 'not '}separable",
        aria_current="true" if is_chosen else None,
        data_edit=("set_table", table),
    )


def chosen(run: BooleanRun, inputs: int) -> Element:
    if run.scenario.inputs != inputs:
        return tag("div.chosen", tag("p.hint.editing", "Click a function to see it here, with its proof."))
    verdict = run.verdict
    return tag(
        "div.chosen.column",
        tag("h2", titled(run.table)),
        space(run.table, verdict, {}, first=-1),
        tag(
            "p",
            tag("span.answer", *(settings(verdict) if isinstance(verdict, Neuron) else ["Not separable"])),
            tag("button.editing", "Why?", data_edit=("show_view", "inequalities")),
        ),
    )
