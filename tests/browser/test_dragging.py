"""A pointer on a slider, and the frames that are fetched ahead of its thumb or of a glide."""

import json

import pytest
from playwright.sync_api import expect

from ridge_walkthrough.hosts.files import encode
from ridge_walkthrough.hosts.streamlit.sockets import MAX_MESSAGE
from ridge_walkthrough.protocol import Responder
from tests.browser.doing import (
    MAIN,
    PHONE,
    RECORD,
    STEP,
    arrive,
    click,
    description,
    follow,
    long,
    on_both_hosts,
    picture,
    query,
    type_value,
)
from tests.course.steps import LESSONS
from tests.harness import SETTLED, middle, settle

VIEW = LESSONS["summary"].views["explore"]
STOPS = VIEW.scene.by_name["lam"].stops


def slide(page, share, steps=1):
    box = page.locator(MAIN).bounding_box()
    page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2, steps=steps)
    page.evaluate("new Promise(requestAnimationFrame)")


def press(page, share):
    slide(page, share)
    page.mouse.down()


def held_at(page):
    return STOPS[int(page.locator(MAIN).input_value())]


def described(**state):
    return VIEW.picture(state).description


class Host:
    """Stands in for the frame socket, and answers only when it is told to."""

    def __init__(self, page):
        self.page, self.asked, self.responder = page, [], Responder({VIEW.name: VIEW}, encode)
        page.route_web_socket("**/api/frames", self.connect)

    def connect(self, socket):
        self.socket = socket
        socket.on_message(lambda text: self.asked.append(json.loads(text)))

    def answer(self):
        """The requests so far, which it returns."""
        self.page.wait_for_timeout(60)
        asked, self.asked = self.asked, []
        for request in asked:
            self.socket.send(self.responder.answer(request, spare=60).decode())
        self.page.wait_for_timeout(60)
        return asked


@pytest.fixture
def by_hand(visit):
    hosts = []
    return visit("summary?step=explore", before=lambda page: hosts.append(Host(page))), hosts[0]


def test_once_its_track_is_fetched_a_slider_asks_for_nothing_until_another_control_moves(by_hand):
    page, host = by_hand
    press(page, 0.2)
    for turn in range(60):
        slide(page, 0.3 + turn % 2 / 10)
        if not host.answer():
            break
    for share in (0.05, 0.61, 0.97):
        slide(page, share)
        page.wait_for_selector(SETTLED)
        assert description(page) == described(lam=held_at(page)) and not host.answer()
    page.mouse.up()

    page.locator(".handle").first.press("Shift+ArrowLeft")
    press(page, 0.4)
    assert host.answer()
    page.mouse.up()
    settle(page)
    assert description(page) == described(**VIEW.parse(query(page))) != described(lam=held_at(page))


def test_while_it_waits_the_picture_follows_the_thumb_and_never_passes_it(by_hand):
    page, host = by_hand
    press(page, 0.1)
    [first] = host.answer()
    start = held_at(page)
    slide(page, 0.5)
    slide(page, 0.52)
    page.wait_for_timeout(100)
    passed = [each["lam"] for each in first["also"] if start < each["lam"] < held_at(page)]
    assert description(page) in [described(lam=lam) for lam in passed]
    expect(page.locator(".figure")).to_have_attribute("aria-busy", "true")
    assert [bool(each["also"]) for each in host.answer()] == [True, False]
    page.wait_for_selector(SETTLED)
    assert description(page) == described(lam=held_at(page))


def overheard(visit, path):
    """A page, and the text of each request that it goes on to make."""
    sent = []

    def listen(socket):
        if socket.url.endswith("api/frames"):
            socket.on("framesent", lambda text: sent.append(text))

    page = visit(path, before=lambda page: page.on("websocket", listen))
    settle(page)
    sent.clear()
    return page, sent


def test_a_glide_is_fetched_ahead_and_has_the_same_states_for_every_reader(visit):
    fetched = []
    for slowness in (1, 2):
        page, sent = overheard(visit, "two-bowls?step=collapse")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowness})
        click(page, "Next")
        arrive(page, "two-bowls", "too-far")
        *gliding, _ = map(json.loads, sent)
        fetched += [{change["lam"] for each in gliding for change in (each["state"], *each["also"])}]
        assert gliding[0]["also"]
    assert 20 < len(fetched[0] | fetched[1]) <= 45


def test_a_glide_of_many_points_asks_for_no_more_than_a_message_holds(visit):
    dots = "_".join(f"{-0.2011 * i - 0.1113:.4f}_{-1.1117 - i % 2:.4f}" for i in range(12))
    page, sent = overheard(visit, f"sticks?step=explore&dots={dots}")
    linked = picture(page)
    page.locator(".handle.data").first.press("Shift+ArrowLeft")
    settle(page)
    assert picture(page) != linked
    click(page, "Reset")
    settle(page)
    assert picture(page) == linked and MAX_MESSAGE / 2 < max(map(len, sent)) < MAX_MESSAGE


@on_both_hosts
def test_a_drag_to_and_fro_ends_on_the_picture_and_the_numbers_of_its_link(visit):
    page = visit("summary?step=explore")
    press(page, 0.5)
    for beyond, end in [(1.2, STOPS[-1]), (-0.1, STOPS[0])]:
        slide(page, beyond, steps=25)
        assert held_at(page) == end
    slide(page, 0.33, steps=25)
    page.mouse.up()
    settle(page)
    fresh = visit(f"summary?lam={query(page)['lam']}")
    settle(fresh)
    assert picture(page) == picture(fresh)
    assert len({each.locator(f"{STEP} .formula").inner_text() for each in (page, fresh)}) == 1
    assert page.get_by_label("Price λ, typed exactly").last.input_value() == query(page)["lam"]
    page.keyboard.press("ArrowRight")
    settle(page)
    assert STOPS.index(float(query(page)["lam"])) == STOPS.index(held_at(fresh)) + 1


def test_a_press_on_the_thumb_leaves_a_typed_value_alone(visit):
    page = visit("summary?step=explore")
    type_value(page, "Price λ", "3.14159")
    box, place = page.locator(MAIN).bounding_box(), int(page.locator(MAIN).input_value()) / (len(STOPS) - 1)
    thumb = 1.35 * page.locator(MAIN).evaluate("node => parseFloat(getComputedStyle(node).fontSize)")
    page.mouse.click(box["x"] + 0.9 * thumb + place * (box["width"] - thumb), middle(page.locator(MAIN))[1])
    settle(page)
    assert query(page)["lam"] == "3.14159"


def test_a_finger_slides_taps_and_scrolls_over_a_slider(visit):
    page = visit("fee?step=price", **PHONE)
    touch = page.context.new_cdp_session(page)

    def swipe(*moves):
        x, y = middle(page.locator(MAIN))
        for step, (dx, dy) in enumerate([(0, 0), *moves]):
            points = [{"x": x + 120 + dx, "y": y + dy}]
            kind = "touchMove" if step else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.evaluate("new Promise(requestAnimationFrame)")
        page.wait_for_timeout(150)  # or the page would fly on
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(page)
        return page.evaluate("scrollY") - start, float(query(page).get("lam", "nan"))

    start = page.evaluate("scrollY")
    assert swipe((2, 0), (3, -6), (3, -20), (3, -40))[0] > 0 and "lam" not in query(page)
    start = page.evaluate("scrollY")
    tapped, slid = swipe(), swipe((-20, 3), (-70, 9), (-140, 20))
    assert tapped[0] == slid[0] == 0 and slid[1] < tapped[1]


@pytest.mark.parametrize("held", [MAIN, ".handle"], ids=["slider", "handle"])
def test_a_drag_ends_with_its_step(visit, held):
    page = visit("sweep?step=new")
    x, y = middle(page.locator(held).first)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y, steps=3)
    settle(page)
    page.mouse.wheel(0, 700)
    arrive(page, "sweep", "sweet")
    page.eval_on_selector(".figure", RECORD, {"attributeFilter": ["data-asked"]})
    page.mouse.move(x + 120, y, steps=5)
    page.mouse.up()
    settle(page)
    assert page.evaluate("seen") == [] and query(page) == {"step": "sweet"}


@pytest.mark.parametrize("path", ["summary?step=explore", long("lab")])
def test_a_drag_ends_with_its_page(visit, path):
    page = visit(path)
    press(page, 0.2)
    x, y = middle(page.locator(MAIN))
    follow(page, "fee?step=price")
    arrive(page, "fee", "price")
    before = picture(page), page.evaluate("JSON.stringify(sessionStorage)")
    page.mouse.move(x + 50, y, steps=5)
    page.mouse.up()
    settle(page)
    assert (picture(page), page.evaluate("JSON.stringify(sessionStorage)")) == before
