"""What the app adds to Streamlit's web server."""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Route, WebSocketRoute

from ridge_walkthrough import course, network, quiz
from ridge_walkthrough.lab import vault
from ridge_walkthrough.stage import files, frames, share

MIDDLEWARE = [Middleware(files.Preload)]


def routes() -> list[BaseRoute]:
    base = network.base_path()  # Streamlit does not put our routes under it
    return [
        WebSocketRoute(f"{base}api/frames", frames.serve),
        Route(f"{base}api/files/{{version}}/{{name:path}}", files.serve),
        Route(f"{base}api/share", share.serve, methods=["POST"]),
    ]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    network.keep_to_this_host()
    MultiPartParser.spool_max_size = 1 << 40  # uploads stay in memory; server.maxUploadSize limits them
    for name, lesson in course.lessons().items():
        frames.SCENES[name] = lesson.scene
        quiz.versions(name)
    files.catalogue()
    sweeper = asyncio.create_task(vault.sweep())
    gc.freeze()  # later collections skip everything loaded so far, and so are too short to drop a frame
    yield
    sweeper.cancel()
