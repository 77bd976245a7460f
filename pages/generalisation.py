"""The generalisation page."""

from drawing.generalisation.show import draw
from drawing.markup import Element, Node, tag
from drawing.plane import Window
from scenarios.generalisation.scenario import Experiment, GeneralisationScenario
from scenarios.points import PointScenario
from shell.controls import choice, click_tools, row, section, setting
from shell.demo import Demo, Edited, Index, View
from shell.point_editor import POINT_EDITS, Tool, click_plane, point_sections, point_table, point_tools

EXPERIMENTS = {"growth": "A growing sample", "separators": "Many separators", "polynomial": "A rising degree"}
MEASUREMENT_TOOLS = {"positive": "add ●", "delete": "delete"}
FLIPS = "Noise is the chance that a label is flipped, up to 0.5."
SCATTER = "Noise is the standard deviation of y about the true curve, up to 0.5."
REDRAWN = "Another sample size, noise or seed draws new points in place of these."


def choose_experiment(scenario: GeneralisationScenario, experiment: Experiment) -> Edited:
    """Each experiment starts from a sample that suits it."""
    if experiment == scenario.experiment:
        return Edited(scenario)
    kept = {key: getattr(scenario, key) for key in ("seed", "trials", "lines", "max_degree")}
    notices = ["This experiment has its own points. Undo brings yours back."] * scenario.is_edited
    return Edited(GeneralisationScenario.checked({"experiment": experiment, **kept}), notices, jump="first")


def click_measurement(
    scenario: GeneralisationScenario, window: Window, x: float, y: float, point: Index | None, other: bool, tool: Tool
) -> PointScenario:
    """As for labelled points, but there is no class to flip."""
    if point is not None and not other and tool != "delete":
        return scenario
    return click_plane(scenario, window, x, y, point, other, tool)


def quick(scenario: GeneralisationScenario) -> list[Node]:
    controls: list[Node] = [choice("Show", EXPERIMENTS, scenario.experiment, ("choose_experiment",))]
    controls += [setting(scenario, key) for key in (["seed"] if scenario.table else ["size", "noise", "seed"])]
    if scenario.experiment == "polynomial":
        return [*controls, click_tools(MEASUREMENT_TOOLS), tag("span.hint", "Drag a point to move it.")]
    return controls + (point_tools(scenario) if scenario.experiment == "separators" else [])


def editor(scenario: GeneralisationScenario, view: View) -> list[Node]:
    def settings(key: str, hint: str) -> Element:
        hints = None if scenario.table else tag("p.hint", hint)
        return section(EXPERIMENTS[scenario.experiment], row(setting(scenario, key)), hints)

    if scenario.experiment == "growth":
        return [settings("trials", f"{FLIPS} Each seed draws its own points; the other experiments let you edit them.")]
    if scenario.experiment == "separators":
        return [settings("lines", f"{FLIPS} {REDRAWN}"), *point_sections(scenario, view)]
    return [settings("max_degree", f"{SCATTER} {REDRAWN}"), point_table(scenario, view, ("x", "y"), labelled=False)]


DEMO = Demo(GeneralisationScenario, draw, editor, (choose_experiment, click_measurement, *POINT_EDITS), quick)


if __name__ == "__main__":
    from shell import site

    site.run()
