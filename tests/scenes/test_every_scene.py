"""Every scene, over the whole range of its controls."""

import itertools
import random
import re

import numpy as np
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ridge_walkthrough import protocol
from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.hosts.files import encode
from ridge_walkthrough.scenes.kit import Cells, Choice, Points, Seed, Slider, Toggle, Trail, View

SCENES = {name: lesson.scene for name, lesson in lessons().items()}
SHOWN_ONLY = {("two-bowls", "dots"), ("units", "dots")}  # they travel here, and have no handles
BARS = {"one-dot": ["cost", "fee"], "lift": ["from the data", "from the fee"], "home": ["weights"], "choose": ["held"]}
every_scene = pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)


def draw_value(control, rng):
    """An end, the default, or anything between."""
    if isinstance(control, Slider):
        tiny = control.low + 1e-300 if control.scale != "whole" else control.low
        return rng.choice([control.low, control.high, control.default, tiny, *rng.choices(control.stops, k=3)])
    if isinstance(control, Points):
        boxes = [control.x, control.y] * rng.choice([1, control.most, rng.randint(1, control.most)])
        return [rng.choice([*box, 0, 0, 1e-6, rng.uniform(*box)]) for box in boxes]
    if isinstance(control, Trail):
        return rng.sample(control.follows.stops, rng.randrange(5))
    if isinstance(control, Cells):
        return [rng.choice([0, 0, 1, -control.high, control.high]) for _ in control.default]
    return rng.choice(list(control.options) if isinstance(control, Choice) else [True, False])


def modes(scene):
    options = {
        c.name: c.options if isinstance(c, Choice) else [True, False]
        for c in scene.controls
        if isinstance(c, Choice | Toggle)
    }
    return [dict(zip(options, values, strict=True)) for values in itertools.product(*options.values())]


def drawn(picture):
    """The marks alone, as they are sent."""
    return b"".join(encode(part) for name, part in protocol.parts(picture).items() if re.search(r"\.(\d|labels)", name))


def assert_sound(frame):
    words = " ".join([frame.formula, frame.description, *(readout.value for readout in frame.readouts)])
    for panel in frame.panels.values():
        words += " ".join(label[2] for label in panel.labels)
        assert np.isfinite([panel.x.low, panel.x.high, panel.y.low, panel.y.high]).all()
        assert panel.x.low < panel.x.high and panel.y.low < panel.y.high
        for x, y, *_ in [*panel.labels, *(handle["at"] for handle in panel.handles)]:
            assert panel.x.low <= x <= panel.x.high and panel.y.low <= y <= panel.y.high
        for trace in panel.traces:
            x, y = np.asarray(trace["x"], float), np.asarray(trace["y"], float)
            gaps = np.isnan(x) & np.isnan(y) & (trace["mode"] == "lines")
            assert np.isfinite(x[~gaps]).all() and np.isfinite(y[~gaps]).all(), trace["name"]
            assert len(x) == 0 or not gaps.all() or trace["name"] == "contours", trace["name"]
    assert not re.search(r"\b(nan|inf)\b|−0\.0+\b(?!\.)|\d{10}", words), words


@every_scene
def test_frames_are_finite_their_actions_valid_and_their_bars_whole(scene):
    rng, view = random.Random(0), View.whole(scene)
    for _ in range(300):
        picture = view.picture({control.name: draw_value(control, rng) for control in view.controls})
        assert_sound(picture)
        assert encode(protocol.parts(picture))
        for action in picture.actions:
            scene.check(action.change or {})
        for panel in picture.panels.values():
            for trace in panel.traces:
                if trace["name"] in BARS.get(scene.name, []) and len(trace["y"]) < 60:
                    assert panel.y.low <= np.nanmin(trace["y"]) <= np.nanmax(trace["y"]) <= panel.y.high


@every_scene
def test_every_step_is_sound_wherever_its_controls_go(scene):
    rng = random.Random(0)
    for view in lessons()[scene.name].views.values():
        for _ in range(25 if view.controls else 1):
            changes = {control.name: draw_value(control, rng) for control in view.controls}
            assert_sound(view.picture(changes))


@every_scene
def test_traces_are_valid_plotly(scene):
    for view in lessons()[scene.name].views.values():
        for panel in view.picture({}).panels.values():
            assert len(go.Figure([{"type": "scatter", **trace} for trace in panel.traces]).data) == len(panel.traces)


@every_scene
def test_every_slider_and_point_moves_the_marks_and_never_the_axes(scene):
    for view in lessons()[scene.name].views.values():
        offered = {control.name for control in view.controls}
        for mode, control in itertools.product(modes(scene) if not view.panels else [{}], view.controls):
            shown = all(mode.get(name) in choices for name, choices in control.when.items() if name in offered)
            if isinstance(control, Slider | Points) and not isinstance(control, Seed) and shown:
                if isinstance(control, Slider):
                    stops = [*control.stops[:: len(control.stops) // 4 or 1], control.high]
                else:
                    stops = [(x, y, *control.default[2:]) for x, y in zip(control.x, control.y, strict=True)]
                if (scene.name, control.name) in SHOWN_ONLY:
                    continue
                pictures = [view.picture(mode | {control.name: stop}) for stop in stops]
                axes = {repr([(panel.x, panel.y) for panel in each.panels.values()]) for each in pictures}
                assert len(axes) == 1, (view.name, control.name)
                assert len(set(map(drawn, pictures))) > 1, (view.name, control.name, mode)


@every_scene
def test_what_travels_here_from_other_lessons_is_offered_in_explore(scene):
    for control in scene.controls:
        assert not control.shared or (not control.extra and all(control.when.values())), control.name


numbers = st.one_of(st.floats(), st.integers(), st.sampled_from(["1e999", "-0", "٣", "1_0", " 2 "])).map(str)


@every_scene
@settings(max_examples=60, derandomize=True, deadline=None)
@given(data=st.data())
def test_any_url_gives_a_valid_picture(scene, data):
    texts = st.one_of(st.text(), numbers, st.lists(numbers, max_size=30).map("_".join))
    query = data.draw(st.dictionaries(st.sampled_from([*scene.by_name, "other"]), texts))
    assert_sound(View.whole(scene).picture(View.whole(scene).parse(query)))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"rho": "7", "n": "12.6", "noise": "-inf"}, {"rho": 1, "n": 13, "noise": 0}),
        ({"rho": "nan", "n": "nan", "show": "4d", "probe": "1"}, {}),
        ({"probe": "99_-2.5", "seed": "1e99"}, {"probe": (7, -2.5), "seed": 9999}),
    ],
)
def test_urls_are_clamped_or_ignored(query, expected):
    assert View.whole(SCENES["trench"]).parse(query) == expected
