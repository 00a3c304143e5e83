"""What our WebSockets share: limits on what a client sends, and an orderly end."""

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import suppress
from typing import Any

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from ridge_walkthrough.hosts.streamlit import origins

MAX_MESSAGE = 4096  # characters


class Dropped(Exception):
    """The client has broken a rule, which the message names."""


async def accept(socket: WebSocket) -> bool:
    allowed = origins.allows(socket.headers)
    await (socket.accept() if allowed else socket.close(1008))
    return allowed


async def texts(socket: WebSocket, rate: float) -> AsyncIterator[str]:
    """Until the client leaves. It may send `rate` a second."""
    allowance, then = rate, time.monotonic()
    while (message := await socket.receive())["type"] == "websocket.receive":
        now = time.monotonic()
        allowance, then = min(allowance + (now - then) * rate, rate) - 1, now
        if allowance < 0:
            raise Dropped("too many messages")
        if (text := message.get("text")) is None or len(text) > MAX_MESSAGE:
            raise Dropped(f"a message must be text of at most {MAX_MESSAGE} characters")
        yield text


def parse(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        raise Dropped("a message must be JSON") from None


async def until_one_ends(socket: WebSocket, *work: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(each) for each in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    with suppress(WebSocketDisconnect, TimeoutError):
        try:
            done.pop().result()
        except Dropped as why:
            async with asyncio.timeout(1):
                await socket.close(1008, str(why).encode()[:120].decode(errors="ignore"))
