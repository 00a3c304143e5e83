"""What holds for every step of every lesson."""

import re
from itertools import chain

import numpy as np
import pytest

from ridge_walkthrough.course import glossary, markup, pages
from tests.course.steps import LESSONS, STEPS, solution

every_step = pytest.mark.parametrize("place", STEPS)


def texts(step):
    """All that the author wrote for it."""
    found = [step.headline, step.text, *step.readouts, *step.readouts.values()]
    found += [step.task.do, step.task.done] if step.task else []
    return found + ([step.predict.prompt, *step.predict.right, *chain(*step.predict.wrong)] if step.predict else [])


def prose(text):
    """Without its numbers from the scene, its colours, or the targets of its links."""
    return re.sub(rf"\]\(.*?\)|(\\val)?{markup.NUMBER}|{markup.COLOURED.pattern}|\s", " ", text)


def pictures(lesson, step):
    """As the step opens, and once its prediction is made."""
    view = lesson.views[step.id]
    yield view.picture({})
    if step.predict:
        yield view.picture(step.predict.then | {"answer": 1})


@pytest.mark.parametrize("name", list(LESSONS)[1:])
def test_a_lesson_asks_before_it_tells_and_has_a_task_by_hand(name):
    script = LESSONS[name].script
    assert 4 <= len(script.steps) <= 8 and script.asks.endswith("?")
    assert any(step.task for step in script.steps) and any(step.predict for step in script.steps)
    assert script.textbook.sections and pages.page(name, {})["question"]


@every_step
def test_a_step_is_short_and_has_at_most_two_panels(place):
    _, step = STEPS[place]
    assert 15 <= len(re.sub(r"\$\$.*?\$\$", "", step.text, flags=re.S).split()) <= 75
    assert len(step.headline) <= 72 and len(step.panels) <= 2


@every_step
def test_no_number_is_typed_into_a_step(place):
    """But for 0, 1 and 2, which algebra needs."""
    assert not re.findall(r"\d*[3-9]\d*|\d[\d.]*\d", " ".join(map(prose, texts(STEPS[place][1]))))


@every_step
def test_a_task_starts_undone_and_can_be_done(place):
    lesson, step = STEPS[place]
    view = lesson.views[step.id]
    assert not view.picture({}).done and (view.example and solution(view) if step.task else not view.goal)


@every_step
def test_dots_sticks_and_all_that_the_words_name_are_in_frame(place):
    lesson, step = STEPS[place]
    for picture in pictures(lesson, step):
        seen = set()
        for panel in picture.panels.values():
            assert not [label.text for label in panel.labels if "off the chart" in label.text]
            for trace in panel.traces:
                x, y = (np.asarray(trace[axis], float) for axis in "xy")
                x, y = x[~np.isnan(x)], y[~np.isnan(x)]
                whole = "marker" in trace or trace["name"] in ("sticks", "squares", "circle", "diamond", "rim")
                if not whole and len(x) > 1:  # a line may cross the frame between two of its points
                    x, y = (np.interp(np.arange(0, len(x) - 1, 0.005), np.arange(len(x)), each) for each in (x, y))
                inside = (panel.x.low <= x) & (x <= panel.x.high) & (panel.y.low <= y) & (y <= panel.y.high)
                assert inside.all() or not whole, trace["name"]
                seen |= {trace["meta"]["mark"]} if inside.any() else set()
            seen |= {label.mark for label in panel.labels}
        assert set(re.findall(r"\]\(#(.*?)\)", step.text)) <= seen and not picture.notice


@every_step
def test_a_point_on_offer_has_a_handle(place):
    lesson, step = STEPS[place]
    view = lesson.views[step.id]
    handles = [handle for panel in view.picture({}).panels.values() for handle in panel.handles]
    driven = {drive.control for handle in handles for drive in handle["drives"] if drive}
    assert {control.name for control in view.controls if type(control).__name__ == "Points"} <= driven


# ---- Nothing is used before it is taught

ORDER = [f"{name}/{step}" for name, lesson in LESSONS.items() for step in lesson.views]
WORDS, SYMBOLS = (glossary.terms()[section] for section in ("Words", "Symbols"))
SIGNS = {
    "ŷ (y-hat)": "ŷ",
    "Σ (capital sigma)": r"Σ|\\sum",
    "J": r"\bJ\b",
    "‖w‖": r"‖|\\\|",
    "λ (lambda)": "λ",
    "θ (theta)": "θ",
    "X": r"\bX",
    "Xᵀ": "[ᵀ⊤]",
    "∇ (nabla)": "∇",
    "I": r"λI|\$I\$",
    "⁻¹": r"⁻¹|\^\{-1",
    "ŵ (w-hat)": "ŵ",
    "σ, σ² (small sigma)": "σ",
    "ȳ (y-bar)": r"ȳ|\\bar",
    "|w|": r"(?<!\\)\|w",
}
PLAIN_ENGLISH = {"Total"}  # any sum is a total, long before ridge's own
HOOK = {"Weight", "Price", "Ridge regression", "λ (lambda)"}  # which the home page explains for itself


def on_screen(place):
    """Its text, its controls' labels and the words in its pictures."""
    lesson, step = STEPS[place]
    drawn = [
        text
        for picture in pictures(lesson, step)
        for panel in picture.panels.values()
        for text in [
            panel.title,
            panel.x.title,
            panel.y.title,
            *(label.text for label in panel.labels),
            picture.formula,
        ]
    ]
    return " ".join([*map(prose, texts(step)), *drawn, *(control.label for control in lesson.views[step.id].controls)])


SCREENS = {place: on_screen(place) for place in STEPS}


@pytest.mark.parametrize("name", sorted({*WORDS, *SIGNS} - PLAIN_ENGLISH))
def test_no_term_appears_before_the_step_that_introduces_it(name):
    term, pattern = (WORDS | SYMBOLS)[name], SIGNS.get(name) or rf"(?i)\b{name.removesuffix('s')}(s|ed)?\b"
    earlier = [place for place in ORDER[: ORDER.index(term.at)] if place in STEPS]
    uses = [place for place in earlier if re.search(pattern, SCREENS[place])]
    assert not [place for place in uses if not (place.startswith("home/") and name in HOOK)]
    assert term.at not in STEPS or re.search(pattern, SCREENS[term.at])


@every_step
def test_every_bold_term_is_in_the_glossary(place):
    known = {each.lower().removesuffix("s") for name, term in WORDS.items() for each in [name, *term.also]}
    assert {
        " ".join(bold.lower().split()).removesuffix("s")
        for bold in re.findall(r"\*\*(.*?)\*\*", STEPS[place][1].text, re.S)
    } <= known
