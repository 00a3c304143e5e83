"""Presenting, sharing, embedding, phones and access."""

import io
import re
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from xml.etree import ElementTree

import pytest
import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from ridge_walkthrough import network
from ridge_walkthrough.paths import SITE
from tests.browser.steps import LESSONS, MAIN, PATHS, PHONE, arrive, click, description, on_screen, picture, query
from tests.harness import SETTLED, Server, middle, settle

PARTS = ".stage :is(.claim, .figure, .side, .formula, .sentence)"
FOLLOW_LINK = """href => {
  const link = document.body.appendChild(Object.assign(document.createElement('a'), {href}));
  link.click();
  link.remove();
}"""
RECORD = """(node, changes) => {
  window.seen = [];
  new MutationObserver(() => seen.push(node.textContent)).observe(node, changes);
}"""


def each_page(page, paths=(*PATHS, "lab")):
    """Walk the site in one tab."""
    for path in paths:
        page.evaluate(FOLLOW_LINK, f"/{path}")
        title = {"lab": "Predicting", "check": "Self-check"}.get(path) or LESSONS[path or "home"].title
        expect(page.locator(".rw h1")).to_contain_text(title)
        if path != "check":
            settle(page)
        yield path


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
def test_a_clicker_walks_the_whole_course_and_every_step_fits_the_screen(visit, size):
    page = visit("?view=present", size=size, reduced_motion="reduce")
    for name, lesson in LESSONS.items():
        arrive(page, name)
        assert query(page) == {"view": "present"} and on_screen(page, PARTS), name
        assert page.eval_on_selector(".figure", "node => parseFloat(getComputedStyle(node).fontSize)") > size[1] / 45
        for experiment in lesson.experiments:
            page.locator(MAIN).focus()
            page.keyboard.press("PageDown")
            expect(page.locator(".figure")).to_have_attribute(
                "aria-label", lesson.scene.frame(experiment.set).description
            )
            assert on_screen(page, PARTS), experiment.label
        page.keyboard.press("PageDown")
    expect(page.locator(".check h1")).to_be_visible()


def test_the_presenters_keys(visit):
    page = visit("fee")
    click(page, "Present")
    expect(page.locator(".st-key-prose")).to_be_hidden()
    page.keyboard.press("PageUp")
    arrive(page, "trench")
    assert query(page)["show"] == "rows"  # its last experiment

    page.keyboard.press("Space")
    page.wait_for_function("document.querySelector('.figure').dataset.frame > 30")
    page.keyboard.press("Space")
    settle(page)
    assert query(page)["y2"] != "1.04"

    page.keyboard.press("q")
    expect(page.locator("dialog .reply")).to_have_text("")
    page.keyboard.press("a")
    expect(page.locator("dialog [data-verdict=right]")).to_have_text(LESSONS["trench"].questions[0].right[0])
    page.keyboard.press("?")
    expect(page.locator("dialog[open]")).to_contain_text("Page Down")
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    assert "view" not in query(page) and page.evaluate("localStorage['ridge-walkthrough.progress']") is None


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_experiments_glide_unless_motion_is_reduced(visit, motion, glides):
    page = visit("two-bowls?lam=0.1", reduced_motion=motion)
    page.eval_on_selector(".figure", RECORD, {"attributeFilter": ["aria-label"]})
    click(page, "Halve the slope")
    settle(page)
    assert (page.evaluate("seen.length") > 1) == glides
    click(page, "Halve the slope")
    settle(page)
    assert query(page) == {"lam": "0.1"}


def test_a_closed_app_offers_the_room_no_address(visit):
    page = visit("fee")
    click(page, "Share")
    expect(page.locator("dialog")).to_contain_text("--classroom")
    assert not page.locator(".qr").count() and not page.get_by_label("link", exact=True).is_visible()


@pytest.mark.skipif(not network.lan_address(), reason="this computer is on no network")
def test_an_open_app_shares_its_network_address_as_a_link_and_a_qr_code(visit):
    with Server(command=[sys.executable, "-m", "ridge_walkthrough.launcher", "--classroom"]) as site:
        page = visit("fee?lam=3&view=present", site=site, permissions=["clipboard-read"])
        page.keyboard.press("s")
        click(page, "Copy link")
        link = f"http://{network.lan_address()}:{site.port}/fee?lam=3"
        assert page.evaluate("navigator.clipboard.readText()") == link
        assert zxingcpp.read_barcode(Image.open(io.BytesIO(page.locator(".qr").screenshot()))).text == link


def test_a_figure_is_saved_whole(visit):
    page = visit("two-bowls")
    click(page, "Share")
    files = {}
    for kind in ("SVG", "PNG"):
        with page.expect_download() as download:
            click(page, f"Save as {kind}")
        files[kind] = download.value.path()
    text = " ".join(ElementTree.parse(files["SVG"]).getroot().itertext())
    assert all(words in text for words in ("Cost, fee and their total", "lowest total: ridge", "output y"))
    image = Image.open(files["PNG"]).convert("RGB")
    assert (
        image.width > 1800
        and sum(count for count, colour in image.getcolors(10**6) if colour == (0xB5, 0x47, 0)) > 5000
    )


def test_the_snippet_works_in_a_page_on_another_origin(visit, tmp_path):
    page = visit("summary?lam=3")
    click(page, "Share")
    (tmp_path / "index.html").write_text(page.get_by_label("snippet").input_value())
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as course_site:
        threading.Thread(target=course_site.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{course_site.server_port}/")
        frame = page.frame_locator("iframe")
        expect(frame.locator(SETTLED)).to_have_attribute("aria-label", re.compile("λ = 3 "))
        frame.locator(MAIN).press("End")
        expect(frame.locator(SETTLED)).to_have_attribute("aria-label", re.compile("λ = 1,000 "))
        expect(frame.locator(".masthead")).to_be_hidden()
        expect(frame.locator(".st-key-prose")).to_be_hidden()
        course_site.shutdown()


def test_every_figure_fits_its_iframe(visit):
    page = visit("?view=figure", size=(900, 540))
    for path in each_page(page):
        assert on_screen(page, ".stage :is(.figure, .side, .formula)"), path


def test_every_page_fits_a_phone(visit):
    page = visit(**PHONE)
    for path in each_page(page, (*PATHS, "lab", "check")):
        assert page.eval_on_selector("[data-testid=stMain]", "node => node.scrollWidth <= innerWidth"), path
        if path not in ("", "lab", "check"):
            page.get_by_text("Show all").dispatch_event("click")
            page.wait_for_selector(".st-key-algebra .katex-display")
            assert not page.eval_on_selector_all(
                ".katex-display",
                "nodes => nodes.filter(n => n.scrollWidth > n.clientWidth + 2).map(n => n.textContent)",
            )
        if path != "check":
            assert on_screen(page, ".figure, .main-control"), path
            figure, slider = page.locator(".figure").bounding_box(), page.locator(".main-control").bounding_box()
            assert figure["y"] + figure["height"] <= slider["y"] + 1, path
            assert len({panel.bounding_box()["x"] for panel in page.locator(".panel").all()}) == 1
            assert all(handle.bounding_box()["width"] > 43.9 for handle in page.locator(".handle").all())


def test_a_finger_drags_a_handle_without_scrolling_and_scrolls_elsewhere(visit):
    page = visit("summary", **PHONE)
    touch = page.context.new_cdp_session(page)

    def swipe_up(x, y):
        for step in range(8):
            touch.send(
                "Input.dispatchTouchEvent",
                {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y - 9 * step}]},
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(page)
        return page.eval_on_selector("[data-testid=stMain]", "node => node.scrollTop")

    x, y = middle(page.locator(".handle").first)
    assert swipe_up(x, y) == 0 and "ols" in query(page)
    before = picture(page)
    assert swipe_up(x - 130, y + 50) > 0 and picture(page) == before


def test_the_keyboard_reaches_and_moves_everything_with_a_visible_focus(visit):
    page = visit("summary")
    page.locator("h1").focus()
    stops = page.locator(".stage :is(button, input, summary):visible").count()
    for _ in range(stops):
        page.keyboard.press("Tab")
        assert (
            page.evaluate(
                "document.activeElement.matches('.stage *') && getComputedStyle(document.activeElement).outlineStyle"
            )
            == "solid"
        )

    page.locator(".handle").first.press("ArrowUp")
    page.locator(MAIN).press("ArrowRight")
    settle(page)
    assert query(page)["ols"] == "3.4_0.76"
    expect(page.locator(MAIN)).to_have_attribute("aria-valuetext", f"Price λ = {query(page)['lam']}")


def test_the_description_is_announced_once_after_it_settles(visit):
    page = visit("fee")
    page.eval_on_selector(".stage > [aria-live]", RECORD, {"childList": True})
    page.evaluate(
        """async () => {
          const slider = document.querySelector('.main-control input[type=range]');
          for (let step = 0; step < 20; step++) {
            slider.stepUp();
            slider.dispatchEvent(new Event('input'));
            await new Promise(requestAnimationFrame);
          }
        }"""
    )
    page.wait_for_function("seen.length")
    assert page.evaluate("seen") == [description(page)]


def serious_faults(page):
    ours = {"include": [["[data-testid=stMainBlockContainer]"]]}
    found = Axe().run(page, context=ours).response["violations"]
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in found if fault["impact"] in ("serious", "critical")]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, theme):
    page = visit(color_scheme=theme)
    for path in each_page(page, (*PATHS, "check", "lab")):
        assert not serious_faults(page), path
    for name in ("Lessons", "Glossary", "Share"):
        click(page, name)
        page.wait_for_selector("dialog :is(a, details)")
        assert not serious_faults(page), name
        click(page, "Close")
    for view in ("present", "figure"):
        assert not serious_faults(visit(f"lift?view={view}", color_scheme=theme)), view


def test_every_link_in_the_teaching_plans_opens_its_state(visit, server):
    links = set(re.findall(r"\(http://localhost:8501/(.*?)\)", (SITE / "docs/teaching.md").read_text(encoding="utf-8")))
    assert len(links) >= 20
    page = visit()
    for link in sorted(links):
        page.goto(server.url + link)
        page.wait_for_selector(".card" if link.startswith("check") else SETTLED)
        asked = dict(pair.split("=") for pair in link.partition("?")[2].split("&") if pair)
        assert asked.items() <= query(page).items(), link  # the stage drops or changes whatever it cannot use
