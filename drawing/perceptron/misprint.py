"""The slide's misprinted rule at work, with its threshold beside the corrected rule's."""

from typing import Any

from core.arrays import Matrix
from core.perceptron import threshold
from core.perceptron.threshold import Trial
from drawing.charts import Figure, axis, chart, dots, figure, stroke, trace
from drawing.markup import Element, key_entry, tag
from drawing.maths import answer, aside, factor, line, number, shortened, term, vector
from drawing.perceptron.stage import boundary_after, class_colour, stage
from drawing.perceptron.story import TESTS_SHOWN, weights
from drawing.plane import BEST, NOTHING, WEIGHTS, Plane
from drawing.show import Frame, Show, Telling
from scenarios.perceptron_misprint import Attempt, MisprintRun, with_bias
from scenarios.words import count

PSEUDOCODE = (
    "W ← 0, θ ← 0",
    "loop: take the next x; fire if W·x > θ",
    "    if that is right, go on",
    "    positive: W ← W + x, θ ← θ + 1  (misprint)",
    "    negative: W ← W − x, θ ← θ − 1  (misprint)",
    "stop after a pass with no mistake",
)


def draw_misprint(run: MisprintRun, plane: Plane) -> Show:
    trials, size = run.printed.trials, len(run.order)
    W = run.weights()
    every_test, n = len(trials) <= TESTS_SHOWN, 0

    def traces(n: int) -> dict[str, Any]:
        after = boundary_after(plane, W, n) | {uid: {"upto": n + 1} for uid in ("printed", "corrected")}
        if plane.projected:  # here a tie is right for a negative example
            fired = run.points.coordinates[plane.drawn] @ W[n, :-1] + W[n, -1] > 0
            after["wrong"] = plane.at(*plane.drawn[fired != run.points.positive[plane.drawn]])
        return after

    frames = [Frame("start", *opening(), traces=traces(0))]
    for turn, trial in enumerate(trials):
        n += trial.wrong
        if every_test or trial.wrong:
            marks = {"current": plane.at(run.order[trial.example])} | ({} if trial.wrong else {"previous": NOTHING})
            frames.append(Frame(f"turn {turn}", *testing(run, trial, turn // size, W, n), traces=traces(n) | marks))
    closing: dict[str, Any] = {
        "current": NOTHING,
        "previous": NOTHING,
        "corrected": {"upto": len(run.corrected.fixes) + 1},
    }
    frames.append(Frame("end", *ending(run), traces=closing))

    legend = tag(
        "div.strip",
        tag("b", "The threshold θ"),
        key_entry(WEIGHTS, "●", "as printed"),
        key_entry(BEST, "◇", "corrected"),
    )
    beside = tag("div.column.wander", legend, chart("history", "The threshold after each FIX, under both rules"))
    figures = {"plane": plane.figure(), "history": thresholds(run)}
    pace = "" if every_test else f"Only the FIXes among {len(trials):,} tests are steps"
    return Show(stage(plane, beside), frames, PSEUDOCODE, (threshold,), figures, [*run.notices, *plane.caveats()], pace)


def thresholds(run: MisprintRun) -> Figure:
    printed, corrected = ([0, *(fix.theta for fix in attempt.fixes)] for attempt in (run.printed, run.corrected))
    last, both = max(len(printed), len(corrected)) - 1, printed + corrected
    size = 11 if last < 40 else 4
    styles = {
        "corrected": (corrected, stroke(BEST, 2.5, "dash"), dots(BEST, size, "diamond-open", 2)),
        "printed": (printed, stroke(WEIGHTS), dots(WEIGHTS, size)),
    }
    return figure(
        [
            trace(uid, range(len(thetas)), thetas, "lines+markers", line=pen, marker=marker)
            for uid, (thetas, pen, marker) in styles.items()
        ],
        xaxis=axis("FIXes, n", -0.03 * last, 1.03 * last, dtick=1 + last // 8),
        yaxis=axis("θ", min(both) - 1, max(both) + 1, dtick=1 + (max(both) - min(both)) // 8),
    )


def opening() -> Telling:
    return (
        "As the slide prints it, a missed positive raises the threshold, which makes the unit harder to fire.",
        [
            line(term(WEIGHTS, "W = 0,  θ = 0"), ";  the unit fires when W·x > θ"),
            aside("The corrected rule moves θ the other way. Both take the examples as they are, unscaled."),
        ],
        0,
    )


def testing(run: MisprintRun, trial: Trial, passes: int, W: Matrix, n: int) -> Telling:
    place = run.order[trial.example]
    x, positive, before = run.points.coordinates[place], bool(run.points.positive[place]), W[n - trial.wrong]
    who = f"Pass {passes + 1}: {'positive' if positive else 'negative'} example {run.points.rows[place] + 1}"
    terms = shortened([f"{factor(w)}×{factor(value)}" for w, value in zip(before[:-1], x, strict=True)], 4)
    total, theta = number(float(trial.total)), number(-before[-1])
    if trial.fired and total == theta:  # rounding must not show "1 > 1"
        total = f"{trial.total.normalize():f}".replace("-", "−")
    maths = [line(f"W·x = {' + '.join(terms)} = ", answer(f"{total} {'>' if trial.fired else '≤'} {theta}"), " = θ")]
    does = "fires" if trial.fired else "does not fire"
    if not trial.wrong:
        return f"{who} {does}, which is right.", maths, 2
    sign, moves = ("+", "adds x but also raises θ") if positive else ("−", "subtracts x but also lowers θ")
    example = term(class_colour(positive), vector(x.tolist(), 4))
    maths += [
        line("W ← ", weights(before[:-1]), f" {sign} ", example, " = ", weights(W[n, :-1])),
        line(f"θ ← {theta} {sign} 1 = ", answer(number(trial.theta))),
    ]
    return f"{who} {does}, so FIX {n} {moves}, which works against it.", maths, 3 if positive else 4


def summary(name: str, colour: str, attempt: Attempt) -> Element:
    last, fixes = attempt.trials[-1], count(len(attempt.fixes), "FIX", "FIXes")
    state = f"{name}: W = {vector(with_bias(last)[:-1].tolist())},  θ = {number(last.theta)}"
    return line(
        term(colour, state),
        ",  ",
        answer("converged" if attempt.outcome == "converged" else "still wrong"),
        f" after {fixes}",
    )


def ending(run: MisprintRun) -> Telling:
    fixes = count(len(run.printed.fixes), "FIX", "FIXes")
    say = {
        "converged": f"The misprinted rule happens to converge here, after {fixes}; no theorem promises that it will.",
        "never ends": "A solution exists, but the misprinted rule never ends: each pass repeats these mistakes.",
        "step limit": f"Stopped after {fixes}: a solution exists, but the misprinted rule may never find it.",
    }[run.printed.outcome]
    if not run.separable:
        say = f"Stopped after {fixes}: these examples are not separable, so neither rule can ever finish."
    return say, [summary("as printed", WEIGHTS, run.printed), summary("corrected", BEST, run.corrected)], 5
