"""The one Streamlit component. It loads a module from assets/js and hands it data."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import streamlit as st

from ridge_walkthrough import network
from ridge_walkthrough.paths import ASSETS
from ridge_walkthrough.scenes.kit import Scene, State
from ridge_walkthrough.stage import files, frames, wire


@cache
def component() -> Any:
    """Registered on first use, when Streamlit's runtime exists. Plotly's layers fall apart in a shadow root."""
    loader = (ASSETS / "js" / "loader.js").read_text(encoding="utf-8")
    return st.components.v2.component("ridge_walkthrough", js=loader, isolate_styles=False)


def mount(module: str, key: str, data: Mapping[str, Any]) -> None:
    """Show `module`. It is built anew when data["id"] changes.

    A figure without its socket sends its requests through Streamlit, and gets the reply here.
    """
    request = last_request(key)
    reply = request and frames.Responder().answer(request)
    envelope = {
        "module": module,
        "base": network.base_path(),
        "files": files.folder_url(),
        "json": wire.dumps({"data": data, "reply": reply}).decode(),
    }
    component()(key=key, data=envelope, on_request_change=lambda: None)


def last_request(key: str) -> Any:
    return st.session_state.get(key, {}).get("request")


def show_stage(scene: Scene, changes: State, path: str, lesson: Mapping[str, Any]) -> State:
    """Show a scene on the page at `path`, and return the last state that it reported to Streamlit."""
    mount("stage", "stage", {"id": scene.name, "path": path, "figure": wire.opening(scene, changes), **lesson})
    try:
        reported, state = frames.read_request(last_request("stage"))
    except ValueError:
        return scene.check(changes)
    return state if reported is scene else scene.check(changes)
