"""The frame socket: it carries protocol.py's requests and replies, and shares the server between its clients."""

import asyncio
import time
from contextlib import suppress
from weakref import WeakValueDictionary

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from ridge_walkthrough.hosts.files import encode
from ridge_walkthrough.hosts.streamlit import origins
from ridge_walkthrough.protocol import DRAWN_BYTES, Drawn, Responder
from ridge_walkthrough.scenes.kit import View

# The course's views by name, and the lab's by their unguessable handles for as long as their owners keep them.
VIEWS: WeakValueDictionary[str, View] = WeakValueDictionary()
DRAWN = Drawn(DRAWN_BYTES)

MAX_MESSAGE = 4096  # characters
MAX_RATE = 400  # messages a second; requests.js stays below this
PATIENCE = 5  # seconds that a client may leave a frame unread

# Clients take turns, one frame per pass of the event loop. Streamlit sends a page as many small messages, one
# per pass, so passes that drew everyone's frames would make page changes wait for seconds in a full class.
TURN = asyncio.Lock()


def responder() -> Responder:
    return Responder(VIEWS, encode, DRAWN)


async def serve(socket: WebSocket) -> None:
    if not origins.allows(socket.headers):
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
    client = responder()
    while True:
        text = await newest.get()
        async with TURN:
            await asyncio.sleep(0)
            try:
                request = orjson.loads(text if newest.empty() else newest.get_nowait())
            except orjson.JSONDecodeError:
                return "a message must be JSON"
            answer = client.answer(request).decode()
        async with asyncio.timeout(PATIENCE):
            await socket.send_text(answer)
