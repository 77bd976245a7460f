"""Fringe models as small boards."""

from collections import defaultdict
from collections.abc import Set

from core.wumpus.fringe import Model
from core.wumpus.world import Square, World
from drawing.markup import Element, svg, tag
from drawing.wumpus.board import COLOURS, region
from drawing.wumpus.numbers import weight

LETTERED = 4  # squares per side; beyond that, marks written as text would be too small to read


def model_card(world: World, query: Square, model: Model, first_frame: int) -> Element:
    """A model on the part of the board that matters."""
    pits = model.pits | ({query} if model.query_has_pit else set())
    drawn = [query, *world.frontier, *world.breezes]
    columns, rows = (range(min(lines), max(lines) + 1) for lines in zip(*drawn, strict=True))

    where = ", ".join(f"{column},{row}" for column, row in sorted(pits)) or "no square"
    drawing = lettered if max(len(columns), len(rows)) <= LETTERED else outlined
    small = drawing(world, query, pits, columns, rows, f"Pits in {where}")
    return tag(
        "figure.model",
        small,
        tag("figcaption.term.c1", weight(model.weight)),
        data_shown=(first_frame, None),
        data_lit=(first_frame, first_frame + 1),
        data_follow=True,
    )


def lettered(world: World, query: Square, pits: Set[Square], columns: range, rows: range, label: str) -> Element:
    def cell(square: Square) -> Element:
        mark = "●" if square in pits else "≈" if world.breezes.get(square) else ""
        part = region(world, query, square)
        return tag(f"span.{part}.{COLOURS[part]}" + ".pit" * (square in pits), mark)

    cells = (cell((column, row)) for row in reversed(rows) for column in columns)
    return tag("div.small-board", *cells, style=f"--size:{len(columns)}", role="img", aria_label=label)


def outlined(world: World, query: Square, pits: Set[Square], columns: range, rows: range, label: str) -> Element:
    paths: dict[str, str] = defaultdict(str)
    for column in columns:
        for row in rows:
            x, y, part = 14 * (column - columns[0]), 14 * (rows[-1] - row), region(world, query, (column, row))
            paths[f"tile.{part}.{COLOURS[part]}"] += f"M{x + 1} {y + 1}h12v12h-12z"
            if (column, row) in pits:
                paths["hole"] += f"M{x + 7} {y + 7}h0"
            elif world.breezes.get((column, row)):
                paths["wave"] += f"M{x + 3} {y + 7}q2-4 4 0t4 0"
    shapes = (tag(f"path.{name}", d=paths[name]) for name in sorted(paths, key=lambda name: "tile" not in name))
    width = 14 * len(columns)
    return svg("svg.wide-board", width, 14 * len(rows), label, *shapes, style=f"width:{width}px")
