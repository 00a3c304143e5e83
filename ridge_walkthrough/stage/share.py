"""A link that other devices can open, and its QR code."""

import segno
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from ridge_walkthrough import network

MAX_LINK = 1500  # bytes: a QR code of more cannot be read across a room


async def serve(request: Request) -> Response:
    """The body is the page's own address."""
    if not 0 < int(request.headers.get("content-length", 0)) <= MAX_LINK:
        return JSONResponse({"error": f"Send a link of at most {MAX_LINK} bytes."}, 413)
    try:
        link = network.link_for_others((await request.body()).decode())
    except ValueError:
        return JSONResponse({"error": "That is not a link."}, 400)
    code = link and await run_in_threadpool(segno.make_qr, link)
    return JSONResponse({"link": link, "qr": code and code.svg_data_uri(light="white", omitsize=True)})
