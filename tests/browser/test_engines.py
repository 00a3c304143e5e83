"""A smoke test of both hosts in Firefox and WebKit. WebKit needs a display: .ci/run gives it one."""

import json
import secrets
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.doing import RECORD, STEP, on_both_hosts
from tests.browser.test_homework import STORED
from tests.classroom.attendee import Attendee
from tests.course.steps import LESSONS
from tests.harness import LIVE, SETTLED, Site


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


@pytest.fixture(params=[firefox, webkit])
def driver(request, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with request.param() as started:
        started.set_window_size(1366, 900)
        yield started


def until(driver, script):
    return WebDriverWait(driver, 90, 0.1).until(lambda _: driver.execute_script(f"return {script}"), script)


def find(driver, selector):
    return until(driver, f"document.querySelector({selector!r})")


def press(driver, label):
    until(driver, f"[...document.querySelectorAll('button')].find(each => each.textContent === {label!r})").click()


def drag(driver, x, y, dx, dy):
    """Presses and moves, and returns what lets go."""
    actions = ActionBuilder(driver)
    actions.pointer_action.move_to_location(round(x), round(y)).pointer_down()
    for step in range(1, 5):
        actions.pointer_action.move_to_location(round(x + dx * step / 4), round(y + dy * step / 4))
    actions.perform()
    release = ActionBuilder(driver)
    release.pointer_action.pointer_up()
    return release.perform


def middle(driver, selector):
    box = driver.execute_script("return arguments[0].getBoundingClientRect().toJSON()", find(driver, selector))
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.engines
@on_both_hosts
def test_steps_a_drag_formulas_progress_and_the_glossary(driver, host):
    driver.get(host.link("sticks"))
    for number, view in enumerate(LESSONS["sticks"].views.values()):
        if number:
            press(driver, "Next")
        figure = find(driver, f"{SETTLED}[data-shows='{view.name}']")
        assert figure.get_attribute("aria-label") == view.picture({}).description
    if isinstance(host, Site):
        find(driver, LIVE)

    driver.get(host.link("summary?step=explore"))
    for selector, dx in [(f"{STEP} input[type=range]", 90), (".handle", -500)]:
        before = find(driver, SETTLED).get_attribute("aria-label")
        let_go = drag(driver, *middle(driver, selector), dx, 20)
        until(driver, f"document.querySelector('.figure').ariaLabel !== {before!r}")  # while it is held
        let_go()
        assert not driver.execute_script("return String(getSelection())")
        assert driver.execute_script("return document.activeElement.matches('input, .handle')")

    driver.get(host.link("formula?step=explore"))
    find(driver, SETTLED)
    stacked = """[...document.querySelectorAll('mfrac, mtable')]
        .filter(each => each.children.length > 1 && each.getClientRects().length)
        .map(each => [...each.children].map(part => part.getBoundingClientRect().top))
        .map(([above, below]) => below > above + 5)"""
    assert all(until(driver, stacked))

    press(driver, "Glossary")
    find(driver, ".glossary dt")
    drag(driver, 60, 400, 0, 0)()
    until(driver, "!document.querySelector('dialog')")

    driver.get(host.link("check"))
    find(driver, ".card .option").click()
    driver.refresh()
    until(driver, "document.querySelector('.masthead .score')?.textContent.includes('/')")

    driver.get(host.link("lab?data=longley"))
    find(driver, f".lab {SETTLED}")
    find(driver, ".weights")


@pytest.mark.engines
def test_a_move_on_a_busy_page_does_not_fall_back(driver, server):
    """These two run an overdue timer before they report a scroll."""
    driver.get(server.link("trench?step=stretch"))
    find(driver, SETTLED)
    step, bead = find(driver, "[data-step=resamples]"), find(driver, "[aria-label^='Step 6:']")
    driver.execute_script(f"({RECORD})(...arguments)", step, {"attributeFilter": ["aria-current"]})
    driver.execute_script("arguments[0].click(); for (const end = Date.now() + 400; Date.now() < end; );", bead)
    find(driver, f"{SETTLED}[data-shows='trench/resamples']")
    assert driver.execute_script("return seen.length") == 1


@pytest.mark.engines
def test_a_student_follows_and_votes_and_reads_a_record(driver, server, tmp_path):
    with ExitStack() as stack:
        presenter = Attendee(stack, server.socket_url, code := secrets.token_hex(3)[:5].upper(), "starter")
        place = {"path": "trench", "step": "two-people", "posed": False}
        presenter.send(do="show", place=place, view="trench/two-people", state={"y2": 1.5}, changes={"y2": 1.5})
        driver.get(server.link(f"?class={code}"))
        shown = LESSONS["trench"].views["two-people"].picture({"y2": 1.5}).description
        until(driver, f"document.querySelector('.figure')?.ariaLabel === {shown!r}")
        presenter.send(do="ask", title="", options=["a", "b", "c"], right=0)
        find(driver, "[data-voting=choice] .step[aria-current] .option").click()
        presenter.until(lambda status: status["poll"] and status["poll"]["answered"] == 1)
        presenter.send(do="end")  # or the open question would call the student back
        until(driver, "document.querySelector('.room').textContent.includes('has ended')")

    (record := tmp_path / "record.json").write_text(json.dumps(STORED["record"]))
    driver.get(server.link("homework"))
    find(driver, "input[type=file]").send_keys(str(record))
    assert STORED["record"]["student"]["name"] in find(driver, ".marks table").get_attribute("textContent")
