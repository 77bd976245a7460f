"""The edits of the HMM page."""

from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from core.refusal import Refusal
from drawing.cells import stroked
from scenarios.files import require_size
from scenarios.hmm import HmmScenario
from scenarios.hmm.evidence import MAX_EVIDENCE_BYTES, read_evidence
from scenarios.hmm.maze import MAX_COLUMNS, Maze
from scenarios.hmm.scenario import MAX_DAYS
from scenarios.probabilities import rescaled, uniform
from shell.controls import typed_number, typed_probability
from shell.demo import Edited, Index, Upload, replaced, unused_name

TableName = Literal["prior", "transition", "sensor"]
WALK = 10  # days
Day = Annotated[int, Field(ge=1, le=MAX_DAYS + 101)]


def rows_of(scenario: HmmScenario, table: TableName) -> Sequence[tuple[float, ...]]:
    return {"prior": [scenario.prior], "transition": scenario.transition, "sensor": scenario.sensor}[table]


def with_row(scenario: HmmScenario, table: TableName, state: int, new: tuple[float, ...]) -> HmmScenario:
    return scenario.but(**{table: new if table == "prior" else replaced(rows_of(scenario, table), state, new)})


def set_probability(scenario: HmmScenario, table: TableName, state: Index, column: Index, text: str) -> HmmScenario:
    return with_row(scenario, table, state, replaced(rows_of(scenario, table)[state], column, typed_probability(text)))


def rescale_row(scenario: HmmScenario, table: TableName, state: Index) -> HmmScenario:
    return with_row(scenario, table, state, rescaled(rows_of(scenario, table)[state]))


def rename_state(scenario: HmmScenario, state: Index, name: str) -> HmmScenario:
    return scenario.but(states=replaced(scenario.states, state, name))


def add_state(scenario: HmmScenario) -> HmmScenario:
    """Nothing leads to the new state yet, so every belief stays as it was."""
    return scenario.but(
        states=(*scenario.states, unused_name("State", scenario.states)),
        prior=(*scenario.prior, 0),
        transition=(*((*row, 0) for row in scenario.transition), uniform(len(scenario.states) + 1)),
        sensor=(*scenario.sensor, uniform(len(scenario.symbols))),
    )


def delete_state(scenario: HmmScenario, state: Index) -> HmmScenario:
    if len(scenario.states) == 1:
        raise Refusal("A model needs a state. Add another before you delete this one.")
    return scenario.but(
        states=replaced(scenario.states, state),
        prior=rescaled(replaced(scenario.prior, state)),
        transition=[rescaled(replaced(row, state)) for row in replaced(scenario.transition, state)],
        sensor=replaced(scenario.sensor, state),
    )


def rename_symbol(scenario: HmmScenario, symbol: Index, name: str) -> HmmScenario:
    symbols = replaced(scenario.symbols, symbol, name)
    return scenario.but(symbols=symbols, evidence=[None if e is None else symbols[e] for e in scenario.observations()])


def add_symbol(scenario: HmmScenario) -> HmmScenario:
    symbols = (*scenario.symbols, unused_name("Symbol", scenario.symbols))
    return scenario.but(symbols=symbols, sensor=[(*row, 0) for row in scenario.sensor])


def delete_symbol(scenario: HmmScenario, symbol: Index) -> HmmScenario:
    if len(scenario.symbols) == 1:
        raise Refusal("A model needs a symbol. Add another before you delete this one.")
    return scenario.but(
        symbols=replaced(scenario.symbols, symbol),
        sensor=[rescaled(replaced(row, symbol)) for row in scenario.sensor],
        evidence=[
            None if e in (None, symbol) else name
            for e, name in zip(scenario.observations(), scenario.evidence, strict=True)
        ],
    )


def with_day(scenario: HmmScenario, day: int, symbol: str | None) -> HmmScenario:
    padded = scenario.evidence + (None,) * (day - len(scenario.evidence))
    return scenario.but(evidence=replaced(padded, day - 1, symbol))


def cycle_day(scenario: HmmScenario, day: Day) -> HmmScenario:
    """Through the symbols, then blank."""
    options = [None, *scenario.symbols, None]
    now = scenario.evidence[day - 1] if day <= len(scenario.evidence) else None
    return with_day(scenario, day, options[options.index(now) + 1])


def blank_day(scenario: HmmScenario, day: Day) -> HmmScenario:
    return with_day(scenario, day, None)


def type_evidence(scenario: HmmScenario, text: str) -> Edited:
    """Several lines are read as a file is, since they may have been pasted with a header or day numbers."""
    if "\n" in text.strip():
        return with_file(scenario, text.encode())
    return Edited(scenario.with_evidence(read_evidence(text, scenario.symbols)))


def read_data(content: bytes) -> tuple[dict[str, object], list[str]]:
    from scenarios.hmm.evidence_file import EvidenceFile  # the table readers are slow to import

    file = EvidenceFile(content, [])
    return {"evidence": file}, file.notices


def with_file(scenario: HmmScenario, content: bytes) -> Edited:
    keys, notices = read_data(content)
    return Edited(scenario.with_evidence(keys["evidence"]), notices)


def upload_evidence(scenario: HmmScenario, upload: Upload) -> Edited:
    require_size(upload.size, MAX_EVIDENCE_BYTES, "evidence file")
    return with_file(scenario, upload.content)


def sample_evidence(scenario: HmmScenario, text: str) -> Edited:
    days = typed_number(text)
    if days % 1 or not 1 <= days <= MAX_DAYS:
        raise Refusal(f"Sample a whole number of days, from 1 to {MAX_DAYS:,}.")
    return Edited(scenario.sampled(int(days)), [f"The evidence was sampled with seed {scenario.seed}."])


def keep_learned(scenario: HmmScenario) -> Edited:
    learned = scenario.but(view="learning").solve().learning.tables()
    return Edited(scenario.but(**learned, maze=None), jump="first")


def maze_of(scenario: HmmScenario) -> Maze:
    if not scenario.maze:
        raise KeyError("maze")  # a stale edit
    return scenario.maze


def enter_maze(scenario: HmmScenario) -> Edited:
    return Edited(HmmScenario(maze=Maze(), seed=scenario.seed).sampled(WALK), jump="first")


def new_walk(scenario: HmmScenario) -> HmmScenario:
    return scenario.sampled(len(scenario.evidence) or WALK)


def paint_walls(scenario: HmmScenario, squares: list[tuple[Index, Index]], wall: bool) -> HmmScenario:
    maze = maze_of(scenario)
    return scenario.but(maze=maze.with_walls(stroked(maze.walls(), squares, wall)))


def resize_maze(
    scenario: HmmScenario, axis: Literal[0, 1], size: Annotated[int, Field(ge=1, le=MAX_COLUMNS)]
) -> HmmScenario:
    maze = maze_of(scenario)
    rows, columns = replaced(maze.walls().shape, axis, size)
    return scenario.but(maze=maze.with_walls(np.pad(maze.walls(), (0, size))[:rows, :columns]))


def switch_wall(scenario: HmmScenario, day: Day, side: Literal[0, 1, 2, 3]) -> HmmScenario:
    return with_day(scenario, day, scenario.symbols[(scenario.observations()[day - 1] or 0) ^ 1 << side])


MODEL_EDITS = (
    set_probability,
    rescale_row,
    rename_state,
    add_state,
    delete_state,
    rename_symbol,
    add_symbol,
    delete_symbol,
)
EVIDENCE_EDITS = (cycle_day, blank_day, type_evidence, upload_evidence, sample_evidence)
MAZE_EDITS = (enter_maze, new_walk, paint_walls, resize_maze, switch_wall)
EDITS = (*MODEL_EDITS, *EVIDENCE_EDITS, *MAZE_EDITS, keep_learned)
