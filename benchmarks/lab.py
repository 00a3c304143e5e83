"""How the lab grows with the table, and whether it holds up other visitors.  python -m benchmarks.lab"""

import tempfile
import threading
import time
import tracemalloc
from unittest.mock import patch

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright
from threadpoolctl import threadpool_limits
from websockets.sync.client import connect

from benchmarks.solver import fastest, table
from ridge_core import RidgeProblem
from ridge_walkthrough import protocol
from ridge_walkthrough.hosts.files import encode
from ridge_walkthrough.lab import read_table
from ridge_walkthrough.lab.analysis import analyse
from ridge_walkthrough.lab.scene import scene_of
from ridge_walkthrough.lab.table import Settings
from ridge_walkthrough.lab.tables.columns import plain
from ridge_walkthrough.scenes.kit import View
from tests.harness import Server, frame_request, launch_chromium

TENFOLD = [[(5000, 50), (50_000, 50)], [(60, 200), (60, 2000)], [(5000, 20), (5000, 200)]]


def csv_of(n, d):
    X, y = table(n, d)
    return pd.DataFrame(X).add_prefix("x").assign(y=y).to_csv(index=False, float_format="%.4f").encode()


def costs(n, d):
    content = csv_of(n, d)
    reading, frame = fastest(lambda: read_table(content, "t.csv"))
    settings = Settings("y", tuple(frame.columns[:-1]))
    analysing, analysis = fastest(lambda: analyse(plain(frame), settings))
    factorising, _ = fastest(lambda: RidgeProblem(analysis.data.X, analysis.data.y, standardize=True))
    view = View.whole(scene_of(analysis))
    drawing, _ = fastest(lambda: encode(protocol.parts(view.picture({}))))
    tracemalloc.start()
    analyse(plain(frame), settings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return np.array([1e3 * reading, 1e3 * analysing, 1e3 * factorising, 1e3 * drawing, peak / 2**20])


def square():
    """Reading and analysing the largest square table, by the route that the solver picks and by the SVD alone."""
    content = csv_of(2500, 2000)

    def seconds():
        start = time.process_time()
        frame = read_table(content, "t.csv")
        read = time.process_time()
        analyse(plain(frame), Settings("y", tuple(frame.columns[:-1])))
        return np.array([read - start, time.process_time() - read])

    with threadpool_limits(1):  # as in a worker
        quick = seconds()
        with patch("ridge_core.factorise.SMALL", np.inf):
            careful = seconds()
    print(f"2,500 × 2,000: {quick[0]:.1f} CPU-seconds to read and {quick[1]:.1f} to analyse,", end=" ")
    print(f"against {careful[1]:.1f} by the SVD: {careful.sum() / quick.sum():.1f}x in all")


def bystander():
    """Another visitor's round trips while a 50,000 × 50 table is uploaded, read and fitted."""
    trips, content, done = [], csv_of(50_000, 50), threading.Event()

    def ask(server):
        with connect(f"{server.socket_url}api/frames") as socket:
            while not done.wait(1 / 60):
                start = time.perf_counter()
                socket.send(frame_request("summary", {"lam": len(trips) % 100}))
                socket.recv()
                trips.append(1000 * (time.perf_counter() - start))

    with Server() as server, sync_playwright() as playwright, tempfile.NamedTemporaryFile() as file:
        file.write(content)
        file.flush()
        page = launch_chromium(playwright).new_page()
        page.goto(f"{server.url}lab")
        page.get_by_text("Your own data").click()
        asker = threading.Thread(target=ask, args=[server])
        asker.start()
        start = time.perf_counter()
        page.locator("input[type=file]").set_input_files(file.name)
        page.get_by_text("50,000 rows, 50 features").wait_for(timeout=120_000)
        elapsed = time.perf_counter() - start
        done.set()
        asker.join()
    print(f"Upload to figure, 50,000 × 50: {elapsed:.1f} s.", end=" ")
    print(f"A bystander's round trip meanwhile: p95 {np.percentile(trips, 95):.1f} ms, worst {max(trips):.0f} ms")


if __name__ == "__main__":
    print(
        f"{'':16}"
        + "".join(f"{name:>14}" for name in ["read ms", "analyse ms", "factorise ms", "frame ms", "analyse MB"])
    )
    for shapes in TENFOLD:
        small, large = (costs(*shape) for shape in shapes)
        for name, row in [
            *zip((f"{n:,} × {d:,}" for n, d in shapes), (small, large), strict=True),
            ("growth", large / small),
        ]:
            print(f"{name:>16}" + "".join(f"{value:14.1f}" for value in row))
    square()
    bystander()
