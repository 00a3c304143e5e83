"""The pieces that pages are put together from."""

from functools import cache
from html import escape
from typing import Any

import streamlit as st

from ridge_walkthrough import course, quiz
from ridge_walkthrough.course import Lesson
from ridge_walkthrough.stage.component import mount, show_stage


@st.fragment
def figure(lesson: Lesson) -> None:
    """The title, the claim, the live picture and its experiments."""
    show_stage(lesson.scene, lesson.scene.parse(st.query_params.to_dict()), lesson.path, staging(lesson.name))


@cache
def staging(name: str) -> dict[str, Any]:
    lesson = course.lessons()[name]
    before, after = course.neighbours(name)
    return {
        "kicker": course.place_in_course(name),
        "title": lesson.title,
        "claim": lesson.claim,
        "hint": lesson.hint,
        "experiments": [
            {"label": trial.label, "set": trial.set, "notice": lesson.quote(trial.notice, trial.set)}
            for trial in lesson.experiments
        ],
        "question": quiz.versions(name)[0][0] if lesson.questions else None,
        "previous": before.path if before else None,
        "next": after.path if after else "check",
        "start": after.title if after and not before else None,
    }


@st.fragment
def algebra(lesson: Lesson) -> None:
    """The derivation, one line and one reason per click."""
    key, total = f"lines-{lesson.name}", len(lesson.algebra)
    shown = st.session_state.get(key, 0)

    def show(count: int) -> None:
        st.session_state[key] = count

    with st.container(key="algebra"):
        steps = (f"**{n}.** {step.reason}\n\n$$\n{step.line}\n$$" for n, step in enumerate(lesson.algebra[:shown], 1))
        st.markdown("\n\n".join(["## The algebra", *steps]), anchors=False)
        with st.container(horizontal=True):
            label = "Show the first line" if shown == 0 else "Next line" if shown < total else "Fold it away"
            st.button(label, key="next-line", on_click=show, args=[(shown + 1) % (total + 1)])
            if shown < total:
                st.button(f"Show all {total}", type="tertiary", on_click=show, args=[total])


def question(lesson: Lesson) -> None:
    mount("question", "question", staging(lesson.name)["question"])


def pager(lesson: Lesson) -> None:
    before, after = course.neighbours(lesson.name)
    links = [link(before.path, "Previous", before.title)] if before else []
    links.append(link(after.path, "Next", after.title) if after else link("check", "Next", "Self-check"))
    st.html(f'<nav class="pager" aria-label="Previous and next lesson">{"".join(links)}</nav>')


def link(path: str, small: str, large: str) -> str:
    return f'<a href="./{path}"><small>{escape(small)}</small> <span>{escape(large)}</span></a>'
