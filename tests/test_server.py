"""The frame socket and the other routes, on a real server."""

import asyncio
import gzip
import ipaddress
import json
import re
import socket as sockets
import urllib.error
import urllib.request
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.datastructures import Headers
from streamlit.testing.v1.util import patch_config_options
from websockets import ConnectionClosed, InvalidStatus
from websockets.asyncio.client import connect as connect_async
from websockets.sync.client import connect

from ridge_walkthrough.course import pages
from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.hosts.streamlit import frame_socket, network, origins
from ridge_walkthrough.protocol import SPARE_BYTES, SPARE_SECONDS, Drawn, Responder
from tests.harness import Server, frame_request, show_page


@pytest.fixture
def socket(server):
    with connect(f"{server.socket_url}api/frames") as opened:
        yield opened


def ask(socket, *request, **numbers):
    socket.send(frame_request(*request, **numbers))
    return json.loads(socket.recv(10))


def test_only_what_moves_is_sent_again_until_a_new_run(socket):
    whole, moved = (ask(socket, "sweep", {"lam": lam})["parts"] for lam in (1, 2))
    assert "panels" not in moved and len(json.dumps(moved)) < len(json.dumps(whole)) / 4
    assert ask(socket, "sweep", {"lam": 2}, run=2)["parts"] == whole | moved


def test_the_last_reply_is_to_the_last_request(socket):
    for n in range(1, 101):
        socket.send(frame_request("fee", {"lam": n}, n))
    parts = {}
    while (reply := json.loads(socket.recv(10)))["n"] < 100:
        parts |= reply["parts"]
    assert "price of 100" in (parts | reply["parts"])["description"]


@pytest.mark.parametrize(
    ("scene", "state", "cause"),
    [
        ("fee", {"lam": -1}, "lam must be a number from 0 to 1000"),
        ("fee", {"lam": True}, "lam must be"),
        ("fee", {"lam": "1"}, "lam must be"),
        ("fee", {"w": [1, 2, 3, 1]}, "w must be"),
        ("fee", {"show": ["3d"]}, "show must be"),
        ("trench", {"n": 10.5}, "whole number"),
        ("fee", {"colour": 1}, "the controls of this figure"),
        ("trench/noise", {"show": "rows"}, "this step has chosen its show"),
        ("sweep/six", {"answer": 3}, "answer must be"),
        ("../os", {}, "no longer has this figure"),
        ("fee", [], "fields"),
    ],
)
def test_an_invalid_request_is_told_why_and_the_socket_goes_on(socket, scene, state, cause):
    assert cause in ask(socket, scene, state)["error"]
    assert "parts" in ask(socket, "fee", {})


@pytest.mark.parametrize("message", [b"\x00", "{", "NaN", "[" * 2000, " " * 5000])
def test_junk_closes_the_socket(socket, message):
    socket.send(message)
    with pytest.raises(ConnectionClosed, match="1008"):
        socket.recv(10)


VIEWS = pages.load()
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["lam", "w", "dots", "n", "show", "state"]), inner)
    ),
)
plausible = st.fixed_dictionaries(
    {"n": st.integers(0, 9), "run": st.just(1), "view": st.sampled_from(list(VIEWS)), "state": junk},
    optional={"also": junk},
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(junk | plausible)
def test_any_json_gets_a_frame_or_a_reason(request_):
    reply = json.loads(Responder(VIEWS, frame_socket.encode).answer(request_))
    assert reply.keys() in ({"n", "parts", "also"}, {"n", "error"})


def ahead(lams, spare, view="summary"):
    request = json.loads(frame_request(view, {"lam": lams[0], "rho": 0.5}, also=[{"lam": lam} for lam in lams[1:]]))
    return Responder(VIEWS, frame_socket.encode).answer(request, spare)


def test_frames_asked_for_ahead_are_those_of_their_own_requests():
    reply = json.loads(ahead(lams := [2, 0, 1000, 2, 0.5], spare=60))
    alone = [json.loads(ahead([lam], spare=60))["parts"] for lam in lams[1:]]
    assert [reply["parts"] | changed for changed in reply["also"]] == alone
    assert reply["also"][2] == {} and all(len(changed) < len(reply["parts"]) for changed in reply["also"])


def test_frames_ahead_are_limited_in_time_and_in_bytes_and_are_checked():
    assert json.loads(ahead([1, 2, 3], spare=0))["also"] == []
    assert SPARE_BYTES < len(ahead(range(300), spare=60)) < 1.5 * SPARE_BYTES
    assert "from 0 to 1000" in json.loads(ahead([1, -1], spare=60))["error"]


def test_clients_in_a_queue_share_the_time_for_frames_ahead():
    async def shares(clients):
        async def share():
            async with turns.take() as spare:
                return spare

        return await asyncio.gather(*(share() for _ in range(clients)))

    turns = frame_socket.Turns()
    assert asyncio.run(shares(4)) == [SPARE_SECONDS / waiting for waiting in (4, 3, 2, 1)] and turns.clients == 0


def test_a_frame_is_drawn_once_for_all_clients_within_a_bounded_memory():
    drawn, draws, scene = Drawn(room=100_000), [], VIEWS["fee"].scene
    counted = replace(scene, draw=lambda state: draws.append(state["lam"]) or scene.draw(state))

    def ask_for(lams, scene=counted):
        client = Responder({"fee": replace(VIEWS["fee"], scene=scene)}, frame_socket.encode, drawn)
        return [client.answer(json.loads(frame_request("fee", {"lam": lam}))) for lam in lams]

    assert ask_for([1, 2]) == ask_for([1, 2]) and draws == [1, 2]
    ask_for(range(100))
    assert 0 < sum(len(part) for frame, _ in drawn.held.values() for part in frame.values()) < 100_000
    ask_for([0.5, 0.5], replace(counted, private=True))
    assert draws[-2:] == [0.5, 0.5]


@pytest.mark.parametrize("origin", ["http://127.0.0.1:1", "http://localhost", "null", "http://["])
def test_other_origins_are_refused(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"{server.socket_url}api/frames", origin=origin)
    with connect(f"{server.socket_url}api/frames", origin=server.url.rstrip("/")) as own:
        assert "parts" in ask(own, "fee", {})
    assert f"its Origin, {origin!r}, is not its Host" in server.log


@pytest.mark.parametrize(
    ("origin", "host", "settings", "allowed"),
    [
        ("http://class.test:8080", "class.test", {}, True),
        ("http://class.test:8080", "class.test:8501", {}, False),
        ("http://other.test:8080", "class.test", {}, False),
        ("https://class.test", "127.0.0.1:8501", {"server.corsAllowedOrigins": ["http://class.test:1"]}, True),
        ("https://class.test", "127.0.0.1:8501", {"browser.serverAddress": "class.test"}, True),
        ("http://other.test", "class.test", {"server.enableCORS": False}, True),
        ("http://other.test", "other.test", {"server.allowedHosts": ["class.test"]}, False),
    ],
)
def test_origins_follow_streamlits_settings(origin, host, settings, allowed):
    with patch_config_options(settings), patch.object(origins.config, "is_manually_set", settings.__contains__):
        assert origins.allows(Headers({"origin": origin, "host": host})) == allowed


def test_the_default_routes_address_comes_first(monkeypatch):
    cards = {"Ethernet 2": "192.168.56.1", "docker0": "172.17.0.1", "Wi-Fi": "10.1.2.3", "lo": "127.0.0.1"}
    listed = {name: [SimpleNamespace(family=sockets.AF_INET, address=address)] for name, address in cards.items()}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: dict.fromkeys(cards, SimpleNamespace(isup=True)))
    monkeypatch.setattr(network, "default_route", lambda: "10.1.2.3")
    assert list(network.lan_addresses().values()) == ["Wi-Fi", "Ethernet 2", "docker0"]


def test_a_missing_name_in_streamlit_stops_the_app(monkeypatch):
    monkeypatch.delattr(network.net_util, "get_external_ip")
    with pytest.raises(RuntimeError, match="get_external_ip"):
        network.keep_to_this_host()


def test_a_flood_is_cut_off_while_others_are_served(server, socket):
    with connect(f"{server.socket_url}api/frames", max_queue=None) as flooder, pytest.raises(ConnectionClosed):
        for n in range(50_000):
            flooder.send(frame_request("trench", {}, n))
            if n % 500 == 0:
                assert "parts" in ask(socket, "fee", {})
    assert "parts" in ask(socket, "fee", {})


@pytest.mark.endurance
def test_a_client_that_stops_reading_is_dropped_while_others_are_served(server, socket):
    async def neglect():
        connection = sockets.socket()
        connection.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 2048)
        connection.connect(("127.0.0.1", server.port))
        async with connect_async(
            f"{server.socket_url}api/frames", sock=connection, max_queue=1, close_timeout=0
        ) as idler:
            for n in range(1500):  # whole frames, more than the buffers hold
                await idler.send(frame_request("two-bowls", {"show": "3d"}, n, run=n))
                await asyncio.sleep(0.004)
                if n % 100 == 0:
                    assert "parts" in ask(socket, "fee", {})
            await asyncio.sleep(frame_socket.PATIENCE)
            async with asyncio.timeout(20):
                while True:
                    await idler.recv()

    with pytest.raises(ConnectionClosed):
        asyncio.run(neglect())


@pytest.mark.endurance
def test_a_thousand_visits_leave_memory_flat():
    async def visits(site, count):
        names = [lesson.path for lesson in lessons().values()] + ["check", "lab"]
        for number in range(count):
            async with connect_async(f"{site.socket_url}_stcore/stream", subprotocols=["streamlit"]) as stream:
                await show_page(stream, names[number % len(names)], {})
            async with connect_async(f"{site.socket_url}api/frames") as socket:
                await socket.send(frame_request("trench", {"rho": number % 100 / 100}))
                await socket.recv()
        await asyncio.sleep(2)

    with Server("--server.disconnectedSessionTTL=1") as site:
        asyncio.run(visits(site, 300))
        warm = site.megabytes
        asyncio.run(visits(site, 1000))
        assert site.megabytes - warm < 20 and "Traceback" not in site.log


def test_plotly_is_served_compressed_and_cacheable(server):
    with urllib.request.urlopen(urllib.request.Request(server.url, headers={"Accept": "text/html"})) as page:
        [path] = re.findall(r"api/files/\w+/plotly.js", page.read().decode())
    with urllib.request.urlopen(server.url + path) as response:
        assert (
            "immutable" in response.headers["Cache-Control"] and b"plotly.js v" in gzip.decompress(response.read())[:80]
        )
    with pytest.raises(urllib.error.HTTPError, match="404"):
        urllib.request.urlopen(f"{server.url}api/files/any/app.py")


@pytest.mark.parametrize(("body", "status"), [(b"x" * 2000, "413"), (b"\xff", "400"), (b"http://[", "400")])
def test_sharing_refuses_what_is_not_a_link(server, body, status):
    with pytest.raises(urllib.error.HTTPError, match=status):
        urllib.request.urlopen(f"{server.url}api/share", body)


@pytest.mark.parametrize("host", ["localhost", "a.localhost", "127.0.0.1", "127.8.8.8", "0.0.0.0", "[::1]"])
def test_no_name_for_this_computer_is_offered_to_others(monkeypatch, host):
    monkeypatch.setattr(network.config, "get_option", {"server.address": "localhost"}.get)
    assert not network.links_for_others(f"http://{host}:8501/fee")
    assert [*network.links_for_others("https://ridge.example/fee?lam=1").values()] == [
        "https://ridge.example/fee?lam=1"
    ]


def test_by_default_it_listens_on_loopback_only(server):
    listening = [each.laddr.ip for each in server.process.net_connections() if each.status == "LISTEN"]
    assert listening and all(ipaddress.ip_address(address).is_loopback for address in listening)


def test_a_page_names_our_scripts_ahead_of_time_and_keeps_its_headers_small(server):
    asked = urllib.request.Request(server.link("fee"), headers={"Accept": "text/html", "Accept-Encoding": "gzip"})
    with urllib.request.urlopen(asked) as page:
        assert b'page/lesson.js" rel=modulepreload>' in page.read() and len(str(page.headers)) < 1000
