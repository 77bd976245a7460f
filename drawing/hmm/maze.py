"""The robot's belief, drawn on its map."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from types import ModuleType

import numpy as np

from core.hmm import maze as robot_model
from core.hmm.maze import SIDES
from drawing.cells import SIDE, centre, paintable, patch
from drawing.hmm import filtering, smoothing, story, viterbi
from drawing.hmm.steps import Step, pace_of, strip
from drawing.hmm.timeline import DAYS_IN_STRIP, day_buttons, page_with
from drawing.markup import Element, Node, key_entry, scroller, slot, tag
from drawing.maths import line, number, probability
from drawing.show import Frame, Show
from scenarios.hmm import HmmRun
from scenarios.hmm.maze import Maze, square_name

VIEWS = ("filtering", "smoothing", "viterbi")
SHADES = 16
LABELLED = 0.02  # the least belief that is written on its square
TRAIL = 30  # days of the best path


class Map:
    def __init__(self, run: HmmRun, maze: Maze, view: str) -> None:
        self.run, self.maze, self.view, self.squares = run, maze, view, maze.squares()

    def picture(self) -> Element:
        walls = self.maze.walls()
        rows, columns = walls.shape
        letters = (tag("text.muted", ascii_uppercase[c], x=centre((0, c))[0], y=-11) for c in range(columns))
        numbers = (tag("text.muted", str(r + 1), x=-12, y=centre((r, 0))[1]) for r in range(rows))
        grid = paintable(
            walls,
            ("paint_walls",),
            "The maze",
            *letters,
            *numbers,
            slot("belief", "g"),
            describe=lambda row, column: f"Wall at {square_name(row, column)}",
        )
        return scroller(
            "div.grows",
            "The map",
            tag("div.map" + ".tall" * (rows > 5), grid, style=f"--rows:{rows};--columns:{columns}"),
        )

    def belief(self, step: Step) -> Iterator[Element]:
        # By the square root, so that faint belief still shows; and as a few paths, which keeps a frame small.
        shades = np.rint(np.sqrt(step.belief) * SHADES).astype(int)
        for shade in np.unique(shades[shades > 0]).tolist():
            squares = (self.squares[i] for i in np.flatnonzero(shades == shade))
            yield patch("path.shade", squares, opacity=round(0.7 * shade / SHADES, 3))
        if self.view == "viterbi" and step.finished:
            trail = [centre(self.squares[i]) for i in self.run.trellis.path[step.day - 1 :][:TRAIL]]
            yield tag("path.trail", d="M" + "L".join(f"{x} {y}" for x, y in [trail[0], *trail]))
        if 1 <= step.day <= len(self.maze.route):
            x, y = centre(self.squares[self.run.scenario.states.index(self.maze.route[step.day - 1])])
            yield tag("circle.robot.answer", cx=x, cy=y, r=SIDE / 2 - 2)
        for i in np.flatnonzero(step.belief >= LABELLED):
            (x, y), p = centre(self.squares[i]), step.belief[i]
            yield tag("text.answer", ">99" if 0.995 <= p < 1 - 1e-15 else f"{p * 100:.0f}", x=x, y=y)

    def compass(self, day: int) -> list[Element]:
        """The day's reading, as four walls to switch."""
        evidence = self.run.scenario.evidence
        if not 1 <= day <= len(evidence):
            return []
        reading = self.run.evidence[day - 1] or 0
        return [
            tag(
                f"button.{side}",
                side,
                aria_label=f"Day {day} senses a wall to the {side}",
                aria_pressed="true" if reading >> bit & 1 else "false",
                data_edit=("switch_wall", day, bit),
            )
            for bit, side in enumerate(SIDES)
        ]

    def frame(self, step: Step) -> Frame:
        scenario = self.run.scenario
        last = len(scenario.evidence) + max(scenario.forecast, 1)
        days = page_with(step.day, last, DAYS_IN_STRIP)
        slots: dict[str, Sequence[Node]] = {
            "belief": list(self.belief(step)),
            "caption": [step.caption],
            "compass": self.compass(step.day),
            "days": day_buttons(scenario, days, step.day, 1 if days.stop < 1000 else 5),
        }
        say, maths, code = step.telling
        if step.name == "prior":
            n = len(self.squares)
            say = "Before any reading the robot could be on any free square, so all are equally likely."
            maths = [
                line(f"f = 1 / {n} = {probability(1 / n)} on each"),
                line(
                    "P(reading | square) = (1 − ε)",
                    tag("sup", "4 − d"),
                    " ε",
                    tag("sup", "d"),
                    f", with d sensors wrong and ε = {number(self.maze.error)}",
                ),
            ]
        return Frame(step.name, say, maths, code, slots)


def draw(run: HmmRun, view: str) -> Show:
    assert run.scenario.maze
    board, days = Map(run, run.scenario.maze, view), len(run.evidence)
    pseudocode: Sequence[str]
    sources: Sequence[ModuleType]
    if view == "viterbi":
        steps, pseudocode, sources = viterbi.steps(run, cell_by_cell=False), viterbi.PSEUDOCODE, viterbi.SOURCES
    elif view == "smoothing":
        steps, pseudocode, sources = smoothing.steps(run), smoothing.PSEUDOCODE, smoothing.SOURCES
    else:
        steps, pseudocode, sources = filtering.steps(run), story.PSEUDOCODE, filtering.SOURCES
        days = len(run.filtering.log_totals)
    told = list(steps)
    legend = strip(
        key_entry("c0", "■", "share of m, %" if view == "viterbi" else "belief, %"),
        key_entry("c1", "◯", "the robot") if board.maze.route else None,
        key_entry("c2", "━", "best path") if view == "viterbi" else None,
        tag("span.hint.editing", "Paint to add or clear walls."),
    )
    reading = tag("div.reading", slot("caption", "h2"), slot("compass", "div.compass"))
    readings = scroller("div.readings", "Readings", slot("days", "div.days", style=f"--days:{DAYS_IN_STRIP}"))
    stage = tag("div.hmm.column", legend, tag("div.world.grows", tag("div.column", board.picture(), readings), reading))
    frames, pace = list(map(board.frame, told)), pace_of(told, days)
    return Show(stage, frames, pseudocode, (robot_model, *sources), {}, run.notices, pace, run.impossible)
