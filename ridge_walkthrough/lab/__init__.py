"""The lab: ridge regression on real tables, including the reader's own."""

from ridge_walkthrough.lab.tables.columns import Column, default_target, survey
from ridge_walkthrough.lab.tables.limits import MAX_BYTES, MAX_CELLS, MAX_FEATURES, TableError
from ridge_walkthrough.lab.tables.matrix import Design, design
from ridge_walkthrough.lab.tables.reading import Reading, read, read_table
from ridge_walkthrough.lab.tables.remarks import Question

__all__ = [
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_FEATURES",
    "Column",
    "Design",
    "Question",
    "Reading",
    "TableError",
    "default_target",
    "design",
    "read",
    "read_table",
    "survey",
]
