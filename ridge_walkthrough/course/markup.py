"""Lesson text to HTML: Markdown, LaTeX, numbers that come from the scene, and words that point at its marks."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from html import escape
from typing import Any
from xml.etree import ElementTree

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ridge_walkthrough.course.mistakes import known
from ridge_walkthrough.scenes.kit import Frame, Picture, Scene, State
from ridge_walkthrough.scenes.kit.view import quote

# A name, perhaps with a style, and perhaps held at other values: {cost}, {kept:%}, {ols@}, {ols@rho=0&w=1,2}.
NUMBER = r"\{(?P<number>[a-z]\w*(?::(?:\d|%|\(\)))?)(?:@(?P<at>[^{}]*))?\}"
IN_TEXT, IN_MATHS = re.compile(NUMBER), re.compile(rf"\\val{NUMBER}")
COLOURED = re.compile(r"\\(data|fee|model|ref)\{")
TOUCH_UPS = {  # roles for colours, accents that fit one letter, and signs that hug their neighbours
    "mathcolor=": "class=",
    "<mo>&#x02211;": '<mo lspace="0.05em" rspace="0.1em">∑',
    "&#x0005E;": "ˆ",
    "&#x000AF;": "ˉ",
    '">&#x0007C;': '" lspace="0" rspace="0">|',
    '">&#x02016;': '" lspace="0" rspace="0">‖',
}
GOAL = "goal"  # the name of a task's own bound


def live_numbers(*texts: str) -> list[str]:
    """The numbers in these texts that follow the controls."""
    found = [
        match
        for text in texts
        for token in markdown().parse(text)
        for piece in token.children or [token]
        for match in (IN_MATHS if piece.type.startswith("math") else IN_TEXT).finditer(piece.content)
    ]
    return sorted({match["number"] for match in found if match["at"] is None} - {GOAL})


@dataclass(frozen=True)
class Writer:
    """Writes the text that stands beside one state of a scene."""

    scene: Scene
    state: State
    pages: Mapping[str, Collection[str] | None]  # that a link may name, with their steps; None if off the route
    roles: Mapping[str, str] = field(default_factory=dict)  # of the marks on show
    live: bool = False  # whether the browser keeps the numbers up to date
    goal: str = ""

    def beside(self, picture: Picture, goal: str = "") -> "Writer":
        marks = [(label.mark, label.role) for panel in picture.panels.values() for label in panel.labels]
        marks += [(t["meta"]["mark"], t["meta"]["role"]) for panel in picture.panels.values() for t in panel.traces]
        roles = {mark: role for mark, role in marks if mark}
        roles |= {mark: "ink" for mark, role in marks if mark and role != roles[mark] and role[1:].isdigit()}  # of many
        return replace(self, roles=roles, live=True, goal=goal)

    def fixed(self, changes: State) -> "Writer":
        return replace(self, state=self.state | changes, live=False)

    def block(self, text: str) -> str:
        return unbroken(markdown().render(text, {"writer": self}))

    def line(self, text: str) -> str:
        return unbroken(markdown().renderInline(text, {"writer": self}))

    def number(self, match: re.Match[str], tag: str) -> str:
        number, at = match["number"], match["at"]
        if number == GOAL and self.goal:
            return f"<{tag}>{self.goal}</{tag}>"
        pairs = dict(pair.partition("=")[::2] for pair in at.split("&")) if at else {}
        known(pairs, self.scene.by_name, "control")
        changes = {name: self.scene.by_name[name].parse(text.replace(",", "_")) for name, text in pairs.items()}
        state = self.scene.check(self.state | changes)
        frame = drawn(self.scene, tuple(state.items()))
        known([number.partition(":")[0]], {**state, **frame.facts}, "number")
        follows = f' data-number="{number}"' if self.live and at is None else ""
        return f'<{tag} class="number"{follows}>{escape(quote(number, state, frame))}</{tag}>'

    def maths(self, latex: str, display: str) -> str:
        numbers: list[str] = []

        def stand_in(match: re.Match[str]) -> str:
            numbers.append(self.number(match, "mn"))
            return r"\text{§}"

        plain = COLOURED.sub(r"{\\color{\1}", IN_MATHS.sub(stand_in, latex))
        try:
            mathml = convert(plain, display=display)
            ElementTree.fromstring(mathml)
        except Exception:  # latex2mathml's errors have no common class
            mathml = ""
        if not mathml or "<mi>\\" in mathml or plain.count("{") != plain.count("}"):
            raise ValueError(f"cannot read the formula {latex.strip()}")
        for written, better in TOUCH_UPS.items():
            mathml = mathml.replace(written, better)
        return re.sub("<mtext>§</mtext>", lambda _: numbers.pop(0), mathml)

    def link(self, target: str) -> str:
        """The attributes of a word that lights up a mark (#name), or of a link to another page."""
        if target.startswith("#"):
            known([mark := target[1:]], self.roles, "mark on show")
            return f'class="lights {self.roles[mark]}" data-mark="{mark}" tabindex="0"'
        if "://" not in target:
            page, _, query = target.partition("?")
            known([page], self.pages, "page")
            if (steps := self.pages[page]) is None:
                return ""
            known(re.findall(r"\bstep=([^&]*)", query), steps, f"step of {page}")
        return f'href="{escape(target)}"'


@lru_cache(8)
def drawn(scene: Scene, state: tuple[tuple[str, Any], ...]) -> Frame:
    """A text quotes many numbers of one state."""
    return scene.draw(dict(state))


@cache
def markdown() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"typographer": True}).disable("replacements").use(dollarmath_plugin)
    renderings: dict[str, Callable[[Writer, Token], str]] = {
        "text": lambda writer, token: with_numbers(writer, token.content),
        "link_open": lambda writer, token: f"<a {writer.link(str(token.attrs['href']))}>",
        "math_inline": lambda writer, token: writer.maths(token.content, "inline"),
        "math_block": lambda writer, token: f'<div class="maths">{writer.maths(token.content, "block")}</div>',
    }

    def render(_: object, tokens: Sequence[Token], index: int, __: object, env: Mapping[str, Any]) -> str:
        return renderings[tokens[index].type](env["writer"], tokens[index])

    for name in renderings:
        parser.add_render_rule(name, render)
    return parser


def unbroken(html: str) -> str:
    """Browsers would start a line with the punctuation that follows a formula."""
    return re.sub(r"<math(?:(?!</math>).)*</math>[.,;:?)’]+", r'<span class="unbroken">\g<0></span>', html)


def with_numbers(writer: Writer, text: str) -> str:
    if unread := re.search(r"\{\w[^{}]*\}", IN_TEXT.sub("", text)):
        raise ValueError(f"cannot read {unread[0]}. A number is written like {{cost}}, {{cost:2}} or {{cost@w=1}}")
    html, end = "", 0
    for match in IN_TEXT.finditer(text):
        html, end = html + escape(text[end : match.start()]) + writer.number(match, "span"), match.end()
    return html + escape(text[end:])
