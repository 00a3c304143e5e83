"""The questions are fair to whoever is being quizzed."""

import itertools
import re
from collections import Counter

import numpy as np
import pytest
from numpy import hypot

from ridge_walkthrough.course import pages
from tests.course.steps import LESSONS, solution

QUESTIONS = pages.page("check", {})["questions"]
CHOICES = [versions[0]["options"] for versions in QUESTIONS if not versions[0].keys() & {"byHand", "typed"}]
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
        assert question.keys() & {"byHand", "typed"} or len({option["text"] for option in options}) == len(options), (
            question
        )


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
    assert not view.picture({}).done and solution(view) and view.example


def test_the_corner_is_accepted_only_where_the_weight_is_zero():
    view = BY_HAND["find-the-corner"]
    accepted = [lam for lam in [53, *view.controls[0].stops] if view.picture({"lam": lam}).done]
    assert len(accepted) > 3 and 64 <= min(accepted) < 67 and max(accepted) < 80
    assert all(view.scene.frame(view.set | {"lam": lam}).facts["lasso2"] == 0 for lam in accepted)


# ---- Typed answers, worked out as a student would: from the numbers in the prompt, in their order

TYPED = {versions[0]["id"]: versions for versions in QUESTIONS if "typed" in versions[0]}
BY_A_STUDENT = {
    "type-a-residual": lambda x, y, w: y - w * x,
    "type-a-cost": lambda xx, xy, yy, w: xx * w**2 - 2 * xy * w + yy,
    "type-a-prediction": lambda x1, x2, w1, w2: w1 * x1 + w2 * x2,
    "type-a-wild-guess": lambda w1, w2, x1, x2: w1 * x1 + w2 * x2,
    "type-a-fee": lambda w1, w2, lam: lam * (w1**2 + w2**2),
    "type-the-best-weight": lambda x, y, n, lam: n * x * y / (n * x * x + lam),
    "type-the-ridge-weight": lambda xy, xx, lam: xy / (xx + lam),
    "type-the-fees-pull": lambda w1, w2, lam: 2 * lam * hypot(w1, w2),
    "type-the-first-weight": lambda lam, both, other: np.linalg.solve([both[:2], other[:2]], [both[2], other[2]])[0],
    "type-the-condition": lambda steep, gentle, lam: (steep + lam) / (gentle + lam),
    "type-the-length": lambda lam, w1, w2: hypot(w1, w2),
    "type-the-overspend": lambda t, w1, w2: hypot(w1, w2) - t,
    "type-the-new-fee": lambda w, unit, lam: lam * (w / unit) ** 2,
    "type-the-charged-intercept": lambda n, mean, lam: n * mean / (n + lam),
    "type-the-bias": lambda lam, error, variance: error - variance,
    "type-the-average": lambda lam, folds, *errors: sum(errors) / folds,
    "type-the-lassos-fee": lambda w1, w2, lam: lam * (abs(w1) + abs(w2)),
    "type-the-typical-miss": lambda rows, error: error**0.5,
    "type-the-phantoms-square": lambda c, w: (c * w) ** 2,
    "type-the-spread": lambda noise, lam: noise / lam**0.5,
    "type-the-freedom": lambda long, thin, lam: long / (long + lam) + thin / (thin + lam),
    "type-the-stopping-price": lambda k, rate: 1 / (2 * rate * k),
    "type-the-share-at-the-spike": lambda d, smallest, lam: smallest / (smallest + lam),
}


def numbers_in(prompt):
    """An equation gives one list."""
    texts = re.findall(r'class="number">(.*?)<', prompt.replace("−", "-"))
    found = [list(map(float, re.findall(r"-?[0-9.]+", text))) for text in texts]
    return [
        each for text, numbers in zip(texts, found, strict=True) for each in ([numbers] if "=" in text else numbers)
    ]


@pytest.mark.parametrize("name", list(LESSONS)[1:])
def test_each_lesson_has_a_number_to_work_out_that_differs_between_students(name):
    (versions,) = [TYPED[each.id] for each in LESSONS[name].script.questions if each.id in TYPED]
    answers, within = np.array([each["typed"]["answer"] for each in versions]), versions[0]["typed"]["within"]
    worked = [BY_A_STUDENT[each["id"]](*numbers_in(each["prompt"])) for each in versions]
    assert worked == pytest.approx(answers, abs=within / 2)
    assert len(answers) >= 12 and np.mean(np.abs(answers[:, None] - answers) <= within) < 0.2  # a copied answer fails
    assert len({next(o["reply"] for o in each["options"] if not o["right"]) for each in versions}) == 1  # no giveaway
