"""The links that other devices can open, each with its QR code."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from ridge_walkthrough.hosts.qr import MAX_LINK, qr_code
from ridge_walkthrough.hosts.streamlit import network


async def serve(request: Request) -> Response:
    """The body is the page's own address."""
    if "transfer-encoding" in request.headers or not 0 < int(request.headers.get("content-length", 0)) <= MAX_LINK:
        return JSONResponse({"error": f"Send a link of at most {MAX_LINK} bytes."}, 413)
    try:
        links = network.links_for_others((await request.body()).decode())
    except ValueError:
        return JSONResponse({"error": "That is not a link."}, 400)
    return JSONResponse(
        [{"network": name, "link": link, "qr": await run_in_threadpool(qr_code, link)} for name, link in links.items()]
    )
