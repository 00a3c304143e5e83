"""The words drive the picture: by scrolling, by the buttons and by the keys, on every kind of screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.doing import (
    MAIN,
    PHONE,
    RECORD,
    STEP,
    arrive,
    click,
    description,
    drag,
    follow,
    hold,
    long,
    on_both_hosts,
    on_screen,
    picture,
    query,
    reach,
    type_value,
)
from tests.course.steps import LESSONS
from tests.harness import SETTLED, middle, settle

FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8").partition("\n")[2].rstrip(";\n")
SCREENS = {
    "laptop": {"size": (1366, 768)},
    "small laptop": {"size": (1024, 768)},
    "phone": PHONE,
    "short phone": PHONE | {"size": (390, 664)},
    "phone on its side": PHONE | {"size": (844, 390)},
}


def faults_at_the_ends(page):
    """Of the main slider, which must also stay under the hand while the numbers above it change."""
    slider = page.locator(MAIN)
    place = slider.bounding_box()
    for end in ("min", "max"):
        slider.evaluate(f"node => {{ node.value = node.{end}; node.dispatchEvent(new Event('input')); }}")
        page.wait_for_selector(SETTLED)
        yield from page.evaluate(FAULTS)
        if abs(slider.bounding_box()["y"] - place["y"]) > 2:
            yield "the slider has moved"


@pytest.mark.parametrize(
    ("screen", "host"),
    [long("laptop", "static"), ("phone", "server"), *(long(each, "server") for each in SCREENS if each != "phone")],
    indirect=["host"],
)
def test_every_step_is_legible_and_within_reach(visit, screen):
    page, faults = visit("fee", reduced_motion="reduce", **SCREENS[screen]), []
    for name, lesson in LESSONS.items():
        follow(page, lesson.path)
        for step, view in lesson.views.items():
            reach(page, name, step)
            assert description(page) == view.picture({}).description
            faults += [f"{name}/{step}: {fault}" for fault in page.evaluate(FAULTS)]
            if screen == "small laptop" and page.locator(MAIN).count():
                faults += [f"{name}/{step}: {fault}" for fault in faults_at_the_ends(page)]
            page.keyboard.press("ArrowRight")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("screen", [long("laptop"), "short phone", long("phone on its side")])
def test_scrolling_reaches_every_step_and_shows_a_control_only_beside_its_picture(visit, screen):
    page = visit("trench", reduced_motion="reduce", **SCREENS[screen])
    walk = """async (stride) => {
      const [steps, strays] = [[], []];
      const story = document.querySelector('.story');
      do {
        scrollBy(0, stride);
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        const step = document.querySelector('.step[aria-current]');
        if (steps.at(-1) !== step.dataset.step) steps.push(step.dataset.step);
        const figure = document.querySelector('.figure').getBoundingClientRect();
        for (const slider of document.querySelectorAll('.step input[type=range]')) {
          const { x, y, height } = slider.getBoundingClientRect();
          const reachable = document.elementFromPoint(x + 9, y + height / 2) === slider;
          const beside = step.contains(slider) && figure.top >= 0 && figure.bottom <= innerHeight;
          if (reachable && !beside) strays.push(scrollY);
        }
      } while (scrollY > 0 && story.getBoundingClientRect().bottom > innerHeight + 40);
      return [steps, strays];
    }"""
    steps = list(LESSONS["trench"].views)
    assert page.evaluate(walk, 37) == [steps, []]
    page.evaluate("scrollBy(0, -120)")
    assert page.evaluate(walk, -37) == [steps[::-1], []]


@on_both_hosts
def test_a_picture_depends_on_its_step_alone(visit):
    page = visit("two-bowls?step=collapse")
    linked = picture(page)
    for route in (["Next", "Back"], ["Back", "Back", "Back", "Next", "Next", "Next"]):  # most of them in mid-glide
        for name in route:
            click(page, name)
            page.wait_for_timeout(130)
        arrive(page, "two-bowls", "collapse")
        assert picture(page) == linked
    page.get_by_label("Step 1:").click()
    arrive(page, "two-bowls", "cost")
    page.get_by_label("Step 6:").click()
    arrive(page, "two-bowls", "collapse")
    page.wait_for_timeout(500)
    assert picture(page) == linked and query(page) == {"step": "collapse"} and on_screen(page, f"{STEP} :is(h2, .desk)")


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_a_step_glides_unless_motion_is_reduced_and_its_words_hold_still(visit, motion, glides):
    page = visit("two-bowls?step=collapse", reduced_motion=motion)
    page.eval_on_selector(".figure", RECORD, {"attributeFilter": ["data-frame"]})
    page.eval_on_selector("[data-step=too-far]", RECORD.replace("seen", "words"), {"childList": True, "subtree": True})
    click(page, "Next")
    arrive(page, "two-bowls", "too-far")
    assert (page.evaluate("seen.length") > 5) == glides and page.evaluate("new Set(words).size") <= 3


@on_both_hosts
def test_numbers_follow_the_control_and_a_task_notices_success(visit):
    page = visit("sticks?step=stick")
    expect(page.locator(f"{STEP} .done")).to_be_hidden()
    assert len(set(hold(page, [0.1, 0.3, 0.6]))) == 3
    page.mouse.up()
    type_value(page, "Weight w", "1.875")
    assert page.locator(f"{STEP} [data-number]").all_text_contents() == ["1.5", "1.5", "0.00"]
    expect(page.locator(f"{STEP} .done")).to_be_visible()
    place = page.evaluate("scrollY")
    drag(page, page.locator(".handle"), 120, 160)
    expect(page.locator(f"{STEP} .done")).to_be_hidden()
    assert page.evaluate("scrollY") == place and query(page)["step"] == "stick"


@on_both_hosts
def test_a_prediction_moves_the_picture_or_reveals_a_mark_and_is_not_scored(visit):
    page = visit("trench?step=two-people")
    page.locator(f"{STEP} .option").first.click()
    expect(page.locator(".labels").last).to_contain_text("(50.0, −48.0)")
    follow(page, "balance?step=square-on")
    arrive(page, "balance", "square-on")
    assert "pull" not in description(page)
    page.locator(f"{STEP} .option").first.click()
    expect(page.locator(".labels")).to_contain_text("data’s pull")
    click(page, "Reset")
    expect(page.locator(".labels")).not_to_contain_text("data’s pull")
    assert not page.locator(f"{STEP} [data-verdict]").count()
    assert page.evaluate("localStorage['ridge-walkthrough.progress']") is None


@on_both_hosts
def test_an_answered_prediction_survives_a_reload_and_travels_in_a_link(visit):
    page = visit("sweep?step=six", **SCREENS["short phone"])
    page.locator(f"{STEP} .option").last.tap()
    settle(page)
    assert on_screen(page, f"{STEP} .reply") and "w₆" in description(page)
    reply = page.inner_text(f"{STEP} .reply")
    page.reload()
    for each in (page, visit(page.url.rpartition("/")[2])):
        arrive(each, "sweep", "six")
        assert each.inner_text(f"{STEP} .reply") == reply and "w₆" in description(each)


def test_once_all_is_still_the_figure_is_of_the_step_on_screen(visit):
    page = visit("trench?step=stretch")
    list(hold(page, [0.3]))
    page.mouse.wheel(0, 800)
    arrive(page, "trench", "floor")
    page.mouse.move(300, 300)
    page.mouse.up()
    arrive(page, "trench", "floor")

    page.get_by_label("Step 8:").click()
    page.evaluate("setTimeout(() => scrollTo(0, scrollY + 1), 40)")  # cuts the smooth scroll short
    page.wait_for_timeout(600)
    box = page.locator(STEP).bounding_box()
    assert box["y"] < 768 and box["y"] + box["height"] > 400


def test_a_move_just_as_the_page_comes_to_rest_does_not_fall_back(visit):
    page = visit("trench?step=stretch")
    settle(page)
    page.eval_on_selector("[data-step=resamples]", RECORD, {"attributeFilter": ["aria-current"]})
    page.get_by_label("Step 6:").evaluate(
        "dot => { setTimeout(() => dot.click(), 199); dispatchEvent(new PointerEvent('pointerup')); }"
    )
    arrive(page, "trench", "resamples")
    assert page.evaluate("seen.length") == 1


def test_back_from_the_ending_is_explore(visit):
    page = visit("trench?step=explore", reduced_motion="reduce")
    page.keyboard.press("ArrowRight")
    assert on_screen(page, ".keep")
    page.keyboard.press("ArrowLeft")
    arrive(page, "trench", "explore")
    assert on_screen(page, f"{STEP} .desk")


@on_both_hosts
def test_the_readers_tries_trace_the_bowl(visit):
    page = visit("bowl?step=tries")
    list(hold(page, [0.05 + 0.09 * k for k in range(11)]))
    page.mouse.up()
    expect(page.locator(f"{STEP} .done")).to_be_visible()
    settle(page)
    traced = picture(page)
    page.reload()
    arrive(page, "bowl", "tries")
    assert picture(page) == traced and len(query(page)["tries"].split("_")) >= 11


def test_a_cell_of_the_table_is_typed(visit):
    page = visit("formula?step=gram")
    cell = page.locator(STEP).get_by_label("x₁, row 1")
    cell.fill("-3")
    expect(page.locator(".labels")).to_contain_text("(−3)×(−3) + 1×1 + 0×0 = 10")
    cell.fill("50")
    expect(page.locator(f"{STEP} .cells .problem")).to_contain_text("whole number from −9 to 9")
    cell.fill("")
    cell.blur()
    expect(cell).to_have_value("9")


@pytest.mark.parametrize("how", ["hover", "focus", "tap"])
def test_a_coloured_word_lights_up_its_mark(visit, how):
    page = visit("trench?step=noise", **(PHONE if how == "tap" else {}))
    getattr(page.locator(f"{STEP} [data-mark=truth]"), how)()
    expect(page.locator(".labels text:not(.dimmed)")).to_have_text(["truth"])
    assert page.locator(".trace:not(.dimmed)").count() == 1
    click(page, "Next")
    expect(page.locator(".dimmed")).to_have_count(0)


def test_page_down_scrolls_a_fresh_lesson_and_turning_a_phone_keeps_the_step(visit):
    page = visit("fee")
    page.keyboard.press("PageDown")
    page.wait_for_function("scrollY > 400")
    page = visit("fee?step=cheapest", **PHONE)
    for width, height in [(844, 390), (390, 844)]:
        page.set_viewport_size({"width": width, "height": height})
        arrive(page, "fee", "cheapest")
        assert on_screen(page, f"{STEP} h2")


@on_both_hosts
def test_a_finger_drags_a_handle_without_scrolling_and_scrolls_elsewhere(visit):
    page = visit("summary?step=path", **PHONE)
    touch, start = page.context.new_cdp_session(page), page.evaluate("scrollY")

    def swipe_up(x, y):
        for step in range(8):
            points = [{"x": x, "y": y - 9 * step}]
            touch.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        settle(page)
        return page.evaluate("scrollY") - start

    x, y = middle(page.locator(".handle").first)
    assert swipe_up(x, y) == 0 and "ols" in query(page)
    assert swipe_up(x - 200, y) > 0 and page.locator(MAIN).count()


@on_both_hosts
def test_the_home_page_shows_the_route_and_the_way_back(visit):
    page = visit()
    assert (
        page.locator(".route li:has(svg path)").count() == len(LESSONS) - 1 and not page.get_by_text("Continue").count()
    )
    page.locator(".route a", has_text="The trench").first.click()
    arrive(page, "trench")
    click(page, "Next")
    arrive(page, "trench", "stretch")
    again = page.context.new_page()
    again.goto(page.url.partition("trench")[0])
    again.get_by_text("Continue: The trench").click()
    arrive(again, "trench", "stretch")


@on_both_hosts
def test_a_side_trip_leaves_the_main_road_and_names_what_it_needs(visit):
    page = visit("spectra?step=fewer")
    type_value(page, "Pieces to learn from", "101")
    miss = LESSONS["spectra"].views["fewer"].picture({"rows": 101}).numbers["ols_miss:1"]
    expect(page.locator(f"{STEP} .readouts").first).to_contain_text(miss)
    expect(page.locator(".masthead .bead")).to_have_count(18)
    page.locator(".turnings").get_by_text("Double descent").click()
    arrive(page, "double-descent")
    page.locator(".needs").get_by_text("The lift").click()
    arrive(page, "lift")
