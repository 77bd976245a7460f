"""A step for each sample size: every seed's line, beside the mean errors."""

import math
from collections.abc import Sequence

import numpy as np

from core.arrays import dice
from core.generalisation import lines, worlds
from core.generalisation.worlds import TRUE_LINE, labelled_sample
from core.perceptron import learning
from drawing.charts import axis
from drawing.generalisation import parts
from drawing.generalisation.parts import TEST, TRAINING, TRUTH, percent
from drawing.markup import Element, key_entry
from drawing.maths import answer, aside, line, number, shortened, term
from drawing.plane import WEIGHTS, Plane
from drawing.show import Frame, Show
from scenarios.generalisation.growth import TEST_POINTS, GrowthRun
from scenarios.points import Points
from scenarios.words import count

PSEUDOCODE = (
    "for each sample size n:",
    "    for each seed:",
    "        draw n labelled points",
    "        train a perceptron on them",
    f"        test it on {TEST_POINTS:,} unseen points",
    "    average the errors over the seeds",
    "compare the two errors",
)


def draw_growth(run: GrowthRun, noise: float) -> Show:
    largest = run.sizes[-1]
    sample = labelled_sample(largest, noise, dice(run.seeds[0]))
    plane = Plane(Points(*sample, np.arange(largest), ("x₁", "x₂"), ("positive", "negative")), parts.WINDOW)
    frames = [Frame("start", *opening(run, noise), 0, traces=parts.first(0, "training", "test"))]
    for n, (size, trials) in enumerate(zip(run.sizes, run.trials, strict=True)):
        traces = parts.first(size, "points") | parts.first(n + 1, "training", "test")
        traces["boundary"] = parts.boundaries(plane, [trials[0].W])
        traces["previous"] = parts.boundaries(plane, [trial.W for trial in trials[1:]])
        frames.append(Frame(f"size {size}", *averaging(run, n), 5, traces=traces))
    frames.append(Frame("end", *ending(run), 6))

    points = parts.layered(plane, "above", "below", parts.true_line(plane), "previous", "boundary", "points")
    del points["handles"]
    for shade in points["data"][:2]:
        shade |= plane.sides(TRUE_LINE)[shade["uid"]] | {"opacity": 0.1}
    points["data"][3]["line"]["width"] = 2

    ends = (1.7, largest * 1.2)
    labelled = [size for size in run.sizes if size not in (3, 30, 300) or size == largest]
    errors = parts.error_chart(
        [
            parts.floor(ends, 100 * run.rule_error),
            parts.series("training", run.sizes, 100 * np.array(run.training_errors), TRAINING, "circle"),
            parts.series("test", run.sizes, 100 * np.array(run.test_errors), TEST, "diamond"),
        ],
        axis("sample size (log scale)", math.log10(ends[0]), math.log10(ends[1]), type="log", tickvals=labelled),
        f"mean error over {count(len(run.seeds), 'seed')}",
        100 * max(0.4, run.rule_error, *run.test_errors, *run.training_errors),
        ticksuffix="%",
    )
    keys = [
        *plane.class_keys(),
        key_entry(WEIGHTS, "━", "first seed"),
        key_entry(WEIGHTS, "─", "others") if len(run.seeds) > 1 else None,
        key_entry(TRUTH, "╍", "true line"),
    ]
    error_keys = [parts.TRAINING_KEY, parts.TEST_KEY, key_entry(TRUTH, "╍", "the true line’s error")]
    stage = parts.stage(keys, error_keys, "Training and test error against the size of the sample")
    return Show(stage, frames, PSEUDOCODE, (lines, worlds, learning), {"plane": points, "errors": errors})


def opening(run: GrowthRun, noise: float) -> tuple[str, list[Element]]:
    flips = f", but each label is flipped with probability {noise:g}" if noise else ""
    return "The dashed line labels every point, and a perceptron must guess it from a sample such as this.", [
        line(term(TRUTH, "positive where x₂ > x₁/2 + 1/3"), flips),
        line(term(TRAINING, "training error"), " = the share of its own sample that it gets wrong"),
        line(term(TEST, "test error"), f" = the share of {TEST_POINTS:,} unseen points that it gets wrong"),
    ]


def mean_line(colour: str, name: str, errors: Sequence[float], mean: float) -> Element:
    terms = " + ".join(shortened([percent(error) for error in errors], 5))
    return line(term(colour, name), f" = ({terms}) / {len(errors)} = ", answer(percent(mean)))


def averaging(run: GrowthRun, n: int) -> tuple[str, list[Element]]:
    trials, training, test = run.trials[n], run.training_errors[n], run.test_errors[n]
    say = (
        f"Trained on {run.sizes[n]} points, the average perceptron gets {percent(training)} of them wrong, "
        f"and {percent(test)} of unseen points."
    )
    maths = [
        mean_line(TRAINING, "training error", [trial.training_error for trial in trials], training),
        mean_line(TEST, "test error", [trial.test_error for trial in trials], test),
    ]
    if unsettled := sum(trial.training_error > 0 for trial in trials):
        maths.append(
            aside(f"{unsettled} of {len(trials)} did not settle in {run.max_fixes:,} FIXes, and kept the best W.")
        )
    return say, maths


def shown(share: float) -> float:
    """A percentage as it is written, so that a difference of two can be checked by eye."""
    return float(percent(share).removesuffix("%"))


def ending(run: GrowthRun) -> tuple[str, list[Element]]:
    training, test = run.training_errors, run.test_errors
    gaps = [shown(tested) - shown(trained) for trained, tested in zip(training, test, strict=True)]
    say = f"The sample has reached {run.sizes[-1]} points, where the test error is {percent(test[-1])}"
    say += f" and the training error {percent(training[-1])}."
    maths = [
        line(
            f"gap at {run.sizes[n]} points = ",
            term(TEST, percent(test[n])),
            " − ",
            term(TRAINING, percent(training[n])),
            " = ",
            answer(f"{number(gaps[n], 4)}%"),
        )
        for n in sorted({0, len(test) - 1})
    ]
    if run.rule_error:
        maths.append(aside(f"Flipped labels make even the true line get {percent(run.rule_error)} of the test wrong."))
    return say, maths
