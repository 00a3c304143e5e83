"""A page is data: its steps, their HTML, its questions and its opening frame. Any host can show it."""

import math
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from typing import Any

from ridge_walkthrough import protocol
from ridge_walkthrough.course import cover, glossary, links, questions
from ridge_walkthrough.course.lessons import Lesson, lessons, parts, road, written
from ridge_walkthrough.course.links import EXPLORE, HOME
from ridge_walkthrough.course.markup import Writer
from ridge_walkthrough.course.mistakes import at, in_file, known, unique
from ridge_walkthrough.course.script import Step
from ridge_walkthrough.scenes.kit import View
from ridge_walkthrough.scenes.kit.words import sig

NAME = "Ridge Walkthrough"
TOOLS = {"check": "Self-check", "lab": "The lab", "homework": "Homework, for teachers"}
BOOKS = {
    "ISL": "James, Witten, Hastie and Tibshirani, An Introduction to Statistical Learning, 2nd edition",
    "ESL": "Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, 2nd edition",
    "PRML": "Bishop, Pattern Recognition and Machine Learning",
}
Page = dict[str, Any]


def load() -> dict[str, View]:
    """Write every page, so that a mistake in any file shows now. Returns all the views that they may ask for."""
    ids: list[str] = []
    for name, lesson in lessons().items():
        lesson_page(name)
        with in_file(f"lessons/{name}"):
            unique(ids := ids + [question.id for question in lesson.script.questions], "question")
    glossary.terms()
    kinds = [views for each in lessons().values() for views in (each.views, each.exercises)]
    views = [view for views in kinds for view in views.values()]
    return {view.name: view for view in [*views, *(each.blind for each in views if each.goal)]}


def page(name: str, query: Mapping[str, str]) -> Page:
    """The page that a link opens."""
    if name == "check":
        everything = [versions for each in lessons() for versions in exercises(each)]
        titles = {lesson.path: lesson.script.title for lesson in lessons().values()}
        previous = road()[-1].path
        return {
            "kind": "check",
            "id": name,
            "title": TOOLS[name],
            "questions": everything,
            "lessons": titles,
            "previous": previous,
        }
    if name == "homework":
        return {
            "kind": "homework",
            "id": name,
            "title": TOOLS[name],
            "lessons": list(map(assignable, list(lessons().values())[1:])),
        }
    return lesson_page(name) | links.opened(name, lessons()[name].views, query, links.MOVED in lessons())


@cache
def lesson_page(name: str) -> Page:
    lesson = lessons()[name]
    order = [road()[-1], *road(aside=True)] if lesson.aside else road()
    script, place = lesson.script, [each.name for each in order].index(name)
    after = {"path": "check", "title": TOOLS["check"], "asks": "How much of it has stayed with you?"}
    if following := order[place + 1 : place + 2]:
        after = signpost(following[0])
    with in_file(f"lessons/{name}"):
        writer, textbook = writer_of(lesson), script.textbook
        known(textbook.sections if textbook else [], BOOKS, "book")
        keep = writer.line(script.keep)
        explore = Step(EXPLORE, "Explore", script.explore, [])
        return {
            "kind": "lesson",
            "id": name,
            "path": lesson.path,
            "title": script.title,
            "kicker": place_in_course(name),
            "asks": script.asks,
            "needs": [signpost(each) for each in lesson.needs],
            "steps": [step_data(step, lesson.views[step.id], writer) for step in [*script.steps, explore]],
            "keep": keep,
            "question": next(
                (
                    versions[0]
                    for each, versions in zip(script.questions, exercises(name), strict=True)
                    if each.kind == "a choice"
                ),
                None,
            ),
            "textbook": textbook
            and {
                "text": writer.block(textbook.text),
                "sections": [(book, BOOKS[book], sections) for book, sections in textbook.sections.items()],
            },
            "previous": order[place - 1].path if place else None,
            "next": after,
            "turnings": [signpost(each) for each in turnings(lesson)],
            "route": [stop(each) | about(each) for each in list(lessons().values())[1:]] if name == HOME else None,
        }


def step_data(step: Step, view: View, writer: Writer) -> dict[str, Any]:
    bounds = [bound for ends in view.goal.values() for bound in reversed(ends) if math.isfinite(bound)]
    with at(f"steps: {step.id!r}"):
        writer = writer.fixed(view.set).beside(view.picture({}), sig(bounds[0], 6) if bounds else "")
        return protocol.offer(view) | {
            "id": step.id,
            "headline": writer.line(step.headline),
            "text": writer.block(step.text),
            "numbers": [(label, writer.line(text)) for label, text in step.readouts.items()],
            "task": step.task and {"do": writer.line(step.task.do), "done": writer.line(step.task.done)},
            "predict": step.predict and questions.prediction(step.predict, view, writer),
        }


@cache
def exercises(name: str) -> list[list[dict[str, Any]]]:
    """Every version of each of the lesson's questions."""
    lesson = lessons()[name]
    with in_file(f"lessons/{name}"):
        return [questions.versions(lesson, exercise, writer_of(lesson)) for exercise in lesson.script.questions]


def assignable(lesson: Lesson) -> dict[str, Any]:
    asked = zip(lesson.script.questions, exercises(lesson.name), strict=True)
    return signpost(lesson) | {
        "questions": [{"id": each.id, "kind": each.kind, "prompt": versions[0]["prompt"]} for each, versions in asked]
    }


def writer_of(lesson: Lesson) -> Writer:
    pages = {name: list(each.views) for name, each in lessons().items() if name != HOME}
    return Writer(lesson.scene, {}, dict.fromkeys(written()) | pages | {name: [] for name in TOOLS})


def place_in_course(name: str) -> str:
    """Such as "The walkthrough, 3 of 12"."""
    if lessons()[name].aside:
        return "A side trip"
    places = (f"{part}, {names.index(name) + 1} of {len(names)}" for part, names in parts().items() if name in names)
    return next(places, "")


def turnings(lesson: Lesson) -> list[Lesson]:
    """The side trips that start here. From a side trip, the lesson at which the main road goes on."""
    if not lesson.aside:
        return [trip for trip in road(aside=True) if trip.needs and trip.needs[-1] is lesson]
    return [after for before, after in pairwise(road()) if lesson.needs and before is lesson.needs[-1]]


def signpost(lesson: Lesson) -> dict[str, Any]:
    return {"path": lesson.path, "title": lesson.script.title, "asks": lesson.script.asks, "aside": lesson.aside}


def stop(lesson: Lesson) -> dict[str, Any]:
    part = next(part for part, names in parts().items() if lesson.name in names)
    ids = [question.id for question in lesson.script.questions]
    return {"path": lesson.path, "title": lesson.script.title, "part": part, "aside": lesson.aside, "questions": ids}


def about(lesson: Lesson) -> dict[str, Any]:
    needs = [each.script.title for each in lesson.needs if lesson.aside]
    return {
        "asks": lesson.script.asks,
        "minutes": cover.minutes(lesson),
        "picture": cover.thumbnail(lesson),
        "needs": needs,
    }


@cache
def masthead() -> Page:
    route = [stop(lesson) for name, lesson in lessons().items() if name != HOME]
    return {"kind": "masthead", "id": "masthead", "name": NAME, "route": route, "tools": TOOLS}
