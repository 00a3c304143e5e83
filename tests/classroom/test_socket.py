"""Rooms over the real socket."""

from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.classroom.attendee import Attendee

PLACE = {"path": "fee", "step": "price"}


@pytest.fixture
def attend(server):
    with ExitStack() as stack:
        yield lambda *who: Attendee(stack, server.socket_url, *who)


def test_a_class_from_start_to_end(attend):
    presenter = attend("WHOLE", "starter")
    presenter.send(do="show", place=PLACE, view="fee/price", state={"lam": 7}, changes={"lam": 7})
    presenter.send(do="ask", title="Which?", options=["a", "b"], right=0)
    presenter.until(lambda status: status["poll"])
    students = [attend("WHOLE", "student") for _ in range(40)]
    for number, student in enumerate(students):
        assert student.until(lambda showing: showing["place"], "showing") == {
            "place": PLACE,
            "changes": {"lam": 7},
            "told": False,
        }
        student.send(do="vote", round=1, answer=number % 2)
    presenter.until(lambda status: status["poll"]["answered"] == 40)

    presenter.socket.close()
    students[0].until(lambda status: not status["attended"])
    presenter = attend("WHOLE", "presenter", presenter.key)
    presenter.send(do="stage", stage="counted")
    assert presenter.until(bool, "results")["counts"] == [[20, 20]]
    presenter.send(do="end")
    assert {each.until(bool, "over") for each in [presenter, *students]} == {"ended"}
    assert presenter.key not in str([student.heard for student in students])


def test_an_unknown_code_and_another_sites_page_are_turned_away(attend, server):
    assert attend("NOONE", "student").heard["over"] == attend("bad", "starter").heard["over"] == "unknown"
    with pytest.raises(InvalidStatus):
        connect(f"{server.socket_url}api/room?room=NOONE", origin="http://127.0.0.1:1")


@pytest.mark.parametrize(
    ("texts", "why"),
    [
        (["[]"], "an object"),
        (["{"], "JSON"),
        (['{"do": "end"}'], "does one of"),
        (['{"do": "read"}'] * 200, "too many"),
    ],
)
def test_a_student_who_breaks_a_rule_is_dropped_and_the_room_goes_on(attend, texts, why):
    presenter = attend("RULES", "starter", "a" * 32)
    student = attend("RULES", "student")
    with pytest.raises(ConnectionClosed, match=why):
        for text in texts:
            student.socket.send(text)
        student.until(bool, "over")
    presenter.until(lambda status: status["students"] == 0)
    assert "over" not in attend("RULES", "student").heard
