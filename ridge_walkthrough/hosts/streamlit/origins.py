"""Which pages may open the frame socket."""

import logging
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from streamlit import config, url_util
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed


def allows(headers: Headers) -> bool:
    """Streamlit's settings hold here too. Unlike Streamlit, this does not trust every other site on this computer."""
    origin, host = headers.get("origin"), headers.get("host", "")
    if not is_host_allowed(host):
        return refuse(f"server.allowedHosts does not list its Host, {host[:200]!r}.")
    if origin is None or not config.get_option("server.enableCORS"):  # a program, which gets only what it asks for
        return True
    listed = list(config.get_option("server.corsAllowedOrigins"))
    listed += [config.get_option("browser.serverAddress")] * config.is_manually_set("browser.serverAddress")
    with suppress(ValueError):
        page = urlsplit(origin)
        if host in (page.netloc, page.netloc.removesuffix(f":{page.port}")):  # nginx's $host has no port
            return True
        if page.hostname and page.hostname in map(url_util.get_hostname, listed):
            return True
    return refuse(
        f"its Origin, {origin[:200]!r}, is not its Host, {host[:200]!r}. If that page is this app, have the proxy pass "
        "on the Host header, or list the origin in server.corsAllowedOrigins."
    )


@lru_cache(100)
def refuse(cause: str) -> bool:
    """Once for each cause, because a page tries again every few seconds."""
    logging.getLogger(__name__).warning("A frame socket was refused, so its figures will move slowly: %s", cause)
    return False
