"""The Streamlit site: its navigation and its home page."""

from functools import partial

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from scenarios.presets import ASSETS
from shell.answering import tune_for_many_viewers
from shell.catalog import CATALOG
from shell.component import asset_urls, show_page
from shell.lessons.model import BUILT_IN


def run() -> None:
    """Serve the page that was asked for.

    Until `st.navigation` has run once, Streamlit answers a deep link by running pages/<demo>.py in
    place of app.py. That is why each of those files calls this when it is run as a script.
    """
    tune_for_many_viewers()
    st.set_page_config(layout="wide", initial_sidebar_state="collapsed", page_icon=ASSETS / "icon.svg")
    demos = {
        slug: st.Page(partial(show_page, slug), title=entry.title, url_path=slug) for slug, entry in CATALOG.items()
    }
    lesson = st.Page(partial(show_page, "lesson"), title="Lesson", url_path="lesson", visibility="hidden")
    sections = {"": [lesson, st.Page(partial(home, demos, lesson), title="Chalkstep", default=True)]}
    for slug, entry in CATALOG.items():
        sections.setdefault(entry.topic, []).append(demos[slug])
    page = st.navigation(sections, expanded=True)
    st.html(ASSETS / "styles" / "streamlit.css")
    with st.sidebar:
        lesson_links(lesson)
    page.run()


def lesson_links(lesson: StreamlitPage) -> None:
    for name, title in BUILT_IN.items():
        st.page_link(lesson, label=f"Lesson: {title}", icon=":material/school:", query_params={"name": name})
    st.page_link(lesson, label="My lesson", icon=":material/edit_note:")


def home(demos: dict[str, StreamlitPage], lesson: StreamlitPage) -> None:
    with st.container(key="home"):
        st.title("Chalkstep", anchor=False)
        st.write(
            "Step through an algorithm, change its data when someone asks “what if?”, and share the moment as a link."
        )
        with st.container(horizontal=True):
            lesson_links(lesson)
        with st.container(key="gallery"):
            for slug, entry in CATALOG.items():
                with st.container(border=True, gap="xsmall"):
                    st.html(f'<img src="{asset_urls()["assets"]}gallery/{slug}.png" alt="The {entry.title} demo">')
                    st.page_link(demos[slug], label=f"**{entry.title}**")
                    st.text(entry.blurb)
        st.write("In a demo, **→** and **←** or a clicker step, **Space** plays, and **F** presents full screen.")
