"""What is said as each of the four learners takes its turn, and the arithmetic under it."""

from collections.abc import Mapping

from drawing.linear.parts import COLOURS, svm_line, weights
from drawing.markup import Node, tag
from drawing.maths import answer, aside, joined, line, number, sub, term, vector
from drawing.show import Telling
from scenarios.linear import LEARNERS, LinearRun
from scenarios.words import count

PSEUDOCODE = (
    "y = ±1 is the class; every W starts at 0",
    "perceptron: on a mistake, W ← W + y (x, 1)",
    "    pocket: keep W if it has fewest wrong",
    "Adaline: step down the squared error",
    "SVM: take the margin’s worst violator,",
    "    and change the α’s to mend it",
    "compare the four boundaries",
)


def opening(run: LinearRun) -> Telling:
    separable = "can be separated" if run.separable else "cannot be separated"
    say = f"Four learners take turns on the same {len(run.F):,} points, which {separable} by a flat boundary."
    margin = "a hard margin, which no point may enter" if run.C is None else f"a soft margin, with C = {number(run.C)}"
    rule = line("right means y (w·x + b) > 0;  W = (w, b), the weights and then the bias")
    return say, [rule, aside(f"A point on a boundary counts as wrong. The SVM will use {margin}.")], 0


def fixing(run: LinearRun, n: int) -> Telling:
    step, point = run.fixes[n - 1], run.order[run.fixes[n - 1].fix.example]
    before, best = (run.fixes[n - 2].fix.W, run.fixes[n - 2].fewest) if n > 1 else (0 * step.kept, len(run.F))
    better = step.fewest < best
    pocket = "the pocket takes the new W, the best so far" if better else "the pocket keeps its W, as this is no better"
    if n < len(run.fixes):
        fix = "adds it to" if run.points.positive[point] else "subtracts it from"
        say = f"FIX {n:,}: point {run.number_of(point)} is wrong, so the perceptron {fix} W; {pocket}."
    else:
        fate = {
            "converged": "leaves no point wrong, so the perceptron stops, however near its boundary passes",
            "not separable": "is the last allowed, as the perceptron would never settle",
            "step limit": "is the last allowed, though the perceptron would finish in time",
        }
        say = f"FIX {n:,} {fate[run.perceptron_outcome]}; {pocket}."
    old, new = (weights("perceptron", run.tidy(W)) for W in (before, step.fix.W))
    sign, X = ("+", run.F.X[point]) if run.points.positive[point] else ("−", -run.F.X[point])
    change = [old, f" {sign} {vector(X.tolist())}"] if len(X) <= 3 else [f"W {sign} (x, 1)"]
    tally = f"{step.wrong:,} wrong {'<' if better else '≥'} {best:,}"
    kept = line(answer(tally), ", so the pocket holds ", weights("pocket", run.tidy(step.kept)))
    return say, [line("W ← ", *change, " = ", new), kept], 2 if better else 1


def descending(run: LinearRun, n: int) -> Telling:
    step = run.passes[n - 1]
    error = run.passes[n - 2].error if n > 1 else 1.0
    say = f"Pass {n:,}: Adaline cuts the squared gap between score and y, counting even the points that are right."
    if step.error > error + 1e-9:
        say = f"Pass {n:,}: the rate is too high, so Adaline steps right over the valley and its error grows."
    if n == len(run.passes):
        fate = {
            "converged": "the slope is level, so Adaline stops at the least-squares fit",
            "diverged": "Adaline has diverged, because its rate is above 2",
            "step limit": "Adaline has used all its passes, short of the least-squares fit",
        }
        say = f"Pass {n:,}: {fate[run.adaline_outcome]}, with {count(run.wrong(step.W), 'point')} wrong."
    downhill, U = vector(step.downhill.round(12).tolist(), 3), weights("adaline", step.U.round(12))
    move = f"{number(step.eta)} × {downhill} = " if len(step.U) <= 3 else ""
    own_units = vector(run.tidy(step.W).tolist(), 3)
    maths = [
        line(f"U ← U + η mean((y − U·Z) Z) = {'U + ' * bool(move)}{move}", U),
        line(f"mean (y − U·Z)²:  {number(error, 4)} → ", answer(number(step.error, 4))),
        aside(f"Z is (x, 1) standardised, and U its weights. In the points’ units W = {own_units}."),
    ]
    return say, maths, 3


def pushing(run: LinearRun, n: int) -> Telling:
    step = run.pushes[n - 1]
    point = run.number_of(step.point)
    alphas = dict(zip(step.support.tolist(), step.alpha.tolist(), strict=True))
    listed = [
        tag("span", "α", sub(str(run.number_of(place))), f" = {number(alphas[place])}") for place in [*alphas][:5]
    ]
    more = f",  and {len(alphas) - len(listed):,} more" * (len(alphas) > len(listed))
    maths = [line(*joined(",  ", listed), more), svm_line(run, step)]
    if n == 1:
        return "The SVM starts from one point of each class, and takes the best margin for those two.", maths, 4
    fault = "is on the wrong side" if step.before < 0 else "is inside the margin"
    if step.before > 1:
        fault = "still pushes although it is clear of the margin"
    cures = {0: "the α’s change until its own is 0", run.C: "its α rises to the limit C"}
    cure = cures.get(alphas.get(step.point, 0), "the α’s change until it is on the margin")
    test = line(f"point {point}:  y (w·x + b) = {number(round(step.before, 9), 4)} {'<' if step.before < 1 else '>'} 1")
    done = "; that was the last violator." if n == len(run.pushes) else "."
    return f"SVM step {n:,}: point {point} {fault}, so {cure}{done}", [test, *maths], 5


def ending(run: LinearRun) -> Telling:
    boundaries, support = run.boundaries(), count(len(run.pushes[-1].support), "support vector")
    wrong = {name: run.wrong(W) for name, W in boundaries.items()}
    if run.margin is None:
        say = (
            f"No flat boundary separates these points: the pocket’s best has {wrong['pocket']:,} wrong, "
            "and the SVM does best with w = 0, no boundary at all."
        )
    elif run.C is None:
        say = f"The SVM has the widest margin there is, {number(run.margin)} on each side, held by {support}."
    else:
        start = (
            "The margin is soft, so points may enter it:" if run.separable else "No flat boundary separates the points;"
        )
        say = (
            f"{start} with C = {number(run.C)} the SVM has {wrong['svm']:,} wrong "
            f"and a margin of {number(run.margin)}, held by {support}."
        )
    clearances = {name: gap for name, W in boundaries.items() if (gap := run.clearance(W)) is not None}
    maths = [
        line("wrong:  ", *scores(wrong)),
        *[line("clear by:  ", *scores(clearances))] * bool(clearances),
        svm_line(run, run.pushes[-1]),
    ]
    return say, maths, 6


def scores(values: Mapping[str, float]) -> list[Node]:
    return joined(",  ", (term(COLOURS[name], f"{LEARNERS[name]} {number(value)}") for name, value in values.items()))
