"""The weight-space view: each example cuts away a half-space, and W walks into the cone that is left."""

import numpy as np

from core.arrays import Matrix, Vector
from core.perceptron.margin import Margin, Overlap
from drawing.markup import Element
from drawing.maths import answer, aside, factor, line, number, shortened, term, vector
from drawing.perceptron import story
from drawing.perceptron.proof import contradiction
from drawing.perceptron.stage import SOURCES, boundary_after, class_colour, hulls, plane_figure, stage, witness
from drawing.perceptron.weight_picture import WeightPicture
from drawing.plane import BEST, NOTHING, WEIGHTS, Plane
from drawing.show import Frame, Show, Telling
from scenarios.perceptron import PerceptronRun
from scenarios.words import count

PSEUDOCODE = (
    "each point of weight space is one W",
    "each X cuts away the W with W·X ≤ 0",
    "what is left is the cone of solutions",
    "from W = 0, while some X cuts W away:",
    "    FIX: W ← W + X",
    "another order may end elsewhere",
)
CUTS_SHOWN = 10
SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def draw_weight_space(run: PerceptronRun, plane: Plane) -> Show:
    margin, figures, notices = (
        run.verdict,
        {"plane": plane_figure(plane, run.verdict)},
        [*run.notices, *plane.caveats()],
    )
    if isinstance(margin, Overlap):
        return Show(stage(plane, layout=".weights"), no_cone(run, plane, margin), PSEUDOCODE, SOURCES, figures, notices)

    W, (tests, pace), others = run.weights(), story.fixes_to_show(run), run.other_solutions()
    picture = WeightPicture(run, margin, W[[0, *(test.fixes for test in tests)]], others)
    everyone = len(run.F) <= CUTS_SHOWN
    cuts = list(range(len(run.F))) if everyone else np.unique(picture.space.walls(run.F.X))[:CUTS_SHOWN].tolist()

    frames = [Frame("start", *opening(run))]
    frames += [Frame(f"cut {i}", *cutting(run, i), traces={"current": plane.at(run.order[i])}) for i in cuts]
    frames.append(Frame("cone", *cone(margin, len(run.F) - len(cuts)), traces={"current": NOTHING}))
    walk_from = len(frames)
    for k, test in enumerate(tests, start=1):
        i, n = run.fixes[test.fixes - 1].example, test.fixes
        who = story.example_number(run, i)
        say = f"Example {who} cuts {'W' if n > 1 else 'W = 0'} away, so FIX {n:,} adds its X, a step towards its side."
        traces = boundary_after(plane, W, n) | {"current": plane.at(run.order[i])}
        frames.append(Frame(f"turn {test.turn}", say, story.testing(run, W, test)[1], 4, picture.slots(k, i), traces))
    still = picture.slots(len(tests), None), dict.fromkeys(["current", "previous"], NOTHING)
    frames.append(Frame("arrival" if len(others) else "end", *arrival(run, margin, W[-1]), *still))
    others_from = len(frames)
    if len(others):
        frames.append(Frame("end", *reshuffled(margin, others)))
    labels = [str(story.example_number(run, i)) for i in cuts]
    panels = picture.panels(cuts, labels, walk_from, others_from)
    return Show(
        stage(plane, *panels, has_best=True, layout=".weights"), frames, PSEUDOCODE, SOURCES, figures, notices, pace
    )


def weight_names(run: PerceptronRun) -> list[str]:
    return [*(f"w{k}".translate(SUBSCRIPT) for k in range(1, run.F.X.shape[1])), "bias"]


def opening(run: PerceptronRun) -> Telling:
    say = "In weight space a whole boundary is one point, W; before any example is seen, every W is allowed."
    maths = [line(term(WEIGHTS, f"W = ({', '.join(shortened(weight_names(run), 5))})"))]
    globe = aside(
        "Doubling W moves no boundary, so the globe shows only its direction, and only the half that faces V*."
    )
    return say, maths + [globe] * (run.F.X.shape[1] == 3), 0


def demand(run: PerceptronRun, i: int) -> Element:
    terms = [f"{factor(x)} {name}" for x, name in zip(run.F.X[i].tolist(), weight_names(run), strict=True)]
    return line("it keeps the W with  ", answer(f"{' + '.join(shortened(terms, 4))} > 0"))


def cutting(run: PerceptronRun, i: int) -> Telling:
    positive = run.F.positive[i]
    who = f"{'Positive' if positive else 'Negative'} example {story.example_number(run, i)}"
    X = term(class_colour(positive), f"X = {vector(run.F.X[i].tolist())}")
    return f"{who} cuts away the half of weight space that would get it wrong.", [line(X), demand(run, i)], 1


def cone(margin: Margin, uncut: int) -> Telling:
    rest = f"With the other {count(uncut, 'example')} cut too, the" if uncut else "The"
    return (
        f"{rest} green cone is left: every W in it gets every example right, and V* has the widest margin.",
        [line(term(BEST, f"V* = {vector(margin.V_star.tolist())}"), f",  ε = {number(margin.epsilon, 4)}")],
        2,
    )


def degrees(margin: Margin, W: Matrix) -> list[str]:
    return [f"{angle:.2f}°" for angle in np.sort(np.degrees(np.arccos(margin.cosines(W))))]


def arrival(run: PerceptronRun, margin: Margin, W: Vector) -> Telling:
    fixes, angle = count(len(run.fixes), "FIX", "FIXes"), degrees(margin, W[None])[0]
    say = f"After {fixes} W is inside the cone, {angle} from V*, so no example cuts it away and the run ends."
    if run.outcome != "converged":
        say = f"Stopped at the step limit after {fixes}, with W still outside the cone, {angle} from V*."
    return say, story.ending(run, W)[1][:2], 3


def reshuffled(margin: Margin, others: Matrix) -> Telling:
    say = (
        f"The rings show {count(len(others), 'reshuffled run')}: "
        "each stops once inside the cone, which need not be at V*."
    )
    return say, [line("angles to V*: ", answer(", ".join(degrees(margin, others))))], 5


def no_cone(run: PerceptronRun, plane: Plane, overlap: Overlap) -> list[Frame]:
    """With no V* to look along and no cone to draw, the reason is shown among the points."""
    return [
        Frame(
            "start",
            "A W that is right on a class is right on its whole convex hull, so look at the two hulls.",
            [line("W·X > 0 and W·Y > 0 give W·(aX + bY) > 0, for any positive shares a and b")],
            1,
            traces=hulls(plane),
        ),
        Frame(
            "end",
            "The starred point is in both hulls, so the cuts leave nothing: there is no cone for W to walk into.",
            contradiction(run, overlap),
            2,
            traces=witness(run, plane, overlap),
        ),
    ]
