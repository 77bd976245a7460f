"""Mounting the player in a Streamlit page."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from scenarios.presets import ASSETS
from shell.answering import answer
from shell.assets import PLOTLY, style_sheets
from shell.exchange import Request
from shell.lessons.model import BUILT_IN


def serve(name: str, folder: Path, versioned_by: str) -> str:
    """The URL, relative to any page, of a folder that Streamlit serves. It changes when the files do."""
    contents = (path.read_bytes() for path in sorted(folder.glob(versioned_by)) if path.is_file())
    digest = hashlib.sha256(b"".join(contents)).hexdigest()[:8]
    return f"component/{declare_component(f'{name}_{digest}', path=folder).name}/"


@st.cache_resource(show_spinner=False)
def asset_urls() -> dict[str, str]:
    return {
        "assets": serve("assets", ASSETS, "**/*"),
        "plotly": serve("plotly", PLOTLY.parent, PLOTLY.name) + PLOTLY.name,
    }


@st.cache_resource(show_spinner=False)
def player() -> Callable[..., Any]:
    loader = (ASSETS / "player" / "loader.js").read_text(encoding="utf-8")
    loader = loader.replace("ASSETS_URL", asset_urls()["assets"]).replace("PLOTLY_URL", asset_urls()["plotly"])
    loader = loader.replace("STYLE_SHEETS", " ".join(path.relative_to(ASSETS).as_posix() for path in style_sheets()))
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
