"""A cache that is bounded by the size of what it holds."""

from collections import OrderedDict
from threading import Lock
from typing import Generic, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    """The most recently used values that fit in `room` bytes, and always the newest. Threads may share it."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.held: OrderedDict[Key, tuple[Value, int]] = OrderedDict()
        self.lock = Lock()

    def find(self, key: Key) -> Value | None:
        with self.lock:
            if key not in self.held:
                return None
            self.held.move_to_end(key)
            return self.held[key][0]

    def keep(self, key: Key, value: Value, size: int) -> Value:
        """Returns what is now kept, which is another thread's value if that came first."""
        with self.lock:
            if key not in self.held:
                self.held[key], self.room = (value, size), self.room - size
            self.held.move_to_end(key)
            while self.room < 0 and len(self.held) > 1:
                self.room += self.held.popitem(last=False)[1][1]
            return self.held[key][0]
