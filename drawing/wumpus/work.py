"""The work of full enumeration, the fringe sum and elimination on one board."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from heapq import nlargest
from itertools import pairwise
from math import log

from core.wumpus.elimination import Waiting, tables
from core.wumpus.world import Square, neighbours
from drawing.markup import Element, frame_ranges, meter, slot, table, tag
from drawing.maths import answer, aside, chance, line, probability
from drawing.show import Frame, Show
from drawing.wumpus.board import board, hint_for, stage
from drawing.wumpus.derivation import formula
from drawing.wumpus.numbers import many, power, weight
from drawing.wumpus.summing import SOURCES
from scenarios.words import count, large, listing
from scenarios.wumpus.runs import WorkRun, named

PSEUDOCODE = (
    "enumeration: a term for each placement on unknown",
    "fringe sum: a term for each placement on the fringe",
    "elimination: for each square in turn:",
    "    multiply each row by p, and by 1 − p",
    "    add up rows that leave the same breezes waiting",
    "normalise",
)
METHODS = {
    "enumeration": ("Full enumeration", "muted", "term"),
    "fringe": ("Fringe sum", "c1", "term"),
    "elimination": ("Elimination", "c3", "product"),
}
ROWS_DRAWN = 4


def draw_work(run: WorkRun) -> Show:
    world, query = run.world, run.query
    frames = [*sums(run), *eliminations(run), closing(run)]
    lit: dict[Square, list[int]] = defaultdict(list)
    for square in world.unvisited:
        lit[square] += [0] * (square != query) + [1] * (square != query and square in world.frontier)
    for number, (square, _) in enumerate(run.stages, start=2):
        lit[square].append(number)
    lit[query].append(len(frames) - 1)
    picture = stage(
        board(world, query, run.answer.pits, lit={square: frame_ranges(own) for square, own in lit.items()}),
        hint_for(world),
        tag(
            "div.methods", bar(run, "enumeration"), tag("div", bar(run, "fringe"), data_shown=(1, None)), slot("swept")
        ),
        tag("p.hint", "The bars have a logarithmic scale: doubling the work adds a fixed length."),
        slot("working"),
    )
    return Show(picture, frames, PSEUDOCODE, SOURCES)


def bar(run: WorkRun, method: str, done: int | None = None) -> Element:
    name, colour, unit = METHODS[method]
    amount = run.work[method] if done is None else done
    share = log(2 * amount) / log(2 * max(run.work.values()))
    return tag(f"div.method.answer.{colour}", tag("b.term", name), tag("strong", many(amount, unit)), meter(share))


def sums(run: WorkRun) -> Iterator[Frame]:
    unknown, fringe, work = len(run.world.unvisited) - 1, len(run.world.fringe(run.query)), run.work
    yield Frame(
        "enumeration",
        f"Full enumeration tries every placement of pits on the {count(unknown, 'unknown square')}, "
        "for each value of the query.",
        [line(power(unknown), " = ", answer(f"{work['enumeration']:,}"))],
        0,
        {"swept": [], "working": []},
    )
    yield Frame(
        "fringe",
        f"The fringe sum leaves out “other”, but still doubles with each of the {count(fringe, 'fringe square')}.",
        [
            line(power(fringe), " = ", answer(f"{work['fringe']:,}")),
            line(f"Over both values of the query, the breezes allow {count(sum(run.counts), 'model')}."),
        ],
        1,
    )


def eliminations(run: WorkRun) -> Iterator[Frame]:
    done = 0
    for (square, products), (before, after) in zip(run.stages, pairwise(tables(run.stages, run.world.P)), strict=True):
        done += len(products)
        if square in run.world.safe:
            why = "a calm square rules out a pit there, so each row is only multiplied by 1 − p"
        elif neighbours(square).isdisjoint(run.world.breezes):
            why = "no breeze depends on it, so its two cases add up to 1"
        else:
            why = "each row is tried with a pit and without, and those that leave the same breezes waiting are added"
        ruled_out = 2 * len(before) - len(products)
        yield Frame(
            f"eliminate {square}",
            f"Elimination sums out {named(square)}: {why}.",
            [
                line(
                    f"{count(len(before), 'row')} × 2 − {ruled_out:,} ruled out = {count(len(products), 'product')}, "
                    "which add up to ",
                    answer(count(len(after), "row")),
                ),
                line(f"products so far: {done - len(products):,} + {len(products):,} = {done:,}"),
            ],
            3 if len(after) == len(products) else 4,
            {"swept": [bar(run, "elimination", done)], "working": [rows_table(after)]},
        )


def rows_table(rows: Mapping[Waiting, Decimal]) -> Element:
    drawn = [
        tag("tr", tag("td", listing(map(named, sorted(waiting)), 5) or "none"), tag("td", weight(rows[waiting])))
        for waiting in nlargest(ROWS_DRAWN, rows, key=rows.__getitem__)
    ]
    if len(rows) > ROWS_DRAWN:
        drawn[-1] = tag("tr", tag("td", f"and {len(rows) - ROWS_DRAWN + 1:,} more rows"), tag("td"))
    return table("table.listed", ["Breezes waiting for a pit", "Weight"], drawn)


def closing(run: WorkRun) -> Frame:
    work, (pit, none), posterior = run.work, run.answer.joint, run.answer.pits[run.query]
    small = aside("On a fringe this small, elimination saves nothing over the fringe sum.")
    return Frame(
        "compared",
        f"No square is left, and all three give {chance(posterior)}: by {many(work['enumeration'], 'term')}, "
        f"by {large(work['fringe'])}, or by {many(work['elimination'], 'product')}.",
        [
            line(
                *formula("P(Q | known, b) = ", run.query),
                f"{weight(pit)} / ({weight(pit)} + {weight(none)}) = ",
                answer(probability(posterior)),
            ),
            small
            if work["elimination"] >= work["fringe"]
            else aside("One more sweep, backwards, splits the total by pit or no pit for every square at once."),
        ],
        5,
    )
