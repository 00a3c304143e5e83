"""What a link opens. tests/stored holds links and progress of format version 1, with the numbers that they showed."""

import json
import re
from urllib.parse import parse_qsl

import pytest

from ridge_walkthrough.course import pages
from ridge_walkthrough.paths import SITE
from tests.course.steps import LESSONS

STORED = SITE / "tests/stored"
LINKS = json.loads((STORED / "links-1.json").read_text())
PROGRESS = json.loads((STORED / "progress-1.json").read_text())


def opened(link):
    path, _, query = link.partition("?")
    page = pages.page(path or "home", dict(parse_qsl(query)))
    return pages.page(page["path"], page["query"]) if page["kind"] == "moved" else page


@pytest.mark.parametrize("link", LINKS)
def test_a_version_1_link_opens_the_whole_picture_with_the_same_numbers(link):
    page = opened(link)
    assert page["step"] == "explore" and page["path"] == (link.partition("?")[0] or "summary")
    facts = LESSONS[page["id"]].scene.frame(page["opening"]["changes"]).facts
    assert {name: facts[name] for name in LINKS[link]} == pytest.approx(LINKS[link], rel=1e-7, abs=1e-9)


def test_every_question_in_version_1_progress_still_exists_with_its_picture():
    questions = {versions[0]["id"]: versions[0] for versions in pages.page("check", {})["questions"]}
    for name, answer in PROGRESS["answers"].items():
        page = opened(f"{questions[name]['lesson']['path']}?{answer['query']}")
        assert page["opening"]["changes"].keys() == dict(parse_qsl(answer["query"])).keys()


@pytest.mark.parametrize(
    ("link", "step", "changes"),
    [
        ("trench", "round", {}),
        ("trench?view=present&utm_source=mail", "round", {}),
        ("trench?step=noise", "noise", {}),
        ("trench?step=noise&noise=9&show=rows", "noise", {"noise": 2.5}),
        ("sweep?step=six&answer=7", "six", {"answer": 2}),
        ("trench?step=gone&rho=0.5", "explore", {"rho": 0.5}),
        ("trench?view=figure", "explore", {}),
        ("?step=calm&lam=4", "calm", {"lam": 4}),
        ("?view=present", "wild", {}),
    ],
)
def test_a_link_opens_its_step(link, step, changes):
    assert (opened(link)["step"], opened(link)["opening"]["changes"]) == (step, changes)


def test_every_link_in_the_teaching_plans_opens_its_step_and_state():
    links = re.findall(r"\(http://localhost:8501/(.*?)\)", (SITE / "docs/teaching.md").read_text(encoding="utf-8"))
    questions = [versions[0]["id"] for versions in pages.page("check", {})["questions"]]
    assert len(links) >= 20
    for link in links:
        asked = dict(parse_qsl(link.partition("?")[2]))
        if link.startswith("check"):
            assert asked.get("q", questions[0]) in questions, link
        elif not link.startswith(("lab", "homework")):
            page = opened(link)
            assert asked.get("step", page["step"]) == page["step"], link
            assert asked.keys() - {"step", "view"} == page["opening"]["changes"].keys(), link
