"""The entry of the Python in the reader's browser. Each function takes JSON and returns JSON.

Everything is imported when it is first asked for, because an import here takes many times as long as on a server.
"""

import json
import pickle
import re
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakValueDictionary

from ridge_walkthrough import protocol, scenes
from ridge_walkthrough.course import links
from ridge_walkthrough.scenes.kit import View, ahead

if TYPE_CHECKING:
    from ridge_walkthrough.lab.service import Lab

Outcome = TypeVar("Outcome")
Report = Callable[[str], None]

BUILT = Path(__file__).parents[2] / "built"  # see runtime.py
VIEWS: WeakValueDictionary[str, View] = WeakValueDictionary()
STRING_OR_NAN = re.compile(r'("(?:[^"\\]|\\.)*")|NaN|-?Infinity')


def plain(value: Any) -> Any:
    return vars(value) if is_dataclass(value) else value.tolist()


ENCODER = json.JSONEncoder(separators=(",", ":"), default=plain, check_circular=False)


def encode(value: Any) -> bytes:
    text = ENCODER.encode(value)
    if "NaN" in text or "Infinity" in text:
        text = STRING_OR_NAN.sub(lambda match: match[1] or "null", text)
    return text.encode()


RESPONDER = protocol.Responder(VIEWS, encode)


@cache
def views_of(lesson: str) -> list[dict[str, View]]:
    """Those of its steps, and those of its questions."""
    if not ahead.RESULTS:
        ahead.RESULTS.update(pickle.loads((BUILT / "ahead").read_bytes()))
    scene, kinds = scenes.load(lesson), pickle.loads((BUILT / "lessons" / lesson).read_bytes())
    kinds = [{key: replace(view, scene=scene) for key, view in views.items()} for views in kinds]
    VIEWS.update({view.name: view for views in kinds for view in views.values()})
    return kinds


def is_lesson(name: str) -> bool:
    return (BUILT / "lessons" / name).is_file()


def frame(asked: str, report: Report) -> str:
    request = json.loads(asked)
    if request["view"] not in VIEWS and is_lesson(lesson := re.split("[/?]", request["view"])[0]):
        views_of(lesson)
    return RESPONDER.answer(request).decode()


def rehearse(asked: str, report: Report) -> str:
    """Draws a frame for no one. The first ones import the scene, and show the browser which code is worth compiling."""
    lesson, number = json.loads(asked)
    views = list(views_of(lesson)[0].values())
    encode(protocol.parts(views[number % len(views)].picture({})))
    return "null"


def link(asked: str, report: Report) -> str:
    name, query = json.loads(asked)
    return encode(links.opened(name, views_of(name)[0], query, is_lesson(links.MOVED))).decode()


def qr(asked: str, report: Report) -> str:
    from ridge_walkthrough.hosts.qr import qr_code

    return json.dumps(qr_code(json.loads(asked)))


@dataclass
class Here:
    """Does the lab's work in this worker, which has no other to hand it to."""

    report: Report
    doing: str = ""

    def progress(self, share: float) -> None:
        self.report(json.dumps({"doing": self.doing, "share": share}))

    def run(self, doing: str, seconds: float, work: Callable[..., Outcome], *arguments: Any) -> Outcome:
        self.doing = doing
        return work(*arguments)


@cache
def the_lab() -> "Lab":
    from ridge_walkthrough.lab.service import Lab

    return Lab(VIEWS, pickle.loads((BUILT / "tables").read_bytes()))


def lab(asked: str, report: Report) -> str:
    from ridge_walkthrough.lab.service import Request

    return encode(the_lab().answer(Request.parse(json.loads(asked)), b"", Here(report))).decode()
