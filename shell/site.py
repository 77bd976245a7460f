"""The Streamlit site: its navigation and its home page."""

from functools import partial

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from scenarios.presets import ASSETS
from shell.catalog import CATALOG
from shell.component import asset_urls, show_demo


def run() -> None:
    """Serve the page that was asked for.

    Until `st.navigation` has run once, Streamlit answers a deep link by running pages/<demo>.py in
    place of app.py. That is why each of those files calls this when it is run as a script.
    """
    st.set_page_config(layout="wide", initial_sidebar_state="collapsed", page_icon=ASSETS / "icon.svg")
    demos = {
        slug: st.Page(partial(show_demo, slug), title=entry.title, url_path=slug) for slug, entry in CATALOG.items()
    }
    sections = {"": [st.Page(partial(home, demos), title="Chalkstep", default=True)]}
    for slug, entry in CATALOG.items():
        sections.setdefault(entry.topic, []).append(demos[slug])
    page = st.navigation(sections, expanded=True)
    st.html(ASSETS / "styles" / "streamlit.css")
    page.run()


def home(demos: dict[str, StreamlitPage]) -> None:
    with st.container(key="home"):
        st.title("Chalkstep", anchor=False)
        st.write(
            "Step through an algorithm, change its data when someone asks “what if?”, and share the moment as a link."
        )
        with st.container(key="gallery"):
            for slug, entry in CATALOG.items():
                with st.container(border=True, gap="xsmall"):
                    st.html(f'<img src="{asset_urls()["assets"]}gallery/{slug}.png" alt="The {entry.title} demo">')
                    st.page_link(demos[slug], label=f"**{entry.title}**")
                    st.text(entry.blurb)
        st.write("In a demo, **→** and **←** or a clicker step, **Space** plays, and **Home** and **End** jump.")
