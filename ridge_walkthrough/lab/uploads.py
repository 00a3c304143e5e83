"""Visitors' own tables: each under a secret id, in memory, for a limited time and within one budget."""

import os
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from ridge_walkthrough.lab.opening import open_table
from ridge_walkthrough.lab.results import Result, Runner, fit, weigh
from ridge_walkthrough.lab.table import Settings, Table
from ridge_walkthrough.lab.tables.limits import Gone, TableError
from ridge_walkthrough.lab.tables.reading import seconds_to_read

MEGABYTES = float(os.environ.get("RIDGE_LAB_MEGABYTES", 2_000))  # for all visitors together
MINUTES = float(os.environ.get("RIDGE_LAB_MINUTES", 60))  # that a table outlasts its visitor's last sign of life
AWAY = 600  # seconds without one, after which it makes way for another table if room is short
FULL = (
    "The server has no room left for visitors’ tables. Remove one of yours, use a smaller one, "
    "or try again in a few minutes."
)


@dataclass
class Upload:
    """A file, with the last reading of it and the last fit that worked."""

    id: str
    filename: str
    content: bytes
    table: Table | None = None
    result: Result | None = None
    size: int = 0  # bytes
    seen: float = field(default_factory=time.monotonic)


class Uploads:
    """Any thread may call these. One that raises has changed nothing of its visitor's."""

    def __init__(self, megabytes: float = MEGABYTES) -> None:
        self.budget = megabytes * 2**20
        self.held: dict[str, Upload] = {}
        self.arriving = 0  # bytes
        self.lock = threading.Lock()

    @contextmanager
    def receiving(self, size: int) -> Iterator[None]:
        """Count a file against the budget while it is on its way, and being read."""
        with self.lock:
            self._make_room(size)
            self.arriving += size
        try:
            yield
        finally:
            with self.lock:
                self.arriving -= size

    def add(self, id: str, filename: str, content: bytes, choices: Mapping[str, str], job: Runner) -> None:
        """An id names one file for good. Two requests may each send a lost file again, and the first then stands."""
        if id not in self.held:
            upload = Upload(id, filename, content, size=len(content))  # as `receiving` has counted it
            self.table(upload, choices, job)
            with self.lock:
                self.held.setdefault(id, upload)

    def find(self, id: str) -> Upload:
        if (upload := self.held.get(id)) is None:
            raise Gone
        upload.seen = time.monotonic()
        return upload

    def table(self, upload: Upload, choices: Mapping[str, str], job: Runner) -> Table:
        if (table := upload.table) is None or table.choices != choices:
            content = upload.content
            table = job.run("Reading", seconds_to_read(content), open_table, upload.filename, content, choices)
            self._keep(upload, table, upload.result)
        return table

    def result(self, upload: Upload, choices: Mapping[str, str], settings: Settings, job: Runner) -> Result:
        result = upload.result
        if result is None or (result.table.choices, result.analysis.settings) != (choices, settings):
            table = self.table(upload, choices, job)
            result = fit(table, settings, upload.id, job)
            self._keep(upload, table, result)
        return result

    def forget(self, id: str) -> None:
        with self.lock:
            self.held.pop(id, None)

    def sweep(self) -> None:
        for upload in list(self.held.values()):
            if time.monotonic() - upload.seen > 60 * MINUTES:
                self.forget(upload.id)

    def _keep(self, upload: Upload, table: Table, result: Result | None) -> None:
        size = len(upload.content) + weigh((table, result and (result.table, result.analysis)))
        with self.lock:
            upload.seen = time.monotonic()
            self._make_room(size - upload.size)
            upload.table, upload.result, upload.size = table, result, size

    def _make_room(self, more: int) -> None:
        short = more + self.arriving + sum(upload.size for upload in self.held.values()) - self.budget
        away = [upload for upload in self.held.values() if time.monotonic() - upload.seen > AWAY]
        if more > 0 and short > sum(upload.size for upload in away):
            raise TableError(FULL)
        for upload in sorted(away, key=lambda upload: upload.seen):
            if short > 0:
                short -= self.held.pop(upload.id).size
