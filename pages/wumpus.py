"""The wumpus page."""

from core.wumpus import Square
from drawing.markup import Node
from drawing.wumpus.show import draw
from scenarios.wumpus import MAX_SIZE, Visit, WumpusScenario
from shell.controls import button, cells, choice, grid, row, section, select, setting
from shell.demo import Demo, View

STATES = {None: "unvisited", False: "calm", True: "breezy"}


def with_board(scenario: WumpusScenario, breezes: dict[Square, bool], size: int) -> WumpusScenario:
    """The query stays where it is if it can, and otherwise moves to the fringe."""
    visited = [Visit(square=square, breeze=breezes[square]) for square in sorted(breezes) if max(square) <= size]
    changed = scenario.but(size=size, visited=visited, query=None)
    world = changed.world
    query = (
        scenario.query if scenario.query in world.unvisited else min(world.frontier or world.unvisited, default=None)
    )
    return changed.but(query=query)


def set_square(scenario: WumpusScenario, square: Square, breeze: bool | None) -> WumpusScenario:
    breezes = {other: felt for other, felt in scenario.world.breezes.items() if other != square}
    return with_board(scenario, breezes if breeze is None else breezes | {square: breeze}, scenario.size)


def cycle_square(scenario: WumpusScenario, square: Square) -> WumpusScenario:
    following = {None: False, False: True, True: None}
    return set_square(scenario, square, following[scenario.world.breezes.get(square)])


def ask_about(scenario: WumpusScenario, square: Square) -> WumpusScenario:
    return scenario.but(query=square)


def resize(scenario: WumpusScenario, size: int) -> WumpusScenario:
    return with_board(scenario, dict(scenario.world.breezes), size)


def clear_board(scenario: WumpusScenario) -> WumpusScenario:
    return with_board(scenario, {}, scenario.size)


def quick(scenario: WumpusScenario) -> list[Node]:
    return [setting(scenario, "prior", slider=(0.01, 0.99, 0.01))]


def editor(scenario: WumpusScenario, view: View) -> list[Node]:
    lines, world = range(1, scenario.size + 1), scenario.world
    squares = (
        cells(
            str(y),
            *(select(f"State of {x},{y}", STATES, world.breezes.get((x, y)), ("set_square", (x, y))) for x in lines),
        )
        for y in reversed(lines)
    )
    sizes = {size: f"{size} × {size}" for size in range(2, MAX_SIZE + 1)}
    queries = {square: f"{square[0]},{square[1]}" for square in world.unvisited}
    return [
        section(
            "Board",
            grid([cells(None, *map(str, lines))], squares),
            row(
                choice("Query", queries, scenario.query, ("ask_about",)),
                choice("Size", sizes, scenario.size, ("resize",)),
                button("Clear the board", ("clear_board",)),
            ),
        )
    ]


DEMO = Demo(WumpusScenario, draw, editor, (set_square, cycle_square, ask_about, resize, clear_board), quick)


if __name__ == "__main__":
    from shell import site

    site.run()
