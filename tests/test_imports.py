"""Imports run one way, and only the Streamlit host knows of Streamlit."""

import ast
import sys

import pytest

from ridge_walkthrough.paths import ASSETS, SITE

CORE = ["numpy", "ridge_core", *sys.stdlib_module_names]
SCENES = [*CORE, "ridge_walkthrough.scenes", "ridge_walkthrough.paths"]
PAGES = [*SCENES, "ridge_walkthrough.protocol", "ridge_walkthrough.recent"]
ALLOWED = {
    "ridge_core": CORE,
    "ridge_walkthrough/scenes": SCENES,
    "ridge_walkthrough/protocol.py": [*SCENES, "ridge_walkthrough.recent"],
    "ridge_walkthrough/course": [*PAGES, "ridge_walkthrough.course", "markdown_it", "mdit_py_plugins", "latex2mathml"],
    "ridge_walkthrough/classroom": [*PAGES, "ridge_walkthrough.classroom"],
    "ridge_walkthrough/hosts/static": [
        *PAGES,
        "ridge_walkthrough.course",
        "ridge_walkthrough.lab",
        "PIL",
        "platformdirs",
        *(f"ridge_walkthrough.hosts.{name}" for name in ("files", "qr", "static")),
    ],
    "ridge_walkthrough/lab": [
        *PAGES,
        *["ridge_walkthrough.lab", "pandas", "pyarrow", "psutil", "charset_normalizer", "python_calamine"],
    ],
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (f"{getattr(node, 'module', '')}.{each.name}.".lstrip(".") for each in node.names)


@pytest.mark.parametrize("part", ALLOWED)
def test_each_part_imports_only_what_lies_beneath_it(part):
    files = [path for path in [SITE / part, *(SITE / part).rglob("*.py")] if path.is_file()]
    allowed = tuple(f"{name}." for name in ALLOWED[part])
    assert files and not [
        (path.name, name) for path in files for name in imported(path) if not name.startswith(allowed)
    ]


def test_the_renderer_and_its_styles_know_nothing_of_the_host():
    for path in [*ASSETS.glob("js/**/*.js"), *ASSETS.glob("css/*.css")]:
        if "hosts" not in path.parts:
            text = path.read_text(encoding="utf-8").lower()
            assert not [
                word for word in ("streamlit", "st-key", "data-testid", "--st-", "api/", "pyodide") if word in text
            ], path
