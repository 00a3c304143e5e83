"""Press Next through the lessons in Chromium, and time each glide.  python -m benchmarks.glides [LESSON ...]

A glide's rate is its painted states over the time between the first and the last. A step that keeps no panel, or no
value, has no glide. The wait runs from the click to the first painted frame of the new step. A second reader then goes
the same way, and the server's CPU time for each one's glides is divided by the frames that were painted.
"""

import asyncio
import sys

import numpy as np
from playwright.async_api import async_playwright

from benchmarks.drags import new_page
from benchmarks.frames import used
from ridge_walkthrough.course.lessons import lessons
from tests.harness import SETTLED, Server, launch_chromium

WATCH = """() => {
  window.shown = [];
  new MutationObserver(() => shown.push(performance.now()))
    .observe(document.querySelector('.figure'), { attributeFilter: ['data-frame'] });
}"""


async def read(page, server, names):
    """By view: the waits, the rates, and the server's ms for a frame."""
    waits, rates, costs = {}, {}, {}
    for lesson in map(lessons().get, names):
        await page.goto(server.url + lesson.path)
        await page.wait_for_selector(SETTLED)
        await page.evaluate(WATCH)
        for view in list(lesson.views.values())[1:]:
            await page.evaluate("shown.length = 0")
            before = used(server)
            await page.get_by_role("button", name="Next", exact=True).click()
            await asyncio.sleep(1.1)
            times, click = await page.evaluate("[shown, probe.lastInput]")
            waits[view.name] = times[0] - click
            if len(times) > 3:
                rates[view.name] = 1000 * (len(times) - 1) / (times[-1] - times[0])
                costs[view.name] = (used(server) - before) / len(times)
    await page.close()
    return waits, rates, costs


async def main(names):
    with Server() as server:
        async with async_playwright() as playwright:
            browser = await launch_chromium(playwright)
            waits, rates, first = await read(await new_page(browser), server, names)
            *_, second = await read(await new_page(browser), server, names)
    for name in sorted(rates, key=rates.get)[:5]:
        print(f"{rates[name]:5.1f} frames/s  {name}")
    waits, rates, first, second = ([*each.values()] for each in (waits, rates, first, second))
    print(f"{len(rates)} glides. Frames/s: median {np.median(rates):.1f}, worst {min(rates):.1f}.")
    print(f"{len(waits)} steps. Wait: median {np.median(waits):.0f} ms, worst {max(waits):.0f} ms.")
    print(f"Server CPU for a frame: median {np.median(first):.2f} ms, and {np.median(second):.2f} for the next reader.")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or [*lessons()]))
