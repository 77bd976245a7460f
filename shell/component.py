"""Mounting the player in a Streamlit page."""

import atexit
import hashlib
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from scenarios.presets import ASSETS
from shell.answering import answer
from shell.assets import packed_plotly, styles
from shell.exchange import Request
from shell.lessons.model import BUILT_IN


def serve(name: str, folder: Path) -> str:
    """The URL, relative to any page, of a folder that Streamlit serves. It changes when the files do."""
    contents = (path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file())
    digest = hashlib.sha256(b"".join(contents)).hexdigest()[:8]
    return f"component/{declare_component(f'{name}_{digest}', path=folder).name}/"


@st.cache_resource(show_spinner=False)
def asset_urls() -> dict[str, str]:
    made = Path(tempfile.mkdtemp(prefix="chalkstep-"))
    atexit.register(shutil.rmtree, made, ignore_errors=True)
    (made / "styles.css").write_text(styles(), encoding="utf-8")
    (made / "plotly.js.gz").write_bytes(packed_plotly())
    return {"assets": serve("assets", ASSETS), "made": serve("made", made)}


@st.cache_resource(show_spinner=False)
def player() -> Callable[..., Any]:
    loader = (ASSETS / "player" / "loader.js").read_text(encoding="utf-8")
    loader = loader.replace("ASSETS_URL", asset_urls()["assets"]).replace("MADE_URL", asset_urls()["made"])
    return st.components.v2.component("chalkstep", js=loader, isolate_styles=False)


@st.fragment  # so that an edit does not build the site's navigation again
def show_page(slug: str) -> None:
    # Each built-in lesson gets a player of its own, although they share a page.
    name = st.query_params.get("name", "")
    key = f"player_{slug}_{name * (name in BUILT_IN)}"
    request = st.session_state.get(key, {}).get("request")
    # The first line tells the player which demo it is in; it then asks for the scenario in its address.
    data = slug.encode() + b"\n" + (answer(slug, Request.model_validate(request)) if request else b"")
    player()(key=key, data=data, on_request_change=lambda: None)
