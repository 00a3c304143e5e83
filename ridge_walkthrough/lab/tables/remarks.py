"""What the reader of a file is told, and asked where the file is ambiguous."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from ridge_walkthrough.lab.tables.names import one_line

LEAVE_OUT, KEEP = "Leave it out", "Keep it as data"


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
    decisions: list[Question] = field(default_factory=list)
    skipped: dict[str, list[int]] = field(default_factory=dict)

    def ask(self, key: str, why: str, options: Iterable[str], likely: str, *, safe: bool = True) -> str:
        """Record a question, and return the reader's choice or else the likely option."""
        options = tuple(options)
        answered = self.choices.get(key) in options
        question = Question(key, why, options, self.choices[key] if answered else likely)
        self.questions.append(question)
        if not (safe or answered):
            self.guesses.append(question)
        return question.chosen

    def decide(self, key: str, why: str, options: Iterable[str], likely: str) -> str:
        """Like `ask`, where there is no doubt. The reader can still overrule it."""
        chosen = self.ask(key, why, options, likely)
        self.decisions.append(self.questions.pop())
        return chosen

    def skip(self, lines: Iterable[int], what: str) -> None:
        """Record that these rows of the file aren't data."""
        if lines := [int(line) for line in lines]:
            self.skipped[what] = lines
            self.notes.append(f"Skipped {rows(lines)}: {what}.")


def quote(text: str) -> str:
    """Put a cell or a name in quotation marks, on one short line."""
    text = one_line(text[:200])
    return f"“{text}”" if len(text) <= 60 else f"“{text[:59]}…”"


def count(number: int, noun: str) -> str:
    """Write "1 row" or "1,200 rows"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def rows(lines: Collection[object]) -> str:
    """Write "row 7" or "rows 7, 9"."""
    return f"row{'s' * (len(lines) > 1)} {some(lines)}"


def some(items: Collection[object]) -> str:
    """List the first few items, and count the rest."""
    return first_of(items, len(items))


def first_of(items: Iterable[object], total: int) -> str:
    """Like `some`, for items that are made only as they are needed."""
    shown = ", ".join(map(str, islice(items, 5)))
    return shown if total <= 5 else f"{shown} and {total - 5:,} more"
