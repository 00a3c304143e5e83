"""A table as it was understood, for the reader to check and overrule."""

import math
from dataclasses import asdict
from typing import Any

from ridge_core.checks import Array
from ridge_walkthrough.lab.table import NO_TARGET, Labels, Table
from ridge_walkthrough.lab.tables.names import one_line

ROWS = 6


def describe(table: Table) -> dict[str, Any]:
    # Where a point is both decided and asked about, the question gives the reason and the decision all the options.
    points = {question.key: asdict(question) | {"doubt": True} for question in table.questions}
    for decision in table.decisions:
        points[decision.key] = points.get(decision.key, asdict(decision)) | {"options": decision.options}
    described = zip(table.columns, table.values.values(), table.places.tolist(), strict=True)
    return {
        "columns": [
            asdict(column) | {"numeric": not isinstance(values, Labels), "place": place, "cells": first(values)}
            for column, values, place in described
        ],
        "lines": table.lines[:ROWS].tolist(),
        "rows": len(table.lines),
        "target": table.target,
        "useless": "" if table.targets else NO_TARGET,
        "points": [] if table.name else list(points.values()),
        "notes": table.notes,
    }


def first(values: Array | Labels) -> list[str | None]:
    if isinstance(values, Labels):
        return [None if code < 0 else one_line(values.levels[code][:200]) for code in values.codes[:ROWS]]
    return [None if math.isnan(value) else f"{value:.12g}" for value in values[:ROWS]]
