"""Runs heavy work in a process of its own, which can be stopped, and which cannot stall or crash the server.

Arguments and results travel through pipes, never through files.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar

import psutil

from ridge_walkthrough.lab.tables.limits import TableError
from ridge_walkthrough.paths import PACKAGE

Outcome = TypeVar("Outcome")

MAX_SECONDS = 600
MAX_MEMORY = 1_500 * 2**20
WORKERS = 2  # for each queue
TICK = 0.02  # seconds between looks at a queue or a worker
LIGHT, QUICK = 0.05, 2  # expected seconds: work that stays in this process, and work that never waits behind long work
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}
TOO_LARGE = (
    f"This table needs more than the {MAX_MEMORY >> 20:,} MB of memory that the lab gives one. Keep fewer rows or "
    "columns. From a workbook, copy just the table into a new one, without long texts or stray cells."
)
TOO_SLOW = f"This table needs more than the {MAX_SECONDS // 60} minutes that the lab gives one. Keep fewer columns."

queues: dict[bool, list["Job"]] = {True: [], False: []}  # quick or not; the first few of each are running
to_parent: IO[bytes] | None = None  # in a worker


class Stopped(Exception):
    """The job is no longer wanted."""


class Job:
    """The work for one request. Another thread may read its status, or stop it."""

    def __init__(self) -> None:
        self.stopped = threading.Event()
        self.status: dict[str, Any] = {}  # what it is `doing`, and its `place` in the queue or the `share` that is done
        self.failure = TOO_LARGE  # a worker that dies by itself has been refused memory

    @staticmethod
    def progress(share: float) -> None:
        """Called by the work, to say how much of it is done."""
        _send("share", share)

    def run(self, doing: str, seconds: float, work: Callable[..., Outcome], *arguments: Any) -> Outcome:
        """Return work(*arguments), which is expected to take about that many seconds."""
        if seconds < LIGHT or to_parent:
            return work(*arguments)
        queue = queues[seconds < QUICK]
        queue.append(self)
        try:
            while (place := queue.index(self) - WORKERS + 1) > 0 and not self.stopped.wait(TICK):
                self.status = {"doing": doing, "place": place}
            self.status = {"doing": doing}
            if not self.stopped.is_set():
                kind, outcome = self._in_worker(work, arguments)
        finally:
            queue.remove(self)
        if self.stopped.is_set():
            raise Stopped
        if kind != "done":
            raise (TableError if kind == "refused" else RuntimeError)(outcome)
        return outcome

    def _in_worker(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[str, Any]:
        command = [sys.executable, "-c", f"import {__name__} as worker; worker.main()"]
        options: dict[str, Any] = {"cwd": PACKAGE.parent, "env": os.environ | ONE_THREAD}
        with (
            suppress(OSError, EOFError, pickle.UnpicklingError),  # the pipes of a worker that has died
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options) as process,
        ):
            assert process.stdin and process.stdout
            threading.Thread(target=self._watch, args=[process], daemon=True).start()
            pickle.dump((work, arguments), process.stdin, 5)
            process.stdin.flush()
            while (message := pickle.load(process.stdout))[0] == "share":
                self.status = self.status | {"share": message[1]}
            return message
        return "refused", self.failure

    def _watch(self, process: subprocess.Popen[bytes]) -> None:
        """Kill the worker if it is stopped or passes a limit. Only Linux could be told to enforce them itself."""
        deadline = time.monotonic() + MAX_SECONDS
        with suppress(psutil.Error):
            gauge = psutil.Process(process.pid)
            while process.poll() is None and gauge.memory_info().rss < MAX_MEMORY and not self.stopped.wait(TICK):
                if time.monotonic() > deadline:
                    self.failure = TOO_SLOW
                    break
        process.kill()


def _send(kind: str, value: Any) -> None:
    if to_parent:
        pickle.dump((kind, value), to_parent, 5)
        to_parent.flush()


def _end_with_parent() -> None:
    """The pipe closes when the parent has the outcome, and also however the parent dies."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main() -> None:
    global to_parent
    to_parent = sys.stdout.buffer
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C on the server ends its workers without a traceback
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 15))
    try:
        work, arguments = pickle.load(sys.stdin.buffer)
        threading.Thread(target=_end_with_parent, daemon=True).start()
        _send("done", work(*arguments))
    except TableError as error:
        _send("refused", str(error))
    except MemoryError:
        _send("refused", TOO_LARGE)
    except Exception:
        _send("failed", traceback.format_exc())
