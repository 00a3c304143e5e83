import doctest
import re
import textwrap
import tomllib

import pytest

from ridge_walkthrough import scenes
from ridge_walkthrough.course.lessons import step_view
from ridge_walkthrough.course.mistakes import read_as
from ridge_walkthrough.course.script import Step
from ridge_walkthrough.paths import SITE
from ridge_walkthrough.scenes.kit import View

PAGES = [SITE / "README.md", *sorted(SITE.glob("docs/*.md"))]


def run_example(page):
    names = {}
    exec(textwrap.dedent(re.search(r"```python\n(.*?)```", (SITE / page).read_text(encoding="utf-8"), re.S)[1]), names)
    return names


def test_the_api_examples_print_what_they_show():
    failed, tried = doctest.testfile(str(SITE / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert tried > 10 and not failed


def test_the_example_scene_draws():
    assert View.whole(run_example("docs/writing.md")["SCENE"]).picture({"lam": 0}).description == "The weight is 0.85."


def test_the_example_of_reading_a_file(monkeypatch):
    monkeypatch.chdir(SITE)
    assert run_example("docs/files.md")["data"].X.shape == (263, 19)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_documents_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", re.sub("`.*?`", "", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_example_step_works_on_the_fees_scene():
    text = re.search(r"```toml\n(.*?)```", (SITE / "docs/writing.md").read_text(encoding="utf-8"), re.S)[1]
    view = step_view(scenes.load("fee"), read_as(Step, tomllib.loads(text)["steps"][0]))
    assert view.picture({}).numbers == {"fee": "4", "lam": "2"} and view.picture({"lam": 15.1}).done
