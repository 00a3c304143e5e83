"""The scripts, styles, fonts and glossary that the browser loads: compressed once, and cacheable for good."""

import gzip
import hashlib
from functools import cache
from importlib.resources import files

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ridge_walkthrough.course import glossary
from ridge_walkthrough.hosts.streamlit import frame_socket, network
from ridge_walkthrough.paths import ASSETS

PLOTLY = files("plotly") / "package_data" / "plotly.min.js"
TYPES = {"js": "text/javascript", "css": "text/css", "json": "application/json", "woff2": "font/woff2"}
LOADER = "hosts/streamlit/loader.js"  # Streamlit sends it inline


@cache
def catalogue() -> tuple[str, dict[str, bytes]]:
    """A version that changes whenever a file does, and the gzipped files by name."""
    scripts = sorted(ASSETS.glob("js/**/*.js"))
    found = {path.relative_to(ASSETS / "js").as_posix(): path.read_bytes() for path in scripts}
    found |= {path.name: path.read_bytes() for path in sorted(ASSETS.glob("fonts/*.woff2"))}
    found["site.css"] = b"\n".join(path.read_bytes() for path in sorted(ASSETS.glob("css/*.css")))
    found["glossary.json"] = frame_socket.encode(glossary.entries())
    # The first line asks Chromium to compile it in the background while it loads, not on the main thread later.
    found["plotly.js"] = b"//# allFunctionsCalledOnLoad\n" + PLOTLY.read_bytes()
    version = hashlib.sha256(b"".join(found.values())).hexdigest()[:8]
    return version, {name: gzip.compress(content, 6) for name, content in found.items()}


def folder_url() -> str:
    return f"{network.base_path()}api/files/{catalogue()[0]}/"


async def serve(request: Request) -> Response:
    version, contents = catalogue()
    name = request.path_params["name"]
    if name not in contents:
        return PlainTextResponse("No such file", 404)
    current = request.path_params["version"] == version
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable" if current else "no-store",
        "Content-Encoding": "gzip",
    }
    return Response(contents[name], media_type=TYPES[name.rpartition(".")[2]], headers=headers)


class Preload:
    """Middleware that names our files in the page's response, so that they load while Streamlit starts up."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_links(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/html"):
                    headers["Link"] = links()
            await send(message)

        await self.app(scope, receive, with_links if scope["type"] == "http" else send)


@cache
def links() -> str:
    kinds = {name: "rel=modulepreload" for name in catalogue()[1] if name.endswith(".js") and name != LOADER}
    kinds |= {"plotly.js": "rel=preload; as=script", "site.css": "rel=preload; as=style"}
    kinds |= {f"sans-{weight}.woff2": "rel=preload; as=font; crossorigin" for weight in (400, 600)}  # figures wait
    # Relative to the page, so that a long base path cannot make the header too big for a proxy.
    return ", ".join(f"<api/files/{catalogue()[0]}/{name}>; {kind}" for name, kind in kinds.items())
