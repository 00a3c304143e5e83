"""From a file to a Table: a visitor's, or one that is published to every reader."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from ridge_walkthrough.lab.table import Table
from ridge_walkthrough.lab.tables.columns import design, evident_target, plain, survey
from ridge_walkthrough.lab.tables.limits import TableError, check_bytes
from ridge_walkthrough.lab.tables.names import one_line
from ridge_walkthrough.lab.tables.reading import Reading, read
from ridge_walkthrough.lab.tables.remarks import quote, some
from ridge_walkthrough.paths import ASSETS, read_toml

MAX_PUBLISHED = 1_000_000  # cells. Every reader fits it, and on the static site in their own browser


def open_table(filename: str, content: bytes, choices: Mapping[str, str]) -> Table:
    return table_of(read(content, filename, choices), filename, choices)


def table_of(reading: Reading, filename: str, choices: Mapping[str, str]) -> Table:
    columns = survey(reading.table)
    return Table(
        quote(filename),
        evident_target(columns),
        columns,
        plain(reading.table),
        reading.lines,
        reading.places,
        reading.skipped,
        choices,
        reading.notes,
        reading.questions,
        reading.decisions,
    )


@cache
def bundled() -> dict[str, Table]:
    return {
        name: replace(
            open_table(name, (ASSETS / "datasets" / f"{name}.csv").read_bytes(), {}),
            name=name,
            title=credit["title"],
            target=credit["target"],
            unit=credit.get("unit", ""),
            about=(credit["about"], f"Source: {credit['credit']}"),
        )
        for name, credit in read_toml("datasets/credits").items()
    }


def instructors_table(path: Path, target: str | None) -> Table:
    """No one can be asked about it later, so it must read without a guess, and fit."""
    try:
        check_bytes(path.stat().st_size)
        content = path.read_bytes()
    except OSError as error:
        raise TableError(f"{quote(str(path))} cannot be opened: {error.strerror}.") from None
    if (reading := read(content, path.name)).guesses:
        raise TableError(f"{reading.doubts} Correct the file.")
    frame, table = reading.table, table_of(reading, path.name, {})
    if (target := target or table.target) not in table.targets:
        choices = some([*map(quote, table.targets)]) or "there is none"
        raise TableError(f"--target must name a column of numbers that vary: {choices}.")
    settings = table.usual(target)
    if (cells := max(frame.size, design(frame, settings.target, settings.features).X.size)) > MAX_PUBLISHED:
        raise TableError(f"A published table may have {MAX_PUBLISHED:,} cells, and this one makes {cells:,}.")
    name = re.sub(r"\W+", "-", path.stem.lower()).strip("-") or "table"
    name = f"our-{name}" if name in bundled() else name
    return replace(table, name=name, title=one_line(path.stem), target=target, about=table.notes)
