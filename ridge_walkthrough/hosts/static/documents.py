"""A page of the site as HTML: its words, which need no script, and its data, from which the renderer takes over."""

import re
from dataclasses import dataclass
from html import escape
from typing import Any

from ridge_walkthrough.course import links, pages
from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.hosts.files import encode
from ridge_walkthrough.paths import ASSETS

ABOUT = {
    "check": "Questions on ridge regression. Predict first, then read why.",
    "homework": "Set questions on ridge regression with a link, and read the class’s answers. No one needs an account.",
    "lab": "Fit ridge regression to real tables, and see what λ does to the weights and to the held-out error.",
}
# These get a sheet of their own. Chromium drops a sheet's fonts when its media queries change, as they do for printing.
FONT_FACE = re.compile(r"@font-face\s*\{.*?\}")


def filename(name: str) -> str:
    return "index.html" if name in ("", links.HOME) else f"{name}.html"


def embedded(data: object) -> str:
    """As JSON that cannot end the script element that holds it."""
    return encode(data).decode().replace("<", "\\u003c")


def title_of(name: str) -> str:
    return pages.TOOLS.get(name) or lessons()[name].script.title


def description_of(name: str) -> str:
    return ABOUT.get(name) or lessons()[name].script.asks


@dataclass
class Documents:
    url: str  # of the site, if it is known
    app: str  # the folders of the renderer and of Python
    python: str
    weight: int  # bytes that Python downloads
    fonts: list[str]
    styles: str  # in each page, so that its words wait for no other file

    def write(self, name: str, page: dict[str, Any]) -> str:
        title, description = escape(f"{title_of(name)} · {pages.NAME}"), escape(description_of(name))
        site = {"app": self.app, "python": self.python, "weight": self.weight, "masthead": pages.masthead()}
        keys = links.value_keys(name, lessons()[name].views) if name in lessons() else []
        text = (
            (ASSETS / "page.html")
            .read_text(encoding="utf-8")
            .format(
                title=title,
                description=description,
                name=pages.NAME,
                preview=escape(f"{self.url.rstrip('/')}{'/' * bool(self.url)}previews/{name}.png"),
                app=self.app,
                faces="".join(FONT_FACE.findall(self.styles)).replace('url("', f'url("{self.app}'),
                styles=FONT_FACE.sub("", self.styles),
                fonts="".join(
                    f'<link href="{self.app}{each}" rel="preload" as="font" crossorigin>' for each in self.fonts
                ),
                words=words(name, page),
                data=embedded(site | {"page": page, "keys": keys}),
            )
        )
        # The course writes links as the app has them. Quotation marks in the data are escaped.
        paths = "|".join(map(re.escape, [*lessons(), *pages.TOOLS]))
        return re.sub(rf'(href=\\?")({paths})(?=[?"\\])', r"\1\2.html", text)


def words(name: str, page: dict[str, Any]) -> str:
    """In the renderer's own classes, so that nothing moves when it takes over."""
    steps = "".join(
        f'<section class="step" id="words-{step["id"]}"><h2>{step["headline"]}</h2>'
        f'<div class="text">{step["text"]}</div></section>'
        for step in page.get("steps", [])
    )
    onward = page.get("next")
    keep = onward and (
        f'<div class="ending"><section class="keep"><p>{page["keep"]}</p></section>'
        f'<a class="button" href="{filename(onward["path"])}">Next: {escape(onward["title"])}</a></div>'
    )
    before = " · ".join(
        f'<a href="{filename(each["path"])}">{escape(each["title"])}</a>' for each in page.get("needs", [])
    )
    needs = before and f'<p class="needs">Builds on: {before}</p>'
    contents = "".join(f'<li><a href="{filename(each)}">{escape(title_of(each))}</a></li>' for each in lessons())
    return (
        f'<div class="story"><header><p class="eyebrow">{escape(page.get("kicker", ""))}</p>'
        f'<h1>{escape(title_of(name))}</h1><p class="asks">{escape(description_of(name))}</p>{needs}</header>'
        f'<div class="steps">{steps}</div></div>{keep or ""}'
        f'<nav aria-label="Lessons"><ol start="0">{contents}</ol></nav>'
    )
