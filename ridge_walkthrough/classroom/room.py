"""One class: who is in it, what its presenter shows and asks, and how its students vote."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ridge_walkthrough.classroom.polls import STAGES, Place, Poll, is_place
from ridge_walkthrough.protocol import Encoded, Responder, changed_parts
from ridge_walkthrough.scenes.kit import State, View

MAX_STUDENTS, MAX_ROUNDS = 500, 200
UNREAD = 16  # frames that may be on their way to a student. A slow phone then skips to the newest


class Refused(Exception):
    """Ends a member's connection. The reason is one of the words that room/strip.js explains."""


@dataclass(eq=False)
class Member:
    wake: Callable[[], None]  # there may be news
    voter: str | None = None  # None for the presenter
    frame: int = -1  # the last that was sent
    unread: int = 0
    status: object = None  # what the last status that was sent stood for
    tallied: int = -1


@dataclass
class Showing:
    """What the presenter has on screen, with its frame drawn once for everyone."""

    number: int
    head: bytes
    parts: Encoded
    before: Encoded

    def message(self, known: Encoded) -> bytes:
        return b'{"showing":%b,"parts":{%b}}' % (self.head, changed_parts(self.parts, known))

    @cached_property
    def whole(self) -> bytes:
        return self.message({})

    @cached_property
    def changed(self) -> bytes:
        return self.message(self.before)


@dataclass
class Room:
    secret: str
    painter: Responder  # of the course's views alone, so that no one's own table can be shown
    presenter: Member | None = None
    students: set[Member] = field(default_factory=set)
    began: float = field(default_factory=time.monotonic)
    attended: float = field(default_factory=time.monotonic)  # when the presenter was last here
    ended: str = ""  # why
    place: Place | None = None
    view: View | None = None
    wanted: tuple[State, State] | None = None  # the state to draw, and what goes with its frame
    showing: Showing = field(default_factory=lambda: Showing(0, b'{"place":null}', {}, {}))
    polls: list[Poll] = field(default_factory=list)
    poll: Poll | None = None  # the last, until it is put away
    turn: int = 0  # counts the changes that every member must hear of

    # ---- Coming and going

    def admit(self, member: Member) -> None:
        if member.voter is None:
            replaced, self.presenter = self.presenter, member
            if replaced:
                replaced.wake()
            self.announce()
        elif len(self.students) >= MAX_STUDENTS:
            raise Refused("full")
        else:
            self.students.add(member)
            self.tell(member)

    def remove(self, member: Member) -> None:
        self.students.discard(member)
        if member is self.presenter:
            self.presenter, self.attended = None, time.monotonic()
            self.announce()
        self.tell(self.presenter)

    def end(self, why: str) -> None:
        self.ended = self.ended or why
        self.announce()

    def announce(self) -> None:
        self.turn += 1
        self.tell(*self.students)

    def pulse(self) -> None:
        """Repeat every member's status, as a sign of life."""
        for member in filter(None, [*self.students, self.presenter]):
            member.status = None
            member.wake()

    def tell(self, *members: Member | None) -> None:
        """These, and the presenter."""
        for member in filter(None, {*members, self.presenter}):
            member.wake()

    # ---- What members say. Anything that our pages would not send raises ValueError

    def hear(self, member: Member, message: dict[str, Any]) -> None:
        does: dict[str, Callable[..., None]] = {"vote": self.vote, "read": self.read}
        if member is self.presenter:
            does = {"show": self.show, "ask": self.ask, "stage": self.stage, "end": lambda *_: self.end("ended")}
        if not isinstance(do := message.get("do"), str) or do not in does:
            raise ValueError(f"a message does one of: {', '.join(does)}")
        does[do](member, message)

    def read(self, student: Member, _: dict[str, Any]) -> None:
        student.unread = max(student.unread - UNREAD // 2, 0)
        student.wake()

    def vote(self, student: Member, message: dict[str, Any]) -> None:
        """One that comes after its round has closed is ignored."""
        poll = self.poll
        if (
            poll
            and student.voter
            and (poll.stage, poll.place, self.round) == ("open", self.place, message.get("round"))
        ):
            votes = poll.rounds[-1]
            if student.voter in votes or len(votes) < MAX_STUDENTS:
                votes[student.voter] = poll.judge(message.get("answer"))
                self.tell(*(tab for tab in self.students if tab.voter == student.voter))

    def show(self, _: Member, message: dict[str, Any]) -> None:
        """A question outlasts a move to another place, so that a stray click loses nothing."""
        place, name = message.get("place"), message.get("view")
        if place is not None and not is_place(place):
            raise ValueError("a place is a page's path, and some short words and numbers")
        view = self.painter.views.get(name) if isinstance(name, str) else None
        state, changes = (message.get(key, {}) for key in ("state", "changes"))
        for each in (state, changes):
            if not isinstance(each, dict) or (each and not view):
                raise ValueError("a state sets the controls of a view")
            if view:
                view.check(each)
        if self.poll and self.poll.place == self.place != place:
            self.announce()  # the tallies so far
        self.place, self.view = place, view
        self.wanted = state, {"place": place, "changes": changes, "told": message.get("told") is True}

    def ask(self, _: Member, message: dict[str, Any]) -> None:
        title, options, right = message.get("title"), message.get("options", []), message.get("right", 0)
        if not isinstance(options, list) or not all(isinstance(each, str) for each in [title, *options]):
            raise ValueError("a question has a title, and perhaps options")
        if self.place is None or not (options or (self.view and self.view.goal)):
            raise ValueError("there is no question on show")
        if self.round < MAX_ROUNDS:
            self.put_away()
            self.poll = Poll(self.place, str(title), options, right, None if options else self.view)
            self.polls.append(self.poll)

    def stage(self, _: Member, message: dict[str, Any]) -> None:
        """Opening it again starts another round."""
        if (stage := message.get("stage")) not in (*STAGES, None):
            raise ValueError(f"a stage is one of: {', '.join(STAGES)}")
        if stage is None:
            self.put_away()
        elif self.poll and stage != self.poll.stage and (stage != "open" or self.round < MAX_ROUNDS):
            self.poll.rounds += [{}] if stage == "open" else []
            self.poll.stage = stage
            self.announce()

    def put_away(self) -> None:
        if self.poll and self.poll.stage == "open":
            self.poll.stage = "counted"
        self.poll = None
        self.announce()

    @property
    def round(self) -> int:
        """Of all the class's rounds."""
        return sum(len(poll.rounds) for poll in self.polls)

    def draw(self) -> None:
        """The presenter's newest state, if that is still to be drawn."""
        if self.wanted:
            (state, head), self.wanted = self.wanted, None
            parts = self.painter.frame(self.view, state) if self.view else {}
            self.showing = Showing(self.showing.number + 1, self.painter.encode(head), parts, self.showing.parts)
            for student in self.students:
                student.wake()
