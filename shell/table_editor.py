"""The controls for bringing in a table, checking how it was understood, and editing it."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from drawing.markup import Element, Node, tag, text_width
from scenarios.base import Scenario
from scenarios.tables.reading import MAX_FILE_BYTES
from scenarios.tables.table import MISSING_MARKS, Table
from scenarios.words import count
from shell.controls import (
    button,
    cells,
    checkbox,
    choice,
    file_button,
    folded,
    grid,
    page_of,
    remove_button,
    row,
    section,
    setting,
    text_box,
)
from shell.demo import View
from shell.table_edits import table_of


def way_in() -> Element:
    pasted = tag("textarea", name="pasted", rows=4, aria_label="Pasted table", placeholder="Paste cells here")
    return section(
        "Your own table",
        row(
            file_button("Upload a table", ("upload_table",), MAX_FILE_BYTES),
            tag("span.hint", "CSV, TSV, space-separated, Excel or ARFF"),
        ),
        folded(
            "Paste from a spreadsheet",
            pasted,
            button("Use the pasted table", ("paste_table",), data_with="pasted"),
        ),
    )


def missing_cells(table: Table) -> list[Node]:
    """Each mark that occurs, with a box that says whether it means "missing"."""
    marks, found = {"", *table.missing, *MISSING_MARKS}, Counter[str]()
    for column in table.parsed:
        for mark in marks.intersection(column.spellings):
            found[mark] += int(np.count_nonzero(column.which == column.spellings.index(mark)))
    empty = found.pop("", 0)
    boxes = [
        checkbox(f"{mark} ({found[mark]:,})", mark in table.missing, ("set_missing", mark)) for mark in sorted(found)
    ]
    return ["Missing cells: " + (f"{empty:,} empty" if empty else "" if found else "none"), *boxes]


def table_sections(scenario: Scenario, used: Collection[str], view: View, *choices: Node) -> list[Element]:
    """The page must have an edit `use_column(name, used)`. `choices` stand beside the class column."""
    table, target = table_of(scenario), scenario.fields()["target"]
    shown, pager = page_of(len(table.rows), len(table.columns), view)

    def use(place: int) -> Element:
        name = table.columns[place]
        remove = remove_button(f"column {name}", ("delete_column", place))
        if name == target:
            return tag("div.control.tight", tag("b", "class"), remove)
        label = "ID" if name not in used and table.parsed[place].looks_like_id else ""
        box = checkbox(label, name in used, ("use_column", name), aria_label=f"Use {name}")
        return tag("div.control.tight", box, remove)

    def kind(place: int) -> Element | None:
        name, numeric = table.columns[place], table.is_numeric(table.columns[place])
        now, other = ("numbers", "categories") if numeric else ("categories", "numbers")
        told = f"{name} holds {now}; treat it as {other}"
        switch = button("123" if numeric else "abc", ("set_numeric", place, not numeric), aria_label=told, title=told)
        return None if name == target else switch

    def cell(number: int, place: int) -> Element:
        text = table.rows[number][place]
        style = ".missing" if not text or text in table.missing else ""
        return text_box(f"Row {number + 1}, {table.columns[place]}", text, ("set_cell", number, place), style)

    def width(place: int) -> float:
        texts = [table.columns[place], *(table.rows[number][place] for number in shown)]
        return min(max(text_width(max(texts, key=len), 14.5) + 9, 40), 180)

    places = range(len(table.columns))
    names = (
        text_box(
            f"Name of column {place + 1}",
            name,
            ("rename_column", place),
            ".name",
            style=f"width:{width(place):.0f}px",
        )
        for place, name in enumerate(table.columns)
    )
    head = [cells(None, *names), cells("use", *map(use, places)), cells("kind", *map(kind, places))]
    body = (
        cells(
            tag("div.control", remove_button(f"row {number + 1}", ("delete_row", number)), f"{number + 1}"),
            *(cell(number, place) for place in places),
        )
        for number in shown
    )
    return [
        section(
            f"{count(len(table.rows), 'row')}, {count(len(table.columns), 'column')}",
            row(
                choice("Class column", {name: name for name in table.columns}, target, ("set_target",)),
                *choices,
            ),
            row(checkbox("The first row is a header", table.header, ("set_header",)), *missing_cells(table)),
            grid(head, body),
            row(pager),
            row(
                button("Add a row", ("add_row",), data_view={"first_row": len(table.rows)}),
                button("Add a column", ("add_column",)),
                button("Download as CSV", ("download_table",)),
            ),
        ),
        folded(
            "How cells are read",
            row(
                setting(scenario, "table.decimal", {".": "point: 1,234.5", ",": "comma: 1.234,5"}),
                setting(scenario, "table.match_case"),
                tag(
                    "label.control",
                    "Also missing",
                    text_box("Also missing", "", ("add_missing_mark",), ".number"),
                ),
            ),
        ),
    ]
