"""The files that the player is made of."""

import gzip
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from scenarios.presets import ASSETS


def installed(package: str) -> Path:
    """A package's folder, found without the cost of importing it."""
    return Path(str(distribution(package).locate_file(package)))


PLOTLY = installed("plotly") / "package_data" / "plotly.min.js"
# The pages' own font, since the drawings leave room for text as wide as it is.
FONT = next((installed("streamlit") / "static" / "static" / "media").glob("SourceSansVF-Upright*.woff2"))


def styles() -> str:
    """In the order of the cascade: each demo's own comes after the shared ones, and presenting overrides all."""
    folder = ASSETS / "styles"
    shared = [folder / f"{name}.css" for name in ("base", "page", "player", "controls", "cells")]
    sheets = [*shared, *sorted((folder / "demos").glob("*.css")), folder / "presenting.css"]
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


@cache
def packed_plotly() -> bytes:
    """Streamlit would compress it again for every visitor, which takes a fifth of a second each time."""
    return gzip.compress(PLOTLY.read_bytes(), compresslevel=5, mtime=0)
