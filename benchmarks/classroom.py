"""A whole class on one process.  python -m benchmarks.classroom [--any-slider] [--same-sample]

200 real Streamlit sessions change page every minute. 40 of them also drag the heaviest lesson's main slider:
they offer 60 states a second as the browser does, let go every 2 s, and grab again. Latency runs from a state's
moment to the arrival of a frame at least as new. There are no browsers: two cores cannot run 200.
"""

import asyncio
import itertools
import sys
import time
from collections import deque

import numpy as np
from websockets.asyncio.client import connect

from ridge_walkthrough import protocol
from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.hosts.files import encode
from ridge_walkthrough.scenes.kit import Choice, Seed, Slider
from tests.harness import Server, frame_request, show_page

SESSIONS, DRAGGERS, SECONDS, IN_FLIGHT = 200, 40, 70, 12
OWN_SAMPLES = "--same-sample" not in sys.argv
PAGES = [lesson.path for lesson in lessons().values()] + ["check", "lab"]


def heaviest(main_only):
    """The scene, mode and slider whose frames take longest to make."""
    costs = []
    for lesson in lessons().values():
        view = lesson.views["explore"]
        controls = view.controls
        modes = [{c.name: option} for c in controls if isinstance(c, Choice) for option in c.options] or [{}]
        for mode, slider in itertools.product(modes, controls[:1] if main_only else controls):
            if isinstance(slider, Slider) and not isinstance(slider, Seed):
                start = time.perf_counter()
                for stop in slider.stops:
                    encode(protocol.parts(view.picture(mode | {slider.name: stop})))
                costs.append(((time.perf_counter() - start) / len(slider.stops), lesson.name, mode, slider))
    return max(costs, key=lambda entry: entry[0])


async def browse(server, number, end):
    async with connect(f"{server.socket_url}_stcore/stream", subprotocols=["streamlit"]) as stream:
        hashes, waits = {}, []
        await show_page(stream, PAGES[number % len(PAGES)], hashes)
        due = end - SECONDS + 60 * number / SESSIONS
        while due < end:
            await asyncio.sleep(due - time.perf_counter())
            await show_page(stream, PAGES[(number + len(waits) + 1) % len(PAGES)], hashes)
            waits.append(time.perf_counter() - due)
            due += 60
        await asyncio.sleep(end - time.perf_counter())
        return waits


async def drag(server, number, end, scene, mode, slider):
    offered, in_flight, latencies, updates = deque(), deque(), [], 0

    async def receive(socket):
        nonlocal updates
        while True:
            reply = await socket.recv(decode=False)
            now, updates = time.perf_counter(), updates + 1
            n = int(reply[5 : reply.index(b",")])
            assert b'"parts"' in reply[:30], reply
            while in_flight and in_flight[0] <= n:
                in_flight.popleft()
            while offered and offered[0][0] <= n:
                latencies.append(now - offered.popleft()[1])

    async with connect(f"{server.socket_url}api/frames", compression=None) as socket, asyncio.TaskGroup() as group:
        receiver = group.create_task(receive(socket))
        start = end - SECONDS + number / DRAGGERS / 60
        for n in range(60 * SECONDS):
            if (n + 3 * number) % 120 < 3:  # letting go, which on a lesson sends the server nothing
                continue
            await asyncio.sleep(start + n / 60 - time.perf_counter())
            offered.append((n, start + n / 60))
            if len(in_flight) < IN_FLIGHT:
                in_flight.append(n)
                # Each student has a sample of their own, so that none is served from another's cache.
                own = {"seed": number} if "seed" in lessons()[scene].scene.by_name and OWN_SAMPLES else {}
                await socket.send(
                    frame_request(
                        scene, mode | own | {slider.name: slider.stops[(n + 7 * number) % len(slider.stops)]}, n
                    )
                )
        receiver.cancel()
    return updates / SECONDS, 1000 * np.percentile(latencies, 95)


async def main(main_only):
    cost, *control = heaviest(main_only)
    print(f"Heaviest: {control[2].name} on {control[0]} {control[1]}, {cost * 1000:.2f} ms a frame")
    with Server() as server:
        end = time.perf_counter() + 10 + SECONDS  # ten seconds for everyone to arrive
        sessions = asyncio.gather(*(browse(server, number, end) for number in range(SESSIONS)))
        drags = await asyncio.gather(*(drag(server, number, end, *control) for number in range(DRAGGERS)))
        megabytes, waits = server.megabytes, np.concatenate(await sessions)
        errors = server.log.count("Traceback")
    rates, p95s = zip(*drags, strict=True)
    print(f"Updates/s: median {np.median(rates):.1f}, worst dragger {min(rates):.1f}")
    print(f"p95 latency: median {np.median(p95s):.1f} ms, worst dragger {max(p95s):.1f} ms")
    middle, slow = 1000 * np.percentile(waits, [50, 95])
    print(f"{len(waits)} page changes: median {middle:.0f} ms, p95 {slow:.0f} ms")
    print(f"Memory {megabytes:.0f} MB, errors {errors}")


if __name__ == "__main__":
    asyncio.run(main(main_only="--any-slider" not in sys.argv))
