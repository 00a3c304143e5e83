import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import (
    LESSONS,
    MAIN,
    arrive,
    click,
    description,
    drag,
    hold,
    on_screen,
    picture,
    query,
    type_value,
)
from tests.harness import SETTLED, Server, middle, settle

AXES = "plots => plots.map(({_fullLayout: {xaxis, yaxis, _size}}) => JSON.stringify([xaxis.range, yaxis.range, _size]))"


@pytest.mark.parametrize("name", LESSONS)
def test_a_cold_link_shows_the_whole_lesson_and_it_moves_while_held(visit, name):
    lesson = LESSONS[name]
    page = visit(lesson.path)
    expect(page.locator("h1")).to_have_text(lesson.title)
    assert on_screen(page, ".stage :is(.figure, .side, .formula, .experiments)")
    assert description(page) == lesson.scene.frame({}).description

    axes, formula = page.eval_on_selector_all(".plot", AXES), page.inner_text(".formula")
    assert len(set(hold(page, [0.08, 0.3, 0.72]))) == 3
    assert page.inner_text(".formula") != formula and page.eval_on_selector_all(".plot", AXES) == axes
    assert query(page) == {}
    page.mouse.up()
    settle(page)
    assert description(page) == lesson.scene.frame(lesson.scene.parse(query(page))).description

    if page.locator(".handle").count():
        before = picture(page)
        drag(page, page.locator(".handle").last, -25, 25)
        assert picture(page) != before
    for experiment in lesson.experiments[-1:]:
        click(page, experiment.label)
        settle(page)
        assert description(page) == lesson.scene.frame(experiment.set).description
        expect(page.locator(".sentence")).to_have_text(lesson.quote(experiment.notice, experiment.set))
    if lesson.algebra:
        click(page, f"Show all {len(lesson.algebra)}")
        expect(page.locator(".st-key-algebra .katex-display")).to_have_count(len(lesson.algebra))
        assert not page.locator(".katex-error").count() and "**" not in page.inner_text(".st-key-prose")


def test_a_handle_follows_the_pointer_on_equal_scales(visit):
    page = visit("summary")
    handle = page.locator(".handle").first
    x, y = middle(handle)
    drag(page, handle, -60, -60)
    assert middle(handle) == pytest.approx((x - 60, y - 60), abs=1)
    assert middle(page.locator(".scatterlayer .point").first) == pytest.approx(middle(handle), abs=1)
    w1, w2 = map(float, query(page)["ols"].split("_"))
    assert 3.4 - w1 == pytest.approx(w2 - 0.7, abs=0.02)


def test_dots_are_added_and_removed_and_travel_on(visit):
    page = visit("sticks")
    x, y = middle(page.locator(".plot").first)
    page.mouse.click(x - 80, y - 120)
    settle(page)
    assert description(page).startswith("7 dots")
    page.get_by_label("Dot 1 at").dblclick()
    settle(page)
    page.get_by_label("Dot 1 at").press("Delete")
    settle(page)
    assert description(page).startswith("5 dots")
    dots = query(page)["dots"]
    page.locator(".pager a").last.click()
    arrive(page, "bowl")
    assert query(page) == {"dots": dots} and on_screen(page, ".figure")


def test_a_link_and_a_reload_give_the_same_picture_and_reset_undoes_it(visit):
    page = visit("trench")
    fresh = picture(page)
    type_value(page, "Correlation", "0,95")
    click(page, "New sample")
    drag(page, page.get_by_label("Probe at"), 30, 40)
    expected = picture(page)
    assert picture(visit(page.url.rpartition("/")[2])) == expected != fresh
    page.reload()
    settle(page)
    assert picture(page) == expected
    click(page, "Reset")
    settle(page)
    assert picture(page) == fresh and query(page) == {}


def test_state_follows_the_reader_and_back_goes_to_the_previous_lesson(visit):
    page = visit("fee")
    for text in ("5", "7", "0"):
        type_value(page, "Price λ", text)
    page.locator(".pager a").last.click()
    arrive(page, "two-bowls")
    expect(page.locator(".notice")).to_contain_text("At λ = 0")
    click(page, "Use this page’s defaults")
    settle(page)
    assert "λ = 8" in description(page) and query(page) == {}
    page.go_back()
    arrive(page, "fee")
    assert query(page) == {"lam": "0"} and "price of 0" in description(page)
    page.go_forward()
    arrive(page, "two-bowls")
    page.locator(".wordmark").click()
    arrive(page, "home")


def test_bad_values_fall_back_to_valid_ones(visit):
    page = visit("trench?rho=7&noise=<b>&show=4d&probe=1_2_3&view=nothing")
    assert query(page) == {"rho": "1", "probe": "1_2"} and "not unique" in description(page)
    type_value(page, "Noise", "lots")
    expect(page.get_by_role("alert").filter(has_text="Noise takes a number from 0 to 4")).to_be_visible()
    assert "noise" not in query(page)


def test_the_3d_view_keeps_its_rotation_while_a_slider_moves(visit):
    page = visit("two-bowls?show=3d")
    drag(page, page.locator(".plot").first, 70, 20)
    turned = query(page)
    assert len(set(hold(page, [0.2, 0.5]))) == 2
    page.mouse.up()
    settle(page)
    assert turned.items() < query(page).items() and {"turn", "tilt"} < turned.keys()


def test_marks_come_back_after_a_state_that_has_none(visit):
    page = visit("fee")
    for text in ("0", "1000"):
        type_value(page, "Price λ", text)
        assert picture(page) == picture(visit(f"fee?lam={text}"))


@pytest.mark.parametrize("path", ["bowl", "trench", "two-bowls?show=3d", "lift", "choose", "lab?show=fit"])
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


def test_rolling_downhill_ends_at_the_balance(visit):
    page = visit("balance")
    click(page, "Roll downhill")
    expect(page.get_by_role("button", name="Roll downhill")).to_be_disabled()
    assert "They cancel" in description(page)


def block_the_socket(page):
    page.add_init_script(
        """window.WebSocket = class extends WebSocket {
          constructor(url, ...rest) { super(String(url).replace('api/frames', 'api/blocked'), ...rest); }
        };"""
    )


def swallow_requests(page):
    page.route_web_socket("**/api/frames", lambda socket: None)


@pytest.mark.parametrize(
    ("path", "hindrance"), [("summary", block_the_socket), ("lab", block_the_socket), ("fee", swallow_requests)]
)
def test_without_the_socket_the_figure_moves_through_streamlit(visit, path, hindrance):
    page = visit(path, before=hindrance)
    assert len(set(hold(page, [0.1, 0.3, 0.5]))) == 3
    page.mouse.up()
    settle(page)
    assert picture(page) == picture(visit(page.url.rpartition("/")[2]))


def test_everything_works_under_a_base_path(visit):
    with Server(base="teach/ridge") as site:
        sockets = []
        page = visit("fee", site=site, before=lambda page: page.on("websocket", lambda socket: sockets.append(socket)))
        with next(socket for socket in sockets if socket.url.endswith("/teach/ridge/api/frames")).expect_event(
            "framereceived"
        ):
            type_value(page, "Price λ", "3")
        page.locator(".pager a").last.click()
        arrive(page, "two-bowls")
        assert page.url == f"{site.url}two-bowls?lam=3"
        page.locator(".wordmark").click()
        arrive(page, "home")
        page.locator(".route a").first.click()
        arrive(page, "sticks")
        assert page.url == f"{site.url}sticks"


def test_the_page_recovers_with_its_state_when_the_server_restarts_mid_drag(visit):
    with Server() as site:
        page = visit("summary?rho=0.3", site=site)
        list(hold(page, [0.2, 0.4]))
        site.stop()
        x, y = middle(page.locator(MAIN))
        page.mouse.move(x + 60, y, steps=3)
        page.mouse.up()
        page.wait_for_timeout(1500)
        state, scene = query(page), LESSONS["summary"].scene
        site.start()
        page.wait_for_selector("[data-test-connection-state=CONNECTED]", timeout=60_000)
        page.wait_for_selector(SETTLED)
        page.wait_for_timeout(1000)
        assert query(page) == state and description(page) == scene.frame(scene.parse(state)).description
        assert len(set(hold(page, [0.2, 0.4]))) == 2
        page.mouse.up()
        page.locator(".pager a").last.click()
        arrive(page, "one-dot")


def test_the_theme_can_change_under_a_figure(visit):
    page = visit("fee")
    colour = "getComputedStyle(document.querySelector('.js-line')).stroke"
    light = page.evaluate(colour)
    page.get_by_label("Main menu").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    page.wait_for_function(f"{colour} !== '{light}'")
    assert page.evaluate(colour) == "rgb(230, 166, 242)"


def test_an_unknown_address_still_leads_home(visit):
    expect(visit("no-such-lesson").locator("h1")).to_have_text(LESSONS["home"].title)
