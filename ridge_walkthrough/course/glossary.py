"""Every symbol and term, with the step that introduces it."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.course.mistakes import at, in_file, known, read_as
from ridge_walkthrough.paths import read_toml


@dataclass(frozen=True)
class Term:
    means: str
    at: str  # "lesson/step"
    also: list[str] = field(default_factory=list)  # other spellings that a search should find


@cache
def terms() -> dict[str, dict[str, Term]]:
    """By section and by name."""
    with in_file("glossary"):
        sections = read_as(dict[str, dict[str, Term]], read_toml("glossary"))
        for name, term in (entry for section in sections.values() for entry in section.items()):
            with at(name):
                known([term.at.partition("/")[0]], lessons(), "lesson")
    return sections


def entries() -> list[dict[str, Any]]:
    """For the browser. A term whose step has been dropped leads to the start of its lesson."""
    return [
        {"section": section, "name": name, "means": term.means, "also": term.also, "path": lesson.path}
        | {"lesson": lesson.script.title, "step": step if step in lesson.views else None}
        for section, named in terms().items()
        for name, term in named.items()
        for lesson, step in [(lessons()[term.at.partition("/")[0]], term.at.partition("/")[2])]
    ]
