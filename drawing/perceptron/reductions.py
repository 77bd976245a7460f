"""The three reductions that make labelled points into the proof's set F: a side view, a table and four steps."""

import numpy as np

from core.arrays import Integers, Matrix, Vector
from core.perceptron.examples import Examples
from core.perceptron.margin import Margin
from drawing.markup import Element, Node, svg, table, tag
from drawing.maths import answer, line, number, term, vector
from drawing.perceptron.sketch import arrow, dot, stroke, words
from drawing.perceptron.stage import class_colour
from drawing.perceptron.story import example_number
from drawing.plane import BEST
from drawing.show import Telling
from scenarios.perceptron import PerceptronRun

NAMES = ("given", "append", "negate", "scale", "hypothesis")
SIZE, REACH = 400, 165
ROWS_LISTED, POINTS_DRAWN = 8, 150


def stages(F: Examples) -> list[Matrix]:
    """The examples as given, with the 1, with the negatives negated, and as the perceptron gets them."""
    lifted = Examples(F.points, np.ones(len(F), dtype=bool), unit_length=False).X
    return [F.points, lifted, Examples(F.points, F.positive, unit_length=False).X, F.X]


def chosen(run: PerceptronRun, most: int) -> Integers:
    """Examples spread over F, with one of each class and the one that decides the verdict."""
    verdict, positive = run.verdict, run.F.positive
    telling = (run.F.X @ verdict.V_star).argmin() if isinstance(verdict, Margin) else verdict.shares.argmax()
    if len(positive) <= most:
        return np.arange(len(positive))
    spread = np.linspace(0, len(positive) - 1, most - 3).astype(int)
    return np.unique([*spread, positive.argmax(), positive.argmin(), telling])


def reductions(run: PerceptronRun) -> tuple[Element, list[Telling]]:
    """The panel, and what is said of each reduction. The step after them is for the hypothesis."""
    forms = stages(run.F)
    return tag("div.reductions", side_view(run, forms), listed(run, forms), data_shown=(0, 5)), tellings(run, forms)


def side_view(run: PerceptronRun, forms: list[Matrix]) -> Element:
    """Seen along V*'s boundary, which leaves every V*·X as it is."""
    margin = run.verdict if isinstance(run.verdict, Margin) else None
    dimensions, drawn = run.F.points.shape[1], chosen(run, POINTS_DRAWN)
    across = margin.V_star[:-1] if margin and dimensions > 1 else np.eye(dimensions)[0]
    across = across / np.hypot.reduce(across)
    flat = [np.column_stack([X[drawn, :dimensions] @ across, X[drawn, dimensions:].sum(axis=1)]) for X in forms]
    wide = max(float(np.hypot(*flat[1].T).max()), 1.0)
    # Unit vectors are small at the points' own scale, so the view zooms in: at once, if they would be lost.
    close = 1.0 if run.F.unit_length else wide
    reaches = (wide, wide, wide, close if wide > 3 else wide, close)
    centre = np.full(2, SIZE / 2)

    def layer(step: int, reach: float) -> Element:
        def place(xy: Matrix | Vector) -> Matrix:
            pixels: Matrix = centre + xy * (1, -1) * REACH / reach
            return pixels

        parts: list[Node] = []
        if step >= 3 and run.F.unit_length:
            parts += [dot("guide", centre, round(REACH / reach, 1)), words("muted", "length 1", 6, 24)]
        elif step:
            for height in (1, -1)[:step]:
                y = place(np.array([0, height])).item(1)
                parts.append(stroke("guide", np.array([0, y]), np.array([SIZE, y])))
                parts.append(words("muted", number(height), 4, y + (-8 if height > 0 else 24)))
        if step == 4 and margin:
            V = np.array([margin.V_star[:-1] @ across, margin.V_star[-1]])
            edge, least = V[::-1] * (2 * reach, -2 * reach), margin.epsilon * V
            parts.append(tag(f"g.{BEST}", stroke("band", *place(np.array([edge, -edge, least - edge, least + edge])))))
            label = words(f"name.{BEST}", "V*", *place(V * reach * 1.11) + np.array([0, 8]), text_anchor="middle")
            parts += [arrow(BEST, centre, place(V)), stroke(f"ray.{BEST}", place(V), place(V * reach)), label]
        for i, before, now in zip(drawn, place(flat[max(min(step, 3) - 1, 0)]), place(flat[min(step, 3)]), strict=True):
            name, size = class_colour(run.F.positive[i]), 9 if len(drawn) <= 30 else 5
            if step < 4 and reach == wide and len(drawn) <= 30:
                parts.append(stroke(f"moved.{name}", before, now))
            x, y = (now - size).round(1).tolist()
            corner = size * bool(run.F.positive[i])
            parts.append(tag(f"rect.mark.{name}", x=x, y=y, width=2 * size, height=2 * size, rx=corner))
        return tag("g", *parts, data_shown=(step, step + 1))

    axes = tag("path.axis", d=f"M0 {SIZE / 2}H{SIZE}M{SIZE / 2} 0V{SIZE}")
    layers = (layer(step, reach) for step, reach in enumerate(reaches))
    picture = svg(
        "svg.sketch", SIZE, SIZE, "The examples as vectors", tag("svg", axes, *layers, width=SIZE, height=SIZE)
    )
    view = "The points →" if dimensions == 1 else f"Projected: {'across V*’s line' if margin else 'first axis'} →"
    return tag("div.column", tag("p.caption", f"{view}, new axis ↑"), picture)


def listed(run: PerceptronRun, forms: list[Matrix]) -> Element:
    margin, rows = run.verdict if isinstance(run.verdict, Margin) else None, chosen(run, ROWS_LISTED)
    headings = ("x", "X = (x, 1)", "X, negated if ■", "X / |X|" if run.F.unit_length else "X", "X")

    def page(step: int) -> Element:
        def row(i: int) -> Element:
            positive, X = run.F.positive[i], forms[min(step, 3)][i]
            cells = [f"{'●' if positive else '■'} {example_number(run, i)}", vector(X.tolist(), 3)]
            changed = step == 1 or (step == 2 and not positive) or (step == 3 and run.F.unit_length)
            if step == 4 and margin:
                product = float((run.F.X @ margin.V_star)[i])
                cells.append(number(product, 4))
                changed = product <= margin.epsilon * (1 + 1e-9)
            return tag(
                f"tr.{class_colour(positive)}" + ".changed" * bool(changed), *(tag("td", cell) for cell in cells)
            )

        head = ["", headings[step], *["V*·X"] * bool(step == 4 and margin)]
        return tag("div", table("table", head, map(row, rows.tolist())), data_shown=(step, step + 1))

    rest = tag("p.hint", f"{len(rows)} of the {len(run.F):,} examples") if len(rows) < len(run.F) else None
    return tag("div.listed", *map(page, range(5)), rest)


def tellings(run: PerceptronRun, forms: list[Matrix]) -> list[Telling]:
    negatives = np.flatnonzero(~run.F.positive)
    i = int(negatives[np.abs(run.F.points[negatives]).sum(axis=1).argmax()])
    x, lifted, negated, X = (term(class_colour(False), vector(form[i].tolist())) for form in forms)
    who, length = f"example {example_number(run, i)}: ", number(float(np.linalg.norm(forms[1][i])))
    scale: Telling = (
        "Scale every example to length 1, which changes the size of W·X but never its sign.",
        [line(who, "X = ", negated, f" / {length} = ", X)],
        2,
    )
    unscaled: Telling = (
        "Unit length is off, so the examples keep their lengths, and the proof uses the longest, R, in place of 1.",
        [line("R = the largest |X| = ", answer(number(run.F.R)))],
        2,
    )
    return [
        (
            "The task is a W and a threshold θ that fire on the positives only; three reductions simplify it.",
            [line("a positive needs W·x > θ,  a negative needs W·x < θ"), line(who, "x = ", x)],
            -1,
        ),
        (
            "Append a 1 to every example, so that the threshold becomes one more weight, −θ.",
            [line("W·x − θ = (W, −θ)·(x, 1)"), line(who, x, " becomes ", lifted)],
            0,
        ),
        (
            "Negate the negative examples, so that every example asks for the same thing: W·X > 0.",
            [line("W·X < 0 exactly when W·(−X) > 0"), line(who, lifted, " becomes ", negated)],
            1,
        ),
        scale if run.F.unit_length else unscaled,
    ]
