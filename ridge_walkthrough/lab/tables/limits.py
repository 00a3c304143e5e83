"""How large a table may be, and the error that refuses one."""

MAX_BYTES = 50 * 1024 * 1024
MAX_CELLS = 5_000_000  # rows × features
MAX_FEATURES = 2_000

# A file holds more than the features. Beside a single feature, the target alone doubles the cells.
MAX_FILE_CELLS = 2 * MAX_CELLS + 1_000_000
MAX_FILE_COLUMNS = MAX_FEATURES + 20
TOO_MANY_CELLS = (
    f"The file has over {MAX_FILE_CELLS // 10**6} million cells, which is the limit. Keep fewer rows or columns, "
    "and delete any stray cells far from the table."
)


class TableError(ValueError):
    """A table that can't be used. The message is plain text that names the cause and the fix."""


class Gone(Exception):
    """The server does not have this upload."""


def check_bytes(size: int) -> None:
    """Refuse a file that is too large."""
    if size > MAX_BYTES:
        raise TableError(f"The file is over the limit of {MAX_BYTES >> 20} MB. Keep fewer rows or columns.")


def check_columns(columns: int, room: int = MAX_FILE_COLUMNS) -> None:
    """Refuse a file that has too many columns."""
    if columns > room:
        raise TableError(f"The table has {columns:,} columns, and the limit is {MAX_FEATURES:,} features. Keep fewer.")


def check_cells(cells: int) -> None:
    """Refuse a file that has too many cells, counting the empty ones."""
    if cells > MAX_FILE_CELLS:
        raise TableError(TOO_MANY_CELLS)
