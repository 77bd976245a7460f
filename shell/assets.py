"""The files that the player is made of."""

from pathlib import Path

from scenarios.presets import ASSETS


def style_sheets() -> list[Path]:
    """In the order of the cascade: each demo's own comes last."""
    shared = [ASSETS / "styles" / f"{name}.css" for name in ("base", "player", "controls")]
    return shared + sorted((ASSETS / "styles" / "demos").glob("*.css"))
