"""The learning curve, a step for each size of training set, beside one of the trees."""

import numpy as np

from core.trees import id3, learning_curve
from core.trees.learning_curve import TEST_EXAMPLES
from drawing.charts import axis, chart, dots, figure, rounded, stroke, trace
from drawing.markup import key_entry, slot, tag
from drawing.maths import answer, line, number, shortened
from drawing.show import Frame, Show
from drawing.trees.diagram import Diagram, Schedule, nodes_to_open
from drawing.zooming import zoom_buttons
from scenarios.id3 import CURVE_TRIALS, CurveRun
from scenarios.words import count

PSEUDOCODE = (
    "for each size of training set:",
    f"    {CURVE_TRIALS} times:",
    "        draw examples from the true tree",
    "        grow a tree from them with ID3",
    f"        test it on {TEST_EXAMPLES} new, clean examples",
    "    plot the mean accuracy",
)


def draw_curve(run: CurveRun) -> Show:
    sizes = [point.size for point in run.points]
    means = [100 * float(np.mean(point.accuracies)) for point in run.points]
    frames = []
    for n, (point, mean) in enumerate(zip(run.points, means, strict=True), start=1):
        diagram = Diagram(point.data, point.tree, nodes_to_open(point.tree, 100, (), ()), foldable=False)
        tree = diagram.picture(Schedule(decided=dict.fromkeys(diagram.nodes, 0)), ghost=False)
        say = f"Trees grown from {count(point.size, 'example')} get {mean:.1f}% of new examples right, on average"
        if n == len(sizes):
            say += f"; the curve ends here, up from {means[0]:.1f}%"
        scores = " + ".join(shortened([f"{100 * accuracy:.1f}" for accuracy in point.accuracies], 5))
        maths = [
            line(f"mean accuracy = ({scores}) / {CURVE_TRIALS} = ", answer(f"{mean:.1f}%")),
            line(f"mean number of tests in a tree = {number(point.tests, 1)}"),
        ]
        traces = {"mean": {"upto": n}, "trials": {"upto": n * CURVE_TRIALS}}
        frames.append(Frame(f"size {point.size}", say + ".", maths, 5, {"tree": [tree]}, traces))

    trials = rounded(100 * accuracy for point in run.points for accuracy in point.accuracies)
    curve = figure(
        [
            trace(
                "trials",
                np.repeat(sizes, CURVE_TRIALS).tolist(),
                trials,
                "markers",
                marker=dots("muted", 5),
                opacity=0.5,
            ),
            trace(
                "mean",
                sizes,
                rounded(means),
                "lines+markers",
                line=stroke("c3", 4),
                marker=dots("c3", 10, "square"),
            ),
        ],
        left=68,
        xaxis=axis("training examples", -2, sizes[-1] + 3),
        yaxis=axis("test accuracy", min(*trials, 40) - 2, 102, ticksuffix="%"),
    )
    legend = tag("div.legend", key_entry("c3", "■", "mean"), key_entry("muted", "•", "one trial"))
    stage = tag(
        "div.column",
        tag("div.strip", legend, slot("quick")),
        tag(
            "div.id3.curve",
            chart("curve", "Test accuracy against the number of training examples"),
            tag(
                "div.column.zooms",
                tag("div.strip", "The first trial’s tree", diagram.legend(), zoom_buttons("tree")),
                slot("tree", "div.column"),
            ),
        ),
    )
    return Show(stage, frames, PSEUDOCODE, (learning_curve, id3), {"curve": curve})
