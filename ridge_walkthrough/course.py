"""The lessons' text, read from assets/lessons. Nothing here needs Streamlit."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ridge_walkthrough import scenes
from ridge_walkthrough.paths import ASSETS
from ridge_walkthrough.scenes.kit import Scene, State
from ridge_walkthrough.scenes.kit.words import sig


@dataclass(frozen=True)
class Experiment:
    label: str
    set: State  # on top of the scene's defaults
    notice: str  # may quote the scene's facts in {braces}


@dataclass(frozen=True)
class Step:
    line: str  # LaTeX
    reason: str


@dataclass(frozen=True)
class Question:
    """Multiple choice, or answered by dragging if it has a `goal`. Its texts may quote facts in {braces}."""

    id: str  # readers' saved progress refers to it, so it never changes
    prompt: str
    right: list[str]  # the option and its reply
    wrong: list[list[str]]
    set: State = field(default_factory=dict)  # the picture behind the question
    fresh: dict[str, list[Any]] = field(default_factory=dict)  # values drawn anew for each attempt
    goal: dict[str, Any] = field(default_factory=dict)  # control, near (facts), within


@dataclass(frozen=True)
class Lesson:
    name: str
    scene: Scene
    title: str
    claim: str
    hint: str
    explanation: str
    experiments: list[Experiment]
    algebra: list[Step]
    questions: list[Question]  # the lesson page asks the first; the self-check asks them all

    @property
    def path(self) -> str:
        return "" if self.name == "home" else self.name

    def quote(self, text: str, changes: State) -> str:
        """`text` with the numbers of the picture at this state filled in."""
        state = self.scene.check(changes)
        numbers = {name: value for name, value in state.items() if isinstance(value, int | float)}
        numbers |= self.scene.draw(state).facts
        return text.format_map({name: sig(round(value, 4)) for name, value in numbers.items()})


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def parts() -> dict[str, list[str]]:
    """The names of the lessons in each part of the course, in order."""
    return read_toml("route")


@cache
def lessons() -> dict[str, Lesson]:
    """Every lesson by name, in reading order, starting with the home page."""
    return {name: read_lesson(name) for name in ["home", *(name for part in parts().values() for name in part)]}


def read_lesson(name: str) -> Lesson:
    try:
        text = read_toml(f"lessons/{name}")
        lists = {"experiments": Experiment, "algebra": Step, "questions": Question}
        text |= {key: [kind(**entry) for entry in text.get(key, [])] for key, kind in lists.items()}
        lesson = Lesson(name, scenes.load(name), **text)
        for experiment in lesson.experiments:
            lesson.quote(experiment.notice, experiment.set)
    except (KeyError, TypeError, ValueError) as error:
        cause = f"the picture has no number called {error}" if isinstance(error, KeyError) else error
        raise SystemExit(f"Cannot use assets/lessons/{name}.toml: {cause}") from None
    return lesson


def neighbours(name: str) -> tuple[Lesson | None, Lesson | None]:
    """The lessons before and after this one."""
    order = [None, *lessons().values(), None]
    place = list(lessons()).index(name)
    return order[place], order[place + 2]


def place_in_course(name: str) -> str:
    """Such as "The walkthrough, 3 of 9"."""
    places = (f"{part}, {names.index(name) + 1} of {len(names)}" for part, names in parts().items() if name in names)
    return next(places, "")
