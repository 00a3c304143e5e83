"""The home page, every lesson and the self-check. The words are in assets/lessons, and the pictures in scenes."""

from ridge_walkthrough.hosts.streamlit import navigation

navigation.show_course_page()
