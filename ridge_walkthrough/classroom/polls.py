"""A question put to a room, and the rounds of votes on it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ridge_walkthrough.scenes.kit import State, View
from ridge_walkthrough.scenes.kit.words import quoted

Place = dict[str, Any]  # a page's path, and which step or question of it is on show
STAGES = ("open", "counted", "revealed")


def is_place(place: object) -> bool:
    """Students' pages go where it says, so it cannot name another site."""
    return (
        isinstance(place, dict)
        and isinstance(place.get("path"), str)
        and all(
            type(each) in (str, int, bool) and re.fullmatch(r"[^/\\?#]{0,80}", str(each)) for each in place.values()
        )
    )


class Vote(NamedTuple):
    answer: Any  # an option's number, or the changes to a task's controls
    right: bool


@dataclass
class Poll:
    """With `options`, or else a task in the `view`."""

    place: Place
    title: str
    options: list[str]
    right: int
    view: View | None
    rounds: list[dict[str, Vote]] = field(default_factory=lambda: [{}])  # by voter
    stage: str = "open"

    def judge(self, answer: Any) -> Vote:
        """ValueError unless it answers this question."""
        if self.view is None:
            if type(answer) is not int or not 0 <= answer < len(self.options):
                raise ValueError("a vote is the number of an option")
            return Vote(answer, answer == self.right)
        if not isinstance(answer, dict) or not answer.keys() <= self.view.offered:
            raise ValueError("a guess sets the controls of its task")
        return Vote(answer, self.view.picture(answer).done)

    def counts(self) -> list[list[int]]:
        """For each round, the votes for each option."""
        return [
            [sum(vote.answer == option for vote in votes.values()) for option in range(len(self.options))]
            for votes in self.rounds
        ]

    def tallies(self) -> list[list[Any]]:
        """For each answer in each round: the round, the answer, whether it is right, and its votes."""
        rows = []
        for number, votes in enumerate(self.rounds, 1):
            counted = Counter({(text, option == self.right): 0 for option, text in enumerate(self.options)})
            counted.update((self.in_words(vote.answer), vote.right) for vote in votes.values())
            rows += [[number, *answer, count] for answer, count in counted.items()]
        return rows

    def in_words(self, answer: int | State) -> str:
        if isinstance(answer, int):
            return self.options[answer]
        return "; ".join(f"{name} = {quoted(value)}" for name, value in sorted(answer.items())) or "as it started"
