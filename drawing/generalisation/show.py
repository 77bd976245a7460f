"""The show of whichever experiment is chosen."""

from core.generalisation import worlds
from core.refusal import Refusal
from drawing.generalisation import growth, parts, polynomial, separators
from drawing.plane import Plane
from drawing.show import Frame, Show
from scenarios.generalisation.growth import GrowthRun
from scenarios.generalisation.scenario import GeneralisationScenario
from scenarios.generalisation.separators import SeparatorsRun


def draw(scenario: GeneralisationScenario) -> Show:
    try:
        run = scenario.solve()
    except Refusal as refusal:
        if scenario.experiment == "growth" or (scenario.experiment == "polynomial" and scenario.table):
            raise
        return points_to_mend(scenario, str(refusal))
    if isinstance(run, GrowthRun):
        return growth.draw_growth(run, scenario.noise)
    if isinstance(run, SeparatorsRun):
        return separators.draw_separators(run, scenario.window)
    return polynomial.draw_polynomial(run, scenario.window, scenario.noise, scenario.max_degree)


def points_to_mend(scenario: GeneralisationScenario, refusal: str) -> Show:
    """The points alone, so that they can still be edited."""
    plane = Plane(scenario.labelled_points(), scenario.window or parts.WINDOW)
    pseudocode: tuple[str, ...]
    if scenario.experiment == "polynomial" and not plane.projected:
        points, keys, pseudocode = polynomial.measurements(plane), [], polynomial.PSEUDOCODE
    else:
        points, keys, pseudocode = plane.figure(), plane.class_keys(), separators.PSEUDOCODE
    waiting = Frame("refused", "The experiment runs again as soon as the points allow it.")
    return Show(parts.stage(keys), [waiting], pseudocode, (worlds,), {"plane": points}, refusal=refusal)
