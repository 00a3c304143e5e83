"""The top of the lab page: which table, how to read it, and what to fit.

Streamlit reads labels and messages as Markdown, so a visitor's text goes only into escaped HTML and select boxes.
"""

from dataclasses import replace
from html import escape

import streamlit as st

from ridge_walkthrough.hosts.streamlit import visitors
from ridge_walkthrough.lab import MAX_BYTES, MAX_CELLS, MAX_FEATURES, TableError, links
from ridge_walkthrough.lab.analysis import TINY, Settings
from ridge_walkthrough.lab.workspace import BUNDLED, OWN, Table, Workspace, bundled

MAX_PASTE = 2_000_000  # characters
FEW = 40  # with more columns than this, list the ones that are left out
LIMITS = (
    f"Up to {MAX_BYTES >> 20} MB, {MAX_FEATURES:,} features, and {MAX_CELLS // 10**6} million cells once "
    "categories are 0/1 columns. Only you can see your table. "
    "It is never written to disk, and it is forgotten after you leave."
)


def alert(text: str) -> None:
    st.html(f'<p class="alert" role="alert">{escape(text)}</p>')


def follow_link(workspace: Workspace) -> None:
    query = st.query_params.to_dict()
    if (name := query.get("data", "")) in BUNDLED:
        workspace.source, workspace.settings[name] = name, links.from_query(bundled(name), query)


def follow_link_to_state(workspace: Workspace) -> None:
    """The slider's range comes from the fit, so its part of a link can only be read afterwards."""
    query = st.query_params.to_dict()
    if workspace.result and (workspace.source == query.get("data") or not workspace.changes):
        workspace.changes = workspace.result.view.parse(query)


def pick_source(workspace: Workspace) -> None:
    titles = {name: about["title"] for name, about in BUNDLED.items()} | {OWN: "Your own data"}
    workspace.source = st.segmented_control(
        "Table",
        titles,
        default=workspace.source,
        required=True,
        wrap=True,
        format_func=titles.__getitem__,
        key="source",
        label_visibility="collapsed",
    )


def take_upload(workspace: Workspace) -> None:
    """A file or pasted cells. The fields are emptied once they are taken, by giving them new keys."""
    files, pastes = st.session_state.setdefault("files", 0), st.session_state.setdefault("pastes", 0)
    left, right = st.columns(2)
    file = left.file_uploader("A CSV, TSV or xlsx file", key=f"file-{files}", max_upload_size=MAX_BYTES >> 20)
    with right.form(f"paste-{pastes}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        text = st.text_area("Or cells pasted from a spreadsheet", height=68)
        pasted = st.form_submit_button("Use these cells")
    st.caption(LIMITS)
    if file:
        attempt(workspace, file.name, file.getvalue(), {})
        visitors.drop_streamlits_copy()
        st.session_state.files += 1
        st.rerun()
    if pasted and len(text) > MAX_PASTE:
        alert(f"That is over {MAX_PASTE:,} characters, too much to paste. Save it as a file and upload that.")
    elif pasted and attempt(workspace, "pasted cells", text.encode(errors="replace"), {}):
        st.session_state.pastes += 1
        st.rerun()


def attempt(workspace: Workspace, filename: str, content: bytes, choices: dict[str, str]) -> bool:
    try:
        with st.spinner("Reading your table", show_time=True):
            workspace.upload(filename, content, choices)
    except TableError as error:
        workspace.refusal = f"{error} Nothing has been changed."
    return not workspace.refusal


def settle_ambiguities(workspace: Workspace, table: Table) -> None:
    for number, question in enumerate(table.reading.questions):
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            st.html(f"<p>{escape(question.why)}</p>")
            chosen = st.selectbox(
                f"How to read it, question {number + 1}",
                question.options,
                question.options.index(question.chosen),
                key=f"question-{table.key}-{number}-{st.session_state.files}",
                label_visibility="collapsed",
                width=320,
            )
        if chosen != question.chosen:
            attempt(workspace, table.filename, table.content, {**table.choices, question.key: chosen})
            st.session_state.files += 1  # a choice that fails springs back
            st.rerun()


def pick_settings(workspace: Workspace, table: Table) -> Settings:
    before = workspace.settings.get(table.name) or table.usual()
    target = st.selectbox(
        "Target: the column to predict", table.targets, table.targets.index(before.target), key=f"target-{table.key}"
    )
    if target != before.target:
        before = replace(before, target=target, features=table.usual(target).features)

    names = [column.name for column in table.columns if column.name != target and column.width]
    listing = len(names) <= FEW or st.toggle(
        "Use only the columns that I pick", 0 < 2 * len(before.features) <= FEW, key=f"only-{table.key}"
    )
    used = set(before.features)
    start = [name for name in names if (name in used) == listing]
    picked = set(
        st.multiselect(
            "Features" if listing else "Columns to leave out",
            names,
            start if len(start) <= FEW or not listing else start[:1],
            key=f"features-{table.key}-{table.targets.index(target)}-{listing}",
        )
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        workspace.settings[table.name] = Settings(
            target,
            tuple(name for name in names if (name in picked) == listing),
            st.checkbox("Standardise", before.standardize, key=f"standardize-{table.key}"),
            st.checkbox("Free intercept", before.intercept, key=f"intercept-{table.key}"),
            st.selectbox(
                f"Folds (under {TINY} rows: leave-one-out)",
                links.FOLDS,
                links.FOLDS.index(before.folds),
                key=f"folds-{table.key}",
                width=260,
            ),
        )
    return workspace.settings[table.name]


def choose_and_fit(workspace: Workspace) -> None:
    """Everything above the figure. Whatever goes wrong is said here, and the last result stays."""
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        pick_source(workspace)
    if workspace.source == OWN:
        take_upload(workspace)
    if workspace.refusal:
        alert(workspace.refusal)
        workspace.refusal = ""
    if table := workspace.table:
        if table.name == OWN:
            settle_ambiguities(workspace, table)
        try:
            table.usual()
            with bar.popover("Target, features and options"):
                settings = pick_settings(workspace, table)
            with st.spinner("Fitting and cross-validating", show_time=True):
                workspace.fit(table, settings)
        except TableError as error:
            alert(f"{error} The figure still shows the last analysis that worked.")
    if workspace.result is None:
        first = bundled(next(iter(BUNDLED)))
        workspace.fit(first, first.usual())
