"""What the reader of a file is told, and asked where the file is ambiguous."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice


@dataclass(frozen=True)
class Question:
    """A point where a file can be read in more than one way."""

    key: str
    why: str
    options: tuple[str, ...]
    chosen: str


@dataclass
class Remarks:
    """Collects the notes and questions of one reading, and answers from the reader's choices."""

    choices: Mapping[str, str]
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    guesses: list[Question] = field(default_factory=list)  # unanswered, and without a safe default

    def ask(self, key: str, why: str, options: Iterable[str], likely: str, *, safe: bool = True) -> str:
        """Record a question, and return the reader's choice or else the likely option."""
        options = tuple(options)
        answered = self.choices.get(key) in options
        question = Question(key, why, options, self.choices[key] if answered else likely)
        self.questions.append(question)
        if not (safe or answered):
            self.guesses.append(question)
        return question.chosen


def quote(text: str) -> str:
    """Put a cell or a name in quotation marks, on one short line."""
    text = " ".join(text[:200].split())
    return f"“{text}”" if len(text) <= 60 else f"“{text[:59]}…”"


def count(number: int, noun: str) -> str:
    """Write "1 row" or "1,200 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(items: Sequence[object]) -> str:
    """List the first few items, and count the rest."""
    return first_of(items, len(items))


def first_of(items: Iterable[object], total: int) -> str:
    """Like `some`, for items that are made only as they are needed."""
    shown = ", ".join(map(str, islice(items, 5)))
    return shown if total <= 5 else f"{shown} and {total - 5:,} more"
