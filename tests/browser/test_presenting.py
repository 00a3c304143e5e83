import pytest
from playwright.sync_api import expect

from ridge_walkthrough.course.lessons import road
from tests.browser.doing import (
    MAIN,
    STEP,
    arrive,
    click,
    follow,
    hold,
    on_both_hosts,
    on_screen,
    query,
    reach,
    type_value,
)
from tests.browser.test_steps import FAULTS
from tests.course.steps import LESSONS
from tests.harness import settle


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
@pytest.mark.endurance
def test_a_clicker_walks_the_whole_course_and_every_step_fits_the_screen(visit, size):
    page, faults = visit("?view=present", size=size, reduced_motion="reduce"), []
    assert page.eval_on_selector(".figure", "node => parseFloat(getComputedStyle(node).fontSize)") > size[1] / 45
    for name, lesson in LESSONS.items():
        if lesson is road(aside=True)[0]:  # the main road has led to the self-check
            expect(page.locator(".card")).to_contain_text("Question 1 of")
            follow(page, name)
        for step in lesson.views:
            reach(page, name, step)
            faults += [f"{name}/{step}: {fault}" for fault in page.evaluate(FAULTS)]
            if lesson.views[step].options:
                page.keyboard.press("a")
            if not on_screen(page, f".bar, {STEP} :is(h2, .desk, .formula, .maths)"):
                faults.append(f"{name}/{step} does not fit")
            page.keyboard.press("PageDown")
    assert not faults, "\n".join(faults)
    expect(page.locator(".card")).to_contain_text("Question 1 of")


def test_the_clicker_goes_through_the_self_check_and_back(visit):
    page = visit("check?view=present", wait=".card")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".card")).to_contain_text("Question 2 of")
    page.keyboard.press("PageUp")
    page.keyboard.press("a")
    expect(page.locator("[data-verdict=right]")).to_have_text("−2")
    page.keyboard.press("PageUp")
    arrive(page, "spectra", "explore")
    page.goto(page.url.replace("spectra?step=explore", "check?q=type-the-share-at-the-spike"))
    page.wait_for_selector(".card")
    page.keyboard.press("PageDown")
    expect(page.locator("h1")).to_contain_text("fat")
    page.keyboard.press("PageUp")
    expect(page.locator(".card")).to_contain_text("What share of OLS")
    page.keyboard.press("Escape")
    assert query(page) == {"q": "type-the-share-at-the-spike"}
    assert page.evaluate("localStorage['ridge-walkthrough.progress']") is None


@on_both_hosts
def test_no_press_is_dropped_while_the_page_changes(visit):
    page = visit("trench?step=explore&view=present")
    for _ in range(3):
        page.keyboard.press("PageDown")
    arrive(page, "fee", "length")
    for _ in range(4):
        page.keyboard.press("ArrowLeft")
    arrive(page, "trench", "disagree")


@on_both_hosts
def test_the_presenters_keys(visit):
    page = visit("fee?step=price")
    click(page, "Present")
    expect(page.locator(f"{STEP} .text p").first).to_be_hidden()
    expect(page.locator(f"{STEP} .maths")).to_be_visible()

    page.keyboard.press("Space")
    page.wait_for_function("document.querySelector('.figure').dataset.frame > 30")
    page.keyboard.press("Space")
    settle(page)
    assert "lam" in query(page)

    type_value(page, "Price λ", "7")
    page.locator(STEP).get_by_label("typed exactly").focus()
    page.keyboard.press("q")
    expect(page.locator("dialog .reply")).to_have_text("")
    page.keyboard.press("a")
    expect(page.locator("dialog [data-verdict=right]")).to_have_text("(1, 1)")
    page.keyboard.press("?")
    expect(page.locator("dialog[open]")).to_contain_text("Page Down")
    page.keyboard.press("Escape")
    expect(page.locator(STEP).get_by_label("typed exactly")).to_have_value("7")

    list(hold(page, [0.3]))
    page.mouse.up()
    expect(page.locator(MAIN)).not_to_be_focused()
    page.keyboard.press("ArrowRight")
    arrive(page, "fee", "cheapest")
    page.keyboard.press("Escape")
    settle(page)
    assert query(page) == {"step": "cheapest"} and on_screen(page, f"{STEP} :is(h2, .text, .desk)")
    assert page.evaluate("localStorage['ridge-walkthrough.progress']") is None
