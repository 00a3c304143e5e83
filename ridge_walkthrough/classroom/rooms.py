"""The rooms of one process: who may enter each, how many there may be, and when they expire."""

import re
import secrets
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ridge_walkthrough.classroom.room import Member, Refused, Room
from ridge_walkthrough.protocol import Responder

MAX_ROOMS, STARTS_A_MINUTE = 100, 30
UNATTENDED, LONGEST = 30 * 60, 8 * 3600  # seconds
CODE, KEY = re.compile(r"[A-Z0-9]{5}"), re.compile(r"[0-9a-f]{32}")


@dataclass
class Rooms:
    painter: Callable[[], Responder]
    held: dict[str, Room] = field(default_factory=dict)
    starts: deque[float] = field(default_factory=lambda: deque(maxlen=STARTS_A_MINUTE))

    def enter(self, code: str, hello: dict[str, Any], wake: Callable[[], None]) -> tuple[Room, Member]:
        """The presenter's page makes up the code, so that a proxy can pick the process by it from the start."""
        role, key = hello.get("as"), hello.get("key")
        if role not in ("starter", "presenter", "student") or not isinstance(key, str) or not KEY.fullmatch(key):
            raise ValueError("a member comes as a starter, a presenter or a student, with a key")
        if role == "starter" and code not in self.held and CODE.fullmatch(code):
            self.start(code, key)
        if (room := self.held.get(code)) is None:
            raise Refused("unknown")
        if role != "student" and not secrets.compare_digest(key, room.secret):
            raise Refused("taken" if role == "starter" else "unknown")
        room.admit(member := Member(wake, key if role == "student" else None))
        return room, member

    def start(self, code: str, secret: str) -> None:
        now = time.monotonic()
        hurried = len(self.starts) == STARTS_A_MINUTE and now - self.starts[0] < 60
        if hurried or len(self.held) >= MAX_ROOMS:
            raise Refused("busy")
        self.starts.append(now)
        self.held[code] = Room(secret, self.painter())

    def sweep(self) -> None:
        now = time.monotonic()
        for code, room in list(self.held.items()):
            if now - room.began > LONGEST or (not room.presenter and now - room.attended > UNATTENDED):
                room.end("expired")
            room.pulse()
            if room.ended:
                del self.held[code]
