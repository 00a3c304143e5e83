"""A room's guesses as dots: on the panel where a point is dragged, or else along a slider."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ridge_core.checks import Array
from ridge_walkthrough import protocol
from ridge_walkthrough.classroom.polls import Poll, Vote
from ridge_walkthrough.scenes.kit import Axis, Panel, Points, Seed, Slider, View

COLUMNS = 40  # of dots along a slider


def cloud(poll: Poll, view: View) -> dict[str, Any]:
    """As the parts of a frame. A panel whose key the figure has adds to that one, and any other is new."""
    rounds, start = [list(votes.values()) for votes in poll.rounds[-2:]], view.check({})[0]
    points = [control.name for control in view.controls if isinstance(control, Points)]
    sliders = [control for control in view.controls if isinstance(control, Slider) and not isinstance(control, Seed)]

    def values(name: str) -> list[Array]:
        return [np.array([vote.answer.get(name, start[name]) for vote in votes], float) for votes in rounds]

    if points:
        key, panel = panel_of(view, points[0])
        places = [each.reshape(-1, len(start[points[0]]))[:, :2] for each in values(points[0])]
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
    groups += [(places[-1][~right], "ink", "guesses", 0.75), (places[-1][right], "model", "done", 0.9)]
    for dots, role, name, opacity in groups:
        panel.dots(dots[:, 0], dots[:, 1], role, name, size=9, opacity=opacity)
        if len(dots):
            panel.label((panel.x.high, panel.y.high), f"● {name}: {len(dots)}", role, "sw")


def panel_of(view: View, control: str) -> tuple[str, Panel]:
    """A blank on the axes of the panel that has this point's handle."""
    return next(
        (key, Panel(panel.title, panel.x, panel.y))
        for key, panel in view.picture({}).panels.items()
        if any(drive and drive.control == control for handle in panel.handles for drive in handle["drives"])
    )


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
