"""The self-check. Questions come from here; answers and the score never leave the browser."""

import streamlit as st

from ridge_walkthrough import quiz
from ridge_walkthrough.stage.component import mount

questions = quiz.self_check()
st.fragment(lambda: mount("check", "check", {"id": "check", "questions": questions}))()
