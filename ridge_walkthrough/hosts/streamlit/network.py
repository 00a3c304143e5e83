"""Where the app can be reached, found without contacting any other host."""

import ipaddress
import socket
from urllib.parse import urlsplit

import psutil
from streamlit import config, net_util


def base_path() -> str:
    """server.baseUrlPath, with a slash at each end."""
    return f"/{config.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")


def lan_address() -> str | None:
    """This computer's address on the local network. Real network cards come before bridges and tunnels."""
    stats = psutil.net_if_stats()
    found = [
        (not name.lower().startswith(("en", "eth", "wl", "wi")), address.address)
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in stats and stats[name].isup
        if not is_local(address.address) and not ipaddress.ip_address(address.address).is_link_local
    ]
    return min(found, key=lambda entry: entry[0])[1] if found else None


def is_local(host: str) -> bool:
    """Whether this name means "the computer I am typed on"."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def link_for_others(link: str) -> str | None:
    """`link` as another device must type it, or None if the app is open to this computer only."""
    url = urlsplit(link)
    if not is_local(url.hostname or "localhost"):
        return link
    host = lan_address() if config.get_option("server.address") in (None, "", "0.0.0.0", "::") else None
    return host and url._replace(netloc=f"{host}:{config.get_option('server.port')}").geturl()


def keep_to_this_host() -> None:
    """Streamlit asks outside hosts for this computer's addresses, on start-up and on meeting a foreign Origin."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]
    net_util.get_internal_ip = lan_address
