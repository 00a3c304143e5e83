"""The pages of the site, and the masthead that leads between them."""

from functools import cache
from typing import Any

import streamlit as st

from ridge_walkthrough import course
from ridge_walkthrough.paths import ASSETS, SITE
from ridge_walkthrough.stage.component import mount

NAME = "Ridge Walkthrough"
TOOLS = {"check": "Self-check", "lab": "The lab"}
ABOUT = f"**{NAME}** explains ridge regression with pictures that move. It keeps your progress in this browser only."


def main() -> None:
    pages = {
        name: st.Page(
            SITE / "pages" / ("home.py" if name == "home" else "lesson.py"),
            title=lesson.title,
            url_path=name,
            default=name == "home",
        )
        for name, lesson in course.lessons().items()
    }
    pages |= {name: st.Page(SITE / "pages" / f"{name}.py", title=title, url_path=name) for name, title in TOOLS.items()}
    page = st.navigation(list(pages.values()), position="hidden")
    name = page.url_path or "home"
    st.session_state.arriving = st.session_state.get("page") != name
    st.session_state.page = name

    st.set_page_config(f"{page.title} · {NAME}", icon(), layout="wide", menu_items={"About": ABOUT})
    mount(
        "masthead", "masthead", {"id": name, "current": page.url_path, "name": NAME, "route": route(), "tools": TOOLS}
    )
    page.run()


@cache
def icon() -> str:
    return (ASSETS / "icon.svg").read_text(encoding="utf-8")


@cache
def route() -> list[dict[str, Any]]:
    """What the masthead needs to know of each lesson: where it is, what it asks, and what travels to it."""
    part_of = {name: part for part, names in course.parts().items() for name in names}
    return [
        {
            "path": lesson.path,
            "title": lesson.title,
            "part": part_of.get(name),
            "questions": [question.id for question in lesson.questions],
            "controls": {control.name: control.shared for control in lesson.scene.controls},
        }
        for name, lesson in course.lessons().items()
    ]
