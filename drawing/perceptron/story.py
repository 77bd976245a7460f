"""What is said at each step of the perceptron's run, and the arithmetic under it."""

from typing import NamedTuple

import numpy as np

from core.arrays import Matrix, Vector
from core.perceptron.margin import Margin, Overlap
from drawing.markup import Element
from drawing.maths import answer, aside, factor, line, number, shortened, term, vector
from drawing.plane import BEST, NEGATIVE, POSITIVE, WEIGHTS
from drawing.show import Telling
from scenarios.perceptron import PerceptronRun
from scenarios.words import count

PSEUDOCODE = (
    "X ← (x, 1), negated if the example is negative",
    "W ← 0",
    "loop: take the next example X",
    "    if W·X > 0: it is right, so go on",
    "    else FIX: W ← W + X",
    "stop when every example is right in a row",
)
TESTS_SHOWN = 120
FIXES_SHOWN = 200


class Test(NamedTuple):
    turn: int
    fixes: int  # made so far, this one included
    fixed: bool


def tests_to_show(run: PerceptronRun) -> tuple[list[Test], str]:
    """Every test of a short run; of a longer one the FIXes, or some of them, and words that say so."""
    turns = run.fixes[-1].turn + 1 + len(run.F) * (run.outcome == "converged")
    if turns <= TESTS_SHOWN:
        made = np.searchsorted([fix.turn for fix in run.fixes], range(turns), side="right").tolist()
        return [Test(turn, n, run.fixes[n - 1].turn == turn) for turn, n in enumerate(made)], ""
    fixes, pace = fixes_to_show(run)
    return fixes, pace or f"Only the FIXes among {turns:,} tests are steps"


def fixes_to_show(run: PerceptronRun) -> tuple[list[Test], str]:
    fixes = [Test(fix.turn, n, True) for n, fix in enumerate(run.fixes, start=1)]
    if len(fixes) <= FIXES_SHOWN:
        return fixes, ""
    chosen = np.unique(np.geomspace(1, len(fixes), FIXES_SHOWN).round().astype(int))
    return [fixes[n - 1] for n in chosen], f"Only {len(chosen)} of the {len(fixes):,} FIXes are steps"


def example_number(run: PerceptronRun, i: int) -> int:
    """F's i-th example, as the user's table counts it."""
    return int(run.points.rows[run.order[i]]) + 1


def weights(W: Vector) -> Element:
    return term(WEIGHTS, vector(W.tolist()))


def opening(run: PerceptronRun) -> Telling:
    scaled = ", then scaled to length 1" * run.F.unit_length
    say = (
        f"W starts at zero; each example gets a 1 appended and is negated if negative{scaled}, so W·X > 0 means right."
    )
    maths = [line(term(WEIGHTS, "W"), " = ", weights(np.zeros(run.F.X.shape[1])))]
    if isinstance(run.verdict, Margin):
        best = term(BEST, f"V* = {vector(run.verdict.V_star.tolist())},  ε = {number(run.verdict.epsilon, 4)}")
        maths.append(line(best, ",  ", bound(run, run.verdict)))
    misprint = (
        "The last weight is minus the threshold, so a missed positive lowers the threshold; the slide says “increase”."
    )
    return say, [*maths, aside(misprint)], 1


def bound(run: PerceptronRun, margin: Margin) -> str:
    if run.F.unit_length:
        return f"n ≤ 1/ε² = {number(margin.bound, 2)}"
    return f"n ≤ (R/ε)² = ({number(margin.R)}/{number(margin.epsilon, 4)})² = {number(margin.bound, 2)}"


def testing(run: PerceptronRun, W: Matrix, test: Test) -> Telling:
    passes, i = divmod(test.turn, len(run.F))
    X, positive, point = run.F.X[i], bool(run.F.positive[i]), run.F.points[i].tolist()
    before = W[test.fixes - test.fixed]
    product = run.fixes[test.fixes - 1].product if test.fixed else float(before @ X)
    colour = POSITIVE if positive else NEGATIVE

    lifted = "−" * (not positive) + vector([*point, 1])
    if run.F.unit_length:
        lifted += f" / {number(float(np.hypot.reduce([*point, 1])))}"
    steps = [lifted] * (lifted != vector(X.tolist()))
    pairs = list(zip(before.tolist(), X.tolist(), strict=True))
    terms = [f"{factor(w)}×{factor(x)}" for w, x in (pairs if len(pairs) <= 4 else [*pairs[:4], pairs[-1]])]
    maths = [
        line(term(colour, "X"), *(f" = {step}" for step in steps), " = ", term(colour, vector(X.tolist()))),
        line(
            f"W·X = {' + '.join(shortened(terms, 4))} = ",
            answer(number(product), " ≤ 0" if test.fixed else " > 0"),
        ),
    ]
    who = f"Pass {passes + 1:,}: {'positive' if positive else 'negative'} example {example_number(run, i)}"
    if not test.fixed:
        return f"{who} is on its own side, so W stays as it is.", maths, 3
    fault = "is on the wrong side" if product else "gives W·X = 0, which is not yet right"
    say = f"{who} {fault}, so FIX {test.fixes:,} adds X to W"
    if run.repeats and test.fixes in run.repeats:
        say += f", and W is back where it was after FIX {run.repeats[test.fixes]}"
    change = [weights(before), " + ", term(colour, vector(X.tolist())), " = "] if len(X) <= 3 else ["W + X = "]
    return say + ".", [*maths, line(term(WEIGHTS, "W"), " ← ", *change, weights(W[test.fixes]))], 4


def ending(run: PerceptronRun, W: Vector) -> Telling:
    fixes, verdict = count(len(run.fixes), "FIX", "FIXes"), run.verdict
    if isinstance(verdict, Overlap):
        period = run.repeats and min(run.repeats) - run.repeats[min(run.repeats)]
        fate = f"W repeats every {period} FIXes for ever" if period else "the FIXes would never end"
        say = f"Not separable: the starred point lies among both classes, so no line can part them and {fate}."
        return say, [mixture(run, verdict, True), mixture(run, verdict, False)], 2
    cosine = float(verdict.cosines(W[None])[0])
    degrees = f"{np.degrees(np.arccos(cosine)):.2f}°"
    maths = [
        line(
            term(WEIGHTS, "W"),
            " = ",
            weights(W),
            ",  ",
            term(BEST, f"V* = {vector(verdict.V_star.tolist())}"),
        ),
        line(
            f"cos = V*·W / |W| = {number(float(verdict.V_star @ W))} / {number(float(np.linalg.norm(W)))}",
            f" = {number(cosine, 4)}, an angle of ",
            answer(degrees),
        ),
        line(f"ε = {number(verdict.epsilon, 4)},  {len(run.fixes):,} = {bound(run, verdict)}"),
    ]
    if run.outcome == "converged":
        within = f"within the bound of {number(verdict.bound, 2)}"
        return (
            f"Every example is right, so it has converged: {fixes}, {within}, with W {degrees} from V*.",
            maths,
            5,
        )
    say = (
        f"Stopped at the step limit after {fixes}; the examples are separable, "
        f"so it would finish within {number(verdict.bound, 0)}."
    )
    return say, maths, 2


def mixture(run: PerceptronRun, overlap: Overlap, positive: bool) -> Element:
    members = np.flatnonzero((overlap.shares > 0) & (run.F.positive == positive))
    terms = [f"{number(overlap.shares[i])}×{vector(run.F.points[i].tolist(), 4)}" for i in members]
    total = " + ".join(shortened(terms, 3))
    side = term(POSITIVE if positive else NEGATIVE, f"{'positives' if positive else 'negatives'}: {total}")
    return line(side, " = ", answer(vector(overlap.point.round(12).tolist(), 4)))
