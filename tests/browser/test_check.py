import json

import pytest
from playwright.sync_api import expect

from tests.browser.doing import arrive, click, drag, on_both_hosts, query, type_value
from tests.course.steps import LESSONS
from tests.course.test_links import PROGRESS

TOTAL = sum(len(lesson.script.questions) for lesson in LESSONS.values())
KEY = "ridge-walkthrough.progress"


def holding(text):
    return lambda page: page.add_init_script(f"localStorage['{KEY}'] ??= {text!r}")


def pick(page, text):
    page.locator(".card, .ending").locator(".option").get_by_text(text, exact=True).click()


@on_both_hosts
def test_progress_survives_a_reload_shows_in_the_masthead_and_can_be_cleared(visit):
    sent = []
    page = visit("sticks", before=lambda page: page.on("websocket", lambda socket: socket.on("framesent", sent.append)))
    pick(page, "−2")
    expect(page.locator(".ending .reply")).to_contain_text("Right.")
    pick(page, "+2")  # only to read its reply
    assert not [message for message in sent if "residual-sign" in str(message)]
    page.reload()
    expect(page.locator(".score")).to_have_text(f"1/{TOTAL}")
    expect(page.locator(".bead[data-done=true]")).to_have_count(1)
    page.get_by_role("link", name="Self-check").click()
    expect(page.locator(".tally")).to_have_text(f"First try: 1 right, 0 missed. Latest: 1 right. {TOTAL - 1} to go.")
    click(page, "Clear my progress")
    click(page, "Clear it")
    expect(page.locator(".score")).to_have_text("")


def test_the_first_try_and_the_latest_are_both_kept_and_shown(visit):
    page = visit("check", wait=".card")
    pick(page, "+2")
    pick(page, "−2")
    expect(page.locator(".reply")).to_contain_text("First try: missed. Latest: right.")
    click(page, "Try again")
    expect(page.locator(".tally")).to_contain_text("First try: 0 right, 1 missed. Latest: 1 right.")
    page.get_by_label("Question 4.").click()
    pick(page, "The one with two misses")
    click(page, "Try again")
    pick(page, "The one that hits a dot")
    expect(page.locator(".card .eyebrow")).to_contain_text("First try: right. Latest: missed.")
    expect(page.locator(".score")).to_have_text(f"1/{TOTAL}")


def test_a_miss_links_to_its_own_numbers_back_keeps_them_and_a_retry_has_new_ones(visit):
    page = visit("check?q=charged-intercept", wait=".card .option")
    prompt = page.inner_text(".prompt")
    pick(page, "0")
    for link in (".misses a", ".card a"):
        page.locator(link).click()
        arrive(page, "intercept", "explore")
        assert f"average y of {query(page)['shift']}" in prompt and f"λ = {query(page)['lam']}" in prompt
        page.go_back()
        expect(page.locator(".card .prompt")).to_have_text(prompt)
        expect(page.locator(".card .reply")).to_contain_text("Not quite")
    click(page, "Again, with new numbers")
    assert page.inner_text(".prompt") != prompt


@on_both_hosts
def test_a_question_is_answered_by_moving_the_figure(visit):
    page = visit("check?q=fit-by-hand")
    click(page, "That is my answer")
    expect(page.locator(".reply")).to_contain_text("Not quite")
    drag(page, page.locator(".handle"), 0, -20)
    type_value(page, "Weight w", "0.8")
    click(page, "That is my answer")
    expect(page.locator(".tally")).to_contain_text("0 right, 1 missed. Latest: 1 right")
    for _ in range(TOTAL):
        click(page, "Next question" if page.get_by_text("Next question").count() else "Back to the first")
    page.wait_for_url("**q=fit-by-hand")


def test_version_1_progress_opens_whole_and_stays_whole(visit):
    saved = PROGRESS | {
        "answers": PROGRESS["answers"] | {"from-another-course": {"right": True, "more": 1}},
        "extra": 7,
    }
    page = visit("check?q=same-contour", wait=".card", before=holding(json.dumps(saved)))
    expect(page.locator(".tally")).to_contain_text("First try: 22 right, 11 missed. Latest: 22 right.")
    missed = [answer["query"] for answer in PROGRESS["answers"].values() if not answer["right"] and answer["query"]]
    assert set(missed) <= {link.get_attribute("href").partition("?")[2] for link in page.locator(".misses a").all()}
    page.locator(".option").first.click()
    stored = json.loads(page.evaluate(f"localStorage['{KEY}']"))
    assert stored["answers"].pop("same-contour") and stored == saved


@pytest.mark.parametrize("text", ['{"version": 2, "tries": [1]}', '{"answers": 7}', "{]", "[1]"])
def test_progress_that_cannot_be_read_is_never_overwritten(visit, text):
    page = visit("check", wait=".card", before=holding(text))
    pick(page, "−2")
    page.reload()
    expect(page.locator(".tally")).to_contain_text("First try: 1 right")
    expect(page.locator(".notice")).to_contain_text("left untouched")
    assert page.evaluate(f"localStorage['{KEY}']") == text


def test_mangled_answers_do_no_harm(visit):
    answers = {
        "big-gaps": {"right": False, "query": {"toString": 1}, "latest": 3},
        "through-zero": 7,
        "__proto__": None,
    }
    page = visit("check", wait=".card", before=holding(json.dumps({"version": 1, "answers": answers})))
    expect(page.locator(".tally")).to_contain_text("0 right, 1 missed")
    page.locator(".misses a").click()
    arrive(page, "bowl", "explore")


@pytest.mark.parametrize(("stores", "reloads"), [("this === localStorage", True), ("true", False)])
def test_full_storage_drops_no_answer(visit, stores, reloads):
    refuse = f"""const put = Storage.prototype.setItem;
      Storage.prototype.setItem = function (key, value) {{
        if ({stores} && key.startsWith('ridge')) throw new DOMException('full', 'QuotaExceededError');
        put.call(this, key, value);
      }}"""
    page = visit("check", wait=".card", before=lambda page: page.add_init_script(refuse))
    pick(page, "−2")
    page.get_by_label("Question 4.").click()
    pick(page, "The one with two misses")
    if reloads:
        page.reload()
    expect(page.locator(".tally")).to_contain_text("First try: 2 right")
    expect(page.locator(".notice")).to_contain_text("storage is full")


def test_the_glossary_opens_on_its_search_and_knows_other_spellings(visit):
    page = visit("fee")
    click(page, "Glossary")
    search = page.get_by_label("Search the glossary")
    expect(search).to_be_focused()
    for text, term in {
        "regularization": "Fee",
        "standardize": "Standardising",
        "MSE": "Mean squared error",
        "L1": "Lasso",
        "y hat": "ŷ (y-hat)",
        "XTX": "XᵀX",
        "x^T y": "Xᵀy",
        "lambda": "λ (lambda)",
        "Cross validation": "Cross-validation",
        "eigenvalues": "Eigenvalue",
    }.items():
        search.fill(text)
        expect(page.locator("dialog dt").first).to_have_text(term)
