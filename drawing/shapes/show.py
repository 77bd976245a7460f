"""One show for each of the two questions."""

from drawing.shapes import connected, convex
from drawing.show import Show
from scenarios.shapes import ShapesScenario


def draw(scenario: ShapesScenario) -> Show:
    if scenario.question == "convex":
        return convex.draw(scenario.solve_convex())
    return connected.draw(scenario.solve_connected(), scenario.weights)
