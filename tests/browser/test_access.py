"""The keyboard, screen readers and contrast."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.doing import MAIN, RECORD, STEP, click, description, follow, query, reach
from tests.course.steps import LESSONS
from tests.harness import settle


def test_the_keyboard_reaches_and_moves_everything_with_a_visible_focus(visit):
    page = visit("summary?step=path")
    page.locator(f"{STEP} h2").focus()
    reached = set()
    while "explore" not in reached:
        page.keyboard.press("Tab")
        assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
        reached.add(step := page.evaluate("document.activeElement.closest('.step').dataset.step"))
        assert page.get_attribute(STEP, "data-step") == step
    assert reached == {"path", "cart", "explore"}
    reach(page, "summary", "explore")

    page.locator(".handle").first.press("ArrowUp")
    page.locator(MAIN).press("ArrowRight")
    settle(page)
    assert query(page)["ols"] == "3.4_0.76"
    expect(page.locator(MAIN)).to_have_attribute("aria-valuetext", f"Price λ = {query(page)['lam']}")


def test_the_description_is_announced_once_after_it_settles(visit):
    page = visit("fee?step=explore")
    page.eval_on_selector(".stage > [aria-live]", RECORD, {"childList": True})
    page.evaluate(
        """async () => {
          const slider = document.querySelector('[aria-current] .main-control input[type=range]');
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
@pytest.mark.endurance
def test_axe_finds_nothing_serious(visit, theme):
    page = visit(color_scheme=theme, reduced_motion="reduce")
    for name, lesson in LESSONS.items():
        step = "explore" if theme == "dark" else next(step.id for step in lesson.script.steps if step.task)
        follow(page, f"{lesson.path}?step={step}")
        reach(page, name, step)
        assert not serious_faults(page), name
    for path, part in [
        ("check", ".card"),
        ("homework", ".offered"),
        ("check?homework=1&questions=type-a-fee", ".hand-in"),
        ("lab", ".weights"),
    ]:
        follow(page, path)
        page.wait_for_selector(part)
        assert not serious_faults(page), path
    for name in ("Lessons", "Glossary", "Share"):
        click(page, name)
        page.wait_for_selector("dialog :is(a, details)")
        assert not serious_faults(page), name
        click(page, "Close")
    for view in ("present", "figure"):
        assert not serious_faults(visit(f"lift?view={view}", color_scheme=theme)), view
