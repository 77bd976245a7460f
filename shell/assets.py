"""The files that the player is made of."""

from importlib.metadata import distribution
from pathlib import Path

from scenarios.presets import ASSETS


def installed(package: str) -> Path:
    """A package's folder, found without the cost of importing it."""
    return Path(str(distribution(package).locate_file(package)))


PLOTLY = installed("plotly") / "package_data" / "plotly.min.js"
# The pages' own font, since the drawings leave room for text as wide as it is.
FONT = next((installed("streamlit") / "static" / "static" / "media").glob("SourceSansVF-Upright*.woff2"))


def style_sheets() -> list[Path]:
    """In the order of the cascade: each demo's own comes after the shared ones, and presenting overrides all."""
    styles = ASSETS / "styles"
    shared = [styles / f"{name}.css" for name in ("base", "page", "player", "controls")]
    return [*shared, *sorted((styles / "demos").glob("*.css")), styles / "presenting.css"]
