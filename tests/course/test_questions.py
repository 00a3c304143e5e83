"""The questions are fair to whoever is being quizzed."""

import itertools
from collections import Counter

import numpy as np
import pytest

from ridge_walkthrough.course import pages
from tests.course.steps import LESSONS, solution

QUESTIONS = pages.page("check", {})["questions"]
CHOICES = [versions[0]["options"] for versions in QUESTIONS if "byHand" not in versions[0]]
PREDICTIONS = [step["predict"] for name in LESSONS for step in pages.page(name, {})["steps"] if step["predict"]]
BY_HAND = {name: view for lesson in LESSONS.values() for name, view in lesson.exercises.items()}


def test_there_are_enough_questions_of_each_kind():
    assert len({versions[0]["id"] for versions in QUESTIONS}) == len(QUESTIONS) >= 25
    assert sum(len(versions) > 1 for versions in QUESTIONS) >= 3
    assert len(QUESTIONS) - len(CHOICES) >= 3


def test_options_differ_and_each_has_its_own_reply():
    for question in itertools.chain(*QUESTIONS):
        options = question["options"]
        assert sum(option["right"] for option in options) == 1
        assert len({option["reply"] for option in options}) == len(options), question
        assert "byHand" in question or len({option["text"] for option in options}) == len(options), question


def test_neither_position_nor_length_gives_the_answer_away():
    def wins(pick):
        return np.mean([pick(options, key=lambda option: len(option["text"]))["right"] for options in CHOICES])

    places = Counter([option["right"] for option in options].index(True) for options in CHOICES)
    assert max(places.values()) / len(CHOICES) < 0.42, places
    assert wins(max) < 0.42 and wins(min) < 0.42, (wins(max), wins(min))


def test_position_does_not_give_a_prediction_away():
    places = Counter([option["right"] for option in each["options"]].index(True) for each in PREDICTIONS)
    assert max(places.values()) / len(PREDICTIONS) < 0.6, places


@pytest.mark.parametrize("view", BY_HAND.values(), ids=BY_HAND)
def test_a_question_by_hand_starts_unsolved_and_can_be_solved(view):
    assert not view.picture({}).done and solution(view)


def test_the_corner_is_accepted_only_where_the_weight_is_zero():
    view = BY_HAND["find-the-corner"]
    accepted = [lam for lam in [53, *view.controls[0].stops] if view.picture({"lam": lam}).done]
    assert len(accepted) > 3 and 64 <= min(accepted) < 67 and max(accepted) < 80
    assert all(view.scene.frame(view.set | {"lam": lam}).facts["lasso2"] == 0 for lam in accepted)
