"""What every host gives the renderer: its scripts, styles and fonts, the glossary, and each lesson's still frames."""

import hashlib
from collections.abc import Mapping

import orjson

from ridge_walkthrough.course import glossary, stills
from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.paths import ASSETS

# Asks Chromium to compile a script in the background while it loads, not on the main thread later.
EAGER = b"//# allFunctionsCalledOnLoad\n"


def encode(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)


def scripts(host: str) -> dict[str, bytes]:
    """By name, without those of other hosts."""
    paths = {path.relative_to(ASSETS / "js").as_posix(): path for path in sorted(ASSETS.glob("js/**/*.js"))}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if name.startswith(f"hosts/{host}/") or "hosts/" not in name
    }


def renderer(host: str, plotly: bytes) -> dict[str, bytes]:
    """All the files that this host's pages load, by name."""
    styles = [*sorted(ASSETS.glob("css/*.css")), ASSETS / "css" / "hosts" / f"{host}.css"]
    return {
        **scripts(host),
        **{path.name: path.read_bytes() for path in sorted(ASSETS.glob("fonts/*.woff2"))},
        **{f"stills/{name}.json": stills.pack(stills.steps(lesson), encode) for name, lesson in lessons().items()},
        "site.css": b"\n".join(path.read_bytes() for path in styles),
        "glossary.json": encode(glossary.entries()),
        "plotly.js": EAGER + plotly,
    }


def version_of(files: Mapping[str, bytes]) -> str:
    """It changes whenever a file does."""
    return hashlib.sha256(b"".join(name.encode() + content for name, content in files.items())).hexdigest()[:10]
