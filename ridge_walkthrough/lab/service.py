"""The lab's page asks, and this answers; there is no transport here.

Each request names its table, how to read it and what to fit. So an answer is always about what the page shows, and
the server only saves itself work by remembering.
"""

from collections.abc import Mapping, MutableMapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from ridge_walkthrough.lab import exports, links, page, preview
from ridge_walkthrough.lab.results import Result, Runner, fit, weigh
from ridge_walkthrough.lab.table import Settings, Table
from ridge_walkthrough.lab.tables.limits import Gone, TableError
from ridge_walkthrough.lab.tables.names import one_line
from ridge_walkthrough.recent import Recent
from ridge_walkthrough.scenes.kit import View

if TYPE_CHECKING:
    from ridge_walkthrough.lab.uploads import Uploads

SHARED = 150 * 2**20  # bytes of the latest fits of published tables, which all visitors share
ID_LENGTH = 32  # the page makes up an upload's id, which is its only key


@dataclass(frozen=True)
class Request:
    ask: str  # read, fit, weights, download, keep or forget
    source: str = ""  # a published table's name, or an upload's id
    filename: str = ""  # given when the file comes with the request
    choices: dict[str, str] = field(default_factory=dict)
    settings: Settings = field(default_factory=lambda: Settings("", ()))
    query: dict[str, str] = field(default_factory=dict)  # as in a link
    download: str = ""
    ids: tuple[str, ...] = ()  # to keep or to forget

    @staticmethod
    def parse(sent: Any) -> "Request":
        """ValueError unless it is a request such as the page sends."""
        try:
            settings = sent.get("settings", {"target": "", "features": []})
            words: dict[str, Any] = {
                name: one_line(sent.get(name, "")) for name in ("ask", "source", "filename", "download")
            }
            words |= {
                name: {key: str(text) for key, text in sent.get(name, {}).items()} for name in ("choices", "query")
            }
            request = Request(
                **words,
                settings=Settings(
                    str(settings["target"]),
                    tuple(map(str, settings["features"])),
                    bool(settings.get("standardize", True)),
                    bool(settings.get("intercept", True)),
                    links.FOLDS[links.FOLDS.index(settings.get("folds", 10))],
                ),
                ids=tuple(map(str, sent.get("ids", ()))),
            )
        except (AttributeError, KeyError, TypeError) as error:
            raise ValueError(f"a field is missing or of the wrong type: {error}") from None
        asks = ("read", "fit", "weights", "keep", "forget", *["download"] * (request.download in exports.DOWNLOADS))
        if request.ask not in asks or (request.filename and len(request.source) != ID_LENGTH):
            raise ValueError("there is no such question, download or id")
        return request


@dataclass
class Lab:
    views: MutableMapping[str, View]  # where frames are drawn from, for as long as a view is otherwise kept
    published: Mapping[str, Table]
    uploads: "Uploads | None" = None
    fits: Recent[tuple[str, Settings], Result] = field(default_factory=lambda: Recent(SHARED))

    def answer(self, request: Request, content: bytes, job: Runner) -> dict[str, Any]:
        try:
            if request.filename:
                self._uploads.add(request.source, request.filename[:200], content, request.choices, job)
            return self._answer(request, job)
        except TableError as error:
            return {"problem": str(error)}
        except Gone:
            return {"gone": True}

    def _answer(self, request: Request, job: Runner) -> dict[str, Any]:
        if request.ask == "keep":
            return {"kept": [self._uploads.find(id).id for id in request.ids if id in self._uploads.held]}
        if request.ask == "forget":
            for id in request.ids:
                self._uploads.forget(id)
            return {}
        if request.ask == "read":
            table = self._table(request, job)
            return preview.describe(table) | {"linked": table.name and asdict(links.from_query(table, request.query))}

        result = self._result(request, job)
        # Two requests may make the same fit at once. Whichever result is kept must hold the view that draws.
        result.view = self.views.setdefault(result.view.name, result.view)
        changes = result.view.parse(request.query)
        lam = float(changes.get("lam", result.analysis.price.default))
        if request.ask == "download":
            _, filename, write, seconds = exports.DOWNLOADS[request.download]
            content = job.run("Writing", seconds(result.analysis), write, result.analysis, lam)
            return {"filename": filename, "text": content.decode()}
        if request.ask == "weights":
            return page.at_price(result.analysis, lam)
        return page.fitted(result, changes)

    @property
    def _uploads(self) -> "Uploads":
        if self.uploads is None:
            raise Gone
        return self.uploads

    def _table(self, request: Request, job: Runner) -> Table:
        if request.source in self.published:
            return self.published[request.source]
        return self._uploads.table(self._uploads.find(request.source), request.choices, job)

    def _result(self, request: Request, job: Runner) -> Result:
        if request.source not in self.published:
            return self._uploads.result(self._uploads.find(request.source), request.choices, request.settings, job)
        key = request.source, request.settings
        if known := self.fits.find(key):
            return known
        result = fit(self.published[request.source], request.settings, "", job)
        return self.fits.keep(key, result, weigh(result.analysis))
