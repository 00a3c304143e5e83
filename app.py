"""Run with: streamlit run app.py"""

import streamlit as st

from ridge_walkthrough.hosts.streamlit import navigation, server

app = st.App(navigation.main, routes=server.routes(), middleware=server.MIDDLEWARE, lifespan=server.lifespan)
