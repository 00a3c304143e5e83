"""A table as the lab holds it, and a fit of one. The bundled tables and their fits are shared by all visitors."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from ridge_walkthrough.lab.analysis import Analysis, Settings, analyse
from ridge_walkthrough.lab.scene import scene_of
from ridge_walkthrough.lab.tables.columns import Column, evident_target, survey
from ridge_walkthrough.lab.tables.reading import Reading, read
from ridge_walkthrough.paths import ASSETS, read_toml
from ridge_walkthrough.scenes.kit import View

BUNDLED: dict[str, dict[str, str]] = read_toml("datasets/credits")


@dataclass(frozen=True)
class Table:
    name: str  # of a bundled table, or "" for a visitor's own
    filename: str
    choices: Mapping[str, str]
    reading: Reading
    columns: tuple[Column, ...]

    @property
    def target(self) -> str | None:
        """The column to predict, if that need not be asked."""
        return BUNDLED[self.name]["target"] if self.name else evident_target(self.columns)

    @property
    def targets(self) -> list[str]:
        kinds = zip(self.columns, self.reading.table.dtypes, strict=True)
        return [column.name for column, kind in kinds if column.width and kind == "float64"]

    def usual(self, target: str | None = None) -> Settings:
        """The default settings, for this target or the evident one."""
        target = target or self.target or ""
        return Settings(target, tuple(c.name for c in self.columns if not c.reason and c.name != target))


@dataclass(frozen=True)
class Result:
    table: Table
    analysis: Analysis
    view: View

    @staticmethod
    def of(table: Table, analysis: Analysis, secret: str) -> "Result":
        """The same request names its view the same in any process, so a figure can outlive a restart."""
        request = secret, table.name, sorted(table.choices.items()), analysis.settings
        dropped = {**table.reading.skipped, **analysis.data.dropped}  # every row of the file that is not in the fit
        analysis = replace(analysis, data=replace(analysis.data, dropped=dropped))
        return Result(table, analysis, View.whole(scene_of(analysis, repr(request))))


def open_table(name: str, filename: str, content: bytes, choices: Mapping[str, str]) -> Table:
    reading = read(content, filename, choices)
    return Table(name, filename, choices, reading, survey(reading.table))


@cache
def bundled(name: str) -> Table:
    return open_table(name, f"{name}.csv", (ASSETS / "datasets" / f"{name}.csv").read_bytes(), {})


@lru_cache(128)
def bundled_result(name: str, settings: Settings) -> Result:
    table = bundled(name)
    return Result.of(table, analyse(table.reading.table, settings, table.reading.lines), "")
