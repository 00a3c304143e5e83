"""All the files of the static site, by name."""

from collections.abc import Mapping
from importlib.metadata import distribution

from ridge_walkthrough.course import links, pages, stills
from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.hosts.files import encode, renderer, version_of
from ridge_walkthrough.hosts.static import parts, previews, runtime
from ridge_walkthrough.hosts.static.documents import Documents, filename
from ridge_walkthrough.lab import page as lab
from ridge_walkthrough.lab.table import Table
from ridge_walkthrough.paths import ASSETS

OFFLINE = "hosts/static/offline.js"  # a service worker covers only its own folder and below, so it goes at the top
NOTICE = """\
This site is the Ridge Walkthrough, under the MIT licence. It carries these works of others, unchanged but for the
removal of files that it does not use. The source of Pyodide is at https://github.com/pyodide/pyodide, and includes
Emscripten (MIT licence) and the C libraries that Python is built with.
"""


def files(tables: Mapping[str, Table], url: str) -> dict[str, bytes]:
    """The pages come after their parts. Those lie in folders named by their content, so two builds never mix."""
    pages.load()  # a mistake in a lesson's file stops the build here
    plotly = parts.PLOTLY.files()["plotly-basic.min.js"]
    python, app = runtime.python(), renderer("static", plotly)
    scripts = {name: app.pop(name) for name in list(app) if name.endswith(".js") and name != "plotly.js"}
    styles = app.pop("site.css")
    app |= {
        "lib/site.js": parts.bundled("hosts/static/start.js", scripts),  # where lib/host.js expects to be
        "worker.js": scripts["hosts/static/worker.js"],
        "ours.bin": runtime.ours(tables),
        "icon.svg": (ASSETS / "icon.svg").read_bytes(),
        "stills/sweeps.json": stills.pack(stills.sweeps(lessons()[links.HOME]), encode),
    }
    data = {name: pages.page(name, {}) for name in [*lessons(), "check", "homework"]} | {"lab": lab.page(tables, None)}

    python_at = f"python-{version_of(python)}/"
    app_at = f"app-{version_of(app | {python_at: encode(data) + styles})}/"
    weight = sum(len(content) for name, content in (python | app).items() if name.endswith(".bin"))
    documents = Documents(
        url, app_at, python_at, weight, [name for name in app if name.endswith(".woff2")], styles.decode()
    )
    needed = {python_at + name: content for name, content in python.items()}
    needed |= {app_at + name: content for name, content in app.items()}
    needed |= {filename(name): documents.write(name, page).encode() for name, page in data.items()}
    build = {"version": version_of(needed), "files": list(needed)}
    return {
        **{f"previews/{name}.png": previews.picture(name) for name in data},
        **needed,
        "offline.js": b"self.BUILD = %b;\n%b" % (encode(build), scripts[OFFLINE]),
        "licences.txt": licences().encode("utf-8-sig"),
        ".nojekyll": b"",  # or GitHub Pages would rework the files
    }


def licences() -> str:
    def read(*paths: str) -> str:
        return "\n".join((ASSETS / path).read_text(encoding="utf-8") for path in paths)

    def among(found: Mapping[str, bytes]) -> str:
        return "\n".join(
            f"{name}\n\n{text.decode(errors='replace')}" for name, text in found.items() if "LICEN" in name
        )

    texts = {
        "Ridge Walkthrough": read("../LICENSE"),
        parts.PYODIDE.wanted: read("licences/pyodide.txt"),
        "Python": read("licences/python.txt"),
        parts.NUMPY.wanted: among(parts.NUMPY.files()),
        parts.PLOTLY.wanted: among(parts.PLOTLY.files()),
        "segno": among({each.name: each.read_binary() for each in distribution("segno").files or []}),
        "The fonts": read("fonts/LICENSE.txt"),
        "The data sets": read(
            "datasets/credits.toml", *(f"datasets/{each.name}" for each in sorted(ASSETS.glob("datasets/*.txt")))
        ),
    }
    return NOTICE + "".join(f"\n\n{'=' * 20} {name}\n\n{text}" for name, text in texts.items())
