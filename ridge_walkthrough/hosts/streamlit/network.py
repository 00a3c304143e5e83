"""Where the app can be reached, found without contacting any other host."""

import ipaddress
import socket
from contextlib import suppress
from urllib.parse import urlsplit

import psutil
from streamlit import config, net_util


def base_path() -> str:
    """server.baseUrlPath, with a slash at each end."""
    return f"/{config.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")


def lan_addresses() -> dict[str, str]:
    """This computer's addresses on its networks, each with its adapter's name. The default route's comes first."""
    stats, usual = psutil.net_if_stats(), default_route()
    found = {
        address.address: name
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in stats and stats[name].isup
        if not is_local(address.address) and not ipaddress.ip_address(address.address).is_link_local
    }
    cards = ("en", "eth", "wl", "wi")  # with no route, these come before bridges and tunnels
    return dict(sorted(found.items(), key=lambda each: (each[0] != usual, not each[1].lower().startswith(cards))))


def lan_address() -> str | None:
    return next(iter(lan_addresses()), None)


def default_route() -> str | None:
    """The address that the system would send from. Connecting a UDP socket sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("203.0.113.1", 9))  # reserved for documentation
        return probe.getsockname()[0]
    return None


def is_local(host: str) -> bool:
    """Whether this name means "the computer I am typed on"."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def links_for_others(link: str) -> dict[str, str]:
    """`link` as another device must type it, for each network by name. Empty if only this computer can open it."""
    url = urlsplit(link)
    if not is_local(url.hostname or "localhost"):
        return {url.netloc: link}
    addresses = lan_addresses() if config.get_option("server.address") in (None, "", "0.0.0.0", "::") else {}
    port = config.get_option("server.port")
    return {f"{name}: {host}": url._replace(netloc=f"{host}:{port}").geturl() for host, name in addresses.items()}


def keep_to_this_host() -> None:
    """Streamlit asks outside hosts for this computer's addresses, on start-up and on meeting a foreign Origin."""
    for name, ours in {"get_external_ip": lambda: None, "get_internal_ip": lan_address}.items():
        if not hasattr(net_util, name):
            raise RuntimeError(f"Streamlit has no net_util.{name}. Install a version that requirements.txt allows.")
        setattr(net_util, name, ours)
