"""The lessons in reading order, each as its script, its scene, and a view of that scene for every step."""

import re
from dataclasses import asdict, dataclass, replace
from functools import cache
from numbers import Real

from ridge_walkthrough import scenes
from ridge_walkthrough.course import markup
from ridge_walkthrough.course.links import EXPLORE, HOME
from ridge_walkthrough.course.mistakes import at, in_file, known, read_as, unique
from ridge_walkthrough.course.script import Exercise, Script, Step, Tailored
from ridge_walkthrough.paths import ASSETS, read_toml
from ridge_walkthrough.scenes.kit import Choice, Control, Scene, Slider, State, View

SIDE_TRIPS = "Side trips"  # the part of the route that is off the main road


@dataclass(frozen=True)
class Lesson:
    name: str
    script: Script
    scene: Scene
    views: dict[str, View]  # by step, ending with Explore
    exercises: dict[str, View]  # for those that are answered by hand

    @property
    def path(self) -> str:
        return "" if self.name == HOME else self.name

    @property
    def aside(self) -> bool:
        return self.name in parts().get(SIDE_TRIPS, ())

    @property
    def needs(self) -> list["Lesson"]:
        """Those that are on the route, in its order."""
        return [lesson for name, lesson in lessons().items() if name in self.script.needs]


def written() -> list[str]:
    """The lessons that have a file, whether or not the route takes them in."""
    return sorted({path.stem for path in ASSETS.glob("lessons/*.toml")} - {HOME})


@cache
def parts() -> dict[str, list[str]]:
    """The names of the lessons in each part of the course, in order."""
    with in_file("route"):
        route = read_as(dict[str, list[str]], read_toml("route"))
        names = [name for part in route.values() for name in part]
        known(names, written(), "lesson")
        unique(names, "lesson")
    return route


def road(aside: bool = False) -> list[Lesson]:
    """The main road from the home page on, or the side trips."""
    return [lesson for lesson in lessons().values() if lesson.aside == aside]


@cache
def lessons() -> dict[str, Lesson]:
    """Every lesson by name, starting with the home page."""
    return {name: read_lesson(name) for name in [HOME, *(name for part in parts().values() for name in part)]}


def read_lesson(name: str) -> Lesson:
    with in_file(f"lessons/{name}"):
        script = read_as(Script, read_toml(f"lessons/{name}"))
        known([name], scenes.names(), "scene")
        known(script.needs, written(), "lesson")
        scene, ids = scenes.load(name), [step.id for step in script.steps]
        unique([*ids, EXPLORE], "step")
        known(filter(None, [script.cover]), ids, "step for the cover")
        if not ids or not all(re.fullmatch(r"[a-z0-9-]+", each) for each in ids):
            raise ValueError("it needs at least one step, and a step's id takes only a to z, digits and hyphens")
        views = {step.id: step_view(scene, step) for step in script.steps}
        with at(EXPLORE):
            views[EXPLORE] = checked(replace(View.whole(scene), numbers=markup.live_numbers(script.explore)))
        by_hand = {each.id: exercise_view(scene, each) for each in script.questions if each.goal}
        return Lesson(name, script, scene, views, by_hand)


def step_view(scene: Scene, step: Step) -> View:
    texts = [step.headline, step.text, *step.readouts.values(), *([step.task.do, step.task.done] if step.task else [])]
    with at(f"steps: {step.id!r}"):
        controls = [tailor(scene, Tailored(each) if isinstance(each, str) else each) for each in step.controls]
        known(step.predict.then if step.predict else [], [each.name for each in controls], "control in this step")
        if not step.panels:
            raise ValueError("it needs at least one panel")
        name, numbers = f"{scene.name}/{step.id}", markup.live_numbers(*texts)
        view = View(scene, name, controls, step.set, step.panels, step.marks, step.actions, step.formula, numbers)
        if step.task:
            view = replace(view, goal=step.task.goal, rewards=step.task.reveals, example=step.task.example)
        if step.predict:
            view = replace(view, options=1 + len(step.predict.wrong), reveals=step.predict.reveals)
        return checked(view)


def exercise_view(scene: Scene, exercise: Exercise) -> View:
    with at(f"questions: {exercise.id!r}"):
        controls = [tailor(scene, Tailored(exercise.control))]
        name = f"{scene.name}?{exercise.id}"
        return checked(
            View(scene, name, controls, exercise.set, exercise.panels, goal=exercise.goal, example=exercise.example)
        )


def tailor(scene: Scene, wish: Tailored) -> Control:
    known([wish.name], scene.by_name, "control")
    control = scene.by_name[wish.name]
    changes = {key: value for key, value in asdict(wish).items() if value is not None and key != "name"}
    for end in changes.keys() - {"label"}:
        if not isinstance(control, Slider):
            raise ValueError(f"{wish.name} is not a slider, so it has no {end}")
        control.check(changes[end])
    control = replace(control, **changes) if changes else control
    if isinstance(control, Slider) and control.low >= control.high:
        raise ValueError(f"the low of {wish.name} must be under its high")
    return control


def checked(view: View) -> View:
    """The view, if the scene has all that it names."""
    known(view.set, view.scene.by_name, "control")
    state = view.scene.check(view.set)
    for control in view.controls:
        control.check(state[control.name])
    if any(len(ends) != 2 for ends in view.goal.values()):
        raise ValueError("a goal gives each number as [lowest, highest]")
    check_names(view, state)
    known(view.example, view.offered, "control in this step")
    if view.example and not view.picture(view.example).done:
        raise ValueError("its example does not meet its goal")
    for choice in (control for control in view.controls if isinstance(control, Choice)):
        for option in choice.options:
            with at(f"with {choice.name} = {option}"):
                check_names(replace(view, marks=None, rewards=(), reveals=()), state | {choice.name: option})
    return view


def check_names(view: View, state: State) -> None:
    frame = view.scene.draw(state)
    known(view.panels, frame.panels, "panel")
    marks = {name: 0 for panel in view.panels for name in frame.panels[panel]().marks}
    known([*(view.marks or []), *view.rewards, *view.reveals], marks, "mark")
    known(view.actions, frame.actions, "action")
    facts = {**state, **frame.facts}
    known((number.partition(":")[0] for number in view.numbers), facts, "number")
    known(view.goal, [name for name, value in facts.items() if isinstance(value, Real)], "single number")
