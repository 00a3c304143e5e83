"""Every step of the course, and a patient student who tries all that its controls can reach."""

import itertools
from functools import cache
from types import SimpleNamespace

import numpy as np

from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.scenes.kit import Cells, Choice, Points, Seed, Slider, Toggle, Trail

LESSONS = lessons()
STEPS = {f"{name}/{step.id}": (lesson, step) for name, lesson in LESSONS.items() for step in lesson.script.steps}


def settings(control, count):
    """Values from one end of a control to the other."""
    if isinstance(control, Seed):
        return list(range(min(count, 8)))
    if isinstance(control, Slider):
        return [control.stops[i] for i in np.unique(np.linspace(0, len(control.stops) - 1, count).round().astype(int))]
    if isinstance(control, Points):
        return list(
            itertools.product(*(np.linspace(*ends, count).round(2).tolist() for ends in (control.x, control.y)))
        )
    if isinstance(control, Trail):
        return [[], control.follows.values(12).round(2).tolist()]
    if isinstance(control, Cells):
        return [control.default, control.default[::-1]]
    assert isinstance(control, Choice | Toggle)
    return list(control.options) if isinstance(control, Choice) else [False, True]


@cache
def solution(view):
    """Changes that meet the view's goal, by one slider, by a point or its magnet, or by two sliders together."""
    handles = [handle for panel in view.picture({}).panels.values() for handle in panel.handles]
    sliders = [control for control in view.controls if isinstance(control, Slider)]
    tries = itertools.chain(
        ({handle["drives"][0].control: handle["magnet"]} for handle in handles if handle.get("magnet")),
        ({c.name: value} for c in view.controls for value in settings(c, 61 if isinstance(c, Points) else 2000)),
        (
            {a.name: first, b.name: second}
            for a, b in itertools.combinations(sliders, 2)
            for first, second in itertools.product(settings(a, 61), settings(b, 61))
        ),
    )
    return next((changes for changes in tries if view.picture(changes).done), None)


def facts(name, **state):
    return SimpleNamespace(**LESSONS[name].scene.frame(state).facts)


def shown(place, **changes):
    """The facts at a step, with these changes."""
    lesson, step = STEPS[place]
    return facts(lesson.name, **step.set | changes)


def predicted(place):
    return shown(place, **STEPS[place][1].predict.then)


def solved(place):
    lesson, step = STEPS[place]
    return shown(place, **solution(lesson.views[step.id]))
