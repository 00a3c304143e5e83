"""An instructor edits the lesson files. A change shows, and a mistake is named with its file and its cause."""

import shutil
import subprocess
import sys

import pytest

from ridge_walkthrough import paths
from ridge_walkthrough.course import glossary, lessons, pages
from tests.harness import free_port


@pytest.fixture
def rewrite(tmp_path, monkeypatch):
    """Changes one file in a copy of the assets, with a route of just /fee."""
    shutil.copytree(paths.ASSETS / "lessons", tmp_path / "lessons")
    (tmp_path / "route.toml").write_text('"The walkthrough" = ["fee"]')
    (tmp_path / "glossary.toml").write_text('[Words]\nFee = { at = "fee/price", means = "A charge." }')
    monkeypatch.setattr(paths, "ASSETS", tmp_path)
    caches = [lessons.parts, lessons.lessons, glossary.terms, pages.lesson_page, pages.exercises, pages.masthead]

    def change(name, old, new):
        text = (tmp_path / f"{name}.toml").read_text(encoding="utf-8")
        assert old in text
        (tmp_path / f"{name}.toml").write_text(text.replace(old, new, 1), encoding="utf-8")
        for cached in caches:
            cached.cache_clear()

    yield change
    for cached in caches:
        cached.cache_clear()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('right = ["{fee}"', 'right = ["{feee}"', "questions: 'work-out-the-fee': there is no number called 'feee'"),
        ("{squared:1}", "{sqared:1}", "steps: 'squares': there is no number called 'sqared'. The choices are: lam,"),
        ("{w@w=1,1}", "{w@v=1,1}", "steps: 'cheapest': there is no control called 'v'"),
        ("{w@w=1,1}", "{w@w=one}", "steps: 'cheapest': could not convert"),
        ("{squared:1}", "{squared:.1f}", "steps: 'squares': cannot read {squared:.1f}"),
        ("(#arrow)", "(#arow)", "steps: 'arrow': there is no mark on show called 'arow'"),
        ("(#arrow)", "(trenches)", "there is no page called 'trenches'"),
        ("(#arrow)", "(fee?step=nowhere)", "there is no step of fee called 'nowhere'"),
        ('panels = ["plane"]', 'panels = ["plain"]', "there is no panel called 'plain'. The choices are: plane,"),
        ('panels = ["plane"]', 'panels = "plane"', "steps: 'arrow': panels: this must be a [list], not 'plane'"),
        ('panels = ["plane"]', "", "steps: 'arrow': the key 'panels' is missing"),
        ('marks = ["trench"', 'marks = ["ditch"', "there is no mark called 'ditch'"),
        ('controls = ["w"]', 'controls = ["v"]', "there is no control called 'v'"),
        ('controls = ["w"]', 'contols = ["w"]', "there is no key called 'contols'"),
        ("high = 20", "high = 1", "steps: 'price': lam must be a number from 0 to 1"),
        ("high = 20", "high = 5000", "lam must be a number from 0 to 1000"),
        ("w = [3, -1]", "w = [30, -1]", "steps: 'arrow': w must be"),
        ("then = { w = [2, -2] }", "then = { lam = 1 }", "there is no control in this step called 'lam'"),
        ("goal = { sum", "goal = { summ", "there is no single number called 'summ'"),
        ("[1.85, 2.15]", "[1.85]", "a goal gives each number as [lowest, highest]"),
        ('id = "squares"', 'id = "arrow"', "the step 'arrow' is there twice"),
        ('id = "why-squared"', 'id = "cheapest-split"', "the question 'cheapest-split' is there twice"),
        ('right = ["(1, 1)", ', "right = [", "each as [text, reply]"),
        ("lam = [2, 3, 10]", "lamb = [2, 3, 10]", "questions: 'work-out-the-fee': the controls of this figure are"),
        (r"\|w\|^2 = w_1", r"\nrom{w}^2 = w_1", "steps: 'length': cannot read the formula"),
        (r"\|w\|^2 = w_1", r"\frac{w^2 = w_1", "cannot read the formula"),
        ('title = "The fee"', "title = The fee", "at line 1"),
        ('title = "The fee"', 'title = "The fee"\nclaim = "Big weights pay."', "there is no key called 'claim'"),
    ],
)
def test_a_mistake_in_a_lesson_is_named(rewrite, old, new, cause):
    rewrite("lessons/fee", old, new)
    with pytest.raises(SystemExit) as stop:
        pages.load()
    assert str(stop.value).startswith("Cannot use assets/lessons/fee.toml: ") and cause in str(stop.value)


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("route", '"fee"', '"fees"', "there is no lesson called 'fees'"),
        ("route", '"fee"', '"fee", "fee"', "the lesson 'fee' is there twice"),
        ("route", '["fee"]', '"fee"', "this must be a [list]"),
        ("glossary", "means", "meaning", "there is no key called 'meaning'"),
    ],
)
def test_a_mistake_in_the_route_or_the_glossary_is_named(rewrite, name, old, new, cause):
    rewrite(name, old, new)
    with pytest.raises(SystemExit) as stop:
        pages.load()
    assert str(stop.value).startswith(f"Cannot use assets/{name}.toml: ") and cause in str(stop.value)


def test_a_choice_on_offer_may_not_take_the_steps_panel_away(rewrite):
    rewrite("route", '"fee"', '"trench"')
    rewrite("lessons/trench", 'controls = ["probe"]', 'controls = ["probe", "show"]')
    with pytest.raises(SystemExit, match="'floor': with show = rows: there is no panel called 'heights'"):
        pages.load()


def test_a_step_can_be_added_and_its_text_stays_text(rewrite):
    step = '[[steps]]\nid = "mine"\nheadline = "A <b> of {fee}"\ntext = "<script>{lam}"\npanels = ["plane"]\n\n'
    rewrite("lessons/fee", "[[steps]]", f"{step}[[steps]]")
    first = pages.page("fee", {})["steps"][0]
    assert (
        first["headline"] == 'A &lt;b&gt; of <span class="number" data-number="fee">10</span>'
        and "<script" not in first["text"]
    )


def test_a_lesson_can_be_dropped_although_others_link_to_it(rewrite):
    rewrite("route", '"fee"', '"sticks"')
    pages.load()
    assert "a later lesson" in pages.page("sticks", {})["textbook"]["text"] and glossary.entries() == []
    assert "href" not in pages.page("sticks", {})["textbook"]["text"]


def test_streamlit_stops_at_a_mistake_with_no_traceback(tmp_path):
    ignored = shutil.ignore_patterns(".*", "node_modules", "docs", "tests")
    site = shutil.copytree(paths.SITE, tmp_path / "site", ignore=ignored)
    shutil.copytree(paths.SITE / ".streamlit", site / ".streamlit")
    (site / "assets/route.toml").write_text('"The walkthrough" = ["stiks"]')
    command = [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        "app.py",
        f"--server.port={free_port()}",
        "--server.headless=1",
    ]
    stopped = subprocess.run(command, cwd=site, capture_output=True, text=True, timeout=60)
    assert stopped.returncode and "route.toml: there is no lesson called 'stiks'" in stopped.stderr
    assert "Traceback" not in stopped.stderr
