"""The server's CPU time for a frame, transport included.  python -m benchmarks.frames [CHECKOUT]

A client goes through the stops of each lesson's main slider in Explore, with 60 requests a second. It asks for some
frames one at a time, as a handle does, and for others with more ahead of them, as a held slider does. A second client
then repeats the slider's. Another checkout of the project, which need not know of asking ahead, gets each one by one.
"""

import json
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

RATE, BATCH = 60, 24
WAYS = ["One at a time", "Along a slider", "The same, for the next client"]


def used(server):
    """Its CPU time so far, in ms. The kernel's ticks are too coarse."""
    tasks = Path(f"/proc/{server.process.pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e6


def cost(host, view, name, stops, ahead):
    """In ms, or NaN if that server has no such slider."""
    server, frame_request = host
    with connect(f"{server.socket_url}api/frames") as socket:
        before, start, done, n = used(server), time.perf_counter(), 0, 0
        while done < len(stops):
            time.sleep(max(0, start + (n := n + 1) / RATE - time.perf_counter()))
            state, *also = ({name: stop} for stop in stops[done : done + 1 + ahead])
            socket.send(frame_request(view, state, n, **{"also": also} if ahead else {}))
            if "error" in (reply := json.loads(socket.recv())):
                return np.nan
            done += 1 + len(reply.get("also", ()))
        return (used(server) - before) / done


def main(checkouts):
    rows = []
    with ExitStack() as stack:
        harnesses = [runpy.run_path(str(Path(each, "tests/harness.py"))) for each in checkouts]
        ours, *others = ((stack.enter_context(each["Server"]()), each["frame_request"]) for each in harnesses)
        for view, lesson in lessons().items():
            slider = next(each for each in lesson.views["explore"].controls if isinstance(each, Slider))
            first, *thirds = (slider.stops[part::3][:50] for part in range(3))
            for host in (ours, *others):  # the first frames of a scene fill its caches
                cost(host, view, slider.name, first[:5], 0)
            along = sorted(thirds[0] + thirds[1])
            row = [cost(ours, view, slider.name, *way) for way in [(first[5:], 0), (along, BATCH), (along, BATCH)]]
            rows.append(row + [cost(host, view, slider.name, first[5:], 0) for host in others])
            print(f"{view:16}{slider.name:8}" + "".join(f"{ms:7.2f} ms" for ms in rows[-1]), flush=True)
    columns = np.transpose(rows)
    for way, column in zip(WAYS, columns, strict=False):
        ratios = (f"and {np.nanmedian(column / each):.2f} of the other checkout's" for each in columns[len(WAYS) :])
        print(f"{way}: a median of {np.median(column):.2f} ms", *ratios)


if __name__ == "__main__":
    main([ROOT, *sys.argv[1:]])
