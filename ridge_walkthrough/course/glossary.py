"""Every symbol and term, with the step that introduces it."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from ridge_walkthrough.course.lessons import lessons, written
from ridge_walkthrough.course.mistakes import at, in_file, known, read_as
from ridge_walkthrough.paths import read_toml


@dataclass(frozen=True)
class Term:
    means: str
    at: str  # "lesson/step"
    also: list[str] = field(default_factory=list)  # other spellings that a search should find

    @property
    def lesson(self) -> str:
        return self.at.partition("/")[0]


@cache
def terms() -> dict[str, dict[str, Term]]:
    """By section and by name."""
    with in_file("glossary"):
        sections = read_as(dict[str, dict[str, Term]], read_toml("glossary"))
        for name, term in (entry for section in sections.values() for entry in section.items()):
            with at(name):
                known([term.lesson], written(), "lesson")
    return sections


def entries() -> list[dict[str, Any]]:
    """For the browser: the terms of the lessons on the route. A link to a dropped step opens its lesson's first."""
    return [
        {"section": section, "name": name, "means": term.means, "also": term.also, "path": term.lesson}
        | {"lesson": lessons()[term.lesson].script.title, "step": term.at.partition("/")[2]}
        for section, named in terms().items()
        for name, term in named.items()
        if term.lesson in lessons()
    ]
