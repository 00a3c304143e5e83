"""A presenter and several students, each in a browser of their own."""

import csv
import json

import pytest
from playwright.sync_api import expect

from tests.browser.doing import (
    PHONE,
    RECORD,
    STEP,
    arrive,
    click,
    description,
    drag,
    hold,
    on_screen,
    reach,
    type_value,
)
from tests.course.steps import LESSONS
from tests.harness import SETTLED, Server

OPTION = f"{STEP} .option"


def says(page, words):
    expect(page.locator(".room > [role=status]")).to_contain_text(words)


def start(visit, path, wait=SETTLED, **options):
    presenter = visit(f"{path}&view=present", wait=wait, **options)
    click(presenter, "Start a class")
    code = presenter.locator(".code").text_content()
    presenter.keyboard.press("Escape")
    return presenter, code


def join(visit, code, **options):
    return visit(f"?class={code}", wait="html[data-view=present] :is(.card, .figure[data-frame])", **PHONE | options)


def shows(student, name, step, **changes):
    expect(student.locator(".figure")).to_have_attribute(
        "aria-label", LESSONS[name].views[step].picture(changes).description
    )


def test_students_follow_go_their_own_way_and_rejoin(visit):
    presenter, code = start(visit, "fee?step=price")
    asked = []
    first = join(visit, code, before=lambda page: page.on("websocket", lambda each: each.on("framesent", asked.append)))
    second = visit()
    click(second, "Join a class")
    second.get_by_label("The code on the screen").fill(f" {code.lower()}")
    second.keyboard.press("Enter")
    says(presenter, "2 here")
    reach(first, "fee", "price")
    asked.clear()
    for _ in hold(presenter, [0.2, 0.7]):  # while it is held
        expect(first.locator(".figure")).to_have_attribute("aria-label", description(presenter))
    presenter.mouse.up()
    assert not [message for message in asked if '"view"' in str(message)]  # its frames are the presenter's

    type_value(second, "Price λ", "3")
    says(second, "on your own")
    type_value(presenter, "Price λ", "9")
    expect(first.locator(STEP).get_by_label("typed exactly")).to_have_value("9")
    shows(second, "fee", "price", lam=3)
    for _ in range(len(LESSONS["fee"].views) - list(LESSONS["fee"].views).index("price")):
        presenter.keyboard.press("PageDown")
    arrive(first, "one-dot")
    reach(second, "fee", "price")
    click(second, "Rejoin")
    arrive(second, "one-dot")
    assert second.evaluate("sessionStorage['ridge-walkthrough.changed']") in (None, "{}")

    secret = json.loads(presenter.evaluate("sessionStorage['ridge-walkthrough.class']"))["secret"]
    click(presenter, "Invite")
    assert secret not in presenter.url + presenter.content()
    click(first, "Leave")
    says(presenter, "1 here")


def test_students_see_the_presenters_glide(visit):
    presenter, code = start(visit, "two-bowls?step=collapse")
    student = join(visit, code)
    reach(student, "two-bowls", "collapse")
    student.eval_on_selector(".figure", RECORD, {"attributeFilter": ["data-frame"]})
    presenter.keyboard.press("PageDown")
    arrive(student, "two-bowls", "too-far")
    assert student.evaluate("seen.length") > 5


def test_a_prediction_is_voted_on_twice_and_nothing_gives_it_away(visit):
    presenter, code = start(visit, "trench?step=two-people")
    students = [join(visit, code) for _ in range(2)]
    says(students[0], "Wait for the question")
    students[0].locator(OPTION).first.click()
    assert not students[0].locator(f"[data-verdict], {STEP} input:visible, .poses:visible").count()
    click(students[1], "Exit")
    click(presenter, "Ask the room")
    for student in students:
        says(student, "pick an answer")
        student.locator(OPTION).first.click()
        student.keyboard.press("a")
        student.keyboard.press("ArrowRight")
    students[0].locator(OPTION).nth(1).click()
    says(presenter, "2 of 2 have answered")
    presenter.keyboard.press("PageDown")  # by mistake
    reach(students[0], "trench", "noise")
    presenter.keyboard.press("PageUp")
    says(students[0], "Your answer is in")
    students[0].reload()
    expect(students[0].locator(OPTION).nth(1)).to_have_attribute("data-mine", "")
    assert not presenter.locator("[data-votes]").count()
    click(presenter, "Show the votes")
    says(students[0], "closed")
    click(presenter, "Ask again")
    for student, choice in zip(students, ("Far down the trench", "They shrink a little"), strict=True):
        says(student, "pick an answer")
        student.locator(OPTION, has_text=choice).click()
        says(student, "Your answer is in")
        assert not student.locator(f"[data-verdict], {STEP} input:visible").count()
        shows(student, "trench", "two-people")
    presenter.reload()
    says(presenter, "2 of 2 have answered")
    presenter.wait_for_selector(SETTLED)
    presenter.keyboard.press("a")
    says(presenter, "0 of 2 right, and then 1 of 2 right")
    assert [each.get_attribute("data-votes") for each in presenter.locator(OPTION).all()] == ["1 → 0", "1 → 1", "0 → 1"]
    says(students[0], "You were right")
    says(students[1], "Not this time")
    shows(students[1], "trench", "two-people", y2=1.04)

    click(presenter, "Put away")
    click(presenter, "End class")
    click(presenter, "End it")
    says(students[0], "has ended")
    with presenter.expect_download() as saved:
        click(presenter, "Save tallies")
    rows = list(csv.DictReader(saved.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["round"], row["right"], row["votes"]) for row in rows if "trench" in row["answer"]] == [
        ("1", "1", "0"),
        ("2", "1", "1"),
    ]


@pytest.mark.endurance
def test_guesses_become_a_cloud_on_the_presenters_figure(visit):
    presenter, code = start(visit, "fee?step=cheapest")
    students = [join(visit, code) for _ in range(2)]
    dots = presenter.locator(".point").count()
    click(presenter, "Ask the room")
    for student in students:
        student.wait_for_selector(f"{SETTLED}[data-shows$=blind]")
    drag(students[0], students[0].locator(".handle"), 20, 20)
    click(students[1], "Send this one")
    says(presenter, "2 of 2 have answered")
    assert presenter.locator(".point").count() == dots
    click(presenter, "Show the guesses")
    expect(presenter.locator(".point")).to_have_count(dots + 2)
    click(presenter, "Reveal")
    says(students[1], "Not this time")
    shows(students[1], "fee", "cheapest", w=[1, 1])
    click(presenter, "Put away")
    expect(students[0].locator(".figure")).to_have_attribute("aria-label", description(presenter))
    expect(students[0].locator(f"{STEP} .readouts").first).to_have_text(
        presenter.locator(f"{STEP} .readouts").first.text_content()
    )
    presenter.keyboard.press("PageDown")
    reach(students[0], "fee", list(LESSONS["fee"].views)[list(LESSONS["fee"].views).index("cheapest") + 1])
    expect(presenter.locator(".labels")).not_to_contain_text(["guesses"])


@pytest.mark.endurance
def test_a_task_says_done_only_after_the_reveal_and_so_does_the_self_check(visit):
    presenter, code = start(visit, "sticks?step=together", size=(1024, 768))
    student = join(visit, code)
    click(presenter, "Ask the room")
    student.wait_for_selector(f"{SETTLED}[data-shows$=blind]")
    type_value(student, "Weight w", "0.85")
    says(presenter, "1 of 1")
    expect(student.locator(f"{STEP} .task")).to_have_attribute("data-done", "false")
    click(presenter, "Show the guesses")
    expect(presenter.locator(".panel-title").last).to_have_text("The room’s guesses")
    click(presenter, "Reveal")
    for page in (student, presenter):
        expect(page.locator(f"{STEP} .done")).to_be_visible()
    says(student, "You were right")
    assert on_screen(presenter, f".bar, .room, {STEP} .desk")

    presenter.keyboard.press("q")
    click(presenter, "Ask the room")
    says(student, "pick an answer")
    student.locator("dialog .option", has_text="+2").click()
    presenter.reload()
    click(presenter, "Show the votes")
    expect(presenter.locator("dialog .option", has_text="+2")).to_have_attribute("data-votes", "1")

    presenter.goto(presenter.url.partition("sticks")[0] + "check?q=work-out-the-fee&view=present")
    expect(student.locator(".card .prompt")).to_have_text(presenter.locator(".card .prompt").inner_text())
    click(presenter, "Ask the room")
    says(student, "pick an answer")
    student.locator(".option").first.click()
    says(presenter, "1 of 1")
    presenter.keyboard.press("PageDown")
    says(student, "Wait for the question")
    expect(student.get_by_text("See it in")).to_be_hidden()
    presenter.keyboard.press("a")  # with no vote
    expect(student.locator("[data-verdict=right]")).to_have_count(1)
    assert student.evaluate("localStorage['ridge-walkthrough.progress']") is None
    presenter.goto(presenter.url.partition("check")[0] + "lab?view=present")
    says(student, "Waiting for the presenter")
    student.goto(presenter.url.partition("lab")[0] + "check?homework=1&questions=big-gaps")
    says(student, "on your own")


@pytest.mark.parametrize("fate", ["sleep", "restart"])
@pytest.mark.endurance
def test_a_phone_that_slept_catches_up_and_after_a_restart_everyone_is_told(visit, fate):
    with Server() as site:
        presenter, code = start(visit, "trench?step=two-people", site=site)
        lines, asleep = [], []

        def relay(line):
            """While the phone sleeps, its connection swallows everything and says nothing."""
            server, born = line.connect_to_server(), len(asleep)
            line.on_message(lambda message: len(asleep) == born and server.send(message))
            server.on_message(lambda message: len(asleep) == born and line.send(message))
            lines.append(line)

        student = join(
            visit, code, site=site, before=lambda page: fate == "sleep" and page.route_web_socket("**/room*", relay)
        )
        click(presenter, "Ask the room")
        says(student, "pick an answer")
        asleep.append(True)
        student.locator(OPTION).first.click()
        if fate == "sleep":
            student.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        says(student, "Your answer is in")
        click(presenter, "Show the votes")
        says(presenter, "1 answered")
        if fate == "sleep":
            asleep.append(True)
            presenter.keyboard.press("PageDown")
            reach(student, "trench", "noise")  # it notices the silence by itself
            return
        site.stop()
        site.start()
        for page in (presenter, student):
            says(page, "the server restarted")
        expect(presenter.get_by_text("Save tallies")).to_be_visible()
        student.locator(OPTION, has_text="Far down").click()
        shows(student, "trench", "two-people", y2=1.04)


def test_a_wrong_code_says_so_and_the_static_site_offers_no_class(visit, static):
    says(visit("?class=zzzzz"), "No class has the code ZZZZZ")
    for path in ("", "fee?view=present"):
        assert not visit(path, site=static, live=False).get_by_text("a class").count()
