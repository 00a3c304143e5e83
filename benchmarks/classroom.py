"""A whole class on one process.  python -m benchmarks.classroom [--any-slider] [--new-samples] [--one-by-one]

200 real Streamlit sessions change page every minute. 40 of them also drag the heaviest lesson's main slider through
60 states a second, each on a sample of their own. Every 2 s each lets go and grabs again, with --new-samples on another
sample. They ask ahead as a held slider does, or with --one-by-one as a handle does.
Latency runs from a state's moment until a frame at least as new is in hand. There are no browsers: two cores cannot
run 200.
"""

import asyncio
import itertools
import sys
import time
from collections import deque

import numpy as np
import orjson
from websockets.asyncio.client import connect

from ridge_walkthrough import protocol
from ridge_walkthrough.course.lessons import lessons
from ridge_walkthrough.hosts.files import encode
from ridge_walkthrough.scenes.kit import Choice, Seed, Slider
from tests.harness import Server, frame_request, show_page

SESSIONS, DRAGGERS, SECONDS, IN_FLIGHT = 200, 40, 70, 12
ARRIVAL = 10  # seconds for everyone to arrive
NEW_SAMPLES = "--new-samples" in sys.argv
BATCH = 0 if "--one-by-one" in sys.argv else 24
PAGES = [lesson.path for lesson in lessons().values()] + ["check", "lab"]


def heaviest(main_only):
    """Of the scenes that have samples, the scene, mode and slider whose frames take longest to make."""
    costs = []
    for lesson in (each for each in lessons().values() if "seed" in each.scene.by_name):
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
    offered, in_flight, latencies, known, updates = deque(), deque(), [], set(), 0
    coarse_first = sorted(range(len(slider.stops)), key=lambda stop: -(stop & -stop))

    def show(n):
        nonlocal updates
        updates += bool(offered and offered[0][0] <= n)
        while offered and offered[0][0] <= n:
            latencies.append(time.perf_counter() - offered.popleft()[1])

    async def receive(socket):
        while True:
            reply = orjson.loads(await socket.recv(decode=False))
            while (sent := in_flight.popleft())[0] < reply["n"]:
                pass
            n, sample, thumb, also = sent
            if BATCH:  # a slider keeps its frames, and a handle does not
                known.update((sample, stop) for stop in [thumb, *also[: len(reply["also"])]])
            show(n)

    async with connect(f"{server.socket_url}api/frames", compression=None) as socket, asyncio.TaskGroup() as group:
        receiver = group.create_task(receive(socket))
        start = end - SECONDS + number / DRAGGERS / 60
        for n in range(60 * SECONDS):
            grab, since = divmod(n + 3 * number, 120)
            if since < 3:  # letting go, which on a lesson sends the server nothing
                continue
            await asyncio.sleep(start + n / 60 - time.perf_counter())
            offered.append((n, start + n / 60))
            # A sample of a student's own is in no one else's cache.
            sample, thumb = NEW_SAMPLES * grab * DRAGGERS + number, (3 * n + 7 * number) % len(slider.stops)
            if in_hand := (sample, thumb) in known:
                show(n)
            batch = 0 if any(also for *_, also in in_flight) else BATCH
            also = list(itertools.islice((stop for stop in coarse_first if (sample, stop) not in known), batch))
            if len(in_flight) < IN_FLIGHT and (also or not in_hand):
                in_flight.append((n, sample, thumb, also))
                state, *ahead = ({slider.name: slider.stops[stop]} for stop in [thumb, *also])
                await socket.send(frame_request(scene, mode | {"seed": sample} | state, n, also=ahead))
        receiver.cancel()
    return updates / SECONDS, 1000 * np.percentile(latencies, 95)


async def main(main_only):
    cost, *control = heaviest(main_only)
    print(f"Heaviest: {control[2].name} on {control[0]} {control[1]}, {cost * 1000:.2f} ms a frame")
    with Server() as server:
        end = time.perf_counter() + ARRIVAL + SECONDS
        sessions = asyncio.gather(*(browse(server, number, end) for number in range(SESSIONS)))
        dragging = asyncio.gather(*(drag(server, number, end, *control) for number in range(DRAGGERS)))
        await asyncio.sleep(ARRIVAL)
        before = server.cpu_seconds
        drags, spent = await dragging, server.cpu_seconds - before
        megabytes, waits = server.megabytes, np.concatenate(await sessions)
        errors = server.log.count("Traceback")
    rates, p95s = zip(*drags, strict=True)
    print(f"Updates/s: median {np.median(rates):.1f}, worst dragger {min(rates):.1f}")
    print(f"p95 latency: median {np.median(p95s):.1f} ms, worst dragger {max(p95s):.1f} ms")
    print(f"Server CPU: {spent / SECONDS:.0%} of a core, {1000 * spent / SECONDS / sum(rates):.2f} ms an update")
    middle, slow = 1000 * np.percentile(waits, [50, 95])
    print(f"{len(waits)} page changes: median {middle:.0f} ms, p95 {slow:.0f} ms")
    print(f"Memory {megabytes:.0f} MB, errors {errors}")


if __name__ == "__main__":
    asyncio.run(main(main_only="--any-slider" not in sys.argv))
