"""One visitor's tables and results. A step that fails raises TableError and changes nothing."""

import secrets
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from ridge_walkthrough.lab import Column, Reading, default_target, read, survey, worker
from ridge_walkthrough.lab.analysis import Analysis, Settings, analyse
from ridge_walkthrough.lab.scene import scene_of
from ridge_walkthrough.paths import ASSETS, read_toml
from ridge_walkthrough.scenes.kit import State, View

OWN = "own"
BUNDLED: dict[str, dict[str, str]] = read_toml("datasets/credits")
LIGHT_BYTES, LIGHT_CELLS = 60_000, 12_000  # below these, the work takes about as long as any rerun


@dataclass(frozen=True)
class Table:
    name: str  # of a bundled table, or OWN
    filename: str
    content: bytes
    choices: Mapping[str, str]
    reading: Reading
    columns: tuple[Column, ...]
    key: str = field(default_factory=lambda: secrets.token_hex(4))  # gives each table its own widgets

    def usual(self, target: str | None = None) -> Settings:
        """The default settings, for this target or the default one."""
        target = target or BUNDLED.get(self.name, {}).get("target") or default_target(self.columns)
        return Settings(target, tuple(c.name for c in self.columns if not c.reason and c.name != target))

    @property
    def targets(self) -> list[str]:
        return [column.name for column in self.columns if column.kind == "number" or self.is_counter(column)]

    def is_counter(self, column: Column) -> bool:
        return column.kind == "id" and self.reading.table[column.name].dtype == float


@dataclass(frozen=True)
class Result:
    table: Table
    analysis: Analysis
    view: View


def read_and_survey(content: bytes, filename: str, choices: Mapping[str, str]) -> tuple[Reading, tuple[Column, ...]]:
    reading = read(content, filename, choices)
    return reading, survey(reading.table)


def open_table(name: str, filename: str, content: bytes, choices: Mapping[str, str]) -> Table:
    heavy = len(content) > LIGHT_BYTES or content.startswith(b"PK")  # a small workbook can unpack to a large one
    return Table(
        name, filename, content, choices, *worker.run(read_and_survey, content, filename, choices, heavy=heavy)
    )


@cache
def bundled(name: str) -> Table:
    return open_table(name, f"{name}.csv", (ASSETS / "datasets" / f"{name}.csv").read_bytes(), {})


@dataclass
class Workspace:
    source: str = next(iter(BUNDLED))  # the table that the visitor has picked
    own: Table | None = None
    settings: dict[str, Settings] = field(default_factory=dict)  # by source
    result: Result | None = None  # the last analysis that worked
    changes: State = field(default_factory=dict)  # to the figure's controls
    refusal: str = ""  # why the last upload failed, until the page has said so
    lock: threading.Lock = field(default_factory=threading.Lock)  # an overtaken rerun may still be working

    @property
    def table(self) -> Table | None:
        return self.own if self.source == OWN else bundled(self.source)

    def upload(self, filename: str, content: bytes, choices: Mapping[str, str]) -> None:
        with self.lock:
            table = open_table(OWN, filename, content, choices)
            if not table.reading.questions:
                table.usual()  # with no target and no other way to read it, the file is refused
            if not (
                choices
                and self.own
                and self.own.targets == table.targets
                and list(self.own.reading.table) == list(table.reading.table)
            ):
                self.settings.pop(OWN, None)
            self.own = table

    def is_current(self, table: Table, settings: Settings) -> bool:
        return self.result is not None and self.result.table is table and self.result.analysis.settings == settings

    def fit(self, table: Table, settings: Settings) -> None:
        with self.lock:
            if self.is_current(table, settings):
                return
            chosen = set(settings.features)
            cells = len(table.reading.table) * sum(c.width for c in table.columns if c.name in chosen)
            analysis = worker.run(analyse, table.reading.table, settings, heavy=cells > LIGHT_CELLS)
            self.result = Result(table, analysis, View.whole(scene_of(analysis)))
            self.changes = {name: value for name, value in self.changes.items() if name != "lam"}

    def clear(self) -> None:
        self.own, self.result, self.settings = None, None, {}
