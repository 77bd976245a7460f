"""The HMM page."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from core.hmm.model import sample
from core.refusal import Refusal
from drawing.hmm.show import draw
from drawing.markup import Element, Node, tag, tone
from scenarios.evidence import read_evidence, write_evidence
from scenarios.hmm import MAX_DAYS, HmmScenario
from scenarios.probabilities import rescaled, uniform
from scenarios.words import clip
from shell.controls import (
    button,
    cells,
    folded,
    grid,
    number_box,
    remove_button,
    rescale_button,
    row,
    section,
    setting,
    text_box,
    typed_number,
    typed_probability,
)
from shell.demo import Demo, Edited, Index, View, replaced, unused_name

TableName = Literal["prior", "transition", "sensor"]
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


def type_evidence(scenario: HmmScenario, text: str) -> HmmScenario:
    return scenario.but(evidence=read_evidence(text, scenario.symbols))


def sample_evidence(scenario: HmmScenario, text: str) -> Edited:
    """The seed moves on, so that the next click gives another sequence."""
    days = typed_number(text)
    if days % 1 or not 1 <= days <= MAX_DAYS:
        raise Refusal(f"Sample a whole number of days, from 1 to {MAX_DAYS:,}.")
    evidence = [scenario.symbols[e] for e in sample(scenario.model()[0], int(days), scenario.seed)]
    notice = f"The evidence was sampled with seed {scenario.seed}."
    return Edited(scenario.but(evidence=evidence, seed=(scenario.seed + 1) % 2**32), [notice])


def probability_row(scenario: HmmScenario, table: TableName, state: int, columns: Sequence[str]) -> list[Element]:
    probabilities = rows_of(scenario, table)[state]
    owner = "Prior" if table == "prior" else f"{table.capitalize()} {scenario.states[state]} to"
    boxes = [
        number_box(f"{owner} {name}", p, ("set_probability", table, state, column))
        for column, (name, p) in enumerate(zip(columns, probabilities, strict=True))
    ]
    return [*boxes, *rescale_button(probabilities, ("rescale_row", table, state))]


def name_box(what: str, place: int, name: str) -> Element:
    box = text_box(f"Name of {what} {place + 1}", name, (f"rename_{what}", place), ".name")
    return tag("div.control.tight", box, remove_button(f"{what} {name}", (f"delete_{what}", place)))


def editor(scenario: HmmScenario, view: View) -> list[Node]:
    states, symbols = scenario.states, scenario.symbols
    labels = [tag(f"b.term.{tone(i)}", clip(name, 14)) for i, name in enumerate(states)]
    prior = cells("prior", *probability_row(scenario, "prior", 0, states))
    transition = (
        cells(name_box("state", i, name), *probability_row(scenario, "transition", i, states))
        for i, name in enumerate(states)
    )
    sensor = (cells(label, *probability_row(scenario, "sensor", i, symbols)) for i, label in enumerate(labels))
    typed = write_evidence(scenario.evidence, symbols)
    days = tag("input.number", type="number", name="days", min=1, data_initial="20", aria_label="Days to sample")
    return [
        section(
            "Transitions",
            grid([cells("from ↓ to →", *labels)], [*transition, prior]),
            row(button("Add a state", ("add_state",))),
        ),
        section(
            "Sensor",
            grid([cells(None, *(name_box("symbol", e, name) for e, name in enumerate(symbols)))], sensor),
            row(button("Add a symbol", ("add_symbol",))),
        ),
        section(
            "Evidence",
            tag(
                "textarea",
                value=typed,
                rows=2,
                aria_label="Evidence",
                spellcheck="false",
                data_edit=("type_evidence",),
            ),
            tag("p.hint", "Symbols, or their first letters, between commas or spaces. A dash is a blank day."),
            row(
                button("Sample from the model", ("sample_evidence",), data_with="days"),
                tag("label.control", days, "days"),
            ),
        ),
        folded("More settings", row(*(setting(scenario, name) for name in ("forecast", "prior_at", "seed")))),
    ]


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
DEMO = Demo(HmmScenario, draw, editor, (*MODEL_EDITS, cycle_day, blank_day, type_evidence, sample_evidence))


if __name__ == "__main__":
    from shell import site

    site.run()
