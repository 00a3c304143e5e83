import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.doing import (
    MAIN,
    PHONE,
    STEP,
    arrive,
    click,
    description,
    drag,
    hold,
    long,
    on_both_hosts,
    on_screen,
    picture,
    query,
    type_value,
)
from tests.course.steps import LESSONS
from tests.harness import SETTLED, Server, middle, settle

AXES = "plots => plots.map(({_fullLayout: {xaxis, yaxis, _size}}) => JSON.stringify([xaxis.range, yaxis.range, _size]))"


@pytest.mark.parametrize("name", [each if number % 5 == 0 else long(each) for number, each in enumerate(LESSONS)])
def test_a_cold_link_to_explore_shows_the_whole_picture_and_it_moves_while_held(visit, name):
    lesson, view = LESSONS[name], LESSONS[name].views["explore"]
    page = visit(f"{lesson.path}?step=explore")
    expect(page.locator("h1")).to_have_text(lesson.script.title)
    assert on_screen(page, f".figure, {STEP} .desk") and description(page) == view.picture({}).description

    axes = page.eval_on_selector_all(".plot", AXES)
    held = [picture + "".join(page.locator(".labels").all_text_contents()) for picture in hold(page, [0.08, 0.3, 0.72])]
    assert len(set(held)) == 3 and page.eval_on_selector_all(".plot", AXES) == axes
    page.mouse.up()
    settle(page)
    assert description(page) == view.picture(view.parse(query(page))).description

    for handle in page.locator(".handle").all()[-2:]:
        before = picture(page)
        drag(page, handle, -25, 25)
        assert picture(page) != before


def test_a_handle_follows_the_pointer_on_equal_scales(visit):
    page = visit("summary?step=explore")
    handle = page.locator(".handle").first
    x, y = middle(handle)
    drag(page, handle, -60, -60)
    assert middle(handle) == pytest.approx((x - 60, y - 60), abs=1)
    assert middle(page.locator(".scatterlayer .point").first) == pytest.approx(middle(handle), abs=1)
    w1, w2 = map(float, query(page)["ols"].split("_"))
    assert 3.4 - w1 == pytest.approx(w2 - 0.7, abs=0.02)


@on_both_hosts
def test_dots_are_added_and_removed(visit):
    page = visit("sticks?step=explore")
    x, y = middle(page.locator(".plot").first)
    for pause in (0, 150):  # the second click may or may not land on the new dot's handle
        page.mouse.dblclick(x - 80, y - 120 + pause / 3, delay=pause)
    settle(page)
    assert description(page).startswith("8 dots")
    page.get_by_label("Dot 1 at").dblclick()
    settle(page)
    page.get_by_label("Dot 1 at").press("Delete")
    settle(page)
    assert description(page).startswith("6 dots")


@pytest.mark.parametrize("size", [(1366, 768), (390, 664)])
def test_a_press_takes_the_nearest_handle(visit, size):
    page = visit("sticks?w=0.85&dots=2.2_1.8_2.8_2.4", size=size)
    drag(page, page.get_by_label("The line, with"), 0, 30)
    assert query(page)["dots"] == "2.2_1.8_2.8_2.4" and float(query(page)["w"]) < 0.8
    drag(page, page.get_by_label("Dot 1 at"), -20, 0)
    assert query(page)["dots"].endswith("_1.8_2.8_2.4") and not query(page)["dots"].startswith("2.2")


def test_the_arrow_keys_reach_the_balance_and_leave_it(visit):
    page = visit("balance?w=1.1_0.2")
    for key in ["ArrowLeft"] * 3 + ["ArrowUp"] * 4:
        page.locator(".handle").press(key)
        settle(page)
    assert "They cancel" in description(page)
    page.locator(".handle").press("ArrowUp")
    settle(page)
    assert "They cancel" not in description(page)


def test_the_3d_view_keeps_its_rotation_while_a_slider_moves(visit):
    page = visit("two-bowls?show=3d")
    drag(page, page.locator(".plot").first, 70, 20)
    turned = query(page)
    assert len(set(hold(page, [0.2, 0.5]))) == 2
    page.mouse.up()
    settle(page)
    assert turned.items() < query(page).items() and {"turn", "tilt"} < turned.keys()


@pytest.mark.endurance
def test_marks_come_back_after_a_state_that_has_none(visit):
    page = visit("fee?step=explore")
    for text in ("0", "1000"):
        type_value(page, "Price λ", text)
        assert picture(page) == picture(visit(f"fee?lam={text}"))


@pytest.mark.parametrize(
    "path", ["bowl?w=1", "trench?seed=1", "two-bowls?show=3d", "lift?lam=1", "choose?lam=1", "lab?show=fit"]
)
def test_the_fast_path_draws_what_plotly_itself_would(visit, path):
    page = visit(path)
    list(hold(page, [0.2, 0.7]))
    page.mouse.up()
    settle(page)
    ours = np.asarray(Image.open(io.BytesIO(page.locator(".figure").screenshot())), int)
    page.eval_on_selector_all(
        ".plot", "plots => Promise.all(plots.map(p => Plotly.newPlot(p, p.data, p.layout, {staticPlot: true})))"
    )
    plotlys = np.asarray(Image.open(io.BytesIO(page.locator(".figure").screenshot())), int)
    assert (abs(ours - plotlys).max(axis=-1) > 90).mean() < 0.002


@on_both_hosts
def test_rolling_downhill_ends_at_the_balance(visit):
    page = visit("balance?step=roll")
    click(page, "Roll downhill")
    expect(page.locator(STEP).get_by_role("button", name="Roll downhill")).to_be_disabled()
    assert "balanced" in description(page)


def block_the_socket(page):
    page.add_init_script(
        """window.WebSocket = class extends WebSocket {
          constructor(url, ...rest) { super(String(url).replace('api/frames', 'api/blocked'), ...rest); }
        };"""
    )


def swallow_requests(page):
    page.route_web_socket("**/api/frames", lambda socket: None)


@pytest.mark.parametrize(
    ("path", "hindrance"),
    [("summary?lam=2", block_the_socket), ("lab", block_the_socket), ("fee?step=price", swallow_requests)],
)
@pytest.mark.endurance
def test_without_the_socket_the_figure_moves_through_streamlit(visit, path, hindrance):
    page = visit(path, before=hindrance)
    assert len(set(hold(page, [0.1, 0.3, 0.5]))) == 3
    page.mouse.up()
    settle(page)
    assert picture(page) == picture(visit(page.url.rpartition("/")[2]))


@pytest.mark.endurance
def test_everything_works_under_a_base_path(visit):
    with Server(base="teach/ridge") as site:
        sockets = []
        page = visit(
            "fee?step=explore",
            site=site,
            before=lambda page: page.on("websocket", lambda socket: sockets.append(socket)),
        )
        with next(socket for socket in sockets if socket.url.endswith("/teach/ridge/api/frames")).expect_event(
            "framereceived"
        ):
            type_value(page, "Price λ", "3")
        page.locator(".onward").click()
        arrive(page, "one-dot")
        assert page.url == f"{site.url}one-dot"
        page.locator(".wordmark").click()
        arrive(page, "home")
        page.locator(".route a").first.click()
        arrive(page, "sticks")
        assert page.url == f"{site.url}sticks"


@pytest.mark.endurance
def test_the_page_recovers_with_its_state_when_the_server_restarts_mid_drag(visit):
    with Server() as site:
        page = visit("summary?rho=0.3", site=site)
        list(hold(page, [0.2, 0.4]))
        site.stop()
        x, y = middle(page.locator(MAIN))
        page.mouse.move(x + 60, y, steps=3)
        page.mouse.up()
        page.wait_for_timeout(1500)
        state, view = query(page), LESSONS["summary"].views["explore"]
        site.start()
        page.wait_for_selector("[data-test-connection-state=CONNECTED]", timeout=60_000)
        page.wait_for_selector(SETTLED)
        page.wait_for_timeout(1000)
        assert query(page) == state and description(page) == view.picture(view.parse(state)).description
        assert len(set(hold(page, [0.2, 0.4]))) == 2
        page.mouse.up()
        page.locator(".onward").click()
        arrive(page, "units")


def test_the_theme_can_change_under_a_figure(visit):
    page = visit("fee?step=price")
    colour = "getComputedStyle(document.querySelector('.js-line')).stroke"
    light = page.evaluate(colour)
    page.get_by_label("Main menu").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    page.wait_for_function(f"{colour} !== '{light}'")
    assert page.evaluate(colour) == "rgb(230, 166, 242)"


def test_an_unknown_address_still_leads_home(visit):
    expect(visit("no-such-lesson").locator("h1")).to_have_text(LESSONS["home"].script.title)


@pytest.mark.parametrize(("screen", "where"), [(PHONE, ".annotation-text"), ({}, ".ytitle")])
def test_a_narrow_plot_has_its_y_title_above_the_axis(visit, screen, where):
    page = visit("trench?step=resamples", **screen)
    titles = [panel.y.title for panel in LESSONS["trench"].views["resamples"].picture({}).panels.values()]
    assert page.locator(where).all_text_contents() == titles
    assert page.locator(".annotation-text, .ytitle").count() == len(titles)
