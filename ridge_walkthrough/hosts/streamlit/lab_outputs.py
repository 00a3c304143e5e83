"""The rest of the lab page: the live figure, the weights, the downloads, and what was read."""

from collections.abc import Callable

import streamlit as st

from ridge_walkthrough.hosts.streamlit import component, frame_socket
from ridge_walkthrough.lab import exports, page, worker
from ridge_walkthrough.lab.analysis import Analysis
from ridge_walkthrough.lab.workspace import Workspace
from ridge_walkthrough.scenes.kit.words import sig

DOWNLOADS = [
    ("Weights (CSV)", exports.weights_csv, "ridge-weights.csv", "text/csv"),
    ("Whole path (CSV)", exports.path_csv, "ridge-path.csv", "text/csv"),
    ("scikit-learn script", exports.script, "ridge_fit.py", "text/x-python"),
]


@st.fragment
def results(workspace: Workspace) -> None:
    """Streamlit keeps this function's arguments, so it takes the workspace, which can be emptied."""
    if (result := workspace.result) is None:
        return
    view = frame_socket.VIEWS[result.view.name] = result.view
    match component.last_report("page"):  # the figure reports its changes, as a query, when the reader lets go
        case {"view": view.name, "query": dict(query)}:
            workspace.changes = view.parse({name: str(text) for name, text in query.items()})
    component.mount_page(page.figure(result, workspace.changes))
    lam = workspace.changes.get("lam", result.analysis.price.default)

    with st.container(key="lab-results"):
        st.html(f"<h2>Take it away, at λ = {sig(lam)}</h2>")
        with st.container(horizontal=True):
            for label, export, filename, mime in DOWNLOADS:
                st.download_button(label, deferred(workspace, export), filename, mime, key=filename, on_click="ignore")
        st.html(page.weights_table(result.analysis, lam))
        st.html(page.report(result))


def deferred(workspace: Workspace, export: Callable[[Analysis, float], bytes]) -> Callable[[], bytes]:
    def make() -> bytes:
        assert workspace.result is not None
        analysis = workspace.result.analysis
        lam = workspace.changes.get("lam", analysis.price.default)
        heavy = export is not exports.weights_csv and (analysis.data.X.size > 200_000 or analysis.problem.d > 200)
        return worker.run(export, analysis, float(lam), heavy=heavy)

    return make
