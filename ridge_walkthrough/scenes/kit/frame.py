"""A scene is a pure function from a valid state to a frame: all that there is to show of that state."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ridge_walkthrough.scenes.kit.controls import Control, State
from ridge_walkthrough.scenes.kit.panel import Panel


@dataclass
class Readout:
    label: str
    value: str
    role: str = "ink"


@dataclass
class Action:
    """A button that sets controls. With `repeat`, it takes each new frame's change until there is none."""

    label: str
    change: State | None  # None disables the button
    repeat: bool = False
    extra: bool = False  # for the steps that name it; Explore leaves it out


@dataclass
class Frame:
    panels: Mapping[str, Callable[[], Panel]]  # by name. Only those on show get drawn
    whole: Sequence[str]  # the panels of Explore
    formula: str  # markup from words.py. It must never hold a reader's text
    readouts: list[Readout]
    description: str  # the whole picture in a sentence, for those who cannot see it
    facts: Mapping[str, Any] = field(default_factory=dict)  # numbers, pairs and words that lesson text may quote
    actions: Mapping[str, Action] = field(default_factory=dict)
    notice: str = ""  # explains a degenerate state
    links: Sequence[tuple[str, str]] = ()  # the text and path of lessons that explain this picture
    stacked: bool = False  # panels one above the other


@dataclass(frozen=True, eq=False)
class Scene:
    name: str
    controls: Sequence[Control]  # the first slider on show is the main one
    draw: Callable[[State], Frame]
    private: bool = False  # its frames may hold a visitor's data, and so are not to be kept

    @cached_property
    def by_name(self) -> dict[str, Control]:
        return {control.name: control for control in self.controls}

    @cached_property
    def defaults(self) -> State:
        return {control.name: control.check(control.default) for control in self.controls}

    def check(self, changes: object) -> State:
        """The defaults with these changes. Anything that is not declared raises ValueError."""
        if not isinstance(changes, dict) or not changes.keys() <= self.by_name.keys():
            raise ValueError(f"the controls of this figure are {', '.join(self.by_name)}")
        return self.defaults | {name: self.by_name[name].check(value) for name, value in changes.items()}

    def frame(self, changes: object) -> Frame:
        return self.draw(self.check(changes))
