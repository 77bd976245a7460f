"""Edits to a scenario's table, shared by every demo that takes one."""

from collections.abc import Mapping
from typing import Any

from core.refusal import Refusal
from scenarios.base import Scenario
from scenarios.files import require_size
from scenarios.tables.reading import MAX_FILE_BYTES, column_names, read_table
from scenarios.tables.table import Table
from scenarios.tables.writing import write_csv
from shell.demo import Edited, Index, Upload, replaced, unused_name

# The fields that mean something only for one table.
ABOUT_THE_TABLE = (
    *("target", "ignore", "columns", "positive", "window"),
    *("example", "forced", "folded", "unfolded", "test_table", "curve"),
)


def table_of(scenario: Scenario) -> Table:
    table = scenario.fields()["table"]
    if not isinstance(table, Table):
        raise KeyError("table")
    return table


def uploaded_table(upload: Upload) -> tuple[Table, list[str]]:
    require_size(upload.size, MAX_FILE_BYTES, "file")
    return read_table(upload.content)


def upload_table(scenario: Scenario, upload: Upload) -> Edited:
    table, notices = uploaded_table(upload)
    return Edited(scenario.afresh(*ABOUT_THE_TABLE, table=table), notices, jump="first")


def paste_table(scenario: Scenario, text: str) -> Edited:
    table, notices = read_table(text.encode())
    return Edited(scenario.afresh(*ABOUT_THE_TABLE, table=table), notices, jump="first")


def download_table(scenario: Scenario) -> Edited:
    return Edited(scenario, download=("table.csv", write_csv(table_of(scenario))))


def with_columns(scenario: Scenario, names: Mapping[str, str], **changes: object) -> Scenario:
    """After a change to the columns, given the new name of each that is still there."""
    table, fields = table_of(scenario), scenario.fields()

    def follow(value: Any) -> Any:
        if isinstance(value, dict):
            return {names[name]: cell for name, cell in value.items() if name in names}
        return [names[name] for name in value if name in names]

    moved = {key: follow(fields[key]) for key in ("ignore", "columns", "example") if fields.get(key) is not None}
    moved["table"] = table.but(**{"columns": list(names.values()), "numeric": follow(table.numeric)} | changes)
    if fields["target"] not in names:
        return scenario.afresh("target", "positive", **moved)
    return scenario.but(target=names[fields["target"]], **moved)


def set_cell(scenario: Scenario, row: Index, column: Index, text: str) -> Scenario:
    table = table_of(scenario)
    return scenario.but(table=table.but(rows=replaced(table.rows, row, replaced(table.rows[row], column, text))))


def add_row(scenario: Scenario) -> Scenario:
    table = table_of(scenario)
    return scenario.but(table=table.but(rows=(*table.rows, ("",) * len(table.columns))))


def delete_row(scenario: Scenario, row: Index) -> Scenario:
    table = table_of(scenario)
    return scenario.but(table=table.but(rows=replaced(table.rows, row)))


def add_column(scenario: Scenario) -> Scenario:
    table = table_of(scenario)
    columns = (*table.columns, unused_name("Column", table.columns))
    return scenario.but(table=table.but(columns=columns, rows=tuple((*row, "") for row in table.rows)))


def delete_column(scenario: Scenario, column: Index) -> Scenario:
    table = table_of(scenario)
    if len(table.columns) <= 2:
        raise Refusal("A table needs a class and one more column. Add another before you delete this one.")
    names = {name: name for name in replaced(table.columns, column)}
    return with_columns(scenario, names, rows=tuple(replaced(row, column) for row in table.rows))


def rename_column(scenario: Scenario, column: Index, name: str) -> Scenario:
    old = table_of(scenario).columns
    return with_columns(scenario, dict(zip(old, replaced(old, column, name.strip()), strict=True)), header=True)


def set_numeric(scenario: Scenario, column: Index, numeric: bool) -> Scenario:
    table = table_of(scenario)
    name = table.columns[column]
    others = [other for other in table.numeric or () if other != name]
    return scenario.but(table=table.but(numeric=others + [name] * numeric))


def set_header(scenario: Scenario, header: bool) -> Scenario:
    """Take the first row for the names, or put the names back as a row."""
    table = table_of(scenario)
    if header == table.header:
        return scenario
    names = column_names(table.rows[0] if header else [""] * len(table.columns))
    rows = table.rows[1:] if header else (table.columns, *table.rows)
    renamed = dict(zip(table.columns, names, strict=True))
    return with_columns(scenario, renamed, rows=rows, header=header, numeric=None)


def set_missing(scenario: Scenario, mark: str, missing: bool) -> Scenario:
    table = table_of(scenario)
    return scenario.but(table=table.but(missing=[other for other in table.missing if other != mark] + [mark] * missing))


def add_missing_mark(scenario: Scenario, mark: str) -> Scenario:
    """A mark such as - or n.d. may be all that kept a column from being numbers."""
    if not mark.strip():
        return scenario
    before = table_of(scenario)
    table = table_of(set_missing(scenario, mark.strip(), True))
    freed = [
        new.name for old, new in zip(before.parsed, table.parsed, strict=True) if new.looks_numeric > old.looks_numeric
    ]
    return scenario.but(table=table.but(numeric=[*(table.numeric or ()), *freed]))


def set_target(scenario: Scenario, name: str) -> Scenario:
    return scenario.afresh("positive", "columns", "forced", "folded", "unfolded", "window", target=name)


TABLE_EDITS = (
    *(upload_table, paste_table, download_table, set_cell, add_row, delete_row, add_column, delete_column),
    *(rename_column, set_numeric, set_header, set_missing, add_missing_mark, set_target),
)
