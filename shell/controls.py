"""Controls as markup. Each names the edit that it sends, and the browser adds the control's value."""

import json
import math
from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args, get_origin

from core.refusal import Refusal
from drawing.markup import Edit, Element, Node, tag
from drawing.maths import exact, number
from scenarios.base import Part
from scenarios.probabilities import ROUNDED_ROW
from scenarios.tables.numbers import to_number
from scenarios.words import clip, quote
from shell.demo import View


def button(text: str, edit: Edit, **attributes: Any) -> Element:
    return tag("button", text, data_edit=edit, **attributes)


def remove_button(what: str, edit: Edit) -> Element:
    return tag("button.small", "×", data_edit=edit, aria_label=f"Delete {what}", title=f"Delete {what}")


def text_box(label: str, value: str, edit: Edit, kind: str = "", **attributes: Any) -> Element:
    attributes |= {"autocomplete": "off", "spellcheck": "false"}
    return tag("input" + kind, type="text", value=value, aria_label=label, data_edit=edit, **attributes)


def number_box(label: str, value: float, edit: Edit) -> Element:
    return text_box(label, exact(value), edit, ".number")


def typed_number(text: str) -> float:
    """A number as it is typed in a lecture: 0.25, 0,25, 25% or 1/4."""
    top, slash, bottom = text.strip().removesuffix("%").partition("/")
    numerator, denominator = to_number(top.strip()), to_number(bottom.strip()) if slash else 1
    if numerator is None or not denominator:
        raise Refusal(f"{quote(text)} is not a number. Type one such as 0.25 or 1/4.")
    return numerator / denominator / (100 if text.strip().endswith("%") else 1)


def typed_probability(text: str) -> float:
    p = typed_number(text)
    if not 0 <= p <= 1:
        raise Refusal(f"{quote(text)} is not a probability. Type a number from 0 to 1.")
    return p


def rescale_button(probabilities: Iterable[float], edit: Edit) -> list[Element]:
    """Beside a row that does not sum to 1."""
    total = math.fsum(probabilities)
    return [tag("button.fault", f"Σ {number(total)}: rescale", data_edit=edit)] * (abs(total - 1) > ROUNDED_ROW)


def checkbox(label: str, checked: bool, edit: Edit, **attributes: Any) -> Element:
    return tag("label.control", tag("input", type="checkbox", checked=checked, data_edit=edit, **attributes), label)


def select(label: str, options: Mapping[Any, str], value: object, edit: Edit | None, **attributes: Any) -> Element:
    choices = (tag("option", clip(text, 60), value=json.dumps(option)) for option, text in options.items())
    return tag("select", *choices, value=json.dumps(value), aria_label=label, data_edit=edit, **attributes)


def choice(label: str, options: Mapping[Any, str], value: object, edit: Edit) -> Element:
    return tag("label.control", label, select(label, options, value, edit))


def click_tools(tools: Mapping[str, str]) -> Element:
    """What a click on the picture does. The browser keeps the choice, which starts as the first."""
    radios = (
        tag("label.control", tag("input", type="radio", name="tool", value=tool, data_initial=not place), text)
        for place, (tool, text) in enumerate(tools.items())
    )
    return tag("div.control", "Click to", *radios, role="radiogroup", aria_label="What a click does")


def file_button(text: str, edit: Edit, limit: int, **attributes: Any) -> Element:
    return tag("label.button", text, tag("input.unseen", type="file", data_edit=edit, data_limit=limit, **attributes))


def setting(
    part: Part,
    path: str,
    names: Mapping[Any, str] | None = None,
    slider: tuple[float, float, float] | None = None,
) -> Element:
    """The control for a field, from its declaration. A path such as `table.decimal` reaches into a part."""
    *outer, name = path.split(".")
    for step in outer:
        part = getattr(part, step)
    field, value, edit = type(part).model_fields[name], getattr(part, name), ("set", path)
    label = field.title or name
    if field.annotation is bool:
        return checkbox(label, value, edit)
    if get_origin(field.annotation) is Literal:
        return choice(label, names or {option: str(option) for option in get_args(field.annotation)}, value, edit)
    shown = "" if value is None else exact(value)
    limits = {
        html: getattr(rule, bound)
        for rule in field.metadata
        for html, bound in (("min", "ge"), ("max", "le"))
        if hasattr(rule, bound)
    }
    if field.annotation is float:
        box = number_box(f"{label}, typed" if slider else label, value, ("set_number", path))
    else:
        box = tag(
            "input.number",
            type="number",
            value=shown,
            placeholder="none",
            aria_label=label,
            data_edit=edit,
            **limits,
        )
    if not slider:
        return tag("label.control", label, box)
    low, high, step_size = slider
    bar = tag(
        "input",
        type="range",
        min=low,
        max=high,
        step=step_size,
        value=shown,
        aria_label=label,
        data_edit=edit,
    )
    return tag("div.control", label, bar, box)


def row(*controls: Node | None) -> Element:
    return tag("div.controls", *controls)


def section(title: str, *content: Node | None) -> Element:
    return tag("section", tag("h2", title), *content)


def folded(title: str, *content: Node | None) -> Element:
    return tag("details", tag("summary", title), *content)


def grid(head: Iterable[Element], body: Iterable[Element]) -> Element:
    return tag("div.sideways", tag("table.grid", tag("thead", *head), tag("tbody", *body)))


def cells(*contents: Node | None) -> Element:
    return tag("tr", *(tag("td", content) for content in contents))


def page_of(rows: int, columns: int, view: View) -> tuple[range, Element | None]:
    """The rows that the editor shows, and buttons to reach the rest."""
    size = max(8, min(50, 500 // columns))
    last_page = max(rows - 1, 0) // size * size
    first = min(view.first_row // size * size, last_page)
    shown = range(first, min(first + size, rows))
    if not last_page:
        return shown, None
    moves = {
        "First": 0,
        "Previous": max(first - size, 0),
        "Next": min(first + size, last_page),
        "Last": last_page,
    }
    buttons = (tag("button", text, data_view={"first_row": to}, disabled=to == first) for text, to in moves.items())
    return shown, row(f"Rows {first + 1:,} to {shown.stop:,} of {rows:,}", *buttons)
