"""Keeps each visitor's workspace, and empties it when they have gone.

Streamlit frees a closed session only when other sessions come and go, so an upload must not live in its state.
"""

import asyncio
import gc
import time

from streamlit import config, runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ridge_walkthrough.lab.workspace import Workspace

workspaces: dict[str, Workspace] = {}


def session_id() -> str:
    context = get_script_run_ctx()
    assert context is not None
    return context.session_id


def my_workspace() -> Workspace:
    return workspaces.setdefault(session_id(), Workspace())


def drop_streamlits_copy() -> None:
    """Streamlit holds an uploaded file for as long as the session, wanted or not."""
    runtime.get_instance().uploaded_file_mgr.remove_session_files(session_id())


async def sweep() -> None:
    """A visitor has gone when their tab has been disconnected for as long as Streamlit would let it return."""
    grace = config.get_option("server.disconnectedSessionTTL")
    seen: dict[str, float] = {}
    while True:
        await asyncio.sleep(min(max(grace / 4, 0.5), 10))
        now = time.monotonic()
        for session in list(workspaces):
            if session not in seen or runtime.get_instance().is_active_session(session):
                seen[session] = now
            elif now - seen[session] > grace:
                del seen[session]
                forget(session)


def forget(session: str) -> None:
    """Empty the workspace, and drop what Streamlit still holds of it: unread uploads and finished downloads."""
    workspace, streamlit = workspaces.pop(session), runtime.get_instance()
    had_upload = workspace.own is not None
    workspace.clear()
    streamlit.uploaded_file_mgr.remove_session_files(session)
    for _ in range(2):  # the first call only marks a download for deletion
        streamlit.media_file_mgr.remove_orphaned_files()
    if had_upload:
        gc.collect()
