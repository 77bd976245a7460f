"""A step for each degree: the curve through the points, beside its two errors."""

from typing import Any

import numpy as np

from core.arrays import Vector
from core.generalisation import polynomials, worlds
from core.generalisation.worlds import true_curve
from drawing.charts import Figure, Trace, axis, colour, dots, rounded, trace
from drawing.generalisation import parts
from drawing.generalisation.parts import TEST, TRAINING, TRUTH
from drawing.markup import Element, key_entry
from drawing.maths import answer, aside, line, number, shortened, term
from drawing.plane import NOTHING, WEIGHTS, Plane, Window, path
from drawing.show import Frame, Show
from scenarios.generalisation.polynomial import GRID, PolynomialRun
from scenarios.words import count

PSEUDOCODE = (
    "take one training set",
    "for degree = 0, 1, 2, …:",
    "    fit by least squares",
    "    measure training and test error",
    "compare the degrees by test error",
)
HARDLY = 0.02  # an error that changes by less than this share is not remarked on
OFF_THE_PICTURE = 100  # a curve is cut here, far outside any window


def measurements(plane: Plane, *beneath: str | Trace) -> Figure:
    """The points have no classes, so they share a mark and a click flips nothing."""
    true_shape = {"x": rounded(GRID[::4]), "y": rounded(true_curve(GRID[::4]))}
    drawing = parts.layered(plane, parts.truth(true_shape), *beneath, "points")
    drawing["data"][-1]["marker"] |= {"color": colour(TRAINING), "symbol": "circle"}
    drawing["handles"]["click"] = ("click_measurement", plane.window)
    for side, title in (("xaxis", "x"), ("yaxis", "y")):
        drawing["layout"][side]["title"]["text"] = title
    return drawing


def draw_polynomial(run: PolynomialRun, window: Window | None, noise: float, max_degree: int) -> Show:
    plane = Plane(run.points, window or parts.WINDOW)
    top = max(1.0, 1.2 * run.training_errors[0], 1.2 * run.test_errors[0])
    degrees = range(len(run.fits))
    beyond = [degree for degree in degrees if run.test_errors[degree] > top]
    grid = rounded(GRID)

    def curve(degree: int) -> dict[str, list[Any]]:
        return {"x": grid, "y": run.fits[degree].curve.clip(-OFF_THE_PICTURE, OFF_THE_PICTURE).round(3).tolist()}

    curves = [curve(degree) for degree in degrees]
    frames = [Frame("start", *opening(run, noise), 0, traces=parts.first(0, "training", "test", "beyond", "best"))]
    for degree in degrees:
        traces = parts.first(degree + 1, "training", "test") | parts.first(sum(d <= degree for d in beyond), "beyond")
        traces |= {"boundary": curves[degree], "previous": curves[degree - 1] if degree else NOTHING}
        frames.append(Frame(f"degree {degree}", *fitting(run, degree), 3, traces=traces))
    closing = parts.first(1, "best") | {"boundary": curves[run.best_degree], "previous": curves[-1]}
    frames.append(Frame("end", *ending(run, max_degree), 4, traces=closing))

    unseen = trace("unseen", mode="markers", marker=dots(TEST, 6, "diamond"), opacity=0.4) | path(run.unseen.tolist())
    ends, heights = (-0.5, degrees[-1] + 0.5), np.minimum(run.test_errors, top).tolist()
    errors = parts.error_chart(
        [
            parts.floor(ends, run.rule_error),
            parts.series("training", degrees, run.training_errors, TRAINING, "circle"),
            parts.series("test", degrees, heights, TEST, "diamond"),
            trace("beyond", beyond, [top] * len(beyond), "markers", marker=dots(TEST, 26, "triangle-up")),
            trace("best", [run.best_degree], [min(heights)], "markers", marker=dots(WEIGHTS, 28, "circle-open", 3)),
        ],
        axis("degree", *ends, dtick=1 if len(degrees) <= 13 else 2),
        "root mean squared error",
        top,
    )
    keys = [
        key_entry(TRAINING, "●", "training"),
        key_entry(TEST, "◆", "unseen"),
        key_entry(WEIGHTS, "━", "polynomial"),
        key_entry(TRUTH, "╍", "true curve"),
    ]
    off_scale = key_entry(TEST, "▲", "off scale") if beyond else None
    error_keys = [parts.TRAINING_KEY, parts.TEST_KEY, off_scale, key_entry(TRUTH, "╍", "true curve’s error")]
    stage = parts.stage(keys, error_keys, "Training and test error against the polynomial’s degree")
    figures = {"plane": measurements(plane, unseen, "previous", "boundary"), "errors": errors}
    return Show(stage, frames, PSEUDOCODE, (polynomials, worlds), figures)


def opening(run: PolynomialRun, noise: float) -> tuple[str, list[Element]]:
    size = count(len(run.points.coordinates), "training point")
    return f"Polynomials are fitted to {size}, and judged on {len(run.unseen)} points that they never see.", [
        line(term(TRUTH, "y = sin(πx/2)"), f" + noise with standard deviation {noise:g}" if noise else ""),
        line("error = √(mean of miss²), where a miss is a point’s height above or below the fit"),
    ]


def error_line(hue: str, name: str, misses: Vector, error: float) -> Element:
    sizes = [number(miss, 2) for miss in np.abs(misses if len(misses) <= 4 else misses[[0, 1, 2, 3, -1]]).tolist()]
    squares = " + ".join(shortened([f"({size})²" if "×" in size else f"{size}²" for size in sizes], 4))
    return line(term(hue, name), f" = √(({squares}) / {len(misses)}) = ", answer(number(error)))


def fitting(run: PolynomialRun, degree: int) -> tuple[str, list[Element]]:
    training, test, fit = run.training_errors, run.test_errors, run.fits[degree]
    if not degree:
        say = "Degree 0 is a flat line at the mean height of the training points."
    else:
        closer = training[degree] < (1 - HARDLY) * training[degree - 1]
        fits = "fits the training points better" if closer else "fits the training points much as before"
        say = f"Degree {degree} {fits if training[degree] else 'passes through every training point'}"
        if abs(test[degree] - test[degree - 1]) <= HARDLY * test[degree - 1]:
            say += ", and the test error hardly moves."
        elif test[degree] < test[degree - 1]:
            say += f", and the test error falls from {number(test[degree - 1])}."
        else:
            why = ": it is overfitting" if degree > run.best_degree else ""
            say += f", but the test error rises from {number(test[degree - 1])}{why}."
    return say, [
        error_line(TRAINING, "training error", fit.training_misses, training[degree]),
        error_line(TEST, "test error", fit.test_misses, test[degree]),
    ]


def ending(run: PolynomialRun, max_degree: int) -> tuple[str, list[Element]]:
    best, last = run.best_degree, len(run.fits) - 1
    why = "the highest asked for" if last == max_degree else "the highest that these points can fix"
    say = f"Degree {best} does best on unseen points; the run ends at degree {last}, {why}."
    maths = [
        line(
            term(WEIGHTS, f"degree {degree}" + " (faint)" * (degree != best)),
            ": ",
            term(TRAINING, f"training error {number(run.training_errors[degree])}"),
            ", ",
            term(TEST, "test error ", answer(number(run.test_errors[degree]))),
        )
        for degree in sorted({best, last})
    ]
    return say, [*maths, aside("To choose a degree in earnest, use a validation set and leave the test set unseen.")]
