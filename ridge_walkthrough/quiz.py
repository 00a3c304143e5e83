"""Turn a lesson's questions into what the browser shows: numbers filled in and options shuffled."""

import itertools
import random
from functools import cache
from typing import Any

from ridge_walkthrough import course
from ridge_walkthrough.course import Lesson, Question
from ridge_walkthrough.scenes.kit import State
from ridge_walkthrough.stage import wire

ATTEMPTS = 5  # sets of fresh numbers sent with one visit


def pose(lesson: Lesson, question: Question, drawn: State) -> dict[str, Any]:
    """One version of a question. `drawn` holds its fresh numbers, if it has any."""
    state = question.set | drawn
    options = [
        {"text": lesson.quote(text, state), "reply": lesson.quote(reply, state), "right": number == 0}
        for number, (text, reply) in enumerate([question.right, *question.wrong])
    ]
    posed = {
        "id": question.id,
        "prompt": lesson.quote(question.prompt, state),
        "options": options,
        "lesson": {"path": lesson.path, "title": lesson.title, "state": state},
    }
    if not question.goal:
        random.Random(f"{question.id}{drawn}").shuffle(options)
        return posed
    facts, within = lesson.scene.frame(state).facts, question.goal["within"]
    ranges = [[facts[name] - within, facts[name] + within] for name in question.goal["near"]]
    return posed | {
        "goal": {"control": question.goal["control"], "ranges": ranges, "figure": wire.opening(lesson.scene, state)}
    }


@cache
def versions(name: str) -> list[list[dict[str, Any]]]:
    """Every version of each question of this lesson."""
    lesson = course.lessons()[name]
    return [
        [
            pose(lesson, question, dict(zip(question.fresh, values, strict=True)))
            for values in itertools.product(*question.fresh.values())
        ]
        for question in lesson.questions
    ]


def self_check() -> list[list[dict[str, Any]]]:
    """All the questions in course order, each as a few versions in a new order."""
    return [random.sample(posed, min(len(posed), ATTEMPTS)) for name in course.lessons() for posed in versions(name)]
