"""A member of a class, without a browser."""

import json
import secrets

from websockets.sync.client import connect


class Attendee:
    def __init__(self, stack, address, code, role, key=None):
        self.key, self.heard = key or secrets.token_hex(16), {"parts": {}}
        self.socket = stack.enter_context(connect(f"{address}api/room?room={code}", max_queue=None))
        self.send(**{"as": role, "key": self.key})
        self.until(lambda _: True)

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def until(self, check, part="status"):
        """Read on until the latest of this part passes the check, or the class is over."""
        while "over" not in self.heard and not (part in self.heard and check(self.heard[part])):
            message = json.loads(self.socket.recv(timeout=20))
            self.heard |= message | {"parts": self.heard["parts"] | message.get("parts", {})}
        return self.heard.get(part)
