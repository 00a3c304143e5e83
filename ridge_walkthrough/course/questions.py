"""Questions as the browser shows them: numbers filled in and options shuffled."""

import itertools
import random
from numbers import Real
from typing import Any

from ridge_walkthrough import protocol
from ridge_walkthrough.course.lessons import Lesson
from ridge_walkthrough.course.markup import Writer, drawn
from ridge_walkthrough.course.mistakes import at, known
from ridge_walkthrough.course.script import Choices, Exercise, Prediction
from ridge_walkthrough.scenes.kit import State, View
from ridge_walkthrough.scenes.kit.view import ANSWER


def posed(question: Choices, asking: Writer, replying: Writer, seed: str) -> dict[str, Any]:
    options = [
        {"text": replying.line(text), "reply": replying.line(reply), "right": number == 0, "key": number}
        for number, (text, reply) in enumerate([question.right, *question.wrong])
    ]
    random.Random(seed).shuffle(options)
    return {"prompt": asking.line(question.prompt), "options": options}


def prediction(question: Prediction, view: View, writer: Writer) -> dict[str, Any]:
    """Its options and replies quote the picture that follows the answer."""
    with at("predict"):
        replying = writer.beside(view.picture(question.then | {ANSWER: 1})).fixed(question.then)
        asked = posed(question, writer.fixed({}), replying, question.prompt)
        return asked | {"then": question.then}


def versions(lesson: Lesson, exercise: Exercise, writer: Writer) -> list[dict[str, Any]]:
    """The exercise with each combination of its fresh numbers."""
    with at(f"questions: {exercise.id!r}"):
        if not all(exercise.fresh.values()) or (exercise.fresh and exercise.goal):
            raise ValueError("fresh needs at least one value for each control, and cannot go with a goal")
        draws = itertools.product(*exercise.fresh.values())
        return [version(lesson, exercise, writer, dict(zip(exercise.fresh, each, strict=True))) for each in draws]


def version(lesson: Lesson, exercise: Exercise, writer: Writer, fresh: State) -> dict[str, Any]:
    main = lesson.scene.controls[0]
    state = exercise.set | fresh or {main.name: main.default}  # a link needs a value, or it opens the first step
    checked = lesson.scene.check(state)
    writer = writer.fixed(state)
    question = posed(exercise, writer, writer, f"{exercise.id}{fresh}")
    question |= {"id": exercise.id, "lesson": {"path": lesson.path, "title": lesson.script.title, "state": state}}
    if view := lesson.exercises.get(exercise.id):
        question["byHand"] = {"offer": protocol.offer(view), "opening": protocol.opening(view, {})}
    if exercise.answer:
        question["typed"] = typed(exercise, {**checked, **drawn(lesson.scene, tuple(checked.items())).facts})
    return question


def typed(exercise: Exercise, facts: State) -> dict[str, float]:
    known([exercise.answer], [name for name, value in facts.items() if isinstance(value, Real)], "single number")
    answer = float(facts[exercise.answer])
    if exercise.goal or not exercise.within > 0:
        raise ValueError("an answer needs `within`, a tolerance above 0, and cannot go with a goal")
    if not abs(answer) < 1000:
        raise ValueError(f"an answer must be under 1,000, as a typed comma is a decimal point. This one is {answer:g}")
    return {"answer": answer, "within": exercise.within}
