"""The wumpus page."""

from itertools import product
from typing import Any

from core.refusal import Refusal
from core.wumpus.world import Square
from drawing.markup import Element, Node, tag
from drawing.wumpus.board import ROOMY, STATES, place
from drawing.wumpus.show import draw
from scenarios.base import Scenario, seed_after
from scenarios.wumpus import MAX_SIZE, ViewName, Visit, WumpusScenario
from scenarios.wumpus.network import network_keys
from shell.catalog import scenario_from
from shell.controls import button, cells, choice, grid, row, section, select, setting
from shell.demo import Demo, Edited, Index, View

VIEWS = {
    "sum": "The fringe sum",
    "joint": "The joint by hand",
    "work": "The work compared",
    "play": "Play",
    "agent": "Watch the agent",
}


def with_board(scenario: WumpusScenario, breezes: dict[Square, bool], size: int) -> WumpusScenario:
    """The query stays where it is if it can, and otherwise moves to the fringe."""
    visited = [Visit(square=square, breeze=breezes[square]) for square in sorted(breezes) if max(square) <= size]
    placed = [square for square in scenario.placed if max(square) <= size and square not in breezes]
    moves = scenario.moves if size == scenario.size else ()  # another size is another cave
    changed = scenario.but(size=size, visited=visited, query=None, placed=placed, moves=moves)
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
    return with_board(scenario.but(placed=()), {}, scenario.size)


def show_view(scenario: WumpusScenario, view: ViewName) -> Edited:
    return Edited(scenario.but(view=view), jump="last" if view == "play" else "first")


def toggle_pit(scenario: WumpusScenario, square: Square) -> WumpusScenario:
    return scenario.but(placed=sorted(set(scenario.placed) ^ {square}))


def toggle_breeze(scenario: WumpusScenario, square: Square) -> WumpusScenario:
    return set_square(scenario, square, not scenario.world.breezes.get(square))


def step_to(scenario: WumpusScenario, square: Square, after: Index | None = None) -> Edited:
    """From an earlier step, the game takes a new course after that many moves."""
    moves = scenario.moves[:after]
    if scenario.but(moves=moves).game().turns[-1].outcome != "exploring":
        raise Refusal("This game is over. Step back to try another move, or take a new cave.")
    return Edited(scenario.but(moves=(*moves, square)), jump="last")


def start_again(scenario: WumpusScenario) -> Edited:
    return Edited(scenario.but(moves=()), jump="first")


def new_cave(scenario: WumpusScenario) -> Edited:
    return start_again(scenario.but(seed=seed_after(scenario.seed)))


def board_reached(scenario: WumpusScenario) -> WumpusScenario:
    """The board that the game has reached, as a fringe sum for the square that mattered last."""
    turn = scenario.game().turns[-1]
    query = turn.square if turn.outcome == "pit" else next(iter(turn.safest), None)
    blank = scenario.but(view="sum", visited=(), query=query)
    return with_board(blank, dict(turn.world.breezes), scenario.size)


def explain_board(scenario: WumpusScenario) -> Edited:
    return Edited(board_reached(scenario), jump="first")


def as_network(scenario: WumpusScenario, demo: str) -> Scenario:
    board = board_reached(scenario) if scenario.is_game else scenario
    return scenario_from({"demo": demo} | network_keys(*board.question()))


def open_in_bayes(scenario: WumpusScenario) -> Scenario:
    return as_network(scenario, "bayes")


def open_in_sampling(scenario: WumpusScenario) -> Scenario:
    return as_network(scenario, "sampling")


def query_choice(scenario: WumpusScenario) -> Element:
    return choice(
        "Query", {square: place(square) for square in scenario.world.unvisited}, scenario.query, ("ask_about",)
    )


def quick(scenario: WumpusScenario) -> list[Node]:
    controls: list[Node] = [
        choice("Show", VIEWS, scenario.view, ("show_view",)),
        setting(scenario, "prior", slider=(0.01, 0.99, 0.01)),
        tag(
            "div.control",
            button("Bayes net", ("open_in_bayes",), title="Open this board as a Bayesian network"),
            button("Sample it", ("open_in_sampling",), title="Open this board in the sampling demo"),
        ),
    ]
    if scenario.is_game:
        controls += [
            button("Explain", ("explain_board",), title="Open the board at the last move as a fringe sum"),
            button("New cave", ("new_cave",)),
            button("Start again", ("start_again",), disabled=not scenario.moves),
            setting(scenario, "reveal"),
        ]
    elif scenario.size > ROOMY and scenario.view != "joint":  # its squares have no room for a "?"
        controls.append(query_choice(scenario))
    return controls


def editor(scenario: WumpusScenario, view: View) -> list[Node]:
    sizes = choice("Size", {n: f"{n} × {n}" for n in range(2, MAX_SIZE + 1)}, scenario.size, ("resize",))
    if scenario.is_game:
        return [section("Cave", row(sizes, setting(scenario, "seed")))]
    lines, world = range(1, scenario.size + 1), scenario.world
    squares = (
        cells(
            str(y),
            *(select(f"State of {x},{y}", STATES, world.breezes.get((x, y)), ("set_square", (x, y))) for x in lines),
        )
        for y in reversed(lines)
    )
    return [
        section(
            "Board",
            grid([cells(None, *map(str, lines))], squares),
            row(query_choice(scenario), sizes, button("Clear the board", ("clear_board",))),
        )
    ]


def more_presets() -> dict[str, dict[str, Any]]:
    squares = list(product(range(1, MAX_SIZE + 1), repeat=2))
    visited = [{"square": square, "breeze": True} for square in squares if sum(square) % 2 == 0]
    chequerboard = {"size": MAX_SIZE, "visited": visited, "query": (5, 6)}
    corner = [{"square": square, "breeze": sum(square) == 11} for square in squares if sum(square) <= 11]
    return {
        "Three methods, one answer": {"size": MAX_SIZE, "visited": corner, "query": (6, 6), "view": "work"},
        "A fringe of 50 squares, still exact": chequerboard,
        "Elimination tames a fringe of 50": chequerboard | {"view": "work"},
    }


EDITS = (
    *(set_square, cycle_square, ask_about, resize, clear_board, show_view, toggle_pit, toggle_breeze),
    *(step_to, start_again, new_cave, explain_board, open_in_bayes, open_in_sampling),
)
DEMO = Demo(WumpusScenario, draw, editor, EDITS, quick, more_presets)


if __name__ == "__main__":
    from shell import site

    site.run()
