"""A step for each line that is found, with the unseen points that the lines so far dispute."""

import numpy as np

from core.generalisation import lines, worlds
from core.perceptron import examples
from drawing.charts import axis, dots, trace
from drawing.generalisation import parts
from drawing.generalisation.parts import TEST, TRAINING, TRUTH, percent
from drawing.markup import Element, key_entry
from drawing.maths import answer, aside, line, term, vector
from drawing.plane import NOTHING, WEIGHTS, Plane, Window, path
from drawing.show import Frame, Show
from scenarios.generalisation.separators import SeparatorsRun
from scenarios.words import count

DISPUTED = "c4"
PSEUDOCODE = (
    "take one training set",
    "for each line wanted:",
    "    shuffle, and start W at random",
    "    train a perceptron",
    "    mark unseen points in dispute",
    "count the disputed points",
)


def draw_separators(run: SeparatorsRun, window: Window | None) -> Show:
    tested = run.test_errors is not None
    plane = Plane(run.points, window or (parts.WINDOW if tested else None))
    curves = ["training", "share", *["test"] * tested]
    frames = [Frame("start", *opening(run), 0, traces=parts.first(0, *curves, "disputed", "previous"))]

    # What only grows is sent once, in the order that it appears.
    joins = len(run.lines) - np.sum(run.disputes, axis=0)
    in_dispute = run.unseen[np.argsort(joins, kind="stable")[: run.disputes[-1].sum()]]
    for n, W in enumerate(run.lines):
        traces = parts.first(n + 1, *curves) | parts.first(int(run.disputes[n].sum()), "disputed")
        traces |= parts.first(len(parts.boundaries(plane, run.lines[:n])["x"]), "previous")
        traces["boundary"] = parts.boundaries(plane, [W])
        frames.append(Frame(f"line {n + 1}", *finding(run, n), 4 if n else 3, traces=traces))
    every_line = parts.boundaries(plane, run.lines)
    closing = parts.first(len(every_line["x"]), "previous") | {"boundary": NOTHING}
    frames.append(Frame("end", *ending(run), 5, traces=closing))

    points = parts.layered(
        plane,
        trace("unseen", mode="markers", marker=dots("edge", 5)) | path(run.unseen.tolist()),
        *[parts.true_line(plane)] * tested,
        "previous",
        "boundary",
        trace("disputed", mode="markers", marker=dots(DISPUTED, 11, "triangle-up")) | path(in_dispute.tolist()),
        "points",
    )
    points["data"][1 + tested] |= every_line | {"opacity": 0.5}
    points["data"][1 + tested]["line"]["width"] = 2

    numbers = range(1, len(run.lines) + 1)
    shares = [float(dispute.mean()) for dispute in run.disputes]
    errors = parts.error_chart(
        [
            parts.series("share", numbers, 100 * np.array(shares), DISPUTED, "triangle-up"),
            parts.series("training", numbers, 100 * np.array(run.training_errors), TRAINING, "circle", "markers"),
            *[parts.series("test", numbers, 100 * np.array(run.test_errors or []), TEST, "diamond", "markers")]
            * tested,
        ],
        axis("line", 0.4, len(numbers) + 0.6, dtick=1 if len(numbers) < 10 else 2 if len(numbers) <= 16 else 5),
        "share of the points",
        100 * max(0.4, *shares, *run.training_errors, *run.test_errors or ()),
        ticksuffix="%",
    )
    keys = [
        *plane.class_keys(),
        key_entry("muted", "•", "unseen"),
        key_entry(DISPUTED, "▲", "disputed"),
        key_entry(WEIGHTS, "━", "W"),
        key_entry(TRUTH, "╍", "true line") if tested else None,
    ]
    error_keys = [parts.TRAINING_KEY, parts.TEST_KEY if tested else None, key_entry(DISPUTED, "▲", "disputed so far")]
    stage = parts.stage(keys, error_keys, "Each line’s errors, and the share of unseen points in dispute")
    return Show(stage, frames, PSEUDOCODE, (lines, worlds, examples), {"plane": points, "errors": errors}, run.notices)


def opening(run: SeparatorsRun) -> tuple[str, list[Element]]:
    size, positives = len(run.points.positive), int(run.points.positive.sum())
    say = (
        f"Many lines separate these {size} training points, and the points cannot say which is right."
        if run.separable
        else f"No line separates these {size} training points, so each perceptron keeps the best line that it meets."
    )
    maths = [line(f"{positives} positive + {size - positives} negative to train on; {len(run.unseen)} unseen")]
    if run.test_errors is None:
        maths.append(aside("No true line is known for these points, so there is no test error."))
    return say, maths


def share_line(colour: str, name: str, share: float, among: int) -> Element:
    return line(term(colour, name), f" = {round(share * among)} / {among} = ", answer(percent(share)))


def finding(run: SeparatorsRun, n: int) -> tuple[str, list[Element]]:
    size, disputed = len(run.points.positive), int(run.disputes[n].sum())
    wrong = round(run.training_errors[n] * size)
    say = f"Line {n + 1} gets all {size} training points right"
    if wrong:
        say = f"Line {n + 1}, the best in {run.max_fixes:,} FIXes, gets {wrong} of the {size} training points wrong"
    if not n:
        say += ", and alone it has nothing to disagree with."
    elif more := disputed - int(run.disputes[n - 1].sum()):
        say += f", and brings {count(more, 'more unseen point')} into dispute."
    else:
        say += ", and brings no more unseen points into dispute."
    training = share_line(TRAINING, "training error", run.training_errors[n], size)
    maths = [line(term(WEIGHTS, f"W = {vector(run.lines[n].tolist())}"), ":  ", *training[2])]
    if run.test_errors:
        maths.append(share_line(TEST, "test error", run.test_errors[n], len(run.unseen)))
    return say, [*maths, share_line(DISPUTED, "disputed", disputed / len(run.unseen), len(run.unseen))]


def ending(run: SeparatorsRun) -> tuple[str, list[Element]]:
    disputed, unseen = int(run.disputes[-1].sum()), len(run.unseen)
    fit = "not all fit the training set" if any(run.training_errors) else "each fits the training set perfectly"
    fit = fit if run.separable else "none can fit the training set"
    say = f"All {len(run.lines)} lines are found: {fit}, and they disagree on {disputed} of the {unseen} unseen points."
    maths = [share_line(DISPUTED, "disputed", disputed / unseen, unseen)]
    if run.test_errors:
        low, high = percent(min(run.test_errors)), percent(max(run.test_errors))
        maths.append(line(term(TEST, "test error"), ": lowest ", answer(low), ", highest ", answer(high)))
    return say, maths
