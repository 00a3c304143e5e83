"""What the app adds to Streamlit's web server."""

import asyncio
import gc
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import RedirectResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import config
from streamlit.web.server import server_util
from threadpoolctl import threadpool_limits

from ridge_walkthrough.course import pages
from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.hosts.streamlit import files, frame_socket, lab_route, network, room_socket, share

FOLDERS = ("api", "static", "_stcore")


class ToItsPage:
    """Middleware for an address below a page, such as /balance/x/y. Every relative URL would be wrong there."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] == "http" and "text/html" in Headers(scope=scope).get("accept", ""):
            base, query = network.base_path(), scope["query_string"].decode("latin-1")
            first, *below = scope["path"].removeprefix(base).split("/")
            if f"{scope['path']}/" == base:
                app = RedirectResponse(f"./{base.split('/')[-2]}/{'?' * bool(query)}{query}")
            elif below and scope["path"].startswith(base) and first not in FOLDERS:
                page = first if first in lessons() or first in pages.TOOLS else ""
                app = RedirectResponse(f"{'../' * len(below)}{page}{'?' * bool(query)}{query}")
        await app(scope, receive, send)


MIDDLEWARE = [Middleware(ToItsPage), Middleware(files.Preload)]


def routes() -> list[BaseRoute]:
    threadpool_limits(1)  # on matrices this small more threads only slow a frame, and then spin on the other cores
    room_socket.VIEWS.update(pages.load())  # a mistake in a lesson's file stops the app here
    frame_socket.VIEWS.update(room_socket.VIEWS)
    base = network.base_path()  # Streamlit does not put our routes under it
    return [
        WebSocketRoute(f"{base}api/frames", frame_socket.serve),
        WebSocketRoute(f"{base}api/room", room_socket.serve),
        Route(f"{base}api/files/{{version}}/{{name:path}}", files.serve),
        Route(f"{base}api/share", share.serve, methods=["POST"]),
        Route(f"{base}api/lab", lab_route.Endpoint(), methods=["POST"]),
    ]


def open_browser() -> None:
    """st.App opens none. From then on the server counts as headless, or Streamlit would lay adverts over the page."""
    if not config.get_option("server.headless"):
        config.set_option("server.headless", True)
        address = config.get_option("server.address") or "localhost"
        url = server_util.get_url("localhost" if network.is_local(address) else address)
        opener = threading.Timer(0.3, webbrowser.open, [url])  # by then the server is listening
        opener.daemon = True
        opener.start()


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    network.keep_to_this_host()
    files.catalogue()
    sweepers = asyncio.gather(lab_route.sweep(), room_socket.sweep())
    gc.freeze()  # later collections skip everything loaded so far, and so are too short to drop a frame
    open_browser()
    yield
    sweepers.cancel()
    with suppress(asyncio.CancelledError):
        await sweepers
