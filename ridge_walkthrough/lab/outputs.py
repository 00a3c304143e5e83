"""The rest of the lab page: the live figure, the weights, the downloads, and what was read."""

from collections.abc import Callable
from html import escape

import numpy as np
import streamlit as st

from ridge_walkthrough.lab import exports, links, worker
from ridge_walkthrough.lab.analysis import Analysis
from ridge_walkthrough.lab.tables.dialogue import count, quote, some
from ridge_walkthrough.lab.workspace import BUNDLED, OWN, Result, Workspace
from ridge_walkthrough.scenes.kit.words import sig
from ridge_walkthrough.stage import frames
from ridge_walkthrough.stage.component import show_stage

ROWS = 25  # of the table of weights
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
    analysis, scene = result.analysis, result.scene
    frames.SCENES[scene.name] = scene
    state = show_stage(scene, workspace.changes, "lab", staging(result))
    workspace.changes = {name: value for name, value in state.items() if value != scene.defaults[name]}

    with st.container(key="lab-results"):
        st.html(f"<h2>Take it away, at λ = {sig(state['lam'])}</h2>")
        with st.container(horizontal=True):
            for label, export, filename, mime in DOWNLOADS:
                st.download_button(label, deferred(workspace, export), filename, mime, key=filename, on_click="ignore")
        st.html(weights_table(analysis, state["lam"]))
        st.html(report(result))


def deferred(workspace: Workspace, export: Callable[[Analysis, float], bytes]) -> Callable[[], bytes]:
    def make() -> bytes:
        assert workspace.result is not None
        analysis = workspace.result.analysis
        lam = workspace.changes.get("lam", analysis.price.default)
        heavy = export is not exports.weights_csv and (analysis.data.X.size > 200_000 or analysis.problem.d > 200)
        return worker.run(export, analysis, float(lam), heavy=heavy)

    return make


def staging(result: Result) -> dict[str, object]:
    table, analysis = result.table, result.analysis
    size = f"{count(analysis.problem.n, 'row')}, {count(analysis.problem.d, 'feature')}"
    return {
        "title": f"Predicting {quote(analysis.data.target)}",
        "kicker": f"{quote(table.filename) if table.name == OWN else BUNDLED[table.name]['title']}: {size}",
        "claim": analysis.verdict(),
        "hint": "The strip above gives this λ as other libraries and books would write it, for the very same fit.",
        "private": table.name == OWN,
        "query": {} if table.name == OWN else links.to_query(table, analysis.settings),
        "reports": True,
    }


def weights_table(analysis: Analysis, lam: float) -> str:
    fits, d = analysis.problem.solve([0, lam]), analysis.problem.d
    columns = np.vstack([fits.weights, fits.weights * analysis.spread])
    rows = [(analysis.data.names[j], *map(sig, columns[:, j])) for j in np.argsort(-np.abs(columns[3]))[:ROWS]]
    rows.append(("Intercept", *map(sig, fits.intercept), "", ""))
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th><td>{"</td><td>".join(cells)}</td></tr>' for name, *cells in rows
    )
    remarks = [f"These are the {ROWS} largest of {d:,}; the download has them all."] * (d > ROWS)
    remarks += ["OLS has many equally good answers here, and this is the shortest."] * (not fits.unique[0])
    return (
        '<h2>OLS beside ridge</h2><table class="weights"><thead><tr><th rowspan="2">Feature</th>'
        '<th colspan="2">Per original unit</th><th colspan="2">Per standard deviation</th></tr>'
        f"<tr>{'<th>OLS</th><th>Ridge</th>' * 2}</tr></thead><tbody>{body}</tbody></table><p>{' '.join(remarks)}</p>"
    )


def report(result: Result) -> str:
    table, analysis, settings = result.table, result.analysis, result.analysis.settings
    used = {settings.target, *settings.features}
    unused: dict[str, list[str]] = {}
    for column in table.columns:
        if column.name not in used:
            unused.setdefault(column.reason or "was not chosen", []).append(quote(column.name))
    about = BUNDLED.get(table.name)
    notes = [
        *([about["about"], f"Source: {about['credit']}"] if about else []),
        *table.reading.notes,
        *(
            f"Left out {some(names)}: {'it' if len(names) == 1 else 'each'} {reason}."
            for reason, names in unused.items()
        ),
        *analysis.data.notes,
        f"The features are {'' if settings.standardize else 'not '}standardised, and there is "
        f"{'a free' if settings.intercept else 'no'} intercept. Errors come from {analysis.method} cross-validation, "
        "refitted from scratch for each fold.",
    ]
    return f"<h2>What was read</h2><ul>{''.join(f'<li>{escape(note)}</li>' for note in notes)}</ul>"
