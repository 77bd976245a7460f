"""How many functions one neuron can compute, beside how many there are."""

import math

import core.boolean.separability
from core.boolean.separability import census
from drawing.boolean.parts import stage
from drawing.boolean.words import THRESHOLD
from drawing.markup import Element, table, tag
from drawing.maths import answer, aside, line, number, shortened
from drawing.show import Frame, Show
from scenarios.boolean import MAX_INPUTS, PUBLISHED_COUNTS, BooleanRun
from scenarios.words import count

PSEUDOCODE = (
    "for each number of inputs:",
    "    list the canonical tables",
    "    keep those that have weights",
    "    count each one’s variants",
    "past six, quote the published count",
    "compare with all functions",
)
SLIDE = "The slide’s table swaps the two figures for 2 inputs: it is 14 of 16, not 16 of 14."


def all_functions(inputs: int) -> str:
    return number(2.0**2**inputs) if inputs > 5 else f"{1 << 2**inputs:,}"


def share(inputs: int, found: int) -> str:
    return f"{number(100 * found / (1 << 2**inputs), 1)}%"


def draw(run: BooleanRun) -> Show:
    counts = {n: census(n).threshold_functions for n in range(1, MAX_INPUTS + 1)} | PUBLISHED_COUNTS
    opening = Frame(
        "question",
        "A threshold function is one that a single neuron computes; what share of all functions are they?",
        [
            line("n inputs give 2ⁿ rows, and each row’s output is 0 or 1."),
            aside("Sorting the weights and making them positive gives a canonical table, so only those are tried."),
            aside("Each stands for its variants: the tables made by reordering and negating its inputs."),
        ],
        0,
    )
    closing = Frame(
        "answer",
        f"The share collapses: of the functions of {MAX_INPUTS} inputs one neuron computes just "
        f"{counts[MAX_INPUTS]:,}, so nearly all need a network.",
        [ratio(MAX_INPUTS, counts[MAX_INPUTS]), aside(SLIDE)],
        5,
    )
    frames = [opening, *(step(n, found) for n, found in counts.items()), closing]
    head = ("inputs", "threshold functions", "all functions", "share", "size, on a log scale")
    picture = table("table.census", head, (count_row(n, found, max(counts)) for n, found in counts.items()))
    notes = tag("p.hint", "Rows 1 to 6 are computed here. † Published figures. ", tag("span.answer", SLIDE))
    return Show(stage("count", "", tag("div.column", picture, notes)), frames, PSEUDOCODE, [core.boolean.separability])


def ratio(inputs: int, found: int) -> Element:
    return line(f"{found:,} / 2", tag("sup", str(2**inputs)), " = ", answer(share(inputs, found)))


def step(inputs: int, found: int) -> Frame:
    if inputs in PUBLISHED_COUNTS:
        say = f"For {inputs} inputs the count, {found:,}, is a published figure and is not computed here."
        return Frame(f"inputs {inputs}", say, [ratio(inputs, found)], 4)
    canonical, families = census(inputs)
    kept = "all" if families.total() == canonical else f"{families.total():,} of the"
    products = [f"{tables:,}×{size:,}" for size, tables in sorted(families.items())]
    return Frame(
        f"inputs {inputs}",
        f"With {count(inputs, 'input')}, {kept} {canonical:,} canonical tables have weights, "
        f"and their variants make {found:,} threshold functions.",
        [
            line(f"tables × variants: {' + '.join(shortened(products, 5))} = {found:,}"),
            ratio(inputs, found),
            *[aside(SLIDE)] * (inputs == 2),
        ],
        3,
    )


def count_row(inputs: int, found: int, most_inputs: int) -> Element:
    def bar(colour: str, bits: float) -> Element:
        return tag(f"span.digits.{colour}", style=f"width:{bits / 2**most_inputs:.1%}")

    def counted(*content: Element | str) -> Element:
        return tag("div.answer", *content, data_shown=(inputs, None))

    return tag(
        "tr",
        tag("th", str(inputs), scope="row"),
        tag(f"td.term.{THRESHOLD}", counted(tag("b", "† " * (inputs in PUBLISHED_COUNTS) + f"{found:,}"))),
        tag("td.term.muted", all_functions(inputs)),
        tag("td", counted(share(inputs, found))),
        tag("td", bar("muted", 2**inputs), counted(bar(THRESHOLD, math.log2(found)))),
        data_lit=(inputs, inputs + 1),
    )
