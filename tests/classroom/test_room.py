"""Rooms, with no transport."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ridge_walkthrough.classroom import room as limits
from ridge_walkthrough.classroom import rooms
from ridge_walkthrough.classroom.news import news, tallies
from ridge_walkthrough.classroom.room import Refused
from ridge_walkthrough.course import pages
from ridge_walkthrough.hosts.files import encode
from ridge_walkthrough.protocol import Responder
from tests.course.steps import solution

VIEWS = pages.load()
TASKS = [name for name, view in VIEWS.items() if view.goal and view.offered != {"seed"}]
SECRET, PLACE = "f" * 32, {"path": "fee", "step": "price"}


class Class:
    def __init__(self, students=3, views=VIEWS):
        self.rooms = rooms.Rooms(lambda: Responder(views, encode))
        self.room, self.presenter = self.enter("starter", SECRET)
        self.students = [self.enter("student", f"{number:032x}")[1] for number in range(students)]

    def enter(self, role, key, code="ABCDE"):
        return self.rooms.enter(code, {"as": role, "key": key}, lambda: None)

    def lead(self, do, **message):
        self.room.hear(self.presenter, {"do": do, **message})
        self.room.draw()

    def show(self, view="fee/price", place=PLACE, **state):
        self.lead("show", place=place, view=view, state=state, changes=state)

    def ask(self):
        self.show()
        self.lead("ask", title="Which?", options=["=a", "b"], right=1)

    def vote(self, student, answer, round=None):
        self.room.hear(self.students[student], {"do": "vote", "answer": answer, "round": round or self.room.round})

    def news(self, member):
        return {name: part for message in news(self.room, member) for name, part in json.loads(message).items()}


def test_a_frame_is_drawn_once_and_everyone_ends_up_with_all_of_it():
    draws, view = [], VIEWS["fee/price"]
    scene = replace(view.scene, draw=lambda state: draws.append(state["lam"]) or view.scene.draw(state))
    class_ = Class(views={view.name: replace(view, scene=scene)})
    held = [{}, {}, {}]
    for lam in range(1, 7):
        class_.show(lam=lam)
        for every, student, parts in zip((1, 2, 6), class_.students, held, strict=True):
            parts |= class_.news(student)["parts"] if lam % every == 0 else {}
    whole = json.loads(Responder(VIEWS, encode).answer({"n": 1, "run": 1, "view": view.name, "state": {"lam": 6}}))
    assert draws == [1, 2, 3, 4, 5, 6] and held == [whole["parts"]] * 3


def test_a_student_who_does_not_keep_up_skips_to_the_newest():
    class_, sent = Class(1), []
    for lam in range(100):
        class_.show(lam=lam)
        sent += [class_.news(class_.students[0]).get("showing")]
    assert sum(map(bool, sent)) == limits.UNREAD
    class_.room.hear(class_.students[0], {"do": "read"})
    assert class_.news(class_.students[0])["showing"]["changes"] == {"lam": 99}


def test_a_vote_is_one_for_each_browser_can_be_changed_and_is_counted_only_in_its_round():
    class_ = Class()
    class_.students.append(class_.enter("student", f"{0:032x}")[1])  # a second tab
    class_.ask()
    for student, answer in [(0, 0), (1, 0), (3, 1), (1, 0)]:
        class_.vote(student, answer)
    told = class_.news(class_.presenter)
    assert (told["status"]["students"], told["status"]["poll"]["answered"], told["results"]) == (3, 2, None)
    assert class_.news(class_.students[0])["status"]["poll"]["vote"] == 1
    class_.lead("stage", stage="counted")
    class_.vote(2, 1)
    class_.lead("stage", stage="open")
    class_.vote(0, 1)
    class_.vote(1, 1, round=1)
    class_.lead("stage", stage="revealed")
    told = class_.news(class_.presenter)
    assert told["results"]["counts"] == [[1, 1], [0, 1]] and told["results"]["right"] == [[1, 2], [1, 1]]
    assert [row[3:] for row in told["tallies"]] == [
        [1, "=a", False, 1],
        [1, "b", True, 1],
        [2, "=a", False, 0],
        [2, "b", True, 1],
    ]


def test_a_student_hears_no_key_count_or_answer_and_a_question_waits_while_the_presenter_is_away():
    class_ = Class()
    class_.ask()
    class_.vote(1, 0)
    class_.lead("stage", stage="counted")
    status = class_.news(class_.students[0])["status"]
    assert status == {
        "attended": True,
        "poll": {"place": PLACE, "round": 1, "stage": "counted", "guess": False, "vote": None, "right": None},
    }
    class_.lead("stage", stage="open")
    class_.show("fee/cheapest", PLACE | {"step": "cheapest"})
    class_.vote(0, 0)
    class_.show()
    class_.vote(1, 1)
    assert [row[-1] for row in tallies(class_.room)] == [1, 0, 0, 1]


@pytest.mark.parametrize("name", TASKS)
def test_every_task_can_be_guessed_blind_and_its_guesses_make_a_cloud(name):
    class_, view = Class(), VIEWS[name]
    solved = json.loads(encode(solution(view)))
    blind = VIEWS[f"{name}/blind"].picture(solved)
    assert not blind.done and not any(
        handle.get("magnet") for panel in blind.panels.values() for handle in panel.handles
    )
    assert not [label for panel in blind.panels.values() for label in panel.labels if label.text == "balanced"]
    assert not {trace["meta"]["mark"] for panel in blind.panels.values() for trace in panel.traces} & {*view.rewards}

    class_.show(name)
    class_.lead("ask", title="Do it")
    class_.lead("stage", stage="counted")  # a round in which no one answers
    assert class_.news(class_.presenter)["results"]["right"] == [[0, 0]]
    class_.lead("stage", stage="open")
    for student, guess in enumerate([{}, {}, solved]):
        class_.vote(student, guess)
    for stage, dots in [("counted", {"ink": 3}), ("revealed", {"ink": 2, "model": 1})]:
        class_.lead("stage", stage=stage)
        cloud = class_.news(class_.presenter)["results"]["cloud"]
        assert class_.news(class_.students[2])["status"]["poll"]["right"] == (stage == "revealed")
        (panel,) = cloud["panels"]
        traces = [trace for number in range(panel["traces"]) if (trace := cloud[f"{panel['key']}.{number}"])["x"]]
        assert {trace["meta"]["role"]: len(trace["x"]) for trace in traces} == dots
        for axis in "xy":
            places = np.concatenate([trace[axis] for trace in traces])
            assert panel[axis]["low"] <= places.min() and places.max() <= panel[axis]["high"]


def test_only_the_secret_leads_a_room():
    class_ = Class()
    for role, why in [("presenter", "unknown"), ("starter", "taken")]:
        with pytest.raises(Refused, match=why):
            class_.enter(role, "e" * 32)
    for do in ("show", "ask", "stage", "end"):
        with pytest.raises(ValueError, match="does one of: vote, read"):
            class_.room.hear(class_.students[0], {"do": do})
    class_.enter("presenter", SECRET)
    with pytest.raises(Refused, match="replaced"):
        class_.news(class_.presenter)
    with pytest.raises(ValueError, match="does one of"):
        class_.lead("end")


def test_the_limits(monkeypatch):
    class_ = Class(limits.MAX_STUDENTS)
    with pytest.raises(Refused, match="full"):
        class_.enter("student", "e" * 32)
    for _ in range(limits.MAX_ROUNDS + 5):
        class_.ask()
    assert class_.room.round == limits.MAX_ROUNDS and class_.news(class_.presenter)["status"]["spent"]

    now = [class_.room.began]
    monkeypatch.setattr(rooms.time, "monotonic", lambda: now[0])

    def start_all():
        with pytest.raises(Refused, match="busy"):
            while True:
                class_.enter("starter", SECRET, f"{len(class_.rooms.held):05}")
        now[0] += 61
        return len(class_.rooms.held)

    assert [start_all() for _ in range(4)] == [30, 60, 90, rooms.MAX_ROOMS]
    class_.room.remove(class_.presenter)
    for wait, left in [(rooms.UNATTENDED - 1, 100), (2, 99), (rooms.LONGEST, 0)]:
        now[0] += wait
        class_.rooms.sweep()
        assert len(class_.rooms.held) == left
    assert class_.room.ended == "expired"


anything = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 3)
    | st.floats(allow_nan=False)
    | st.sampled_from(["", "open", "fee/price", "//x"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["path", "lam", "w"]), inner),
    max_leaves=4,
)
fields = st.sampled_from(["place", "view", "state", "changes", "title", "options", "right", "stage", "round", "answer"])
SOUND = [
    {"do": "show", "place": PLACE, "view": "fee/cheapest", "state": {}, "changes": {}},
    {"do": "ask", "title": ""},
    {"do": "ask", "title": "", "options": ["a"], "right": 0},
    {"do": "stage", "stage": "revealed"},
    {"do": "vote", "round": 1, "answer": {"w": [1, 1]}},
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(SOUND), st.dictionaries(fields, anything, max_size=2)), max_size=6))
def test_any_message_is_taken_or_refused_and_the_room_goes_on(messages):
    class_ = Class(1)
    for sound, spoilt in [(SOUND[0], {}), *messages]:
        try:
            class_.room.hear(class_.students[0] if sound["do"] == "vote" else class_.presenter, sound | spoilt)
        except ValueError:
            continue
        class_.room.draw()
        for member in (class_.presenter, *class_.students):
            class_.news(member)
        assert "/" not in str(class_.room.place)
