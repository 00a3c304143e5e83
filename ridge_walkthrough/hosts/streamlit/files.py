"""The scripts, styles, fonts and glossary that the browser loads: compressed once, and cacheable for good."""

import gzip
from functools import cache
from importlib.resources import files

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ridge_walkthrough.hosts.files import renderer, version_of

PLOTLY = files("plotly") / "package_data" / "plotly.min.js"
TYPES = {"js": "text/javascript", "css": "text/css", "json": "application/json", "woff2": "font/woff2"}
LOADER = "hosts/streamlit/loader.js"  # Streamlit sends it inline
PACKED_OR_KEPT = (b"accept-encoding", b"if-none-match", b"if-modified-since")  # headers that would hide a page's text


@cache
def catalogue() -> tuple[str, dict[str, bytes]]:
    """A version that changes whenever a file does, and the gzipped files by name."""
    found = renderer("streamlit", PLOTLY.read_bytes())
    return version_of(found), {name: gzip.compress(content, 6) for name, content in found.items()}


def folder_url() -> str:
    """Relative to the page, as are all our addresses, so that a proxy may add or strip a prefix."""
    return f"api/files/{catalogue()[0]}/"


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
    """Middleware that names our files in the page's head, so that they load while Streamlit starts up.

    As a Link header, the list would overflow the 4 KB that nginx allows a response's headers.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "text/html" not in Headers(scope=scope).get("accept", ""):
            await self.app(scope, receive, send)
            return
        is_page = False

        async def with_links(message: Message) -> None:
            nonlocal is_page
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if is_page := headers.get("content-type", "").startswith("text/html"):
                    del headers["content-length"]
            elif is_page:
                message["body"] = message.get("body", b"").replace(b"</head>", links() + b"</head>")
            await send(message)

        plain = [(name, value) for name, value in scope["headers"] if name not in PACKED_OR_KEPT]
        await self.app({**scope, "headers": plain}, receive, with_links)


@cache
def links() -> bytes:
    kinds = {name: "rel=modulepreload" for name in catalogue()[1] if name.endswith(".js") and name != LOADER}
    kinds |= {"plotly.js": "rel=preload as=script", "site.css": "rel=preload as=style"}
    kinds |= {f"sans-{weight}.woff2": "rel=preload as=font crossorigin" for weight in (400, 600)}  # figures wait
    return "".join(f'<link href="{folder_url()}{name}" {kind}>' for name, kind in kinds.items()).encode()
