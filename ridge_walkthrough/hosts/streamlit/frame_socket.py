"""The frame socket: it carries protocol.py's requests and replies, and shares the server between its clients."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from starlette.websockets import WebSocket

from ridge_walkthrough.hosts.files import encode
from ridge_walkthrough.hosts.streamlit import sockets
from ridge_walkthrough.protocol import DRAWN_BYTES, SPARE_SECONDS, Drawn, Responder
from ridge_walkthrough.scenes.kit import View

# The course's views by name, and the lab's by their unguessable handles for as long as their owners keep them.
VIEWS: WeakValueDictionary[str, View] = WeakValueDictionary()
DRAWN = Drawn(DRAWN_BYTES)

MAX_RATE = 400  # messages a second; requests.js stays below this
PATIENCE = 5  # seconds that a client may leave a frame unread


class Turns:
    """Clients take turns, one reply per pass of the event loop.

    Streamlit sends a page as many small messages, one per pass, so passes that drew everyone's frames would make page
    changes wait for seconds in a full class.
    """

    def __init__(self) -> None:
        self.lock, self.clients = asyncio.Lock(), 0

    @asynccontextmanager
    async def take(self) -> AsyncIterator[float]:
        """Yields this client's share of the time for frames ahead of a thumb. In a long queue, that is none."""
        self.clients += 1
        try:
            async with self.lock:
                await asyncio.sleep(0)
                yield SPARE_SECONDS / self.clients
        finally:
            self.clients -= 1


TURNS = Turns()


def responder() -> Responder:
    return Responder(VIEWS, encode, DRAWN)


async def serve(socket: WebSocket) -> None:
    if await sockets.accept(socket):
        newest: asyncio.Queue[str] = asyncio.Queue(1)
        await sockets.until_one_ends(socket, listen(socket, newest), reply(socket, newest))


async def listen(socket: WebSocket, newest: asyncio.Queue[str]) -> None:
    """Keep only the newest request."""
    async for text in sockets.texts(socket, MAX_RATE):
        if newest.full():
            newest.get_nowait()
        newest.put_nowait(text)


async def reply(socket: WebSocket, newest: asyncio.Queue[str]) -> None:
    client = responder()
    while True:
        text = await newest.get()
        async with TURNS.take() as spare:
            answer = client.answer(sockets.parse(text if newest.empty() else newest.get_nowait()), spare).decode()
        async with asyncio.timeout(PATIENCE):
            await socket.send_text(answer)
