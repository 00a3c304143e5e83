import json

from playwright.sync_api import expect

from tests.browser.steps import LESSONS, arrive, click, query, type_value

TOTAL = sum(len(lesson.questions) for lesson in LESSONS.values())
KEY = "ridge-walkthrough.progress"


def test_progress_survives_a_reload_shows_in_the_masthead_and_can_be_cleared(visit):
    sent = []
    page = visit("sticks", before=lambda page: page.on("websocket", lambda socket: socket.on("framesent", sent.append)))
    expect(page.locator(".option")).to_have_count(4)
    sent.clear()
    page.locator(".option", has_text="−2").click()
    expect(page.locator(".reply")).to_contain_text("Right.")
    page.locator(".option", has_text="+2").click()  # only the first answer counts
    assert not sent
    page.reload()
    expect(page.locator(".score")).to_have_text(f"1/{TOTAL}")
    expect(page.locator(".bead[data-done=true]")).to_have_count(1)
    page.get_by_role("link", name="Self-check").click()
    expect(page.locator(".tally")).to_have_text(f"1 right, 0 missed, {TOTAL - 1} to go")
    click(page, "Clear my progress")
    click(page, "Clear it")
    expect(page.locator(".score")).to_have_text("")


def test_a_miss_links_to_its_own_numbers_and_a_retry_has_new_ones(visit):
    page = visit("check?q=charged-intercept", wait=".card .option")
    prompt = page.inner_text(".prompt")
    page.locator(".option:text-is('0')").click()
    expect(page.locator(".reply")).to_contain_text("Not quite")
    page.locator(".misses a").click()
    arrive(page, "intercept")
    assert f"average y of {query(page)['shift']}" in prompt and f"λ = {query(page)['lam']}" in prompt
    page.go_back()
    prompt = page.inner_text(".prompt")
    click(page, "Again, with new numbers")
    assert page.inner_text(".prompt") != prompt


def test_a_question_is_answered_by_moving_the_figure(visit):
    page = visit("check?q=fit-by-hand")
    click(page, "That is my answer")
    expect(page.locator(".reply")).to_contain_text("Not quite")
    click(page, "Try again")
    type_value(page, "Slope w", "0.8")
    click(page, "That is my answer")
    expect(page.locator(".tally")).to_contain_text("1 right, 0 missed")
    for _ in range(TOTAL):
        click(page, "Next question" if page.get_by_text("Next question").count() else "Back to the first")
    assert query(page) == {"q": "fit-by-hand"}


def test_version_1_progress_opens_whole_and_mangled_progress_does_no_harm(visit):
    saved = {
        "version": 1,
        "answers": {
            "big-gaps": {"right": True, "query": ""},
            "through-zero": {"right": False, "query": "data=cross&lam=2"},
        },
    }
    for text, tally in [
        (json.dumps(saved), "1 right, 1 missed"),
        ("{]", "0 right"),
        ('{"answers": {"big-gaps": 7}}', "0 right"),
    ]:
        page = visit(
            "check",
            wait=".card",
            before=lambda page, text=text: page.add_init_script(f"localStorage['{KEY}'] = {text!r}"),
        )
        expect(page.locator(".tally")).to_contain_text(tally)


def test_the_glossary_opens_over_the_lesson_and_keeps_the_place(visit):
    page = visit("balance?lam=3")
    page.mouse.wheel(0, 900)
    page.locator(".pager").scroll_into_view_if_needed()
    page.wait_for_timeout(500)
    place = page.locator(".pager").bounding_box()
    page.mouse.click(*(page.get_by_text("Glossary", exact=True).bounding_box()[axis] + 9 for axis in "xy"))
    page.get_by_label("Search the glossary").fill("condition")
    expect(page.locator("dialog dt")).to_have_text(["Condition number"])
    click(page, "Close")
    assert page.locator(".pager").bounding_box() == place and query(page) == {"lam": "3"}
