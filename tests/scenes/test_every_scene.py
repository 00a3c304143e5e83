"""Every scene, over the whole range of its controls."""

import ast
import itertools
import random
import re
import sys

import numpy as np
import orjson
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ridge_walkthrough import course
from ridge_walkthrough.paths import SITE
from ridge_walkthrough.scenes.kit import Choice, Points, Seed, Slider, Toggle
from ridge_walkthrough.stage import wire

SCENES = {name: lesson.scene for name, lesson in course.lessons().items()}
every_scene = pytest.mark.parametrize("scene", SCENES.values(), ids=SCENES)


def draw_value(control, rng):
    """An end, the default, or anything between."""
    if isinstance(control, Slider):
        tiny = control.low + 1e-300 if control.scale != "whole" else control.low
        return rng.choice([control.low, control.high, control.default, tiny, *rng.sample(control.stops, 3)])
    if isinstance(control, Points):
        boxes = [control.x, control.y] * rng.choice([1, control.most, rng.randint(1, control.most)])
        return [rng.choice([*box, 0, 0, 1e-6, rng.uniform(*box)]) for box in boxes]
    return rng.choice(list(control.options) if isinstance(control, Choice) else [True, False])


def modes(scene):
    options = {
        c.name: c.options if isinstance(c, Choice) else [True, False]
        for c in scene.controls
        if isinstance(c, Choice | Toggle)
    }
    return [dict(zip(options, values, strict=True)) for values in itertools.product(*options.values())]


def assert_sound(frame):
    words = " ".join([frame.formula, frame.description, *(readout.value for readout in frame.readouts)])
    for panel in frame.panels:
        words += " ".join(label[2] for label in panel.labels)
        assert np.isfinite([panel.x.low, panel.x.high, panel.y.low, panel.y.high]).all()
        assert panel.x.low < panel.x.high and panel.y.low < panel.y.high
        for x, y, *_ in [*panel.labels, *(handle["at"] for handle in panel.handles)]:
            assert panel.x.low <= x <= panel.x.high and panel.y.low <= y <= panel.y.high
        for trace in panel.traces:
            x, y = np.asarray(trace["x"], float), np.asarray(trace["y"], float)
            gaps = np.isnan(x) & np.isnan(y) & (trace["mode"] == "lines")
            assert np.isfinite(x[~gaps]).all() and np.isfinite(y[~gaps]).all(), trace["name"]
            assert not (gaps[1:] & gaps[:-1]).any(), trace["name"]
    assert not re.search(r"\b(nan|inf)\b|−0\.0+\b(?!\.)|\d{10}", words), words


@every_scene
def test_frames_are_finite_and_their_actions_valid(scene):
    rng = random.Random(0)
    for _ in range(400):
        state = {control.name: draw_value(control, rng) for control in scene.controls}
        frame = scene.frame(state)
        assert_sound(frame)
        assert orjson.loads(wire.parts(frame)["layout"])
        for action in frame.actions:
            scene.check(orjson.loads(wire.dumps(action.change or {})))
        assert set(frame.notice.controls if frame.notice else []) <= set(scene.by_name)


@every_scene
def test_traces_are_valid_plotly(scene):
    for mode in modes(scene):
        for panel in scene.frame(mode).panels:
            assert len(go.Figure([{"type": "scatter", **trace} for trace in panel.traces]).data) == len(panel.traces)


@every_scene
def test_every_slider_moves_the_picture_and_never_its_axes(scene):
    for mode, control in itertools.product(modes(scene), scene.controls):
        shown = all(mode[name] in choices for name, choices in control.when.items())
        if isinstance(control, Slider) and not isinstance(control, Seed) and shown:
            frames = [
                wire.parts(scene.frame(mode | {control.name: stop}))
                for stop in control.stops[:: len(control.stops) // 4]
            ]
            assert len({frame["layout"] for frame in frames}) == 1, control.name
            assert len({tuple(frame.values()) for frame in frames}) > 1, control.name


@every_scene
def test_the_defaults_need_no_notice_and_show_everything(scene):
    frame = scene.frame({})
    assert frame.notice is None
    assert not [label for panel in frame.panels for label in panel.labels if "off the chart" in label[2]]


numbers = st.one_of(st.floats(), st.integers(), st.sampled_from(["1e999", "-0", "٣", "1_0", " 2 "])).map(str)


@every_scene
@settings(max_examples=60, derandomize=True, deadline=None)
@given(data=st.data())
def test_any_url_gives_a_valid_picture(scene, data):
    texts = st.one_of(st.text(), numbers, st.lists(numbers, max_size=30).map("_".join))
    query = data.draw(st.dictionaries(st.sampled_from([*scene.by_name, "other"]), texts))
    assert_sound(scene.frame(scene.parse(query)))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"rho": "7", "n": "12.6", "noise": "-inf"}, {"rho": 1, "n": 13, "noise": 0}),
        ({"rho": "nan", "n": "nan", "show": "4d", "probe": "1"}, {}),
        ({"probe": "99_-2.5", "seed": "1e99"}, {"probe": (7, -2.5), "seed": 9999}),
    ],
)
def test_urls_are_clamped_or_ignored(query, expected):
    assert SCENES["trench"].parse(query) == expected


@pytest.mark.parametrize("folder", ["ridge_core", "ridge_walkthrough/scenes"])
def test_the_mathematics_and_scenes_import_only_numpy_and_the_standard_library(folder):
    allowed = {"numpy", "ridge_core", *sys.stdlib_module_names}
    for path in (SITE / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for name in [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]:
                    assert name.split(".")[0] in allowed or name.startswith(folder.replace("/", ".")), (path, name)
