"""The room socket: it carries a class's messages. The first one says who has come, and the query names the room."""

import asyncio
import time
from collections.abc import AsyncIterator
from typing import Any

from starlette.websockets import WebSocket

from ridge_walkthrough.classroom.news import news
from ridge_walkthrough.classroom.room import Member, Refused, Room
from ridge_walkthrough.classroom.rooms import Rooms
from ridge_walkthrough.hosts.files import encode
from ridge_walkthrough.hosts.streamlit import sockets
from ridge_walkthrough.hosts.streamlit.frame_socket import DRAWN
from ridge_walkthrough.protocol import Responder
from ridge_walkthrough.scenes.kit import View

VIEWS: dict[str, View] = {}  # the course's
ROOMS = Rooms(lambda: Responder(VIEWS, encode, DRAWN))

PRESENTER_RATE, STUDENT_RATE = 200, 40  # messages a second
FRAME, COUNT = 1 / 40, 1 / 10  # seconds between a room's frames, and between the presenter's counts
PULSE = 5  # seconds between signs of life, by which a page knows that its connection still stands
PATIENCE = 10  # seconds in which a newcomer must say who they are


async def serve(socket: WebSocket) -> None:
    if await sockets.accept(socket):
        await sockets.until_one_ends(socket, attend(socket))


async def attend(socket: WebSocket) -> None:
    woken, shown = asyncio.Event(), asyncio.Event()
    try:
        async with asyncio.timeout(PATIENCE):
            hello = await anext(messages(socket, 1), None)
        if hello is None:
            return None
        room, member = ROOMS.enter(socket.query_params.get("room", ""), hello, woken.set)
    except Refused as why:
        return await dismiss(socket, str(why))
    except ValueError as error:
        raise sockets.Dropped(error) from None
    try:
        painting = [] if member.voter else [paint(room, shown)]
        await sockets.until_one_ends(
            socket, listen(socket, room, member, shown), speak(socket, room, member, woken), *painting
        )
    finally:
        room.remove(member)


async def messages(socket: WebSocket, rate: float) -> AsyncIterator[dict[str, Any]]:
    async for text in sockets.texts(socket, rate):
        if not isinstance(message := sockets.parse(text), dict):
            raise sockets.Dropped("a message must be an object")
        yield message


async def listen(socket: WebSocket, room: Room, member: Member, shown: asyncio.Event) -> None:
    async for message in messages(socket, STUDENT_RATE if member.voter else PRESENTER_RATE):
        try:
            room.hear(member, message)
        except ValueError as error:
            raise sockets.Dropped(error) from None
        shown.set()


async def paint(room: Room, shown: asyncio.Event) -> None:
    while await shown.wait():
        shown.clear()
        began = time.monotonic()
        room.draw()
        await asyncio.sleep(began + FRAME - time.monotonic())


async def speak(socket: WebSocket, room: Room, member: Member, woken: asyncio.Event) -> None:
    """Each member has a loop of its own, so a phone that stalls holds up no other."""
    try:
        while await woken.wait():
            woken.clear()
            for message in news(room, member):
                await socket.send_bytes(message)
            if room.ended:
                raise Refused(room.ended)
            if not member.voter:
                await asyncio.sleep(COUNT)
    except Refused as why:
        await dismiss(socket, str(why))


async def dismiss(socket: WebSocket, why: str) -> None:
    await socket.send_bytes(encode({"over": why}))
    await socket.close()


async def sweep() -> None:
    while True:
        await asyncio.sleep(PULSE)
        ROOMS.sweep()
