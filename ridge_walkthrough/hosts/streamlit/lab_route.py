"""Carries the lab's requests. The reply is a stream: how the work is going, and then the answer.

The work lasts only as long as its connection, so Stop, a newer request and a closed tab all end it in the same way.
"""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import ExitStack, suppress

import orjson
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from ridge_walkthrough.hosts.files import encode
from ridge_walkthrough.hosts.streamlit.frame_socket import VIEWS
from ridge_walkthrough.lab import opening, service
from ridge_walkthrough.lab.tables.limits import TableError, check_bytes
from ridge_walkthrough.lab.uploads import Uploads
from ridge_walkthrough.lab.worker import Job, Stopped

UPLOADS = Uploads()
LAB = service.Lab(VIEWS, opening.bundled(), UPLOADS)

MAX_REQUEST = 4 * 2**20  # bytes, not counting a file: room for 2,000 long names
PULSE = 0.25  # seconds between reports
FAULT = "The lab failed on this, through a fault of its own and not of your table. The server’s log has the details."
HEADERS = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]  # so nothing on the way holds it up


class Endpoint:
    """The body is a request in JSON, and then perhaps a file, whose length is in the header Lab-File-Size.

    No other site can send that header, because that would take a CORS preflight, which nothing here answers.
    """

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        http, job = Request(scope, receive), Job()
        with ExitStack() as stack, suppress(ClientDisconnect):
            stack.callback(job.stopped.set)
            try:
                request, content = await take(http, stack)
            except ValueError as error:
                status = 200 if isinstance(error, TableError) else 400
                await Response(encode({"problem": str(error)}) + b"\n", status)(scope, receive, send)
                return
            await send({"type": "http.response.start", "status": 200, "headers": HEADERS})
            async for line in lines(http, job, start(request, content, job)):
                await send({"type": "http.response.body", "body": line + b"\n", "more_body": True})
            await send({"type": "http.response.body"})


async def take(http: Request, stack: ExitStack) -> tuple[service.Request, bytes]:
    length, size = (int(http.headers.get(name, -1)) for name in ("content-length", "lab-file-size"))
    if size < 0 or not 0 < length - size <= MAX_REQUEST or "transfer-encoding" in http.headers:
        raise ValueError("That is not a request of the lab’s page.")
    check_bytes(size)
    try:
        stack.enter_context(UPLOADS.receiving(size))
    except TableError:
        async for _ in http.stream():  # a browser hears no reply until it has sent all
            pass
        raise
    body = b"".join([chunk async for chunk in http.stream()])
    return service.Request.parse(orjson.loads(body[: length - size])), body[length - size :]


def start(request: service.Request, content: bytes, job: Job) -> "asyncio.Future[bytes]":
    """In a thread of its own, so that jobs which wait for a worker cannot use up a pool."""
    reply: Future[bytes] = Future()

    def work() -> None:
        try:
            reply.set_result(encode(LAB.answer(request, content, job)))
        except Stopped:
            reply.set_result(b"{}")
        except Exception:
            logging.getLogger(__name__).exception("The lab failed to answer")
            reply.set_result(encode({"problem": FAULT}))

    threading.Thread(target=work, daemon=True).start()
    return asyncio.wrap_future(reply)


async def lines(http: Request, job: Job, reply: "asyncio.Future[bytes]") -> AsyncIterator[bytes]:
    while not (await asyncio.wait([reply], timeout=PULSE))[0]:
        if await http.is_disconnected():
            raise ClientDisconnect
        yield encode({"status": job.status})
    yield reply.result()


async def sweep() -> None:
    while True:
        await asyncio.sleep(1)
        UPLOADS.sweep()
