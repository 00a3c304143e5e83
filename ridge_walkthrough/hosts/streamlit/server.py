"""What the app adds to Streamlit's web server."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Route, WebSocketRoute

from ridge_walkthrough.course import pages
from ridge_walkthrough.hosts.streamlit import files, frame_socket, lab_route, network, share

MIDDLEWARE = [Middleware(files.Preload)]


def routes() -> list[BaseRoute]:
    frame_socket.VIEWS.update(pages.load())  # a mistake in a lesson's file stops the app here
    base = network.base_path()  # Streamlit does not put our routes under it
    return [
        WebSocketRoute(f"{base}api/frames", frame_socket.serve),
        Route(f"{base}api/files/{{version}}/{{name:path}}", files.serve),
        Route(f"{base}api/share", share.serve, methods=["POST"]),
        Route(f"{base}api/lab", lab_route.Endpoint(), methods=["POST"]),
    ]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    network.keep_to_this_host()
    files.catalogue()
    sweeper = asyncio.create_task(lab_route.sweep())
    gc.freeze()  # later collections skip everything loaded so far, and so are too short to drop a frame
    yield
    sweeper.cancel()
