"""The board as buttons, and the stage that every view shares."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from core.wumpus.world import Square, World
from drawing.markup import Element, Node, scroller, slot, tag
from drawing.maths import chance

COLOURS = {"known": "c2", "query": "c0", "fringe": "c1", "other": "muted"}
STATES = {None: "unvisited", False: "calm", True: "breezy"}
ROOMY = 6  # squares per side; on a larger board, a square has room only for a mark and a number


def region(world: World, query: Square | None, square: Square) -> str:
    if square in world.breezes:
        return "known"
    return "query" if square == query else "fringe" if square in world.frontier else "other"


def in_reading_order(size: int) -> Iterator[Square]:
    return ((column, row) for row in range(size, 0, -1) for column in range(1, size + 1))


def place(square: Square) -> str:
    return f"{square[0]},{square[1]}"


def face(world: World, square: Square, value: str, caption: Node, mark: Node = "") -> Element:
    """On a dense board, the mark stands in for the caption."""
    felt = world.breezes.get(square)
    risk = "span.risk" + ".answer" * any(map(str.isdigit, value))  # a pit that was placed by hand is no answer
    if world.size > ROOMY:
        short = value.replace("<0", "<").replace(">0", ">")
        middle = tag(risk, short) if felt is None else tag("span.felt", "≈" if felt else "·")
        return tag("div.square", tag("span.sign", mark), middle, aria_hidden="true")
    return tag(
        "div.square",
        tag("span.place", place(square)),
        tag("span.state", {True: "≈ breezy", False: "calm", None: ""}[felt]),
        tag(risk, value),
        tag("span.region", caption),
        aria_hidden="true",
    )


def cover(world: World, square: Square, part: str, about: str, **attributes: Any) -> Element:
    """The button lies over the face, so that its name can be a phrase rather than the face's fragments."""
    name = f"Square {place(square)}, {STATES[world.breezes.get(square)]}, {part}, {about}"
    return tag("button.cover", aria_label=name, **attributes)


def cell(part: str, *content: Node | None, flags: str = "", **attributes: Any) -> Element:
    return tag(f"div.cell.{part}.{COLOURS[part]}{flags}", *content, **attributes)


def laid_out(size: int, cells: Iterable[Element]) -> Element:
    """The cells come in reading order. A dense board is numbered along its edges."""
    squares = tag(f"div.board.size{size}", *cells, style=f"--size:{size}", role="group", aria_label="Board")
    if size <= ROOMY:
        return tag("div.board-frame", squares)
    numbers = [tag("span", str(n)) for n in range(1, size + 1)]
    rows, columns = (tag(f"div.ruler.{way}", *numbers, aria_hidden="true") for way in ("upwards", "across"))
    return tag("div.board-frame.dense", rows, squares, columns)


def board(
    world: World,
    query: Square | None,
    pits: Mapping[Square, float],
    in_conflict: Collection[Square] = (),
    lit: Mapping[Square, list[int]] = {},
) -> Element:
    def drawn(square: Square) -> Element:
        part, wrong = region(world, query, square), square in in_conflict
        p = 0.0 if part == "known" else pits.get(square)
        spoken = "unknown" if p is None else chance(p)
        mark = "!" if wrong else "?" * (part == "query")
        edits = {"data_edit": ("cycle_square", square), "data_other_edit": ("ask_about", square)}
        ask = tag(
            "button.ask.editing",
            "?",
            title="Make this the query",
            aria_label=f"Make {place(square)} the query",
            data_edit=("ask_about", square),
        )
        return cell(
            part,
            face(world, square, "–" if p is None else spoken, "conflict" if wrong else part, mark),
            cover(world, square, part, f"pit probability {spoken}" + ", in conflict" * wrong, **edits),
            ask if part in ("fringe", "other") and world.size <= ROOMY else None,
            flags=".conflict" * wrong,
            data_lit=lit.get(square),
        )

    return laid_out(world.size, map(drawn, in_reading_order(world.size)))


def hint_for(world: World) -> str:
    how = "Its ?" if world.size <= ROOMY else "Shift-click"
    return f"Click a square: unvisited → calm → breezy. {how} makes it the query."


def stage(squares: Element, hint: str, *working: Node) -> Element:
    return tag(
        "div.wumpus",
        squares,
        tag(
            "div.beside",
            tag("div.strip", slot("quick"), tag("span.hint.editing", hint)),
            scroller("div.sums", "The working", *working),
        ),
    )
