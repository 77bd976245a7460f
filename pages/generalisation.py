"""The generalisation page."""

from drawing.generalisation.show import draw
from drawing.markup import Element, Node, tag
from drawing.plane import Window
from scenarios.generalisation.scenario import Experiment, GeneralisationScenario
from scenarios.points import PointScenario
from scenarios.words import count
from shell.controls import button, cells, grid, number_box, page_of, remove_button, row, section, select, setting
from shell.demo import Demo, Edited, Index, View
from shell.point_editor import POINT_EDITS, Tool, click_plane, point_sections, point_tools

EXPERIMENTS = {"growth": "A growing sample", "separators": "Many separators", "polynomial": "A rising degree"}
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


def measurement_tools() -> list[Node]:
    tools = (
        tag("label.control", tag("input", type="radio", name="tool", value=tool, data_initial=tool == "positive"), text)
        for tool, text in (("positive", "add ●"), ("delete", "delete"))
    )
    return [
        tag("div.control", "Click to", *tools, role="radiogroup", aria_label="What a click does"),
        tag("span.hint", "Drag a point to move it."),
    ]


def quick(scenario: GeneralisationScenario) -> list[Node]:
    controls: list[Node] = [select("Experiment", EXPERIMENTS, scenario.experiment, ("choose_experiment",))]
    controls += [setting(scenario, key) for key in (["seed"] if scenario.table else ["size", "noise", "seed"])]
    if scenario.experiment == "polynomial":
        return controls + measurement_tools()
    return controls + (point_tools(scenario) if scenario.experiment == "separators" else [])


def measurement_table(scenario: GeneralisationScenario, view: View) -> Element:
    shown, pager = page_of(len(scenario.points), 2, view)
    body = (
        cells(
            tag("div.control", remove_button(f"point {n + 1}", ("delete_point", n)), str(n + 1)),
            *(
                number_box(f"Point {n + 1}, {name}", value, ("set_coordinate", n, axis))
                for axis, (name, value) in enumerate(zip("xy", scenario.points[n], strict=False))
            ),
        )
        for n in shown
    )
    add = button("Add a point", ("add_point",), data_view={"first_row": len(scenario.points)})
    actions = row(add, button("Clear all", ("clear_points",)))
    return section(count(len(scenario.points), "point"), grid([cells(None, "x", "y")], body), row(pager), actions)


def editor(scenario: GeneralisationScenario, view: View) -> list[Node]:
    def settings(key: str, hint: str) -> Element:
        hints = None if scenario.table else tag("p.hint", hint)
        return section(EXPERIMENTS[scenario.experiment], row(setting(scenario, key)), hints)

    if scenario.experiment == "growth":
        return [settings("trials", f"{FLIPS} Each seed draws its own points; the other experiments let you edit them.")]
    if scenario.experiment == "separators":
        return [settings("lines", f"{FLIPS} {REDRAWN}"), *point_sections(scenario, view)]
    return [settings("max_degree", f"{SCATTER} {REDRAWN}"), measurement_table(scenario, view)]


DEMO = Demo(GeneralisationScenario, draw, editor, (choose_experiment, click_measurement, *POINT_EDITS), quick)


if __name__ == "__main__":
    from shell import site

    site.run()
