"""The messages that bring a member of a room up to date. A student is never told a count, and learns whether
they were right only at the reveal.
"""

from collections.abc import Iterator
from typing import Any

from ridge_walkthrough.classroom.cloud import cloud
from ridge_walkthrough.classroom.polls import Poll
from ridge_walkthrough.classroom.room import MAX_ROUNDS, UNREAD, Member, Refused, Room


def news(room: Room, member: Member) -> list[bytes]:
    if member.voter:
        return list(students_news(room, member, member.voter))
    if member is not room.presenter:
        raise Refused("replaced")
    return list(map(room.painter.encode, presenters_news(room, member)))


def students_news(room: Room, student: Member, voter: str) -> Iterator[bytes]:
    showing, poll = room.showing, room.poll
    if student.frame != showing.number and student.unread < UNREAD:
        yield showing.changed if student.frame == showing.number - 1 else showing.whole
        student.frame, student.unread = showing.number, student.unread + 1
    vote = poll.rounds[-1].get(voter) if poll else None
    if student.status != (room.turn, vote):
        student.status = room.turn, vote
        revealed = poll and poll.stage == "revealed"
        asked = poll and outline(room, poll) | {"vote": vote and vote.answer, "right": vote and revealed and vote.right}
        yield room.painter.encode({"status": {"attended": bool(room.presenter), "poll": asked}})


def presenters_news(room: Room, presenter: Member) -> Iterator[dict[str, Any]]:
    poll = room.poll
    if presenter.tallied != room.turn:
        presenter.tallied = room.turn
        yield {"tallies": tallies(room), "results": poll and results(poll)}
    asked = poll and outline(room, poll) | {"answered": len(poll.rounds[-1])}
    status = {"students": len({each.voter for each in room.students}), "spent": room.round >= MAX_ROUNDS, "poll": asked}
    if presenter.status != status:
        presenter.status = status
        yield {"status": status}


def outline(room: Room, poll: Poll) -> dict[str, Any]:
    return {"place": poll.place, "round": room.round, "stage": poll.stage, "guess": not poll.options}


def tallies(room: Room) -> list[list[Any]]:
    numbered = enumerate(room.polls, 1)
    return [[number, poll.place["path"], poll.title, *row] for number, poll in numbered for row in poll.tallies()]


def results(poll: Poll) -> dict[str, Any] | None:
    """For the projector. While a round is open there are none, so that no one follows the crowd."""
    if poll.stage == "open":
        return None
    right = [vote.answer for vote in poll.rounds[-1].values() if vote.right]
    return {
        "counts": poll.counts()[-2:],
        "right": [[sum(vote.right for vote in votes.values()), len(votes)] for votes in poll.rounds[-2:]],
        "cloud": poll.view and cloud(poll, poll.view),
        "example": poll.view and (poll.view.example or next(iter(right), None)),
    }
