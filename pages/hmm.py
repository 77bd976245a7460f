"""The HMM page."""

from typing import Any

from drawing.hmm.show import draw
from drawing.hmm.steps import DAYS_STEPPED, DAYS_STEPPED_TWICE
from drawing.markup import Element, Node, tag, tone
from scenarios.hmm import HmmScenario
from scenarios.hmm.evidence import MAX_EVIDENCE_BYTES, write_evidence
from scenarios.hmm.maze import MAX_COLUMNS, MAX_ROWS, Maze
from scenarios.words import clip
from shell.controls import (
    button,
    cells,
    choice,
    file_button,
    folded,
    grid,
    number_box,
    page_of,
    remove_button,
    rescale_button,
    row,
    section,
    setting,
    text_box,
)
from shell.demo import Demo, View
from shell.hmm_edits import EDITS, TableName, read_data, rows_of

VIEWS = {
    "filtering": "Filtering",
    "smoothing": "Smoothing",
    "viterbi": "Viterbi",
    "matrices": "Matrices",
    "learning": "Baum-Welch",
}
WHOLE_TABLES = 8  # with more states than this, the editor takes one at a time


def probability_box(scenario: HmmScenario, table: TableName, state: int, column: int) -> Element:
    owner = "Prior" if table == "prior" else f"{table.capitalize()} {scenario.states[state]} to"
    name = (scenario.symbols if table == "sensor" else scenario.states)[column]
    p = rows_of(scenario, table)[state][column]
    return number_box(f"{owner} {name}", p, ("set_probability", table, state, column))


def rescaler(scenario: HmmScenario, table: TableName, state: int) -> list[Element]:
    return rescale_button(rows_of(scenario, table)[state], ("rescale_row", table, state))


def probability_row(scenario: HmmScenario, table: TableName, state: int) -> list[Element]:
    columns = range(len(rows_of(scenario, table)[state]))
    return [*(probability_box(scenario, table, state, column) for column in columns), *rescaler(scenario, table, state)]


def name_box(what: str, place: int, name: str) -> Element:
    box = text_box(f"Name of {what} {place + 1}", name, (f"rename_{what}", place), ".name")
    return tag("div.control.tight", box, remove_button(f"{what} {name}", (f"delete_{what}", place)))


def state_label(scenario: HmmScenario, state: int) -> Element:
    return tag(f"b.term.{tone(state)}", clip(scenario.states[state], 14))


def all_transitions(scenario: HmmScenario) -> Element:
    states = range(len(scenario.states))
    rows = (
        cells(name_box("state", i, scenario.states[i]), *probability_row(scenario, "transition", i)) for i in states
    )
    prior = cells("prior", *probability_row(scenario, "prior", 0))
    return grid([cells("from ↓ to →", *(state_label(scenario, i) for i in states))], [*rows, prior])


def transitions_from(scenario: HmmScenario, chosen: int, view: View) -> list[Element | None]:
    """One state's row of the table, as a column, a page at a time."""
    page, pager = page_of(len(scenario.states), 50, view)
    rows = (
        cells(
            name_box("state", i, scenario.states[i]),
            probability_box(scenario, "transition", chosen, i),
            probability_box(scenario, "prior", 0, i),
            tag("button", "Edit", aria_label=f"Edit {scenario.states[i]}", data_view={"item": i}, disabled=i == chosen),
        )
        for i in page
    )
    head = cells("to ↓", tag("span", "from ", state_label(scenario, chosen)), "prior", None)
    sums = cells(
        None, tag("span", *rescaler(scenario, "transition", chosen)), tag("span", *rescaler(scenario, "prior", 0))
    )
    return [grid([head], [*rows, sums]), pager]


def table_sections(scenario: HmmScenario, view: View) -> list[Element]:
    n = len(scenario.states)
    chosen, whole = min(view.item, n - 1), n <= WHOLE_TABLES
    transitions = [all_transitions(scenario)] if whole else transitions_from(scenario, chosen, view)
    symbols = cells(None, *(name_box("symbol", e, name) for e, name in enumerate(scenario.symbols)))
    sensor = (
        cells(state_label(scenario, i), *probability_row(scenario, "sensor", i))
        for i in (range(n) if whole else [chosen])
    )
    return [
        section("Transitions", *transitions, row(button("Add a state", ("add_state",)))),
        section("Sensor", grid([symbols], sensor), row(button("Add a symbol", ("add_symbol",)))),
    ]


def maze_section(maze: Maze) -> Element:
    sizes = (
        choice(label, {n: str(n) for n in range(1, most + 1)}, maze.walls().shape[axis], ("resize_maze", axis))
        for axis, (label, most) in enumerate((("Rows", MAX_ROWS), ("Columns", MAX_COLUMNS)))
    )
    hint = tag("p.hint", "The tables follow from the walls and ε. A reading names the walls sensed, such as NSW.")
    return section("Maze", row(*sizes, button("Edit as tables", ("set", "maze", None))), hint)


def evidence_section(scenario: HmmScenario) -> Element:
    typed = write_evidence(scenario.evidence, scenario.symbols)
    days = tag("input.number", type="number", name="days", min=1, data_initial="20", aria_label="Days to sample")
    return section(
        "Evidence",
        tag("textarea", value=typed, rows=2, aria_label="Evidence", spellcheck="false", data_edit=("type_evidence",)),
        tag("p.hint", "Symbols, or their first letters, between commas or spaces. A dash is a blank day."),
        row(
            button("Sample from the model", ("sample_evidence",), data_with="days"),
            tag("label.control", days, "days"),
            file_button("Upload evidence", ("upload_evidence",), MAX_EVIDENCE_BYTES, title="Text, CSV or Excel"),
        ),
    )


def editor(scenario: HmmScenario, view: View) -> list[Node]:
    model = [maze_section(scenario.maze)] if scenario.maze else table_sections(scenario, view)
    rare = [setting(scenario, name) for name in ("forecast", "prior_at", "seed") if name not in beside(scenario)]
    to_maze = None if scenario.maze else button("Start again with a maze", ("enter_maze",))
    return [*model, evidence_section(scenario), folded("More settings", row(*rare, to_maze))]


def beside(scenario: HmmScenario) -> list[str]:
    """The settings that stand beside this view's picture."""
    view = scenario.view
    own = {"viterbi": ["messages"], "matrices": ["messages", "prior_at"], "learning": ["rounds"]}.get(view, [])
    spare = DAYS_STEPPED - scenario.forecast if view == "filtering" else DAYS_STEPPED_TWICE
    coarse = view != "learning" and len(scenario.evidence) > spare
    return own + ["focus"] * coarse + ["maze.error"] * bool(scenario.maze)


def quick(scenario: HmmScenario) -> list[Node]:
    names = {"messages": {"normalised": "day 1 normalised", "raw": "raw"}} if scenario.view == "viterbi" else {}
    return [
        setting(scenario, "view", VIEWS),
        *(setting(scenario, name, names.get(name)) for name in beside(scenario)),
        *[button("New walk", ("new_walk",))] * bool(scenario.maze),
        *[button("Keep the learned tables", ("keep_learned",))] * (scenario.view == "learning"),
    ]


def sampled_presets() -> dict[str, dict[str, Any]]:
    weather = HmmScenario(transition=((0.9, 0.1), (0.15, 0.85)), sensor=((0.9, 0.1), (0.1, 0.9)), seed=1).sampled(300)
    guess = weather.but(view="learning", transition=((0.6, 0.4), (0.4, 0.6)), sensor=((0.6, 0.4), (0.4, 0.6)))
    halls = (
        "....#.....#.....#...",
        ".##...#.#...#.#...#.",
        "....#.#...#...#.#...",
        ".#.##...#.###...#.#.",
        ".#....#.......#.....",
        "...##.#.##.#.###.##.",
        ".#.........#........",
    )
    presets = {
        "Baum-Welch: a rough guess sharpens": guess,
        "Baum-Welch: twin states never part": guess.but(sensor=((0.5, 0.5), (0.5, 0.5))),
        "Robot: noisy readings still find it": HmmScenario(maze=Maze(), seed=4).sampled(10),
        "Robot: the best path through 100 squares": HmmScenario(maze=Maze(rows=halls), view="viterbi", seed=1).sampled(
            14
        ),
        "5,000 days: nothing underflows": HmmScenario(
            view="smoothing", transition=((0.998, 0.002), (0.002, 0.998)), sensor=((0.6, 0.4), (0.4, 0.6))
        ).sampled(5000),
    }
    return {name: scenario.fields() for name, scenario in presets.items()}


DEMO = Demo(HmmScenario, draw, editor, EDITS, quick, sampled_presets, read_data)


if __name__ == "__main__":
    from shell import site

    site.run()
