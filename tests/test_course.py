"""The lessons' files: complete, linked, and fair to whoever is being quizzed."""

import itertools
import re
import subprocess
import sys
import tomllib
from collections import Counter

import numpy as np
import pytest

from ridge_walkthrough import course, quiz
from ridge_walkthrough.paths import SITE

LESSONS = list(course.lessons().values())[1:]
QUESTIONS = [versions for lesson in LESSONS for versions in quiz.versions(lesson.name)]
CHOICES = [versions[0]["options"] for versions in QUESTIONS if "goal" not in versions[0]]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_a_lesson_has_every_part(lesson):
    assert 2 <= len(lesson.experiments) <= 3 and len(lesson.algebra) >= 3
    assert not lesson.questions[0].goal and not lesson.questions[0].fresh
    assert set(re.findall(r"\]\(([^)]+)\)", lesson.explanation)) <= {*course.lessons(), "lab", "check"}


def test_lessons_load_without_streamlit():
    code = "import sys; from ridge_walkthrough import course; course.lessons(); print('streamlit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=SITE, text=True).strip() == "False"


def test_a_mistake_in_a_lesson_file_names_the_file_and_the_cause(monkeypatch):
    text = course.read_toml("lessons/fee")
    text["experiments"][0]["notice"] = "It pays {feee}."
    monkeypatch.setattr(course, "read_toml", lambda name: text)
    with pytest.raises(SystemExit, match=r"fee\.toml: the picture has no number called 'feee'"):
        course.read_lesson("fee")


def test_there_are_enough_questions_of_each_kind():
    assert len({versions[0]["id"] for versions in QUESTIONS}) == len(QUESTIONS) >= 25
    assert sum(len(versions) > 1 for versions in QUESTIONS) >= 3
    assert len(QUESTIONS) - len(CHOICES) >= 3


def test_options_differ_and_each_has_its_own_reply():
    for question in itertools.chain(*QUESTIONS):
        options = question["options"]
        assert sum(option["right"] for option in options) == 1
        assert len({option["reply"] for option in options}) == len(options), question
        assert "goal" in question or len({option["text"] for option in options}) == len(options), question


def test_neither_position_nor_length_gives_the_answer_away():
    def wins(pick):
        return np.mean([pick(options, key=lambda option: len(option["text"]))["right"] for options in CHOICES])

    places = Counter([option["right"] for option in options].index(True) for options in CHOICES)
    assert max(places.values()) / len(CHOICES) < 0.42, places
    assert wins(max) < 0.42 and wins(min) < 0.42, (wins(max), wins(min))


def test_a_drag_question_does_not_start_solved():
    for question, *_ in QUESTIONS:
        if goal := question.get("goal"):
            start = np.ravel(question["lesson"]["state"][goal["control"]])
            assert not all(low <= value <= high for value, (low, high) in zip(start, goal["ranges"], strict=True))


def test_every_bold_term_and_symbol_is_in_the_glossary():
    glossary = {term: entry for section in course.read_toml("glossary").values() for term, entry in section.items()}
    assert {lesson for _, lesson in glossary.values()} <= set(course.lessons())
    known = " ".join(f"{term} {meaning}" for term, (meaning, _) in glossary.items()).lower()
    for lesson in LESSONS:
        terms = re.findall(r"\*\*([A-Za-z -]+)\*\*", lesson.explanation)
        missing = [term for term in terms if term.lower().removesuffix("s") not in known and term != "In between"]
        assert not missing, lesson.name
        assert set(re.findall("[α-ωΣ∇‖ᵀŷȳ]", lesson.explanation.lower())) <= set(known)


# ---- The palette

THEMES = tomllib.loads((SITE / ".streamlit/config.toml").read_text())["theme"]
# Machado, Oliveira and Fernandes (2009), at full severity: protanopia, deuteranopia and tritanopia.
BLINDNESSES = [
    [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
    [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
    [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
]
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(colour):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


def lab(rgb):
    xyz = TO_XYZ @ rgb.clip(0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def palettes(theme):
    return [
        [THEMES[theme][f"{name}Color"] for name in ("green", "violet", "orange", "gray")],
        THEMES[theme]["chartCategoricalColors"],
    ]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("surface", ["backgroundColor", "secondaryBackgroundColor"])
def test_every_colour_has_aa_contrast_as_text(theme, surface):
    for colour in itertools.chain(*palettes(theme), [THEMES[theme]["textColor"], THEMES[theme]["linkColor"]]):
        dark, light = sorted(TO_XYZ[1] @ linear(each) + 0.05 for each in (colour, THEMES[theme][surface]))
        assert light / dark >= 4.5, colour


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("vision", [np.eye(3), *BLINDNESSES])
def test_colours_stay_apart_under_colour_blindness(theme, vision):
    for palette in palettes(theme):
        for a, b in itertools.combinations(palette, 2):
            assert np.linalg.norm(lab(vision @ linear(a)) - lab(vision @ linear(b))) > 15, (a, b)
