"""The frame socket: a scene's name and state in, the parts of its frame that have changed out."""

import asyncio
import time
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit
from weakref import WeakValueDictionary

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect
from streamlit import config

from ridge_walkthrough.scenes.kit import Scene, State
from ridge_walkthrough.stage import wire

# Lessons by name, and the lab's scenes by their unguessable handles for as long as their owners keep them.
SCENES: WeakValueDictionary[str, Scene] = WeakValueDictionary()

MAX_MESSAGE = 4096  # characters
MAX_RATE = 400  # messages a second; feed.js stays below this
PATIENCE = 5  # seconds that a client may leave a frame unread

# Clients take turns, one frame per pass of the event loop. Streamlit sends a page as many small messages, one
# per pass, so passes that drew everyone's frames would make page changes wait for seconds in a full class.
TURN = asyncio.Lock()


def read_request(request: Any) -> tuple[Scene, State]:
    """Validate {"n": its number, "run": …, "scene": …, "state": …}."""
    kinds = {"n": int, "run": int, "scene": str, "state": dict}
    if not isinstance(request, dict) or {name: type(value) for name, value in request.items()} != kinds:
        raise ValueError("a request has the fields n, run, scene and state")
    if (scene := SCENES.get(request["scene"])) is None:
        raise ValueError("the server no longer has this figure")
    return scene, scene.check(request["state"])


class Responder:
    """Answers one client. It remembers what it sent, only to leave that out; a new `run` gets whole frames."""

    def __init__(self) -> None:
        self.run = None
        self.sent: dict[str, bytes] = {}

    def answer(self, request: Any) -> dict[str, Any]:
        try:
            scene, state = read_request(request)
        except ValueError as error:
            n = request.get("n") if isinstance(request, dict) else None
            return {"n": n if type(n) is int else None, "error": str(error)}
        known = self.sent if request["run"] == self.run else {}
        self.run, self.sent = request["run"], wire.parts(scene.draw(state))
        changed = {name: part for name, part in self.sent.items() if part != known.get(name)}
        return {"n": request["n"], "parts": wire.joined(changed)}


def is_ours(socket: WebSocket) -> bool:
    """Browsers say which site opened the socket. Other programs may say nothing, and get only what they ask for."""
    origin, host = socket.headers.get("origin"), socket.headers.get("host")
    with suppress(ValueError):
        return (
            origin is None
            or urlsplit(origin).netloc == host
            or origin in config.get_option("server.corsAllowedOrigins")
        )
    return False


async def serve(socket: WebSocket) -> None:
    if not is_ours(socket):
        await socket.close(1008)
        return
    await socket.accept()
    newest: asyncio.Queue[str] = asyncio.Queue(1)
    tasks = [asyncio.create_task(listen(socket, newest)), asyncio.create_task(reply(socket, newest))]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    with suppress(WebSocketDisconnect, TimeoutError):
        if reason := done.pop().result():
            async with asyncio.timeout(1):
                await socket.close(1008, reason)


async def listen(socket: WebSocket, newest: asyncio.Queue[str]) -> str | None:
    """Keep only the newest request, until the client leaves or gives a reason to drop it."""
    allowance, then = float(MAX_RATE), time.monotonic()
    while (message := await socket.receive())["type"] == "websocket.receive":
        now = time.monotonic()
        allowance, then = min(allowance + (now - then) * MAX_RATE, MAX_RATE) - 1, now
        if allowance < 0:
            return "too many messages"
        if (text := message.get("text")) is None or len(text) > MAX_MESSAGE:
            return f"a message must be text of at most {MAX_MESSAGE} characters"
        if newest.full():
            newest.get_nowait()
        newest.put_nowait(text)
    return None


async def reply(socket: WebSocket, newest: asyncio.Queue[str]) -> str:
    responder = Responder()
    while True:
        text = await newest.get()
        async with TURN:
            await asyncio.sleep(0)
            try:
                request = orjson.loads(text if newest.empty() else newest.get_nowait())
            except orjson.JSONDecodeError:
                return "a message must be JSON"
            answer = wire.dumps(responder.answer(request)).decode()
        async with asyncio.timeout(PATIENCE):
            await socket.send_text(answer)
