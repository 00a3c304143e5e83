"""A fit of a table, with the view that draws it."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeVar

from ridge_walkthrough.lab.analysis import Analysis, analyse, seconds_to_analyse
from ridge_walkthrough.lab.scene import scene_of
from ridge_walkthrough.lab.table import Settings, Table
from ridge_walkthrough.scenes.kit import View

Outcome = TypeVar("Outcome")


class Runner(Protocol):
    """Does long work wherever its host thinks best. `progress` is for that work to call."""

    @property
    def progress(self) -> Callable[[float], None]: ...

    def run(self, doing: str, seconds: float, work: Callable[..., Outcome], *arguments: Any) -> Outcome: ...


@dataclass
class Result:
    table: Table
    analysis: Analysis
    view: View


def fit(table: Table, settings: Settings, secret: str, job: Runner) -> Result:
    """The same request names its view the same in any process, so a figure can outlive a restart."""
    seconds = seconds_to_analyse(*table.size(settings))
    analysis = job.run("Fitting", seconds, analyse, table.values, settings, table.lines, job.progress)
    dropped = {**table.skipped, **analysis.data.dropped}  # every row of the file that is not in the fit
    analysis = replace(analysis, data=replace(analysis.data, dropped=dropped))
    request = secret, table.name, sorted(table.choices.items()), settings
    return Result(table, analysis, replace(View.whole(scene_of(analysis, repr(request))), numbers=("miss", "against")))


def weigh(value: object) -> int:
    """About how many bytes it holds. Its arrays are measured where they lie."""
    arrays: list[pickle.PickleBuffer] = []
    return len(pickle.dumps(value, 5, buffer_callback=arrays.append)) + sum(each.raw().nbytes for each in arrays)
