"""Controls, declared once. The widget, the URL parameter, the validation and the key steps all follow from here."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ridge_core.checks import Array

State = dict[str, Any]
STOPS = 300  # on a slider: enough for a new picture in every frame of a slow drag


@dataclass(frozen=True)
class Control:
    name: str  # in the state and in the URL
    label: str
    default: Any
    help: str = ""
    role: str = "ink"  # the colour of the mark it moves
    folded: bool = False  # under "More controls"
    extra: bool = False  # for the steps that name it; Explore leaves it out
    shared: bool = False  # what the reader sets in Explore travels to other lessons' shared controls of this name
    when: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # shown only for these choices

    def check(self, value: object) -> Any:
        """Return `value` in its hashable form, or raise ValueError if the control cannot take it."""
        raise NotImplementedError

    def parse(self, text: str) -> Any:
        """The nearest valid value to a URL's text, or ValueError if it means nothing."""
        return self.check(text)

    def details(self) -> dict[str, Any]:
        """What the browser needs beyond the fields that every control has."""
        return {}

    def refusal(self, allowed: str) -> ValueError:
        return ValueError(f"{self.name} must be {allowed}")


def within(value: object, low: float, high: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high


def clamp(text: str, low: float, high: float) -> float:
    return min(max(float(text), low), high)  # NaN passes through, and fails the check that follows


@dataclass(frozen=True, kw_only=True)
class Slider(Control):
    """A number. "log" is even in decades above `knee` and reaches a true 0; "ends" is fine near both ends."""

    low: float = 0
    high: float
    scale: Literal["linear", "whole", "log", "ends"] = "linear"
    knee: float = 0.01
    chosen: tuple[float, ...] = ()  # stops to have in place of the scale's own, at even distances

    def check(self, value: Any) -> float:
        if not within(value, self.low, self.high) or (self.scale == "whole" and value != int(value)):
            raise self.refusal(f"a {'whole ' * (self.scale == 'whole')}number from {self.low:g} to {self.high:g}")
        if self.scale == "whole":
            return int(value)
        return float(value) if abs(value) > 1e-100 or self.scale == "log" else 0.0  # squares must not underflow

    def parse(self, text: str) -> float:
        value = clamp(text, self.low, self.high)
        return self.check(round(value) if self.scale == "whole" else value)

    def position(self, value: ArrayLike) -> Array:
        """Where a value sits on a log slider, from 0 to 1. Plots against this slider use it as their axis."""
        if self.chosen:
            return np.interp(np.asarray(value, float), self.chosen, np.linspace(0, 1, len(self.chosen)))
        span = math.log1p((self.high - self.low) / self.knee)
        return np.log1p((np.asarray(value) - self.low) / self.knee) / span

    def values(self, count: int) -> Array:
        """`count` values at even distances along the slider."""
        t, span = np.linspace(0, 1, count), self.high - self.low
        if self.scale == "log":
            return self.low + self.knee * np.expm1(t * math.log1p(span / self.knee))
        if self.scale == "ends":
            t = np.sin(t * np.pi / 2) ** 2
        return self.low + span * t

    @cached_property
    def stops(self) -> list[float]:
        """The slider's values, as short numbers."""
        if self.chosen:
            return list(self.chosen)
        if self.scale == "whole":
            return list(range(int(self.low), int(self.high) + 1))
        if self.scale == "log":
            inner = {float(f"{value:.3g}") for value in self.values(STOPS + 1)[1:-1]}
        elif self.scale == "ends":
            inner = set(self.values(STOPS + 1).round(4).tolist())
        else:
            step = 10.0 ** math.floor(math.log10((self.high - self.low) / 150))
            inner = set(np.arange(self.low, self.high, step).round(9).tolist())
        return sorted({value + 0.0 for value in inner if self.low < value < self.high} | {self.low, self.high})

    def details(self) -> dict[str, Any]:
        return {"stops": self.stops, "whole": self.scale == "whole"}


@dataclass(frozen=True)
class Toggle(Control):
    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise self.refusal("true or false")
        return value

    def parse(self, text: str) -> bool:
        return self.check({"1": True, "true": True, "0": False, "false": False}.get(text))


@dataclass(frozen=True, kw_only=True)
class Choice(Control):
    options: Mapping[str, str]  # value: label

    def check(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise self.refusal(f"one of {', '.join(self.options)}")
        return value

    def details(self) -> dict[str, Any]:
        return {"options": list(self.options.items())}


@dataclass(frozen=True, kw_only=True)
class Seed(Slider):
    """Which sample to draw. It shows as a button that moves on to the next one."""

    high: float = 9999
    scale: Literal["whole"] = "whole"

    def details(self) -> dict[str, Any]:
        return {"high": self.high}


@dataclass(frozen=True, kw_only=True)
class Answer(Slider):
    """Which option of a prediction has been picked, from 1, or 0 for none yet. It belongs to a view, not a scene."""

    scale: Literal["whole"] = "whole"


@dataclass(frozen=True, kw_only=True)
class Points(Control):
    """Points in a box, as a flat x, y, x, y… They have no widget: handles in the figure move them."""

    x: tuple[float, float]
    y: tuple[float, float]
    most: int = 1

    def check(self, value: object) -> tuple[float, ...]:
        if not (
            isinstance(value, list | tuple)
            and len(value) in range(2, 2 * self.most + 1, 2)
            and all(within(number, *(self.x, self.y)[i % 2]) for i, number in enumerate(value))
        ):
            raise self.refusal(f"1 to {self.most} pairs with x in {self.x} and y in {self.y}")
        return tuple(round(float(number), 6) for number in value)

    def parse(self, text: str) -> tuple[float, ...]:
        parts = text.split("_", 2 * self.most)[: 2 * self.most]
        return self.check([clamp(part, *(self.x, self.y)[i % 2]) for i, part in enumerate(parts)])

    def details(self) -> dict[str, Any]:
        return {"box": [self.x, self.y], "most": self.most}


@dataclass(frozen=True, kw_only=True)
class Trail(Control):
    """Values that a slider has passed through, at least `gap` apart. The browser adds to them during a drag."""

    follows: Slider
    gap: float

    def check(self, value: object) -> tuple[float, ...]:
        low, high = self.follows.low, self.follows.high
        if not (
            isinstance(value, list | tuple)
            and len(value) <= (high - low) / self.gap + 1
            and all(within(number, low, high) for number in value)
        ):
            raise self.refusal(f"a short list of numbers from {low:g} to {high:g}")
        return tuple(map(float, value))

    def parse(self, text: str) -> tuple[float, ...]:
        return self.check([clamp(part, self.follows.low, self.follows.high) for part in text.split("_")])

    def details(self) -> dict[str, Any]:
        return {"follows": self.follows.name, "gap": self.gap}


@dataclass(frozen=True, kw_only=True)
class Cells(Control):
    """A small table of whole numbers, row by row, that the reader types into."""

    columns: tuple[str, ...]
    high: int = 9  # in size

    def check(self, value: object) -> tuple[int, ...]:
        if not (
            isinstance(value, list | tuple)
            and len(value) == len(self.default)
            and all(within(number, -self.high, self.high) and number == int(number) for number in value)
        ):
            raise self.refusal(f"{len(self.default)} whole numbers from {-self.high} to {self.high}")
        return tuple(map(int, value))

    def parse(self, text: str) -> tuple[int, ...]:
        return self.check([round(clamp(part, -self.high, self.high)) for part in text.split("_")])

    def details(self) -> dict[str, Any]:
        return {"columns": self.columns, "high": self.high}
