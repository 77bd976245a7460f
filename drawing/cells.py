"""A grid of cells, as a picture or to paint on. assets/player/painting.js reports the strokes."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from core.arrays import Flags
from drawing.markup import Edit, Element, Node, svg, tag

SIDE = 40  # of a cell, in the drawing's own units
HOW_TO_PAINT = "Arrow keys move, Space changes a cell, and Shift with the arrows paints a stroke."


def centre(cell: Sequence[int]) -> tuple[int, int]:
    """The x and y of a (row, column)."""
    return cell[1] * SIDE + SIDE // 2, cell[0] * SIDE + SIDE // 2


def block(name: str, top: int, left: int, rows: int = 1, columns: int = 1, **attributes: Any) -> Element:
    return tag(name, x=left * SIDE, y=top * SIDE, width=columns * SIDE, height=rows * SIDE, **attributes)


def patch(name: str, cells: Iterable[Sequence[int]], **attributes: Any) -> Element:
    """Any number of cells as one path."""
    return tag(name, d="".join(f"M{c * SIDE} {r * SIDE}h{SIDE}v{SIDE}h-{SIDE}z" for r, c in cells), **attributes)


def paintable(
    painted: Flags,
    edit: Edit,
    label: str,
    *over: Node | None,
    describe: Callable[[int, int], str] = lambda row, column: f"Row {row + 1}, column {column + 1}",
    tool: str | None = None,
    **attributes: Any,
) -> Element:
    """A click or a stroke sends `edit`, then its cells as (row, column) from 0, then whether to paint or clear them.

    A stroke that starts on a painted cell clears. If `tool` names a control, its value is sent last.
    What is drawn `over` the cells lets the pointer through.
    """
    rows, columns = painted.shape
    cells = (
        block(
            "rect",
            row,
            column,
            role="button",
            tabindex=-1 if row or column else 0,
            aria_label=describe(row, column),
            aria_pressed="true" if on else "false",
            data_edit=(*edit, [(row, column)], not on),
            data_with=tool,
        )
        for (row, column), on in np.ndenumerate(painted)
    )
    return svg(
        "svg.paintable",
        columns * SIDE,
        rows * SIDE,
        f"{label}. {HOW_TO_PAINT}",
        tag("g.paint-cells", *cells, data_paint={"rows": rows, "columns": columns}),
        tag("g.paint-over", *over, aria_hidden="true"),
        role="group",
        **attributes,
    )


def stroked(painted: Flags, cells: Iterable[tuple[int, int]], on: bool) -> Flags:
    """The grid after a stroke. A cell that is off the grid raises IndexError, as a stale edit should."""
    changed = painted.copy()
    for row, column in cells:
        if min(row, column) < 0:
            raise IndexError((row, column))
        changed[row, column] = on
    return changed
