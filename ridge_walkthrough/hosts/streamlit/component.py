"""The one Streamlit component. It loads the renderer from assets/js and hands it data."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import streamlit as st

from ridge_walkthrough.course import pages
from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.course.links import HOME
from ridge_walkthrough.hosts.files import encode
from ridge_walkthrough.hosts.streamlit import files, frame_socket
from ridge_walkthrough.paths import ASSETS


@cache
def component() -> Any:
    """Registered on first use, when Streamlit's runtime exists. Plotly's layers fall apart in a shadow root."""
    loader = (ASSETS / "js" / files.LOADER).read_text(encoding="utf-8")
    return st.components.v2.component("ridge_walkthrough", js=loader, isolate_styles=False)


def mount(key: str, data: Mapping[str, Any], **more: Any) -> None:
    envelope = {"files": files.folder_url(), "json": encode(data).decode()}
    component()(key=key, data=envelope | more, on_report_change=lambda: None)


def mount_page(data: Mapping[str, Any]) -> None:
    """`run` makes each rerun reach the browser, which rebuilds the page only if its id or the address has changed."""
    name = st.session_state.page_name
    paths = [*(lesson.path for lesson in lessons().values()), *pages.TOOLS]
    mount("page", data, path="" if name == HOME else name, paths=paths, run=st.session_state.runs)


@st.fragment
def relay() -> None:
    """While the frame socket is down, figures send their requests through Streamlit and get the replies here."""
    request = st.session_state.get("relay", {}).get("report")
    mount("relay", {"kind": "relay", "reply": request and frame_socket.responder().answer(request).decode()})
