"""A link that other devices can open, and its QR code."""

import segno
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from ridge_walkthrough.hosts.streamlit import network

MAX_LINK = 1500  # bytes: a QR code of more cannot be read across a room


async def serve(request: Request) -> Response:
    """The body is the page's own address."""
    if "transfer-encoding" in request.headers or not 0 < int(request.headers.get("content-length", 0)) <= MAX_LINK:
        return JSONResponse({"error": f"Send a link of at most {MAX_LINK} bytes."}, 413)
    try:
        link = network.link_for_others((await request.body()).decode())
    except ValueError:
        return JSONResponse({"error": "That is not a link."}, 400)
    return JSONResponse({"link": link, "qr": await run_in_threadpool(qr_code, link) if link else None})


def qr_code(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
