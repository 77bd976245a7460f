"""The board as buttons, and fringe models as small boards."""

from collections.abc import Collection, Iterator, Mapping

from core.wumpus import Model, Square, World
from drawing.markup import Element, tag
from drawing.maths import chance, probability

COLOURS = {"known": "c2", "query": "c0", "fringe": "c1", "other": "muted"}


def region(world: World, query: Square | None, square: Square) -> str:
    if square in world.breezes:
        return "known"
    return "query" if square == query else "fringe" if square in world.frontier else "other"


def in_reading_order(world: World) -> Iterator[Square]:
    return ((column, row) for row in range(world.size, 0, -1) for column in range(1, world.size + 1))


def board(
    world: World, query: Square | None, pits: Mapping[Square, float], in_conflict: Collection[Square] = ()
) -> Element:
    def cell(square: Square) -> Element:
        place, part = f"{square[0]},{square[1]}", region(world, query, square)
        state = {True: "breezy", False: "calm", None: "unvisited"}[world.breezes.get(square)]
        p = 0.0 if part == "known" else pits.get(square)
        spoken = "unknown" if p is None else chance(p)
        face = tag(
            "div.square",
            tag("span.place", place),
            tag("span.state", {"breezy": "≈ breezy", "calm": "calm", "unvisited": ""}[state]),
            tag("span.risk.answer", "–" if p is None else spoken),
            tag("span.region", "conflict" if square in in_conflict else part),
            aria_hidden="true",
        )
        # The button lies over the face, so that its name can be a phrase rather than the face's fragments.
        button = tag(
            "button.cover",
            aria_label=f"Square {place}, {state}, {part}, pit probability {spoken}"
            + ", in conflict" * (square in in_conflict),
            data_edit=("cycle_square", square),
            data_other_edit=("ask_about", square),
        )
        ask = tag(
            "button.ask.editing",
            "?",
            title="Make this the query",
            aria_label=f"Make {place} the query",
            data_edit=("ask_about", square),
        )
        name = f"div.cell.{part}.{COLOURS[part]}" + ".conflict" * (square in in_conflict)
        return tag(name, face, button, ask if part in ("fringe", "other") else None)

    cells = map(cell, in_reading_order(world))
    return tag(f"div.board.size{world.size}", *cells, style=f"--size:{world.size}", role="group", aria_label="Board")


def model_card(world: World, query: Square, model: Model, first_frame: int) -> Element:
    """A model on the part of the board that matters."""
    pits = model.pits | ({query} if model.query_has_pit else set())
    drawn = [query, *world.frontier, *world.breezes]
    columns, rows = (range(min(lines), max(lines) + 1) for lines in zip(*drawn, strict=True))

    def cell(square: Square) -> Element:
        mark = "●" if square in pits else "≈" if world.breezes.get(square) else ""
        part = region(world, query, square)
        return tag(f"span.{part}.{COLOURS[part]}" + ".pit" * (square in pits), mark)

    where = ", ".join(f"{column},{row}" for column, row in sorted(pits)) or "no square"
    small = tag(
        "div.small-board",
        *(cell((column, row)) for row in reversed(rows) for column in columns),
        style=f"--size:{len(columns)}",
        role="img",
        aria_label=f"Pits in {where}",
    )
    return tag(
        "figure.model",
        small,
        tag("figcaption.term.c1", probability(model.weight)),
        data_shown=(first_frame, None),
        data_lit=(first_frame, first_frame + 1),
        data_follow=True,
    )
