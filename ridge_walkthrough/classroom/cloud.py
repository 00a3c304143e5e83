"""A room's guesses as dots: on the panel where a point is dragged, or else along a slider."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ridge_core.checks import Array
from ridge_walkthrough import protocol
from ridge_walkthrough.classroom.polls import Poll, Vote
from ridge_walkthrough.scenes.kit import Axis, Drive, Panel, Seed, Slider, View

COLUMNS = 40  # of dots along a slider


def cloud(poll: Poll, view: View) -> dict[str, Any]:
    """As the parts of a frame. A panel whose key the figure has adds to that one, and any other is new."""
    rounds, start = [list(votes.values()) for votes in poll.rounds[-2:]], view.check({})[0]
    sliders = [control for control in view.controls if isinstance(control, Slider) and not isinstance(control, Seed)]

    def values(name: str, index: int | None = None) -> list[Array]:
        guesses = ([vote.answer.get(name, start[name]) for vote in votes] for votes in rounds)
        return [np.array(each if index is None else [point[index] for point in each], float) for each in guesses]

    if found := dragged(view):
        key, panel, drives = found
        across, up = (values(drive.control, drive.index) for drive in drives)
        places = [np.column_stack(pair) for pair in zip(across, up, strict=True)]
    elif len(sliders) > 1:
        key, panel = "guesses", Panel("The room’s guesses", axis_of(sliders[0]), axis_of(sliders[1]), size=0.8)
        across, up = ([along(slider, each) for each in values(slider.name)] for slider in sliders[:2])
        places = [np.column_stack(pair) for pair in zip(across, up, strict=True)]
    elif sliders:
        key, panel = "guesses", Panel("The room’s guesses", axis_of(sliders[0]), Axis("", -0.06, 1.15, ()), size=0.8)
        places = list(piled([along(sliders[0], each) for each in values(sliders[0].name)], panel.x))
    else:
        return {}
    draw(panel, rounds, places, poll.stage == "revealed")
    return protocol.panel_parts({key: panel})


def draw(panel: Panel, rounds: list[list[Vote]], places: list[Array], revealed: bool) -> None:
    right = np.array([revealed and vote.right for vote in rounds[-1]], bool)
    groups = [(before, "ref", "the round before", 0.35) for before in places[:-1]]
    groups += [
        (places[-1][~right], "ink", "missed" if revealed else "guesses", 0.75),
        (places[-1][right], "model", "done", 0.9),
    ]
    for dots, role, name, opacity in groups:
        panel.dots(dots[:, 0], dots[:, 1], role, name, size=9, opacity=opacity)
        if len(dots):
            panel.label((panel.x.high, panel.y.high), f"● {name}: {len(dots)}", role, "sw")


def dragged(view: View) -> tuple[str, Panel, list[Drive]] | None:
    """Where a handle's place is the guess: that panel's key, a blank on its axes, and the handle's drives."""
    for key, panel in view.picture({}).panels.items():
        for handle in panel.handles:
            if all(drive and (drive.by, drive.gain) == ("value", 1) for drive in handle["drives"]):
                return key, Panel(panel.title, panel.x, panel.y), handle["drives"]
    return None


def axis_of(slider: Slider) -> Axis:
    margin = 0.04 * (slider.high - slider.low)
    logarithmic = slider.scale == "log"
    return (
        Axis.along(slider, slider.label)
        if logarithmic
        else Axis(slider.label, slider.low - margin, slider.high + margin)
    )


def along(slider: Slider, values: Array) -> Array:
    """Their places on the slider's axis. A step's slider may be shorter than its scene's."""
    values = np.clip(values, slider.low, slider.high)
    return slider.position(values) if slider.scale == "log" else values


def piled(rounds: list[Array], axis: Axis) -> Iterator[Array]:
    """Guesses that are close stand on one another. The earlier round has a row of its own, above."""
    columns = [np.rint(COLUMNS * (places - axis.low) / (axis.high - axis.low)).astype(int) for places in rounds]
    tallest = max(10, *(np.bincount(each, minlength=1).max() for each in columns))
    for row, (places, each) in enumerate(zip(rounds, columns, strict=True)):
        below = np.tril(each[:, None] == each, -1).sum(axis=1)
        yield np.column_stack([places, (len(rounds) - 1 - row + 0.9 * below / tallest) / len(rounds)])
