"""Press Next through every lesson in Chromium, and time each glide.  python -m benchmarks.glides

A glide's rate is its painted states over the time between the first and the last. A step that keeps no panel, or no
value, has no glide. The wait runs from the click to the first painted frame of the new step.
"""

import asyncio

import numpy as np
from playwright.async_api import async_playwright

from benchmarks.drags import new_page
from ridge_walkthrough.course.lessons import lessons
from tests.harness import SETTLED, Server, launch_chromium

WATCH = """() => {
  window.shown = [];
  new MutationObserver(() => shown.push(performance.now()))
    .observe(document.querySelector('.figure'), { attributeFilter: ['data-frame'] });
}"""


async def main():
    rates, waits = {}, {}
    with Server() as server:
        async with async_playwright() as playwright:
            page = await new_page(await launch_chromium(playwright))
            for lesson in lessons().values():
                await page.goto(server.url + lesson.path)
                await page.wait_for_selector(SETTLED)
                await page.evaluate(WATCH)
                for view in list(lesson.views.values())[1:]:
                    await page.evaluate("shown.length = 0")
                    await page.get_by_role("button", name="Next", exact=True).click()
                    await asyncio.sleep(1.1)
                    times, click = await page.evaluate("[shown, probe.lastInput]")
                    waits[view.name] = times[0] - click
                    if len(times) > 3:
                        rates[view.name] = 1000 * (len(times) - 1) / (times[-1] - times[0])
    for name in sorted(rates, key=rates.get)[:5]:
        print(f"{rates[name]:5.1f} frames/s  {name}")
    print(f"{len(rates)} glides. Frames/s: median {np.median([*rates.values()]):.1f}, worst {min(rates.values()):.1f}.")
    print(
        f"{len(waits)} steps. Wait: median {np.median([*waits.values()]):.0f} ms, worst {max(waits.values()):.0f} ms."
    )


if __name__ == "__main__":
    asyncio.run(main())
