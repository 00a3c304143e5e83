"""Record the README's animation.  python -m benchmarks.capture"""

import io
import math

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.harness import ROOT, SETTLED, Server, launch_chromium, middle


def main():
    shots = []
    with Server() as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1200, "height": 680})
        page.goto(f"{server.url}summary")
        page.wait_for_selector(SETTLED)
        page.wait_for_timeout(500)

        def drag(x, y, offsets):
            page.mouse.move(x, y)
            page.mouse.down()
            for dx, dy in offsets:
                page.mouse.move(x + dx, y + dy)
                page.wait_for_selector(SETTLED)
                shots.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
            page.mouse.up()

        turns = [2 * math.pi * step / 36 for step in range(37)]
        drag(*middle(page.locator(".handle").last), [(-55 * math.sin(turn), 0) for turn in turns])
        drag(
            *middle(page.locator(".handle").first), [(45 * (math.cos(turn) - 1), 75 * math.sin(turn)) for turn in turns]
        )

    palette = shots[0].quantize(255, Image.Quantize.FASTOCTREE)
    frames = [shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots]
    frames[0].save(ROOT / "docs/walkthrough.gif", save_all=True, append_images=frames[1:], duration=70, loop=0)


if __name__ == "__main__":
    main()
