"""Drag sliders and handles in Chromium.  python -m benchmarks.drags [--steps] [--delay MS] [--slow N] [PAGE ...]

It takes every control of Explore and the lab, or with --steps the first control of every step.

A mouse that reports 125 times a second drags for three seconds, letting go and grabbing again each second.
A frame counts only if a mark moved in it, so a control cannot give more frames than it has new states.
Latency runs from the pointer event to the end of that rendering.
"""

import argparse
import asyncio
import time
from pathlib import Path
from urllib.parse import quote

import numpy as np
from playwright.async_api import async_playwright

from benchmarks.lab import csv_of
from ridge_walkthrough.course.lessons import lessons
from tests.harness import LIVE, SETTLED, Server, Site, fresh_site, launch_chromium

SECONDS, RATE = 3, 125
MODES = ["trench?show=3d", "trench?show=rows", "fee?show=3d", "two-bowls?show=two", "two-bowls?show=3d"]
LAB = ["lab", "lab?show=fit", "lab?show=trench", "lab:60x401", "lab:50000x50"]
PAGES = [f"{lesson.path}?step=explore" for lesson in lessons().values()] + MODES + LAB
STEPS = [f"{each.path}?step={step.id}" for each in lessons().values() for step in each.script.steps if step.controls]
BARE = """<input type=range max=300 style="width: 400px" oninput="line.setAttribute('d', `M0,0L700,${2 * value}`)">
<svg width=800 height=600><g class=scatterlayer><path id=line stroke=red d="M0,0" /></g></svg>"""
ROW = "{:5.1f} frames/s of {:4.1f} states/s  median {:5.1f} ms  p95 {:5.1f} ms  {}"
TARGETS = ".step[aria-current] input[type=range]:visible, .handle"


async def new_page(browser, slow=1):
    page = await browser.new_page(viewport={"width": 1366, "height": 768})
    await page.add_init_script(path=Path(__file__).with_name("probe.js"))
    if slow > 1:
        await (await page.context.new_cdp_session(page)).send("Emulation.setCPUThrottlingRate", {"rate": slow})
    return page


def zigzag(t):
    """From 0 up to 1, down to −1 and back to 0, at a steady speed, once a second."""
    return abs((4 * t - 1) % 4 - 2) - 1


async def route_of(target):
    """Where the pointer is at each moment."""
    box = await target.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if await target.get_attribute("class"):  # a handle
        return lambda t: (x + 32 * zigzag(t), y + 32 * zigzag(t))
    stops, track = int(await target.get_attribute("max") or 400) + 1, box["width"] - 20
    if stops < 60:  # too few for a smooth drag to offer a new state in every frame
        return lambda t: (x + track * (int(t * 60) % stops / (stops - 1) - 0.5), y)
    return lambda t: (x + 0.45 * track * zigzag(t), y)


async def drag(page, target):
    """Frames a second, and the latency of each state in ms."""
    await target.scroll_into_view_if_needed()
    route, devtools, sent = await route_of(target), await page.context.new_cdp_session(page), []

    def mouse(kind, t):
        x, y = route(t)
        event = {
            "type": kind,
            "x": x,
            "y": y,
            "button": "left",
            "buttons": int(kind != "mouseReleased"),
            "clickCount": 1,
        }
        sent.append(asyncio.create_task(devtools.send("Input.dispatchMouseEvent", event)))

    await page.mouse.move(*route(0))
    await page.evaluate("probe.paints = []; probe.latencies = []")
    start = time.perf_counter()
    for second in range(SECONDS):
        mouse("mousePressed", 0)
        for tick in range(1, RATE + 1):
            await asyncio.sleep(start + second + tick / RATE - time.perf_counter())
            mouse("mouseMoved", tick / RATE)
        mouse("mouseReleased", 0)
    await asyncio.gather(*sent)
    await asyncio.sleep(0.3)
    paints, latencies = await page.evaluate("[probe.paints, probe.latencies]")
    await devtools.detach()
    return len(paints) / SECONDS, latencies


async def slow_proxy(port, delay):
    """A loopback proxy that holds every byte for half of `delay` in each direction."""

    async def relay(reader, writer):
        loop = asyncio.get_running_loop()
        while data := await reader.read(1 << 16):
            loop.call_later(delay / 2, writer.write, data)
        loop.call_later(delay, writer.close)

    async def serve(reader, writer):
        upstream = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(relay(reader, upstream[1]), relay(upstream[0], writer), return_exceptions=True)

    return (await asyncio.start_server(serve, "127.0.0.1", 0)).sockets[0].getsockname()[1]


async def measure_page(page, host, name, most):
    path, _, shape = name.partition(":")

    async def afresh():
        """With nothing kept from the last drag."""
        await page.goto("about:blank")
        await page.goto(host.link(path))
        await page.wait_for_selector(SETTLED)
        if isinstance(host, Site):
            await page.wait_for_selector(LIVE)
            await page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            await asyncio.sleep(1.5)  # the browser is still compiling and storing what it has fetched

    await afresh()
    if shape:
        n, d = map(int, shape.split("x"))
        await page.get_by_text("Your own data").click()
        await page.locator("[type=file]").set_input_files(
            {"name": "t.csv", "mimeType": "text/csv", "buffer": csv_of(n, d)}
        )
        await page.get_by_text(f"{n:,} rows, {d} features").wait_for(timeout=120_000)
        await page.get_by_text("Show the fit").click()
        await page.locator(".main-control input[type=range]").fill("150")  # away from the ends, where a drag stalls

    async def unfold():
        await page.wait_for_selector(SETTLED)
        await page.eval_on_selector(".step[aria-current] .more", "node => node.open = true")
        await asyncio.sleep(0.5)

    await unfold()
    for index in range(await page.locator(TARGETS).count())[:most]:
        if index and not shape:
            await page.evaluate("sessionStorage.clear()")
            await afresh()
            await unfold()
        target = page.locator(TARGETS).nth(index)
        label = await target.get_attribute("name") or await target.get_attribute("aria-label")
        rate, latencies = await drag(page, target)
        yield rate, len(latencies) / SECONDS, *np.percentile(latencies, [50, 95]), f"{name}: {label}"
    await page.close()


async def bare_rate(browser, slow):
    """The most that this machine allows just now: frames a second when a slider moves one line on an empty page."""
    page = await new_page(browser, slow)
    await page.goto(f"data:text/html,{quote(BARE)}")
    await asyncio.sleep(1)
    rate, _ = await drag(page, page.locator("input"))
    await page.close()
    return rate


async def main(pages, steps, delay, slow, site, every):
    rows, bare = [], []
    with fresh_site() if site else Server() as host:
        if delay:
            host.url = f"http://127.0.0.1:{await slow_proxy(host.port, delay / 1000)}/"
        async with async_playwright() as playwright:
            browser = await launch_chromium(playwright)
            for name in pages or (STEPS if steps else [each for each in PAGES if not (site and ":" in each)])[::every]:
                async for row in measure_page(await new_page(browser, slow), host, name, 1 if steps else None):
                    rows.append(row)
                    print(ROW.format(*row), flush=True)
                bare.append(await bare_rate(browser, slow))
    rates, _, _, p95s, _ = zip(*rows, strict=True)
    print(f"{len(rows)} controls. Frames/s: median {np.median(rates):.1f}, worst {min(rates):.1f}.", end=" ")
    print(f"p95: median {np.median(p95s):.1f} ms, worst {max(p95s):.1f} ms.")
    print(f"A bare page: median {np.median(bare):.1f} frames/s. Ratio to it: {np.median(rates) / np.median(bare):.2f}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("pages", nargs="*")
    parser.add_argument("--steps", action="store_true")
    parser.add_argument("--every", type=int, default=1, help="take only every nth step or page")
    parser.add_argument("--site", action="store_true", help="on the static site")
    parser.add_argument("--slow", type=float, default=1, help="slow Chromium's processor this many times")
    parser.add_argument("--delay", type=float, default=0, help="add this round trip, in ms")
    asyncio.run(main(**vars(parser.parse_args())))
