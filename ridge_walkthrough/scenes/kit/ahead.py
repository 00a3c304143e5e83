"""Work that is done once, and that the static site's build does for its readers: reading a file, or many fits."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

Result = TypeVar("Result")

WORKS: dict[str, Callable[[], Any]] = {}
RESULTS: dict[str, Any] = {}  # the site's worker starts with the build's


def ahead(work: Callable[[], Result]) -> Callable[[], Result]:
    """As functools.cache, for a function with no arguments. Its result travels to every reader, so keep it small."""
    name = f"{work.__module__}.{work.__name__}"

    @wraps(work)
    def result() -> Result:
        if name not in RESULTS:
            RESULTS[name] = work()
        return RESULTS[name]

    WORKS[name] = result
    return result
