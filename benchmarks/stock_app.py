"""The yardstick: two lessons' figures on stock pages, with st.slider and st.plotly_chart."""

import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

from ridge_walkthrough import scenes
from ridge_walkthrough.scenes.kit import View


def show(name):
    st.title(name)
    frame = View.whole(scenes.load(name)).picture({"lam": st.slider("λ", 0.0, 100.0, 8.0, 0.25)})
    figure = make_subplots(cols=len(frame.panels))
    for column, panel in enumerate(frame.panels.values(), 1):
        figure.add_traces([go.Scatter(**trace) for trace in panel.traces], rows=1, cols=column)
        figure.update_xaxes(range=[panel.x.low, panel.x.high], col=column)
        figure.update_yaxes(range=[panel.y.low, panel.y.high], col=column)
    st.plotly_chart(figure.update_layout(showlegend=False), key=name)


def summary():
    show("summary")


def sweep():
    show("sweep")


st.navigation([st.Page(summary), st.Page(sweep)]).run()
