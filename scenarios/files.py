"""Scenario files: bytes to a JSON object, and a scenario to readable JSON."""

import json
from typing import Any

import numpy as np
from charset_normalizer import from_bytes
from pydantic_core import from_json

from core.refusal import Refusal
from scenarios.base import Scenario

MAX_SCENARIO_BYTES = 64_000_000
MAX_VALUES = 7_000_000
MAX_LISTS = MAX_KEYS = 400_000


def as_text(content: bytes) -> str:
    # The threshold is lifted because columns of symbols look like noise to the library.
    readings = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
    return str(min(readings, key=lambda reading: reading.encoding == "cp1252", default=""))  # it fits any bytes


def require_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise Refusal(f"This {what} is larger than the limit of {limit // 10**6} MB. Use a smaller one.")


def read_scenario_file(content: bytes) -> dict[str, Any]:
    require_size(len(content), MAX_SCENARIO_BYTES, "scenario")
    return parse_object(as_text(content).encode())


def outside_strings(text: bytes) -> bytes:
    """Of JSON, so that the decimal commas and the clock times in a table's cells are not taken for its structure."""
    signs = np.frombuffer(text.replace(b"\\\\", b"").replace(b'\\"', b""), np.uint8)
    return signs[~np.logical_xor.accumulate(signs == ord('"'))].tobytes()


def has_too_many_values(text: bytes) -> bool:
    lists = text.count(b"[") + text.count(b"{")
    return text.count(b",") > MAX_VALUES or text.count(b":") > MAX_KEYS or lists > MAX_LISTS


def parse_object(text: bytes) -> dict[str, Any]:
    # Counted before parsing, which would take far more memory than the text does.
    if has_too_many_values(text) and has_too_many_values(outside_strings(text)):
        raise Refusal("This scenario holds more values than any demo takes. Use a smaller one.")
    try:
        values = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        raise Refusal(f"This is not valid JSON: {error}. Correct it there, or save it again.") from None
    if not isinstance(values, dict):
        raise Refusal('A scenario is one JSON object, such as {"version": 1, "demo": "wumpus"}.')
    version = values.get("version", 1)
    if isinstance(version, int) and version > 1:
        raise Refusal("This scenario was made by a newer Chalkstep. Upgrade Chalkstep to open it.")
    return values


def write_scenario_file(scenario: Scenario) -> str:
    return readable(scenario.model_dump(mode="json")) + "\n"


def readable(value: object, indent: str = "") -> str:
    """JSON with a line for each key and each row, but not for each cell."""
    inner = indent + "  "
    if isinstance(value, dict) and value and (not indent or len(value) > 2):
        lines = [f"{inner}{readable(key)}: {readable(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], list | dict):
        return "[\n" + ",\n".join(inner + readable(item, inner) for item in value) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)
