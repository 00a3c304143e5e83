"""The command that builds the static site, and the script that sets it all up."""

import gzip
import html
import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from ridge_walkthrough.course import pages
from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.hosts.static import folder, parts, worker
from ridge_walkthrough.hosts.static.documents import filename
from tests.harness import ROOT, build


@pytest.mark.parametrize("name", lessons())
def test_a_page_holds_its_prose_its_title_and_a_preview(built, name):
    text = (built / filename(name)).read_text(encoding="utf-8")
    words = text.partition('<script type="application/json"')[0]
    for step in pages.lesson_page(name)["steps"]:
        assert re.sub("<.*?>", "", step["text"]) in re.sub("<.*?>", "", words)
    assert f"<title>{html.escape(lessons()[name].script.title)} ·" in words
    assert f'name="description" content="{html.escape(lessons()[name].script.asks)}"' in words
    preview = Image.open(built / re.search('og:image" content="(.*?)"', words)[1])
    assert preview.size == (1200, 630) and len(preview.crop((625, 55, 1145, 575)).getcolors(10**6)) > 3
    assert all((built / link).is_file() for link in re.findall(r'href=\\?"([^"?\\]+)', text))


def test_the_site_is_under_ten_megabytes_compressed_and_carries_its_licences(built):
    kept = json.loads((built / "offline.js").read_text(encoding="utf-8").partition("\n")[0].partition("=")[2][:-1])[
        "files"
    ]
    assert sum(len(gzip.compress((built / name).read_bytes(), 6)) for name in kept) < 10**7
    licences = (built / "licences.txt").read_text(encoding="utf-8")
    for words in (
        "Mozilla Public",
        "PYTHON SOFTWARE FOUNDATION",
        "NumPy Developers",
        "Plotly",
        "Lars Heuer",
        "OPEN FONT",
    ):
        assert words in licences


def test_a_build_replaces_its_own_files_and_no_others(tmp_path):
    folder.write(tmp_path, {"index.html": b"1", "app-1/a/b.js": b"1"})
    (tmp_path / "CNAME").write_text("mine")
    folder.write(tmp_path, {"index.html": b"2", "app-2/b.js": b"2"})
    assert {each.name for each in tmp_path.iterdir()} == {"index.html", "app-2", "CNAME", folder.RECEIPT}
    with pytest.raises(folder.BuildError, match="CNAME was not made by this command"):
        folder.write(tmp_path, {"index.html": b"3", "CNAME": b""})
    assert (tmp_path / "CNAME").read_text() == "mine" and (tmp_path / "index.html").read_text() == "2"


@pytest.mark.parametrize("receipt", [None, "junk", '{"files": ["../elsewhere"]}'])
def test_a_folder_that_it_did_not_make_is_left_alone(tmp_path, receipt):
    (tmp_path / "index.html").write_text("mine")
    if receipt:
        (tmp_path / folder.RECEIPT).write_text(receipt)
    with pytest.raises(folder.BuildError, match="not a folder that this command made"):
        folder.write(tmp_path, {"index.html": b"ours"})
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_second_build_needs_no_registry_and_gives_the_same_files(built, tmp_path):
    done = build(tmp_path, env=os.environ | {"npm_config_offline": "true", "PIP_NO_INDEX": "1", "PYTHONHASHSEED": "7"})
    assert (
        "Fetching" not in done.stdout and (tmp_path / "offline.js").read_bytes() == (built / "offline.js").read_bytes()
    )


def test_a_part_with_another_checksum_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(parts, "CACHE", tmp_path)
    monkeypatch.setattr(parts, "run", lambda *command: shutil.copy(__file__, command[-2]))
    (tmp_path / parts.NUMPY.sha256).write_text("damaged")
    with pytest.raises(folder.BuildError, match="checksum"):
        parts.NUMPY.files()


@pytest.mark.endurance
def test_a_computer_without_npm_can_fetch_the_parts(monkeypatch, tmp_path):
    monkeypatch.setattr(parts, "CACHE", tmp_path)
    monkeypatch.setenv("PATH", "")
    assert b"plotly.js" in parts.PLOTLY.files()["plotly-basic.min.js"][:100]
    assert b"6" in parts.bundled(
        "a.js", {"a.js": b"import { b } from './b.js'; alert(b)", "b.js": b"export const b = 6"}
    )


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        (None, [], "cannot be opened"),
        ("a,b\n1,2\n2,5\n4,4\n", [], "--target must name a column of numbers that vary: “a”, “b”"),
        ("a,b\n1,2\n2,5\n", ["--target", "b"], "at least 3"),
        ("a,y\n1,2\noops,5\n4,4\n5,1\n", [], "“oops” in row 3"),
    ],
)
def test_a_table_that_cannot_be_published_stops_the_build_with_its_cause(tmp_path, content, flags, cause):
    if content:
        (tmp_path / "t.csv").write_text(content)
    done = build(tmp_path / "site", "--table", tmp_path / "t.csv", *flags)
    assert cause in done.stderr and "Traceback" not in done.stderr and not (tmp_path / "site").exists()


def test_the_workers_json_has_null_for_nan_and_leaves_words_alone():
    value = ['a "NaN" \\', float("nan"), -float("inf"), "Infinity"]
    assert json.loads(worker.encode(value)) == [value[0], None, None, "Infinity"]


@pytest.mark.skipif(os.name == "nt", reason="Windows copies the interpreter")
def test_a_half_made_environment_is_repaired_and_links_its_python(tmp_path):
    shutil.copy(ROOT / "run.py", tmp_path)
    (tmp_path / "requirements.txt").touch()
    subprocess.run([sys.executable, "-m", "venv", "--copies", "--without-pip", tmp_path / ".venv"], check=True)
    subprocess.run([sys.executable, "-c", "import run; run.install('requirements.txt')"], cwd=tmp_path, check=True)
    assert (tmp_path / ".venv/bin/python").is_symlink() and (tmp_path / ".venv/bin/pip").exists()
