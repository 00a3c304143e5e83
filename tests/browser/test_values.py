"""Whose values a picture shows, and what Back and a reload bring back."""

import pytest
from playwright.sync_api import expect

from tests.browser.doing import (
    STEP,
    arrive,
    click,
    description,
    drag,
    follow,
    on_both_hosts,
    picture,
    query,
    type_value,
)
from tests.harness import middle, settle


def explore(page, name):
    follow(page, f"{name}?step=explore")
    arrive(page, name, "explore")


def with_a_seventh_dot(visit):
    page = visit("sticks?step=explore")
    x, y = middle(page.locator(".plot").first)
    page.mouse.click(x - 80, y - 120)
    settle(page)
    assert description(page).startswith("7 dots")
    return page, query(page)["dots"]


@on_both_hosts
def test_only_explore_travels_and_nothing_else_overwrites_it(visit):
    page, dots = with_a_seventh_dot(visit)
    page.locator(".onward").click()
    arrive(page, "bowl")
    assert query(page) == {} and page.locator(".point").count() == 6
    type_value(page, "Weight w", "2")
    explore(page, "bowl")
    assert query(page) == {"step": "explore", "dots": dots}
    expect(page.locator(f"{STEP} .whose")).to_contain_text("Dots")
    click(page, "Jump to the best")
    settle(page)

    follow(page, "sticks?w=1.5&dots=2_1")  # as from a question
    arrive(page, "sticks", "explore")
    drag(page, page.get_by_label("Dot 1 at"), -30, 30)
    explore(page, "units")
    assert query(page)["dots"] == dots
    page.go_back()
    arrive(page, "sticks", "explore")
    assert description(page).startswith("1 dots")
    click(page, "Use my own")
    settle(page)
    assert query(page)["dots"] == dots


def test_leaving_a_link_in_mid_glide_keeps_the_readers_own(visit):
    page = visit("trench?step=noise")
    type_value(page, "Noise", "2.2")
    follow(page, "trench?step=noise&noise=0.5")
    expect(page.locator(f"{STEP} .whose")).to_contain_text("link")
    type_value(page, "Noise", "1")
    click(page, "Reset")
    click(page, "Use my own")
    page.wait_for_timeout(900)
    assert query(page) == {"step": "noise", "noise": "2.2"}


def test_a_steps_changes_stay_with_it(visit):
    page = visit("trench?step=stretch")
    type_value(page, "Correlation", "0")
    changed = picture(page)
    explore(page, "lift")
    assert query(page) == {"step": "explore"}
    follow(page, "trench?step=stretch")
    arrive(page, "trench", "stretch")
    assert picture(page) == changed
    click(page, "Next")
    arrive(page, "trench", "floor")
    assert query(page) == {"step": "floor"}


def test_a_value_that_another_lesson_cannot_take_comes_back_whole(visit):
    page = visit("trench?step=explore")
    type_value(page, "Correlation", "1")
    explore(page, "lasso")
    type_value(page, "Price λ", "8")
    assert query(page)["rho"] == "0.99"
    explore(page, "lift")
    assert (query(page)["rho"], query(page)["lam"]) == ("1", "8")
    expect(page.locator(STEP).get_by_label("Correlation, typed")).to_be_visible()


def test_back_brings_back_what_a_later_reset_cleared(visit):
    page, dots = with_a_seventh_dot(visit)
    explore(page, "bowl")
    click(page, "Reset")
    settle(page)
    assert query(page) == {"step": "explore"}
    page.go_back()
    arrive(page, "sticks", "explore")
    assert query(page)["dots"] == dots and description(page).startswith("7 dots")


@on_both_hosts
@pytest.mark.endurance
def test_a_link_and_a_reload_give_the_same_picture_and_reset_undoes_it(visit):
    page = visit("trench?step=explore")
    fresh = picture(page)
    type_value(page, "Correlation", "0,95")
    click(page, "New sample")
    drag(page, page.get_by_label("Your model, at"), 30, 40)
    expected = picture(page)
    assert picture(visit(page.url.rpartition("/")[2])) == expected != fresh
    page.reload()
    settle(page)
    assert picture(page) == expected
    click(page, "Reset")
    settle(page)
    assert picture(page) == fresh and query(page) == {"step": "explore"}


@on_both_hosts
def test_quick_backs_leave_the_history_whole(visit):
    page, names = visit("sticks"), ["sticks", "bowl", "two-weights", "trench", "fee"]
    for name in names[1:]:
        page.locator(".onward").click()
        arrive(page, name)
    length = page.evaluate("history.length")
    for pause in (120, 25):
        page.evaluate("pause => [0, 1, 2].forEach(k => setTimeout(() => history.back(), k * pause))", pause)
        page.wait_for_url("**/bowl*")
        expect(page.locator("h1")).to_have_text("The bowl")
        page.wait_for_timeout(500)
        for name in names[2:]:
            page.go_forward()
            page.wait_for_selector(f".figure[data-shows^='{name}']")
            assert f"/{name}" in page.url and page.evaluate("history.length") == length


@on_both_hosts
def test_back_from_the_glossary_returns_to_the_very_place(visit):
    page = visit("balance?step=fee")
    type_value(page, "Price λ", "3")
    page.mouse.wheel(0, 60)
    page.wait_for_timeout(300)
    place, before = page.evaluate("scrollY"), picture(page)
    for search, lesson, step in [("condition", "lift", "condition"), ("derivative", "balance", "slope")]:
        page.mouse.click(*middle(page.get_by_text("Glossary", exact=True)))
        page.keyboard.type(search)
        page.locator("dialog dd a").first.click()
        arrive(page, lesson, step)
        page.go_back()
        arrive(page, "balance", "fee")
        assert (page.evaluate("scrollY"), picture(page)) == (place, before)


@on_both_hosts
def test_an_old_home_link_opens_its_picture_on_the_summary(visit, host):
    page = visit("?lam=4&ols=2_-1")
    arrive(page, "summary", "explore")
    assert page.url == host.link("summary?step=explore&lam=4&ols=2_-1") and page.evaluate("history.length") == 2
    assert "λ = 4 " in description(page) and "(2.00, −1.00)" in description(page)


@on_both_hosts
def test_bad_values_fall_back_to_valid_ones(visit):
    page = visit("trench?rho=7&noise=<b>&show=4d&probe=1_2_3&view=nothing")
    assert query(page) == {"step": "explore", "rho": "1", "probe": "1_2"} and "not unique" in description(page)
    type_value(page, "Noise", "lots")
    expect(page.get_by_role("alert").filter(has_text="Noise takes a number from 0 to 4")).to_be_visible()
    assert "noise" not in query(page)
