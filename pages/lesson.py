"""Every lesson, top to bottom. Its words are in assets/lessons, and its picture in ridge_walkthrough/scenes."""

import streamlit as st

from ridge_walkthrough import course, layout

lesson = course.lessons()[st.session_state.page]

layout.figure(lesson)
with st.container(key="prose"):
    st.markdown(lesson.explanation, anchors=False)
    layout.algebra(lesson)
    layout.question(lesson)
    layout.pager(lesson)
