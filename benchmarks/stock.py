"""Our pages beside stock Streamlit pages with the same figures.  python -m benchmarks.stock

The stock server runs with Streamlit's default settings, from a folder that has no config.
"""

import asyncio
import os
import sys
import tempfile
from statistics import median

from playwright.async_api import async_playwright

from benchmarks.drags import drag, new_page
from tests.browser.doing import MAIN
from tests.harness import ROOT, Server, launch_chromium

VISITS = 9


async def new_figure(page, after=0):
    await page.wait_for_function(f"probe.newFigure > {after}", polling=100)
    return await page.evaluate("probe.newFigure")


async def cold_visit(browser, url):
    """From the request to the first painted figure, with an empty browser cache."""
    page = await new_page(browser)
    await page.goto(url, wait_until="commit")
    elapsed = await new_figure(page)
    await asyncio.sleep(0.3)
    await page.close()
    return elapsed


async def switch(page, link):
    """From the click to the other page's painted figure."""
    await asyncio.sleep(0.7)
    before = await page.evaluate("probe.newFigure")
    await page.locator(link).evaluate("link => link.matches('.bead') && (link.search = '?step=explore')")
    await page.locator(link).click()
    return await new_figure(page, before) - await page.evaluate("probe.lastInput")


async def cpu_per_update(server, page, slider, stock):
    """Frames/s during a drag, and the server's CPU time for each picture."""
    before, rounds = server.cpu_seconds, [await drag(page, page.locator(slider).first) for _ in range(3)]
    rate, updates = median(rate for rate, _ in rounds), sum(len(latencies) for _, latencies in rounds)
    if stock:  # it updates on release only, so count key presses
        before, updates = server.cpu_seconds, 20
        for _ in range(updates):
            await page.keyboard.press("ArrowRight")
            await asyncio.sleep(0.7)
    return rate, 1000 * (server.cpu_seconds - before) / updates


async def main():
    command = (sys.executable, "-m", "streamlit", "run", ROOT / "benchmarks/stock_app.py")
    flags = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false")
    with (
        tempfile.TemporaryDirectory() as empty,
        Server() as ours,
        Server(*flags, command=command, cwd=empty, env=os.environ | {"PYTHONPATH": str(ROOT)}) as stock,
    ):
        sides = [
            (ours, "summary?step=explore", [f".bead[href*={name}]" for name in ("sweep", "summary")], MAIN),
            (
                stock,
                "",
                ["nav a:has-text('sweep')", "nav a:has-text('summary')"],
                "[data-testid=stSlider] [role=group]",
            ),
        ]
        async with async_playwright() as playwright:
            browser = await launch_chromium(playwright)
            colds = [
                [await cold_visit(browser, server.url + path) for server, path, *_ in sides] for _ in range(VISITS + 1)
            ]
            columns = []
            for number, (server, path, links, slider) in enumerate(sides):
                page = await new_page(browser)
                await page.goto(server.url + path)
                await new_figure(page)
                switches = [await switch(page, link) for link in links * 8][2:]
                dragging = await cpu_per_update(server, page, slider, server is stock)
                columns.append([median(pair[number] for pair in colds[1:]), median(switches), *dragging])
                await page.close()
    names = [
        "first figure on a cold visit, ms",
        "click to the next figure, ms",
        "frames/s in a drag",
        "server CPU per update, ms",
    ]
    print(f"{'':34}{'ours':>8}{'stock':>8}  ours/stock")
    for name, own, other in zip(names, *columns, strict=True):
        print(f"{name:34}{own:8.1f}{other:8.1f}  {own / other if other else float('inf'):.3f}")


if __name__ == "__main__":
    asyncio.run(main())
