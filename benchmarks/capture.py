"""Record the README's animation: the trench, a step at a time, and then its cure.  python -m benchmarks.capture"""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.harness import ROOT, SETTLED, Server, launch_chromium

SLIDER = ".step[aria-current] input[type=range]"


def main():
    shots, durations = [], []
    with Server() as server, sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport={"width": 1100, "height": 600}, reduced_motion="reduce")

        def shoot(duration):
            page.wait_for_timeout(30)
            page.wait_for_selector(SETTLED)
            shots.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
            durations.append(duration)

        for link, end in [
            ("trench?step=stretch", 0.94),
            ("trench?step=resamples", 1),
            ("two-bowls?step=collapse", 0.9),
        ]:
            page.goto(server.url + link)
            shoot(1300)
            slider = page.locator(SLIDER)
            for stop in np.linspace(int(slider.input_value()), end * int(slider.get_attribute("max")), 22):
                slider.fill(str(round(stop)))
                slider.blur()
                shoot(80)
            durations[-1] = 1600

    palette = Image.fromarray(np.vstack(shots[::11])).quantize(255, Image.Quantize.FASTOCTREE)
    frames = [shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots]
    frames[0].save(ROOT / "docs/walkthrough.gif", save_all=True, append_images=frames[1:], duration=durations, loop=0)


if __name__ == "__main__":
    main()
