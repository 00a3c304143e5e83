"""Frames drawn ahead of time: for the printed handout, and for a host whose Python has not started yet."""

from collections.abc import Callable, Iterable
from typing import Any

from ridge_walkthrough import protocol
from ridge_walkthrough.course.lessons import Lesson
from ridge_walkthrough.scenes.kit import Slider, State, View
from ridge_walkthrough.scenes.kit.view import ANSWER

Wanted = Iterable[tuple[View, State]]


def steps(lesson: Lesson) -> Wanted:
    """Each step as it starts, and as each answer to its prediction leaves it."""
    yield from ((view, {}) for view in lesson.views.values())
    for step in lesson.script.steps:
        if step.predict:
            view = lesson.views[step.id]
            yield from ((view, step.predict.then | {ANSWER: option + 1}) for option in range(view.options))


def sweeps(lesson: Lesson) -> Wanted:
    """Every stop of λ, in each step that offers it."""
    for view in lesson.views.values():
        for slider in (each for each in view.controls if each.name == "lam" and isinstance(each, Slider)):
            yield from ((view, {slider.name: stop}) for stop in slider.stops)


def pack(wanted: Wanted, encode: Callable[[Any], bytes]) -> bytes:
    """JSON in which a part that many frames share stands once, and each frame lists its parts by number."""
    pool: dict[bytes, int] = {}
    frames = [
        (
            view.name,
            state,
            [pool.setdefault(encode(part), len(pool)) for part in protocol.parts(view.picture(state)).items()],
        )
        for view, state in wanted
    ]
    return b'{"parts":[%b],"frames":%b}' % (b",".join(pool), encode(frames))
