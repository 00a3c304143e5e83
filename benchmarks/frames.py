"""The server's CPU time for a frame, transport included.  python -m benchmarks.frames [CHECKOUT]

One client drags each lesson's main slider in Explore through its stops at 120 states a second, and then another
client does the same. Given another checkout of the project, it goes there too.
"""

import runpy
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
from websockets.sync.client import connect

from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.scenes.kit import Slider
from tests.harness import ROOT


def cost(harness, server, name, slider):
    """In ms, or NaN if that server has no such slider."""

    def used():  # in ns. The kernel's ticks are too coarse
        return sum(
            int(task.read_text().split()[0]) for task in Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
        )

    with connect(f"{server.socket_url}api/frames") as socket:
        before, start = used(), time.perf_counter()
        for n, stop in enumerate(slider.stops[:150]):
            time.sleep(max(0, start + n / 120 - time.perf_counter()))
            socket.send(harness["frame_request"](name, {slider.name: stop}, n))
            if '"error"' in socket.recv()[:30]:
                return np.nan
        return (used() - before) / (n + 1) / 1e6


def main(checkouts):
    harnesses = [runpy.run_path(str(Path(each, "tests/harness.py"))) for each in checkouts]
    rows = []
    with ExitStack() as stack:
        servers = [stack.enter_context(harness["Server"]()) for harness in harnesses]
        for name, lesson in lessons().items():
            slider = next(each for each in lesson.views["explore"].controls if isinstance(each, Slider))
            rows.append(
                [[cost(*side, name, slider) for _ in range(2)] for side in zip(harnesses, servers, strict=True)]
            )
            print(f"{name:16}{slider.name:8}" + "".join(f"{ms:7.2f} ms" for ms in np.ravel(rows[-1])))
    for client, (ours, *others) in zip(["The first client", "The next"], np.transpose(rows), strict=True):
        ratios = (f"and {np.nanmedian(ours / each):.2f} of the other checkout's" for each in others)
        print(f"{client}: a median of {np.median(ours):.2f} ms", *ratios)


if __name__ == "__main__":
    main([ROOT, *sys.argv[1:]])
