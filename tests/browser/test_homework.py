"""Homework, from the teacher's ticks to the table of records."""

import csv
import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ridge_walkthrough.course import pages
from tests.browser.doing import PHONE, arrive, click, on_both_hosts

STORED = json.loads((Path(__file__).parents[1] / "stored/homework-1.json").read_text(encoding="utf-8"))
VERSIONS = {each[0]["id"]: each for each in pages.page("check", {})["questions"]}
HOSTILE = "=1+1 <img src=x onerror=alert(1)> Zoë"


def answer_of(page, question):
    """For the numbers that are on screen."""
    prompt = page.locator(".card .prompt").text_content()
    (version,) = [each for each in VERSIONS[question] if re.sub("<.*?>", "", each["prompt"]) == prompt]
    return version["typed"]["answer"]


def type_answer(page, text):
    page.get_by_label("Your answer, to within").fill(text)
    page.keyboard.press("Enter")
    return page.locator(".card .reply").inner_text()


def hand_in(page, name):
    page.get_by_label("Your name").fill(name)
    with page.expect_download() as saved:
        click(page, "Save my record")
    return saved.value.path().read_bytes()


def add(page, **files):
    named = [{"name": f"{name}.json", "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    page.locator("input[type=file]").set_input_files(named)


@on_both_hosts
def test_homework_is_set_done_and_read(visit, host):
    teacher = visit("homework", wait=".offered", live=False)
    teacher.get_by_label("Title").fill("<b>Week 3</b> & co")
    teacher.get_by_role("checkbox", name="Sticks", exact=True).check()
    teacher.locator("[value=fit-by-hand]").uncheck()
    teacher.reload()
    link = teacher.get_by_label("link", exact=True).input_value().removeprefix(host.url).replace(".html", "")
    assert (
        link == "check?homework=1&title=%3Cb%3EWeek+3%3C%2Fb%3E+%26+co&lessons=sticks"
        "&questions=residual-sign+type-a-residual"
    )

    first, second = (visit(link, wait=".card", live=False, **options) for options in (PHONE, {}))
    expect(first.locator("h1")).to_have_text("<b>Week 3</b> & co")
    first.get_by_role("link", name="Sticks", exact=True).click()
    arrive(first, "sticks")
    first.get_by_text("Back to the homework").click()
    for student in (first, second):
        student.locator(".option").get_by_text("+2", exact=True).click()
    early = hand_in(first, "A misspelling")
    first.locator(".option").get_by_text("−2", exact=True).click()
    click(first, "Next question")
    right, prompt = answer_of(first, "type-a-residual"), first.inner_text(".prompt")
    assert not first.get_by_text("See it in").is_visible()
    assert "not a number" in type_answer(first, "half") and "Not quite" in type_answer(first, f"{right + 0.011}")
    click(first, "Try again")
    first.reload()
    expect(first.locator(".prompt")).to_have_text(prompt)
    assert "Right" in type_answer(first, f"{right + 0.01:.2f}".replace(".", ",").replace("-", "−"))
    assert first.evaluate("localStorage['ridge-walkthrough.progress']") is None
    click(second, "Save my record")
    expect(second.locator(".hand-in [role=status]")).to_contain_text("name first")

    late, other, sent = hand_in(first, HOSTILE), hand_in(second, "Ann"), []
    teacher.on("request", lambda request: request.post_data_buffer and sent.append(request.url))
    add(teacher, late=late, cut=other[:200], essay=b"Dear teacher", older=json.dumps(STORED["record"]).encode())
    add(teacher, early=early, notepad=other.decode().replace("\n", "\r\n").encode("utf-16"), again=other)
    notes = teacher.locator(".homework [role=status]:has(.notice)")
    expect(notes).to_contain_text("2 of 7 files count")
    for remark in [
        "cut.json” is damaged",
        "essay.json” is not a",
        "older.json” is for another",
        "early.json” repeats “late",
        "again.json” repeats",
    ]:
        expect(notes).to_contain_text(remark)
    by_student, by_question = (table.locator("tbody tr") for table in teacher.locator("table").all())
    assert [row.locator("th, td").all_inner_texts() for row in by_student.all()] == [
        [HOSTILE, "0/2", "2/2", "✕✓", "✕✓"],
        ["Ann", "0/2", "0/2", "✕", "·"],
    ]
    assert by_question.first.locator("td").all_inner_texts() == ["2", "0", "1", "2 students: +2"]
    with teacher.expect_download() as saved:
        click(teacher, "Save as CSV")
    row, _ = csv.DictReader(saved.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert (row["student"], row["right in the end"], row["residual-sign: first answer"]) == (f"'{HOSTILE}", "2", "+2")
    assert row["type-a-residual: numbers"].startswith("w=") and not sent


def test_numbers_differ_between_students_and_each_way_of_typing_a_half_is_read(visit):
    page, prompts = visit("check?homework=1&questions=type-a-fee", wait=".card"), set()
    for _ in range(6):
        prompts.add(page.inner_text(".prompt"))
        click(page, "Clear my progress")
        click(page, "Clear it")
    assert len(prompts) > 1
    for text in ("0,5", " .5", "+0.50", "1/2", "5e-1", "０．５", "1,0 / 2"):
        type_answer(page, text)
        expect(page.get_by_label("Your answer, to within")).to_have_value("0.5")
    assert all("not a number" in type_answer(page, text) for text in ("", "1/0", "1 2", "0x10", "1,2,3"))


def test_version_1_of_the_link_the_answers_and_the_record_opens_whole(visit):
    key, answers = STORED["key"], json.dumps(STORED["progress"])
    page = visit(
        STORED["link"], wait=".card", before=lambda page: page.add_init_script(f"localStorage['{key}'] ??= {answers!r}")
    )
    expect(page.locator(".tally")).to_contain_text("First try: 1 right, 1 missed. Latest: 2 right.")
    saved = json.loads(hand_in(page, STORED["record"]["student"]["name"]))
    assert saved | {"saved": 0} == STORED["record"] | {"saved": 0}
    page.get_by_label("Question 2.").click()
    expect(page.locator(".prompt")).to_have_text(STORED["record"]["answers"]["type-a-fee"]["asked"])


@pytest.mark.parametrize(
    ("query", "words", "cards"),
    [
        ("2&questions=big-gaps", "newer version", 0),
        ("1", "no questions", 0),
        ("1&questions=big-gaps+big-g", "cut short", 1),
    ],
)
def test_a_link_that_is_wrong_says_how(visit, query, words, cards):
    page = visit(f"check?homework={query}", wait=".notice:not(:empty)")
    assert words in page.inner_text(".notice") and page.locator(".card").count() == cards
