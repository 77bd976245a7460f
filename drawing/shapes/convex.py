"""The convexity steps: what convex means, each family of sensors, and the sum."""

from collections.abc import Iterator

import numpy as np

import core.shapes.convexity
from core.arrays import Integers
from core.shapes.convexity import THRESHOLD, WEIGHTS, Tally, firing
from drawing.cells import paintable
from drawing.markup import Element, scroller, slot, table, tag
from drawing.maths import answer, aside, factor, line, number, term
from drawing.shapes.marks import GAP, INNER, OUTER, corner_marks, gap_marks, triple_marks
from drawing.show import Frame, Show
from scenarios.shapes import ConvexRun, clearest
from scenarios.words import count

PSEUDOCODE = (
    "for each triple p, q, r with q between p and r:",
    "    if p and r are painted and q is blank:",
    f"        add {number(WEIGHTS['gap'])} to Σ",
    "add −1 for each outer corner, +1 for each inner",
    f"say “convex” if Σ > {number(THRESHOLD)}",
)
DEFINITION = (
    "the figure is one piece, and every cell whose centre lies on the straight line "
    "between two painted cells’ centres is painted too."
)
HINT = "Drag to paint. Start on a painted cell to rub out."
ALONG = {
    "rows": "Along the rows",
    "columns": "Down the columns",
    "diagonals": "Along the diagonals",
    "knight’s moves": "Along lines of knight’s moves",
    "other slopes": "Along all the other slopes",
}
LOOKS = {"outer corners": (OUTER, "●"), "inner corners": (INNER, "■")}
FIRST_TALLY = 2  # the frame


def draw(run: ConvexRun) -> Show:
    frames = [*opening(run), *(slope_frame(run, tally) for tally in run.lines), corner_frame(run), closing(run)]
    convex = run.verdict.convex
    verdict = tag(
        f"p.outcome.answer.{'c2' if convex else GAP}",
        f"Σ = {number(run.verdict.total)} {'>' if convex else '≤'} {number(THRESHOLD)}: ",
        "convex" if convex else "not convex",
    )
    stage = tag(
        "div.shapes.convexity",
        tag("div.easel", paintable(run.X, ("paint",), "The figure", slot("marks", "g")), data_thumbnail=True),
        tag(
            "div.column",
            tag("div.strip", slot("quick"), tag("span.hint.editing", HINT)),
            tag("p.meaning", tag("b", "Convex on a grid: "), DEFINITION),
            scroller("div.grows", "The sensors", tally_table(run)),
            verdict,
        ),
    )
    return Show(stage, frames, PSEUDOCODE, [core.shapes.convexity])


def tally_table(run: ConvexRun) -> Element:
    def row(place: int, tally: Tally) -> Element:
        frame = FIRST_TALLY + min(place, len(run.lines))
        colour, sign = LOOKS.get(tally.name, (GAP, "×"))
        name = tally.name if tally.name in LOOKS else f"gaps: {tally.name}"

        def found(value: int) -> Element:
            return tag("td", tag("b.answer", number(value), data_shown=(frame, None)))

        return tag(
            "tr",
            tag("th", tag(f"span.sign.term.{colour}", sign, aria_hidden="true"), name, scope="row"),
            tag("td", f"{len(tally.sensors):,}"),
            found(len(tally.firing)),
            tag("td", "+" * (tally.weight > 0) + number(tally.weight)),
            found(tally.total),
            data_lit=(frame, frame + 1),
            data_follow=True,
        )

    rows = (row(place, tally) for place, tally in enumerate(run.tallies))
    return table("table.tallies", ("Sensors for", "number", "firing", "weight", "sum"), rows)


def specimen(run: ConvexRun, sensors: Integers, fired: Integers) -> Integers | None:
    """The triple to light up: one that fires, or else one that lies in the figure."""
    return clearest(fired if len(fired) else firing(sensors, run.X, (1, 1, 1)))


def triple_line(run: ConvexRun, triple: Integers | None) -> Element:
    if triple is None:
        return aside("No two painted cells have a cell’s centre between them on these lines.")
    p, q, r = (f"({row}, {column})" for row, column in (triple + 1).tolist())
    if run.X[tuple(triple[1])]:
        return line(f"p = {p} and r = {r} are painted, and so is q = {q}: quiet")
    return line(f"p = {p} and r = {r} are painted, but ", term(GAP, f"q = {q} is blank: it fires"))


def opening(run: ConvexRun) -> Iterator[Frame]:
    sensors = np.concatenate([tally.sensors for tally in run.lines])
    triple = specimen(run, sensors, run.violations)
    rows, columns = run.X.shape
    yield Frame(
        "figure",
        "A body is convex if every point between two of its points is in it too. Is this figure?"
        if run.X.any()
        else "Nothing is painted yet. Drag across the grid to paint a figure.",
        [
            line(f"{int(run.X.sum())} of {rows} × {columns} cells are painted"),
            aside("A cell is (row, column), from the top left. Cells that share a side are in one piece."),
        ],
        slots={"marks": triple_marks(run.X, triple)},
    )
    yield Frame(
        "sensors",
        "Give the perceptron a sensor for every three cells in line. Each reads only three, so its order is three.",
        [line(f"{len(sensors):,} sensors; each fires on painted, blank, painted"), triple_line(run, triple)],
        0,
    )


def slope_frame(run: ConvexRun, tally: Tally) -> Frame:
    fired, triple = len(tally.firing), specimen(run, tally.sensors, tally.firing)
    found = (
        f"{count(fired, 'sensor finds', 'sensors find')} a blank cell between two painted ones"
        if fired
        else "no blank cell lies between two painted ones, so no sensor fires"
    )
    return Frame(
        tally.name,
        f"{ALONG[tally.name]}, {found}.",
        [triple_line(run, triple), line(f"{fired:,} × {factor(tally.weight)} = ", answer(number(tally.total)))],
        2 if fired else 1,
        {"marks": [*gap_marks(tally.firing), *triple_marks(run.X, triple)]},
    )


def corner_frame(run: ConvexRun) -> Frame:
    outer, inner = run.corners
    return Frame(
        "corners",
        "Scattered cells may have no centre between them, so more sensors of three cells count the corners.",
        [
            line(
                term(OUTER, f"−{len(outer.firing)} outer"),
                " + ",
                term(INNER, f"{len(inner.firing)} inner"),
                " = ",
                answer(number(outer.total + inner.total)),
            ),
            aside("One piece with no hole gives −4, and more pieces give less. A hole would have fired triples."),
        ],
        3,
        {"marks": corner_marks(outer.firing, inner.firing)},
    )


def closing(run: ConvexRun) -> Frame:
    (outer, inner), gaps, triple = run.corners, len(run.violations), clearest(run.violations)
    marks = [*gap_marks(run.violations), *triple_marks(run.X, triple)]
    if gaps:
        say = f"The figure is not convex: {count(gaps, 'triple fires', 'triples fire')}, and one is enough."
    elif not run.verdict.convex:
        say = f"The figure is not convex: no triple fires, but its {run.pieces} pieces have too many outer corners."
        marks = corner_marks(outer.firing, inner.firing)
    elif run.X.any():
        say = "The figure is convex: no triple fires, and its corners are those of one piece."
    else:
        say = "Nothing is painted, so no sensor fires, and the empty figure counts as convex. Drag to paint one."
    total = line(
        "Σ = ",
        term(GAP, f"{gaps:,} × {factor(WEIGHTS['gap'])}"),
        " − ",
        term(OUTER, str(len(outer.firing))),
        " + ",
        term(INNER, str(len(inner.firing))),
        " = ",
        answer(number(run.verdict.total)),
        f" {'>' if run.verdict.convex else '≤'} {number(THRESHOLD)}",
    )
    return Frame("verdict", say, [total, *([triple_line(run, triple)] if gaps else [])], 4, {"marks": marks})
