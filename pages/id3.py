"""The ID3 page."""

from typing import Any

import numpy as np

from core.arrays import dice
from core.trees.learning_curve import TEST_EXAMPLES, draw_examples
from core.trees.tree import Path
from drawing.markup import Element, Node, tag
from drawing.trees.show import draw
from scenarios.id3 import Choice, Id3Scenario, restaurant
from scenarios.iris import iris
from scenarios.tables.reading import MAX_FILE_BYTES
from scenarios.tables.table import Table
from scenarios.words import clip, count
from shell.controls import button, checkbox, choice, file_button, row, section, setting, text_box
from shell.demo import Demo, Edited, Index, Upload, View
from shell.table_editor import table_sections, way_in
from shell.table_edits import TABLE_EDITS, uploaded_table

CRITERIA = {"gain": "information gain", "gain_ratio": "gain ratio", "gini": "Gini"}
PRUNING = {"none": "none", "chi_squared": "χ² test", "reduced_error": "reduced error"}
VALUES_SUGGESTED = 20


def use_column(scenario: Id3Scenario, name: str, used: bool) -> Id3Scenario:
    return scenario.but(ignore=[other for other in scenario.ignore if other != name] + [name] * (not used))


def force(scenario: Id3Scenario, path: Path, attribute: str) -> Id3Scenario:
    """Choices further down were made for the old split, so they go."""
    kept = [choice for choice in scenario.forced if choice.path[: len(path)] != path]
    return scenario.but(forced=[*kept, Choice(path=path, attribute=attribute)])


def fold(scenario: Id3Scenario, path: Path) -> Id3Scenario:
    unfolded = [other for other in scenario.unfolded if other[: len(path)] != path]
    return scenario.but(folded=[*scenario.folded, path], unfolded=unfolded)


def unfold(scenario: Id3Scenario, path: Path) -> Id3Scenario:
    folded = [other for other in scenario.folded if other != path]
    return scenario.but(folded=folded, unfolded=[*scenario.unfolded, path][-50:])


def pick_row(scenario: Id3Scenario, number: Index) -> Edited:
    cells = dict(zip(scenario.table.columns, scenario.table.rows[number], strict=True))
    return Edited(scenario.but(example={name: cells[name] for name in scenario.attributes}), jump="last")


def set_example(scenario: Id3Scenario, name: str, text: str) -> Edited:
    return Edited(scenario.but(example=(scenario.example or {}) | {name: text}), jump="last")


def hold_out(scenario: Id3Scenario, share: float) -> Id3Scenario:
    return scenario.but(test_share=share, test_table=None, detail="test")


def upload_test_table(scenario: Id3Scenario, upload: Upload) -> Edited:
    table, notices = uploaded_table(upload)
    return Edited(scenario.but(test_table=table, test_share=0, detail="test"), notices)


def show_curve(scenario: Id3Scenario, shown: bool) -> Edited:
    return Edited(scenario.but(curve={} if shown else None), jump="first")


def quick(scenario: Id3Scenario) -> list[Node]:
    if scenario.curve:
        return [
            checkbox("Noise: 1 label in 5 is wrong", scenario.curve.noise > 0, ("switch_noise",)),
            checkbox("10 irrelevant attributes", scenario.curve.irrelevant > 0, ("switch_irrelevant",)),
        ]
    return [button("Let ID3 choose", ("set", "forced", []))] * bool(scenario.forced)


def switch_noise(scenario: Id3Scenario, on: bool) -> Id3Scenario:
    return scenario.but(curve=(scenario.curve.fields() if scenario.curve else {}) | {"noise": 0.2 * on})


def switch_irrelevant(scenario: Id3Scenario, on: bool) -> Id3Scenario:
    return scenario.but(curve=(scenario.curve.fields() if scenario.curve else {}) | {"irrelevant": 10 * on})


def example_section(scenario: Id3Scenario) -> Element:
    def box(place: int, name: str) -> Element:
        values = () if scenario.table.is_numeric(name) else scenario.table.column(name).categories[0][:VALUES_SUGGESTED]
        typed = (scenario.example or {}).get(name, "")
        return tag(
            "label.stacked",
            clip(name, 16),
            text_box(f"Example’s {name}", typed, ("set_example", name), list=f"values{place}"),
            tag("datalist", *(tag("option", value=value) for value in values), id=f"values{place}"),
        )

    boxes = (box(place, name) for place, name in enumerate(scenario.attributes))
    hint = tag("p.hint", "Type its values, or click a row’s number beside the tree.")
    clear = button("Clear the example", ("set", "example", None), disabled=scenario.example is None)
    return section("Classify an example", hint, row(*boxes, clear))


def testing_section(scenario: Id3Scenario) -> Element:
    shares = sorted({0, 0.1, 0.2, 0.3, 0.5, scenario.test_share})
    options = {share + 0.0: f"{share:.0%} of the rows" if share else "none" for share in shares}
    second = scenario.test_table and f"a second table, {count(len(scenario.test_table.rows), 'row')}"
    return section(
        "Testing and pruning",
        row(
            choice(
                "Test set",
                options | ({-1: second} if second else {}),
                -1 if second else scenario.test_share + 0.0,
                ("hold_out",),
            ),
            file_button("Upload a test table", ("upload_test_table",), MAX_FILE_BYTES),
            setting(scenario, "seed"),
        ),
        row(
            setting(scenario, "pruning", PRUNING),
            setting(scenario, "significance") if scenario.pruning == "chi_squared" else None,
            setting(scenario, "validation_share") if scenario.pruning == "reduced_error" else None,
        ),
    )


def editor(scenario: Id3Scenario, view: View) -> list[Node]:
    growing = [setting(scenario, "criterion", CRITERIA), setting(scenario, "max_depth")]
    curve = checkbox("Show the restaurant’s learning curve instead", bool(scenario.curve), ("show_curve",))
    if scenario.curve:
        amounts = (setting(scenario, path) for path in ("curve.noise", "curve.irrelevant", "seed"))
        return [section("Learning curve", row(*amounts), row(*growing), row(curve))]
    return [
        way_in(),
        *table_sections(scenario, scenario.attributes, view),
        example_section(scenario),
        section("Growing", row(*growing, setting(scenario, "hide_gains"))),
        testing_section(scenario),
        row(curve),
    ]


def noisy_restaurants(size: int, seed: int) -> Table:
    """Drawn from the true tree, with one label in seven wrong."""
    data = draw_examples(size, 0.15, 0, dice(seed))
    columns = [np.array(attribute.values)[codes] for attribute, codes in zip(data.attributes, data.codes, strict=True)]
    rows = np.column_stack([*columns, np.array(data.classes)[data.labels]])[:-TEST_EXAMPLES]
    return restaurant().but(rows=rows.tolist())


def computed_presets() -> dict[str, dict[str, Any]]:
    table = restaurant()
    numbered = table.but(columns=("ID", *table.columns), rows=[(f"X{n}", *row) for n, row in enumerate(table.rows, 1)])
    noisy = {"table": noisy_restaurants(30, 143), "test_table": noisy_restaurants(100, 1000), "detail": "test"}
    return {
        "The class chooses the splits": {"hide_gains": True},
        "An ID column fools information gain": {"table": numbered, "ignore": []},
        "Gain ratio resists the ID column": {"table": numbered, "ignore": [], "criterion": "gain_ratio"},
        "Iris: numbers need thresholds": {"table": iris(), "detail": "thresholds", "max_depth": 3},
        "Noise overfits, and χ² prunes it": {**noisy, "pruning": "chi_squared"},
        "More examples, better trees": {"curve": {}},
    }


TREE_EDITS = (use_column, force, fold, unfold, pick_row, set_example, hold_out, upload_test_table)
CURVE_EDITS = (show_curve, switch_noise, switch_irrelevant)
DEMO = Demo(Id3Scenario, draw, editor, (*TREE_EDITS, *CURVE_EDITS, *TABLE_EDITS), quick, computed_presets)


if __name__ == "__main__":
    from shell import site

    site.run()
