"""The lift: raise the points, find the plane, turn it edge-on, and drop its curve to the floor."""

from typing import Any

import numpy as np

from core.arrays import Vector
from core.linear import lift, svm
from core.linear.lift import lifted
from drawing.charts import chart
from drawing.linear.parts import joined_paths, margin_edges, staged, support_key, support_rings, svm_line, svm_traces
from drawing.linear.space import SIZE, Space, View
from drawing.linear.story import scores
from drawing.markup import Element, slot, svg, tag
from drawing.maths import answer, aside, factor, line, number, term
from drawing.plane import BEST, NEGATIVE, POSITIVE, Plane, prefixed
from drawing.show import Frame, Show, Telling
from scenarios.linear import LinearRun, LinearScenario
from scenarios.words import clip, count

FORMULAS = {"product": "x₁x₂", "squares": "x₁² + x₂²"}
PSEUDOCODE = (
    "start with points (x₁, x₂)",
    "lift each to (x₁, x₂, z)",
    "find the plane of widest margin there",
    "look along the plane",
    "put z’s formula into the plane’s equation",
    "classify by the side of that curve",
)
RESTING = View(25, 24)
RISES, TURNS, DROPS = 4, 6, 3


def lifting(scenario: LinearScenario, run: LinearRun) -> Show:
    plane, push, formula = Plane(run.points, scenario.window), run.pushes[-1], FORMULAS[scenario.lift]
    W = run.tidy(push.W)
    space = Space(plane, scenario.lift, W, push.support)
    resting = View(RESTING.turn + scenario.turn, RESTING.tilt)
    frames: list[Frame] = []

    def add(name: str, telling: Telling, scene: list[Element], **traces: Any) -> None:
        frames.append(Frame(name, *telling, {"space": scene}, traces))

    def regions(weights: Vector) -> dict[str, Any]:
        return plane.regions(lambda xy: lifted(xy, scenario.lift) @ weights[:-1] + weights[-1], 60)

    add("start", opening(run, formula, space.floor), space.scene(resting, 0))
    for n in range(1, RISES + 1):
        add(f"rise {n}", rising(run, scenario, n), space.scene(resting, n / RISES))
    add("plane", found(run), space.scene(resting, 1, True), svm_support=support_rings(plane, push))
    if run.margin:
        edge_on = space.edge_on(resting.turn, scenario.turn)
        for n in range(1, TURNS + 1):
            add(f"turn {n}", turning(run, W, n), space.scene(resting.towards(edge_on, n / TURNS), 1, True))
        flat = regions(W)
        curve = space.curve(flat["boundary"])
        for n in range(DROPS + 1):
            add(f"drop {n}", dropping(W, formula, n), space.scene(resting, 1, True, [curve * (1, 1, 1 - n / DROPS)]))
        # On the floor the curve is whole, even where the plane has left the box.
        floor = space.curve(flat["boundary"], on_floor=True)
        edges = joined_paths([regions(edge)["boundary"] for edge in margin_edges(W)])
        scene = space.scene(resting, 1, True, [floor])
        add("end", ending(run, W, formula), scene, **prefixed("svm_", flat), svm_margins=edges)
    else:
        add("end", ending(run, W, formula), space.scene(resting, 1))

    above = svg("svg.space", *SIZE, "The lifted points, and the plane among them", slot("space", "g"))
    body = tag(
        "div.lifting",
        tag("div.column", tag("div.title", tag("b", "Lifted"), f" to the height z = {formula}"), above),
        tag(
            "div.column",
            tag("div.title", tag("b", "Below,"), " in the points’ own two coordinates"),
            chart("svm", "The points, and the curve that the plane makes among them"),
        ),
    )
    figures = {"svm": plane.figure_of(svm_traces(plane), "svm_", bottom=52)}
    notices = [*run.notices, *plane.caveats()]
    return Show(staged(plane, body, support_key()), frames, PSEUDOCODE, (lift, svm), figures, notices)


def opening(run: LinearRun, formula: str, floor: float) -> Telling:
    say = f"The {len(run.F):,} points lie flat, where a linear learner can only draw a straight line between them."
    first, second = (clip(name, 30) for name in run.points.axes)
    names = [aside(f"x₁ is {first}, and x₂ is {second}.")] * ((first, second) != ("x₁", "x₂"))
    level = [aside(f"The floor is drawn at z = {number(floor)}, just under the lowest point.")] * bool(floor)
    return say, [line(f"(x₁, x₂) → (x₁, x₂, z),  z = {formula}"), *names, *level], 0


def rising(run: LinearRun, scenario: LinearScenario, n: int) -> Telling:
    def height(positive: bool) -> Element:
        members = np.flatnonzero(run.points.positive == positive)
        place = members[(n - 1) % len(members)]
        x1, x2, z = map(factor, run.F.points[place].tolist())
        working = f"{x1} × {x2}" if scenario.lift == "product" else f"{x1}² + {x2}²"
        name = term(POSITIVE if positive else NEGATIVE, f"point {run.number_of(place)}")
        return line(name, f":  z = {working} = ", answer(z.strip("()")))

    progress = "is now at" if n == RISES else f"has risen {n / RISES:.0%} of the way to"
    say = f"Each point {progress} its height z = {FORMULAS[scenario.lift]}, worked out from its place, not its class."
    return say, [height(True), height(False)], 1


def found(run: LinearRun) -> Telling:
    push = run.pushes[-1]
    support = count(len(push.support), "support vector")
    if run.margin is None:
        say = "No plane separates the lifted points, and the SVM does best with w = 0, no plane at all."
    elif run.C is None:
        say = f"Up here a flat plane separates the classes, and the SVM finds the one of widest margin, on {support}."
    else:
        reason = "The margin is soft" if run.separable else "Even up here no plane separates the classes"
        say = f"{reason}, so the SVM finds the best plane for C = {number(run.C)}, on {support}."
    return say, [svm_line(run, push)], 2


def equation(W: Vector, z: str) -> Element:
    terms = [(weight, name) for weight, name in zip(W.tolist(), (" x₁", " x₂", f" {z}", ""), strict=True) if weight]
    text = "".join(f" {'−' if weight < 0 else '+'} {number(abs(weight))}{name}" for weight, name in terms)
    return term(BEST, f"{'−' * (terms[0][0] < 0)}{text[3:]} = 0")


def turning(run: LinearRun, W: Vector, n: int) -> Telling:
    say = "The view turns to look along the plane; the points and the plane stay where they are."
    if n == TURNS:
        sides = f"{count(run.wrong(W), 'point')} on the wrong side" if run.wrong(W) else "one class on each side"
        say = f"Seen edge-on, the plane is a straight line, with {sides}."
    return say, [line("the plane:  ", equation(W, "z"))], 3


def dropping(W: Vector, formula: str, n: int) -> Telling:
    say = "The curve drops straight down, keeping its x₁ and x₂."
    if n == 0:
        say = f"Seen from above again: the points lie on the surface z = {formula}, which the plane cuts in a curve."
    return say, [line("the plane:  ", equation(W, "z")), line("the curve:  ", equation(W, f"({formula})"))], 4


def ending(run: LinearRun, W: Vector, formula: str) -> Telling:
    wrong = {name: run.wrong(boundary) for name, boundary in run.boundaries().items()}
    tally = line("wrong after the lift:  ", *scores(wrong))
    if run.margin is None:
        return "This lift does not help: no plane separates the lifted points, so try the other.", [tally], 2
    outcome = f"gets {count(wrong['svm'], 'point')} wrong" if wrong["svm"] else "gets every point right"
    say = f"The flat plane above is this curve below, which {outcome}; its margin up there is {number(run.margin)}."
    return say, [line("the curve:  ", equation(W, f"({formula})")), tally], 5
