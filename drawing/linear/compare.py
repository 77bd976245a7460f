"""The four learners side by side. They take turns, so a step has one thing to say and one picture to change."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from core.arrays import Vector
from core.linear import adaline, pocket, svm
from core.linear.pocket import mistakes
from core.perceptron import learning
from drawing.charts import Figure, chart, label
from drawing.linear import story
from drawing.linear.parts import COLOURS, joined_paths, margin_edges, staged, support_key, support_rings, svm_traces
from drawing.markup import Element, Node, slot, tag
from drawing.maths import number
from drawing.plane import NOTHING, Plane, Window, prefixed
from drawing.show import Frame, Show, Telling
from scenarios.linear import LEARNERS, LinearRun

SOURCES = (learning, pocket, adaline, svm)
AIMS = {"perceptron": "fixes mistakes", "pocket": "keeps the best", "adaline": "least squares", "svm": "widest margin"}
FIXES_SHOWN, PASSES_SHOWN, PUSHES_SHOWN = 24, 10, 30


def side_by_side(run: LinearRun, window: Window | None) -> Show:
    w = run.pushes[-1].W[:-1]
    plane = Plane(run.points, window, w if w.any() else None, "SVM’s w")
    frames = [Frame("start", *story.opening(run), {name: [] for name in LEARNERS})]

    def add(name: str, telling: Telling, boundaries: dict[str, Vector], **marks: Any) -> None:
        slots = {learner: score(run, W) for learner, W in boundaries.items()}
        for learner, W in boundaries.items():
            marks |= prefixed(f"{learner}_", picture(run, plane, run.tidy(W)))
        frames.append(Frame(name, *telling, slots, marks))

    gains = [n for n, step in enumerate(run.fixes, start=1) if n == 1 or step.fewest < run.fixes[n - 2].fewest]
    fixes = chosen(len(run.fixes), FIXES_SHOWN, gains[-FIXES_SHOWN:])
    for n in fixes:
        step = run.fixes[n - 1]
        boundaries = {"perceptron": step.fix.W, "pocket": step.kept}
        add(f"fix {n}", story.fixing(run, n), boundaries, current=plane.at(run.order[step.fix.example]))
    adaline_starts, passes = len(frames), chosen(len(run.passes), PASSES_SHOWN)
    for n in passes:
        add(f"pass {n}", story.descending(run, n), {"adaline": run.passes[n - 1].W}, current=NOTHING)
    svm_starts, pushes = len(frames), chosen(len(run.pushes), PUSHES_SHOWN)
    for n in pushes:
        push = run.pushes[n - 1]
        edges = joined_paths([plane.sides(W)["boundary"] for W in margin_edges(push.W)])
        marks = {"svm_margins": edges, "svm_support": support_rings(plane, push), "violator": plane.at(push.point)}
        add(f"push {n}", story.pushing(run, n), {"svm": push.W}, **marks)
    frames.append(Frame("end", *story.ending(run), traces={"violator": NOTHING}))

    turns = [(1, adaline_starts)] * 2 + [(adaline_starts, svm_starts), (svm_starts, len(frames) - 1)]
    updates, shown = len(run.fixes) + len(run.passes) + len(run.pushes), len(frames) - 2
    pace = f"Only {shown} of the {updates:,} updates are steps" * (shown < updates)
    notices = [*run.notices, *plane.caveats()]
    return Show(stage(plane, turns), frames, story.PSEUDOCODE, SOURCES, figures(plane), notices, pace)


def unsolved(plane: Plane, refusal: str) -> Show:
    waiting = Frame("refused", "The learners start again as soon as the points allow it.")
    return Show(stage(plane, [(0, 0)] * 4), [waiting], story.PSEUDOCODE, SOURCES, figures(plane), refusal=refusal)


def chosen(total: int, most: int, wanted: Iterable[int] = ()) -> list[int]:
    """Every update of a short run; of a long one, ever fewer as it goes on."""
    spaced = range(1, total + 1) if total <= most else np.geomspace(1, total, most).round().astype(int).tolist()
    return sorted({*spaced, *wanted})


def picture(run: LinearRun, plane: Plane, W: Vector) -> dict[str, Any]:
    wrong = {"wrong": plane.at(*plane.drawn[mistakes(run.F, W)[plane.drawn]])} if plane.projected else {}
    return plane.sides(W) | wrong


def score(run: LinearRun, W: Vector) -> list[Node]:
    W = run.tidy(W)
    gap = run.clearance(W)
    remark = f", clear by {number(gap, 2)}" if gap is not None else "" if W[:-1].any() else ", as w = 0"
    return [tag("b", f"{run.wrong(W):,} wrong"), remark]


def figures(plane: Plane) -> dict[str, Figure]:
    traces = {name: plane.boundary_traces(colour, f"{name}_") for name, colour in COLOURS.items()}
    traces["perceptron"].append(plane.rings("current"))
    traces["svm"] = [*svm_traces(plane), plane.rings("violator", gap=20)]
    drawn = {
        name: plane.figure_of(own, f"{name}_", left=52, bottom=52)
        for name, own in traces.items()
        for name, own in traces.items()
    }
    for name, figure in drawn.items():
        figure["data"] += [plane.crosses(f"{name}_wrong")] * plane.projected  # on top, or a crowd would hide them
        for axis, title in zip(("xaxis", "yaxis"), plane.titles, strict=True):
            figure["layout"][axis]["nticks"] = 5
            figure["layout"][axis]["title"]["text"] = label(title, 23 if axis == "yaxis" else 16)
    return drawn


def stage(plane: Plane, turns: Sequence[tuple[int, int]]) -> Element:
    panels = [
        tag(
            f"div.column.learner.{COLOURS[name]}",
            tag("div.title", tag("b", title), " ", tag("span", AIMS[name]), slot(name, "div.score.answer")),
            chart(name, f"The points, and the boundary of: {title}"),
            data_lit=turn,
        )
        for (name, title), turn in zip(LEARNERS.items(), turns, strict=True)
    ]
    pairs = tag("div.learners", tag("div.pair", *panels[:2]), tag("div.pair", *panels[2:], data_thumbnail=True))
    return staged(plane, pairs, support_key())
