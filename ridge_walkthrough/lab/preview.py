"""A table as it was understood, for the reader to check and overrule."""

from dataclasses import asdict
from typing import Any

import pandas as pd

from ridge_walkthrough.lab.sources import Table
from ridge_walkthrough.lab.tables.columns import NO_TARGET
from ridge_walkthrough.lab.tables.names import one_line

ROWS = 6


def describe(table: Table) -> dict[str, Any]:
    reading = table.reading
    # Where a point is both decided and asked about, the question gives the reason and the decision all the options.
    points = {question.key: asdict(question) | {"doubt": True} for question in reading.questions}
    for decision in reading.decisions:
        points[decision.key] = points.get(decision.key, asdict(decision)) | {"options": decision.options}
    first = reading.table.head(ROWS).to_numpy(object).T.tolist()
    described = zip(table.columns, reading.table.dtypes, reading.places.tolist(), first, strict=True)
    return {
        "columns": [
            asdict(column) | {"numeric": kind == "float64", "place": place, "cells": list(map(shown, cells))}
            for column, kind, place, cells in described
        ],
        "lines": reading.lines[:ROWS].tolist(),
        "rows": len(reading.lines),
        "target": table.target,
        "useless": "" if table.targets else NO_TARGET,
        "points": [] if table.name else list(points.values()),
        "notes": [] if table.name else reading.notes,
    }


def shown(cell: Any) -> str | None:
    if pd.isna(cell):
        return None
    return f"{cell:.12g}" if isinstance(cell, float) else one_line(cell[:200])
