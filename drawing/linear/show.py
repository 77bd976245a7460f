"""Chooses the linear demo's view."""

from core.refusal import Refusal
from drawing.linear.compare import side_by_side, unsolved
from drawing.linear.lifting import lifting
from drawing.plane import Plane
from drawing.show import Show
from scenarios.linear import LinearScenario


def draw(scenario: LinearScenario) -> Show:
    try:
        run = scenario.solve()
    except Refusal as refusal:
        return unsolved(Plane(scenario.labelled_points(), scenario.window), str(refusal))
    return side_by_side(run, scenario.window) if scenario.lift == "none" else lifting(scenario, run)
