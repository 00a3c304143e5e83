"""What a lesson's file holds. Each field is a key of the file; docs/writing.md explains them to authors."""

from dataclasses import dataclass, field
from typing import Any

Goal = dict[str, list[float]]  # for each fact of the scene, its lowest and highest value


@dataclass(frozen=True)
class Tailored:
    """A control that one step shows under another label, or with a shorter range."""

    name: str
    label: str | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Task:
    do: str
    goal: Goal
    done: str  # on show only while the goal is met
    reveals: list[str] = field(default_factory=list)  # marks, likewise
    example: dict[str, Any] = field(default_factory=dict)  # values that do it, which a class is shown at the reveal


@dataclass(frozen=True)
class Choices:
    prompt: str
    right: list[str]  # the option and its reply
    wrong: list[list[str]]

    def __post_init__(self) -> None:
        if not self.wrong or any(len(option) != 2 for option in [self.right, *self.wrong]):
            raise ValueError("it needs a right option and at least one wrong one, each as [text, reply]")


@dataclass(frozen=True)
class Prediction(Choices):
    """Asked before the reader has been told, and so never scored."""

    then: dict[str, Any] = field(default_factory=dict)  # where the picture goes on any answer
    reveals: list[str] = field(default_factory=list)  # marks that show from then on


@dataclass(frozen=True, kw_only=True)
class Exercise(Choices):
    """A question of the self-check. With a `goal`, it is answered by moving its `control`, and with an
    `answer`, by typing a number."""

    id: str  # readers' saved progress refers to it, so it never changes
    set: dict[str, Any] = field(default_factory=dict)  # the picture behind it
    fresh: dict[str, list[Any]] = field(default_factory=dict)  # values drawn anew for each attempt
    control: str = ""
    goal: Goal = field(default_factory=dict)
    panels: list[str] = field(default_factory=list)
    example: dict[str, Any] = field(default_factory=dict)  # as in a task
    answer: str = ""  # the fact or control to be typed
    within: float = 0

    @property
    def kind(self) -> str:
        return "by hand" if self.goal else "a number" if self.answer else "a choice"


@dataclass(frozen=True)
class Step:
    id: str  # in links
    headline: str
    text: str
    panels: list[str]
    marks: list[str] | None = None  # None shows those of Explore
    set: dict[str, Any] = field(default_factory=dict)
    controls: list[str | Tailored] = field(default_factory=list)
    readouts: dict[str, str] = field(default_factory=dict)  # label: text
    actions: list[str] = field(default_factory=list)
    formula: bool = False
    task: Task | None = None
    predict: Prediction | None = None


@dataclass(frozen=True)
class Textbook:
    text: str
    sections: dict[str, str] = field(default_factory=dict)  # by book


@dataclass(frozen=True)
class Script:
    title: str
    asks: str  # the question that the lesson answers
    steps: list[Step]
    explore: str  # the text of the last step
    keep: str  # the one sentence to keep
    needs: list[str] = field(default_factory=list)  # the lessons that it builds on
    cover: str = ""  # the step whose first panel stands for the lesson; by default the last before Explore
    textbook: Textbook | None = None
    questions: list[Exercise] = field(default_factory=list)  # the lesson asks the first; the self-check asks all
