"""Sharing, saving and embedding."""

import io
import re
from xml.etree import ElementTree

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from ridge_walkthrough.hosts.streamlit import network
from tests.browser.doing import (
    MAIN,
    PHONE,
    STEP,
    click,
    description,
    follow,
    on_both_hosts,
    on_screen,
    reach,
    type_value,
)
from tests.course.steps import LESSONS
from tests.harness import COMMAND, SETTLED, Server, Site, eventually, serving, settle


def test_a_closed_app_offers_the_room_no_address(visit):
    page = visit("fee")
    click(page, "Share")
    expect(page.locator("dialog")).to_contain_text("--classroom")
    assert not page.locator(".qr").count() and not page.get_by_label("link", exact=True).is_visible()


@pytest.mark.skipif(not network.lan_address(), reason="this computer is on no network")
def test_an_open_app_shares_its_network_address_as_a_link_and_a_qr_code(visit):
    with Server(command=[*COMMAND, "--classroom"]) as site:
        page = visit("fee?lam=3&view=present", site=site, permissions=["clipboard-read"])
        page.keyboard.press("s")
        click(page, "Copy link")
        link = f"http://{network.lan_address()}:{site.port}/fee?step=explore&lam=3"
        assert page.evaluate("navigator.clipboard.readText()") == link
        assert zxingcpp.read_barcode(Image.open(io.BytesIO(page.locator(".qr").screenshot()))).text == link


def test_the_presenter_picks_the_network_and_it_stays_picked(visit):
    offers = [{"network": name, "link": f"http://{name}/fee", "qr": "data:,"} for name in ("cable", "wifi")]
    page = visit("fee", before=lambda page: page.route("**/api/share", lambda route: route.fulfill(json=offers)))
    click(page, "Share")
    page.get_by_label("The students’ network").select_option("wifi")
    page.mouse.click(5, 400)
    expect(page.locator("dialog")).to_have_count(0)
    click(page, "Share")
    expect(page.get_by_label("link", exact=True)).to_have_value("http://wifi/fee")


@on_both_hosts
@pytest.mark.parametrize("view", ["page", "present"])
def test_a_lesson_prints_each_step_with_its_own_picture_and_no_slider(visit, view):
    page = visit(f"trench?step=noise&view={view}", color_scheme="dark")
    type_value(page, "Noise", "2")
    shown = description(page)
    click(page, "Share")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    expected = [
        shown if step == "noise" else view.picture({}).description for step, view in LESSONS["trench"].views.items()
    ]
    figures = page.locator(".step .figure:visible:has(.trace)")
    assert figures.evaluate_all("nodes => nodes.map(node => node.ariaLabel)") == expected
    assert not page.locator("input:visible, .stage:visible, .masthead:visible, dialog:visible").count()
    expect(page.locator(".step .text > p:visible")).to_have_count(page.locator(".step .text > p").count())
    assert page.eval_on_selector(".printed .labels g", "node => node.getAttribute('stroke')") == "#fcfbf8"
    corner = Image.open(io.BytesIO(page.screenshot())).convert("L").getpixel((1360, 5))
    assert corner > 240
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator(".figure").count() == 1


def test_the_lab_prints_its_picture_and_weights_and_no_buttons(visit):
    page = visit("lab?data=longley", wait=".weights")
    shown = description(page)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert page.locator(".figure:visible:has(.trace)").get_attribute("aria-label") == shown
    assert page.locator(".weights").is_visible() and not page.locator(".rw :is(button, input):visible").count()


def test_a_question_prints_its_picture_in_the_colours_for_paper(visit):
    page = visit("check?q=find-the-corner", color_scheme="dark")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert page.locator(".figure:visible .labels g").get_attribute("stroke") == "#fcfbf8"


def test_a_handout_says_which_pictures_did_not_load_and_has_them_the_next_time(visit):
    with_none = []
    page = visit("trench", before=lambda page: page.route("**/stills/*", lambda route: with_none.append(route.abort())))
    eventually(lambda: page.wait_for_timeout(50) or with_none)  # routes run only while Playwright is called
    page.unroute("**/stills/*")
    for missing in (len(LESSONS["trench"].views) - 1, 0):
        page.wait_for_timeout(500)
        page.evaluate("dispatchEvent(new Event('beforeprint'))")
        assert page.get_by_text("This picture had not loaded").count() == missing
        page.evaluate("dispatchEvent(new Event('afterprint'))")


@on_both_hosts
def test_printing_keeps_the_readers_place_and_the_fonts(visit, host):
    page = visit("trench?step=resamples")
    settle(page)
    before = page.url, page.evaluate("scrollY")
    page.evaluate("window.faces = [...document.fonts].filter(each => each.family.includes('Walkthrough'))")
    page.pdf()
    page.wait_for_timeout(600)
    assert (page.url, page.evaluate("scrollY")) == before
    if isinstance(host, Site):  # the app's files may be kept for good, so the browser has them back at once
        assert page.evaluate("faces.length && faces.every(each => document.fonts.has(each))")


@on_both_hosts
def test_a_figure_is_saved_whole(visit):
    page = visit("two-bowls?lam=5")
    click(page, "Share")
    files = {}
    for kind in ("SVG", "PNG"):
        with page.expect_download() as download:
            click(page, f"Save as {kind}")
        files[kind] = download.value.path()
    text = " ".join(ElementTree.parse(files["SVG"]).getroot().itertext())
    assert all(words in text for words in ("What each weight pays", "lowest total", "height y", "Price λ: 5"))
    assert text.count("font/woff2;base64") == 2
    image = Image.open(files["PNG"]).convert("RGB")
    assert (
        image.width > 1500
        and sum(count for count, colour in image.getcolors(10**6) if colour == (0xB5, 0x47, 0)) > 5000
    )


@on_both_hosts
def test_the_snippet_works_in_a_page_on_another_origin(visit, tmp_path):
    page = visit("summary?lam=3")
    click(page, "Share")
    (tmp_path / "index.html").write_text(page.get_by_label("snippet").input_value())
    with serving(tmp_path) as course_site:
        page.goto(course_site.url)
        frame = page.frame_locator("iframe")
        expect(frame.locator(SETTLED)).to_have_attribute("aria-label", re.compile("λ = 3 "))
        frame.locator(MAIN).press("End")
        expect(frame.locator(SETTLED)).to_have_attribute("aria-label", re.compile("λ = 1,000 "))
        frame.get_by_role("button", name="Reset").click()
        expect(frame.locator(SETTLED)).to_have_attribute("aria-label", re.compile("λ = 3 "))
        expect(frame.locator(".masthead")).to_be_hidden()
        expect(frame.locator(".ending")).to_be_hidden()


@on_both_hosts
@pytest.mark.endurance
def test_every_figure_fits_the_snippets_frame_in_a_narrow_column(visit):
    page = visit("?step=wild&view=figure", size=(740, 540))
    for name, lesson in LESSONS.items():
        follow(page, f"{lesson.path}?step=explore")
        reach(page, name, "explore")
        assert on_screen(page, f".figure, .bar, {STEP} :is(.desk, .formula)"), name
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight"), name
    follow(page, "lab")
    expect(page.locator("h1")).to_contain_text("fat")
    assert on_screen(page, f".figure, .bar, {STEP} :is(.desk, .formula)")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


@pytest.mark.parametrize("path", ["lab", "check?q=find-the-corner"])
def test_the_tools_fit_a_phone(visit, path):
    page = visit(path, **PHONE)
    page.locator("input[type=range]").scroll_into_view_if_needed()
    assert on_screen(page, ".figure, .main-control") and page.evaluate("document.documentElement.scrollWidth") == 390
