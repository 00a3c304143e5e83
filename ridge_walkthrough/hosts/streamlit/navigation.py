"""One Streamlit page for each of ours."""

from functools import cache

import streamlit as st

from ridge_walkthrough.course import pages
from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.course.links import HOME
from ridge_walkthrough.hosts.streamlit import component, lab_route
from ridge_walkthrough.lab import page as lab
from ridge_walkthrough.lab import uploads
from ridge_walkthrough.paths import ASSETS, SITE

ABOUT = f"**{pages.NAME}** explains ridge regression with pictures that move. Your progress stays in this browser."


def main() -> None:
    titles = {name: lesson.script.title for name, lesson in lessons().items()} | pages.TOOLS
    files = {name: SITE / "pages" / ("lab.py" if name == "lab" else "course.py") for name in titles}
    everything = [st.Page(files[name], title=titles[name], url_path=name, default=name == HOME) for name in titles]
    page = st.navigation(everything, position="hidden")
    name = page.url_path or HOME
    st.session_state.page_name = name
    st.session_state.runs = st.session_state.get("runs", 0) + 1

    st.set_page_config(f"{page.title} · {pages.NAME}", icon(), layout="wide", menu_items={"About": ABOUT})
    component.mount("masthead", pages.masthead())
    component.relay()
    page.run()


@cache
def icon() -> str:
    return (ASSETS / "icon.svg").read_text(encoding="utf-8")


def show_course_page() -> None:
    component.mount_page(pages.page(st.session_state.page_name, st.query_params.to_dict()))


def show_lab() -> None:
    component.mount_page(lab.page(lab_route.LAB.published, uploads.MINUTES))
