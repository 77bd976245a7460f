"""A demo or a lesson as one HTML file, which plays from disk through the same player."""

import base64
import html
import re
import zlib

from pydantic_core import to_json

from core.refusal import Refusal
from scenarios.base import Scenario
from scenarios.links import to_fragment
from scenarios.presets import ASSETS
from shell.assets import FONT, packed_plotly, styles
from shell.catalog import CATALOG
from shell.lessons.model import Lesson
from shell.script import script_of

NEEDS_PLOTLY = re.compile(rb'"data-figure":')
IMPORT = re.compile(r'^(import .* from )"\./([\w-]+)\.js"', re.MULTILINE)
# Nothing in the file can reach the network, whatever a table's cells hold.
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline' data: blob:; style-src 'unsafe-inline'; "
    "img-src data: blob:; font-src data:; media-src data:"
)


def encoded(content: bytes) -> str:
    return base64.b64encode(content).decode()


def modules(name: str) -> dict[str, str]:
    """A module and all that it imports, as an import map. A data URL has no folder, so imports go by name."""
    source = (ASSETS / "player" / f"{name}.js").read_text(encoding="utf-8")
    found = {name: "data:text/javascript;charset=utf-8;base64," + encoded(IMPORT.sub(r'\1"\2"', source).encode())}
    for _, imported in IMPORT.findall(source):
        found |= modules(imported)
    return found


def offline_page(document: Scenario, step: int = 1) -> str:
    script = script_of(document, to_fragment(document))
    for place, part in enumerate(script.parts, start=1):
        if part.refusal:
            raise Refusal(f"Stop {place}: " * isinstance(document, Lesson) + part.refusal)
        part.quick = ()
    title = document.title if isinstance(document, Lesson) else CATALOG[document.demo].title
    charts = any(NEEDS_PLOTLY.search(zlib.decompress(show)) for show in script.shows.values())
    content = {
        "title": title,
        "step": step - 1,
        "parts": script.parts,
        "shows": {name: encoded(show) for name, show in script.shows.items()},
        "plotly": encoded(packed_plotly()) if charts else "",
    }
    sheet = styles() + (ASSETS / "styles" / "offline.css").read_text(encoding="utf-8")
    font = "data:font/woff2;base64," + encoded(FONT.read_bytes())
    # Users' text is in here. With no "<" left in it, it cannot end the script element.
    data = to_json(content).decode().replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>{html.escape(title)} · Chalkstep</title>
<style>
@font-face {{ font-family: "Source Sans"; font-weight: 200 900; src: url({font}); }}
{sheet}</style>
<main class="chalkstep offline"></main>
<script type="application/json" id="content">{data}</script>
<script type="importmap">{to_json({"imports": modules("offline")}).decode()}</script>
<script type="module">import "offline";</script>
</html>
"""
