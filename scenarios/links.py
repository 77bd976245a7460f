"""Links: /<demo>#v=1&s=<scenario>&step=<n>, where the scenario is its JSON, deflated, in URL-safe base64.

Every key is written out, so a changed default changes no link. The fragment is used because a query
fails on real networks above about 16 kB, and because it stays out of server logs.
"""

import base64
import zlib
from typing import Any
from urllib.parse import parse_qs

from core.refusal import Refusal
from scenarios.base import Scenario
from scenarios.files import MAX_SCENARIO_BYTES, parse_object, require_size

# Firefox stops at 1,048,576 characters, and Chrome at twice that.
MAX_LINK = 1_000_000
TOO_LONG = "This scenario is too large for a link. Save it, and share the scenario file instead."
DAMAGED = "This link is damaged, most likely cut short when it was copied. Ask for the whole link again."


def to_fragment(scenario: Scenario) -> str:
    text = scenario.model_dump_json().encode()
    require_size(len(text), MAX_SCENARIO_BYTES, "scenario")
    packed = zlib.compress(text, level=6 if len(text) < 4_000_000 else 1)
    return "v=1&s=" + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def inflated(fragment: str, most: int) -> tuple[bytes, bool]:
    """No more of the scenario's JSON than it takes to see that there is over `most`, and whether that was all."""
    inflater = zlib.decompressobj()
    try:
        parts = parse_qs(fragment, max_num_fields=10)
        version = int(parts["v"][0])
        packed = base64.urlsafe_b64decode(parts["s"][0] + "==")
        text = inflater.decompress(packed, most + 1) if version == 1 else b""
    except (KeyError, ValueError, zlib.error):
        raise Refusal(DAMAGED) from None
    if version > 1:
        raise Refusal("This link was made by a newer Chalkstep. Upgrade Chalkstep to open it.")
    return text, inflater.eof


def holds_more_than(fragment: str, size: int) -> bool:
    try:
        return len(inflated(fragment, size)[0]) > size
    except Refusal:
        return False


def from_fragment(fragment: str) -> dict[str, Any]:
    text, whole = inflated(fragment, MAX_SCENARIO_BYTES)
    require_size(len(text), MAX_SCENARIO_BYTES, "scenario")
    if not whole:
        raise Refusal(DAMAGED)
    return parse_object(text)


def why_no_link(scenario: Scenario, fragment: str) -> str:
    return scenario.private or TOO_LONG * (len(fragment) > MAX_LINK)


def to_link(scenario: Scenario, base: str, step: int) -> str:
    fragment = to_fragment(scenario)
    if reason := why_no_link(scenario, fragment):
        raise Refusal(reason)
    return f"{base.rstrip('/')}/{scenario.demo}#{fragment}&step={step}"
