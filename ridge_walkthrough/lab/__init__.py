"""The lab: ridge regression on real tables, including the reader's own. See docs/files.md."""

from importlib import import_module
from typing import Any

# Imported on first use, so that a worker which needs no pandas starts without it.
HOMES = {
    "table": ["Column"],
    "tables.columns": ["default_target", "design", "survey"],
    "tables.limits": ["MAX_BYTES", "MAX_CELLS", "MAX_FEATURES", "TableError"],
    "tables.matrix": ["Design"],
    "tables.reading": ["Reading", "read", "read_table"],
    "tables.remarks": ["Question"],
}
__all__ = [name for names in HOMES.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
