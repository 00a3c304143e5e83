"""The front page: the last picture of the walkthrough, what ridge is for, and the route."""

from html import escape

import streamlit as st

from ridge_walkthrough import course, layout

lessons = course.lessons()

layout.figure(lessons["home"])
with st.container(key="prose"):
    st.markdown(lessons["home"].explanation, anchors=False)
    for part, names in course.parts().items():
        stops = "".join(f"<li>{layout.link(name, lessons[name].claim, lessons[name].title)}</li>" for name in names)
        st.html(f'<section class="route"><h2>{escape(part)}</h2><ol>{stops}</ol></section>')
    check = layout.link("check", "Test yourself", "Self-check")
    lab = layout.link("lab", "Ridge on real data, or your own", "The lab")
    st.html(f'<nav class="pager" aria-label="After the lessons">{check}{lab}</nav>')
