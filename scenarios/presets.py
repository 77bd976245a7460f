"""The presets in assets/presets: for each demo, scenarios named for the point they make."""

import json
from functools import cache
from pathlib import Path
from typing import Any

ASSETS = Path(__file__).parent.parent / "assets"


@cache
def stored_presets(demo: str) -> dict[str, dict[str, Any]]:
    presets: dict[str, dict[str, Any]] = json.loads((ASSETS / "presets" / f"{demo}.json").read_bytes())
    return presets
