"""A view chooses what is on show of a scene's frames. A step has one, and so do Explore and a question."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ridge_walkthrough.scenes.kit.controls import Answer, Choice, Control, State
from ridge_walkthrough.scenes.kit.frame import Action, Frame, Readout, Scene
from ridge_walkthrough.scenes.kit.panel import Panel
from ridge_walkthrough.scenes.kit.words import quoted, sig

ANSWER = "answer"


@dataclass
class Picture:
    """A frame, as one view shows it."""

    view: str
    panels: dict[str, Panel]
    stacked: bool
    description: str
    numbers: dict[str, str]  # for the sentences beside it
    done: bool  # whether the goal is met
    formula: str
    readouts: list[Readout]
    actions: list[Action]
    notice: str
    links: Sequence[tuple[str, str]]


@dataclass(frozen=True, eq=False)
class View:
    scene: Scene
    name: str
    controls: Sequence[Control]  # on offer
    set: State = field(default_factory=dict)  # what the reader's changes start from
    panels: Sequence[str] = ()  # none means the whole instrument, with its readouts and actions
    marks: Collection[str] | None = None  # None means those of Explore
    actions: Sequence[str] = ()
    formula: bool = False
    numbers: Collection[str] = ()  # each a fact's or a control's name, with perhaps ":" and a style
    goal: Mapping[str, Sequence[float]] = field(default_factory=dict)  # the lowest and highest value of each fact
    rewards: Collection[str] = ()  # marks that show while the goal is met
    example: State = field(default_factory=dict)  # changes that meet it
    options: int = 0  # of its prediction, if it has one
    reveals: Collection[str] = ()  # marks that show once that is made
    telling: bool = True  # whether a handle snaps to its answer, and a mark named "verdict" shows

    @staticmethod
    def whole(scene: Scene) -> "View":
        return View(scene, scene.name, [control for control in scene.controls if not control.extra], formula=True)

    @cached_property
    def blind(self) -> "View":
        """For a class's guesses: nothing in it shows or feels whether the goal is met."""
        return replace(self, name=f"{self.name}/blind", goal={}, rewards=(), telling=False)

    @cached_property
    def inputs(self) -> list[Control]:
        """All that the reader can change here, and so all that a link may hold."""
        return [*self.controls, *[Answer(ANSWER, "Answer", 0, high=self.options)] * bool(self.options)]

    @cached_property
    def offered(self) -> frozenset[str]:
        return frozenset(control.name for control in self.controls)

    @cached_property
    def choices_made(self) -> State:
        """The choices not on offer. They decide which panels and facts exist, so no request may change them."""
        own, offered = self.scene.defaults | self.set, self.offered
        return {c.name: own[c.name] for c in self.scene.controls if isinstance(c, Choice) and c.name not in offered}

    def check(self, changes: State) -> tuple[State, bool]:
        """The scene's state with these changes to the view's own, and whether the prediction has been made."""
        state = self.set | changes
        answered = self.options and self.inputs[-1].check(state.pop(ANSWER, 0))
        state = self.scene.check(state)
        if any(state[name] != value for name, value in self.choices_made.items()):
            raise ValueError(f"this step has chosen its {', '.join(self.choices_made)}")
        return state, bool(answered)

    def parse(self, query: Mapping[str, str]) -> State:
        """The changes that a URL's query asks for, leaving out whatever makes no sense."""
        changes = {}
        for control in self.inputs:
            with suppress(KeyError, ValueError):
                changes[control.name] = control.parse(query[control.name])
        return changes

    def picture(self, changes: State) -> Picture:
        state, answered = self.check(changes)
        frame, whole = self.scene.draw(state), not self.panels
        facts = {**state, **frame.facts}
        done = bool(self.goal) and all(low <= facts[name] <= high for name, (low, high) in self.goal.items())
        earned = {*(self.rewards if done else ()), *(self.reveals if answered else ())}
        panels = {name: self.trim(frame.panels[name](), earned) for name in self.panels or frame.whole}
        actions = [name for name, action in frame.actions.items() if not action.extra] if whole else self.actions
        return Picture(
            self.name,
            panels,
            frame.stacked,
            frame.description if whole else describe(panels),
            {number: quote(number, state, frame) for number in self.numbers},
            done,
            frame.formula if self.formula else "",
            frame.readouts if whole else [],
            [frame.actions[name] for name in actions],
            frame.notice,
            frame.links,
        )

    def trim(self, panel: Panel, earned: Collection[str]) -> Panel:
        """The panel with only the marks on show, and with handles only for the controls on offer."""
        marks = [name for name, in_explore in panel.marks.items() if in_explore] if self.marks is None else self.marks
        shown, offered = panel.only({*marks, *earned} - (set() if self.telling else {"verdict"})), self.offered
        handles: list[dict[str, Any]] = [
            handle
            | {"drives": [drive if drive and drive.control in offered else None for drive in handle["drives"]]}
            | ({} if self.telling else {"magnet": None})
            for handle in shown.handles
        ]
        shown.handles = [handle for handle in handles if any(handle["drives"])]
        shown.adds = panel.adds if panel.adds in offered else ""
        return shown


def quote(number: str, state: State, frame: Frame) -> str:
    """A fact to three figures, or a slider just as it is set. KeyError if there is no such name."""
    name, _, style = number.partition(":")
    if name in frame.facts:
        return quoted(frame.facts[name], style)
    return sig(state[name], 6) if isinstance(state[name], float) and not style else quoted(state[name], style)


def describe(panels: Mapping[str, Panel]) -> str:
    """A part of the picture in words, which give away nothing that is still hidden."""
    return " ".join(
        f"{panel.title}{': ' * bool(panel.labels)}{'; '.join(label.text for label in panel.labels)}."
        for panel in panels.values()
    )
