"""A cold visit to the static site, beside one to the app and a bare start of Pyodide.  python -m benchmarks.site

nginx serves the site, and gzips text as any web host does. The bare start loads Pyodide's own files and numpy's
wheel in a worker, and imports numpy.
"""

import asyncio
import gzip
import tempfile
from pathlib import Path
from statistics import median

from playwright.async_api import async_playwright

from benchmarks.drags import new_page
from ridge_walkthrough.hosts.static import parts
from tests.harness import Server, Site, build, launch_chromium, nginx

VISITS, PAGES = 5, ["", "trench"]
SERVING = """types {{ text/html html; text/css css; text/javascript js mjs; application/json json;
application/wasm wasm; }} log_not_found off; gzip_static on; server {{ listen PORT; root {}; }}"""
BARE = """import { loadPyodide } from "./pyodide.mjs";
const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await wheel, "zip");
pyodide.runPython("import numpy");
postMessage("ready");"""
STARTER = (
    """<script>new Worker("bare.js", {type: "module"}).onmessage = () => probe.live = performance.now()</script>"""
)
BYTES = """performance.getEntries().filter(each => each.encodedBodySize && each.startTime < probe.figure - 40)
    .reduce((sum, each) => sum + each.encodedBodySize, 0)"""


async def cold_visit(browser, url, last):
    """The ms from the request to each moment, with an empty cache."""
    page = await new_page(browser)
    await asyncio.sleep(0.5)  # the new tab's own start is no part of the visit
    await page.goto(url, wait_until="commit")
    await page.wait_for_function(f"probe.{last}", polling=200)
    found = await page.evaluate(f"({{words: probe.words, figure: probe.figure, live: probe.live, bytes: {BYTES}}})")
    await page.close()
    return found


def lay_out(top):
    """The site and a bare Pyodide, each with gzipped copies. Returns the site's bytes, as they travel."""
    build(top / "ridge", check=True)
    bare = parts.PYODIDE.files() | {"numpy.whl": (parts.CACHE / parts.NUMPY.sha256).read_bytes()}
    (top / "bare").mkdir()
    for name, content in (bare | {"bare.js": BARE.encode(), "index.html": STARTER.encode()}).items():
        (top / "bare" / name).write_bytes(content)
    total = 0
    for path in [path for path in top.rglob("*.*") if path.is_file()]:
        content = path.read_bytes()
        if path.suffix in (".html", ".css", ".js", ".mjs", ".json", ".wasm"):
            path.with_name(f"{path.name}.gz").write_bytes(content := gzip.compress(content, 6))
        total += len(content) * (path.is_relative_to(top / "ridge") and path.suffix not in (".png", ".txt"))
    return total


async def main(top):
    print(f"The whole site: {lay_out(top) / 1e6:.2f} MB")
    with Server() as app, nginx(top, SERVING.format(top)) as url:
        async with async_playwright() as playwright:
            browser = await launch_chromium(playwright)
            for path in PAGES:
                sides = [(Site(f"{url}ridge/").link(path), "live"), (app.link(path), "figure"), (f"{url}bare/", "live")]
                rounds = [[await cold_visit(browser, *side) for side in sides] for _ in range(VISITS + 1)][1:]

                def usual(side, name, rounds=rounds):
                    return median(each[side][name] for each in rounds)

                print(f"/{path}: {usual(0, 'bytes') / 1e3:.0f} KB before the first figure")
                for name in ("words", "figure"):
                    ours, theirs = usual(0, name), usual(1, name)
                    print(
                        f"  {name:7}{ours:6.0f} ms, against {theirs:6.0f} ms for the app: {theirs / ours:.1f}x sooner"
                    )
                ours, bare = usual(0, "live"), usual(2, "live")
                print(f"  live   {ours:6.0f} ms, against {bare:6.0f} ms for bare Pyodide: {ours / bare:.2f}x as long")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
