"""Runs heavy work in a process of its own, so that it cannot stall or crash anyone's figures.

Arguments and results travel through pipes, never through files.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import psutil

from ridge_walkthrough.lab.tables.limits import TableError
from ridge_walkthrough.paths import PACKAGE

Result = TypeVar("Result")

PATIENCE = 600  # seconds
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}
turns = threading.Semaphore(2)


def run(work: Callable[..., Result], *arguments: Any, heavy: bool) -> Result:
    """Return work(*arguments). Light work stays here, because a new process takes half a second to start."""
    if not heavy:
        return work(*arguments)
    try:
        with turns:
            done = subprocess.run(
                [sys.executable, "-m", __name__],
                input=pickle.dumps((work, arguments), 5),
                stdout=subprocess.PIPE,
                cwd=PACKAGE.parent,
                env=os.environ | ONE_THREAD,
                timeout=PATIENCE,
                check=True,
            )
    except subprocess.SubprocessError:
        raise TableError("The server ran out of time or memory on this table. Keep fewer rows or columns.") from None
    outcome = pickle.loads(done.stdout)
    if isinstance(outcome, TableError):
        raise outcome
    return outcome


def main() -> None:
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 15))
    work, arguments = pickle.load(sys.stdin.buffer)
    try:
        outcome = work(*arguments)
    except TableError as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer, 5)


if __name__ == "__main__":
    main()
