"""The lab: pick or bring a table, then explore its fit."""

from ridge_walkthrough.hosts.streamlit import navigation

navigation.show_lab()
