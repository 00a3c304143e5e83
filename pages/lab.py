"""The lab: pick or bring a table, then explore its fit."""

import streamlit as st

from ridge_walkthrough.lab import inputs, outputs, vault

workspace = vault.my_workspace()

if st.session_state.arriving:
    inputs.follow_link(workspace)
with st.container(key="lab-source"):
    inputs.choose_and_fit(workspace)
if st.session_state.arriving:
    inputs.follow_link_to_state(workspace)
with st.container(key="lab-figure"):
    outputs.results(workspace)
