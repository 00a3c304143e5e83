"""A class that follows a drag, and then all votes at once.  python -m benchmarks.room [--students N] [VIEW SLIDER]

The presenter offers 60 new states a second for ten seconds, and asks for its own frames as a browser does. Latency runs
from the sending of a state to a student's having its frame. The students speak the protocol, and are not browsers.
"""

import argparse
import asyncio
import json
import time
from contextlib import AsyncExitStack

import numpy as np
import uvloop
from websockets.asyncio.client import connect

from ridge_walkthrough.classroom.room import UNREAD
from ridge_walkthrough.course import pages
from tests.harness import Server, frame_request

SECONDS, RATE = 10, 60


async def follow(socket, arrivals):
    """Only the head of a frame is read, since the students' own devices would do the rest."""
    async for message in socket:
        if message.startswith(b'{"showing"'):
            arrivals.append((time.perf_counter(), message[: message.index(b',"parts"')], len(message)))
            if len(arrivals) % (UNREAD // 2) == 0:
                await socket.send('{"do": "read"}')


async def drain(socket, heard):
    async for message in socket:
        heard.update(json.loads(message))


async def main(view, slider, students):
    stops = pages.load()[view].scene.by_name[slider].stops
    with Server() as server:
        async with AsyncExitStack() as stack:

            async def dial(path, **hello):
                socket = await stack.enter_async_context(connect(f"{server.socket_url}api/{path}", ping_interval=None))
                if hello:
                    await socket.send(json.dumps(hello))
                    await socket.recv()
                return socket

            presenter, frames = (
                await dial("room?room=BENCH", **{"as": "starter", "key": "f" * 32}),
                await dial("frames"),
            )
            room = [await dial("room?room=BENCH", **{"as": "student", "key": f"{n:032x}"}) for n in range(students)]
            heard, arrivals, sent = {}, [[] for _ in room], {}
            tasks = [
                asyncio.create_task(each)
                for each in (drain(presenter, heard), drain(frames, {}), *map(follow, room, arrivals))
            ]

            values = np.interp(np.linspace(0, len(stops) - 1, SECONDS * RATE), range(len(stops)), stops).tolist()
            start, used = time.perf_counter(), server.cpu_seconds
            for tick, value in enumerate(values):
                await asyncio.sleep(start + tick / RATE - time.perf_counter())
                state, sent[value] = {slider: value}, time.perf_counter()
                await frames.send(frame_request(view, state, tick))
                await presenter.send(
                    json.dumps({"do": "show", "place": {"path": ""}, "view": view, "state": state, "changes": state})
                )
            load = (server.cpu_seconds - used) / SECONDS
            await asyncio.sleep(1)
            rates = [len(each) / SECONDS for each in arrivals]
            p95s = [
                np.percentile(
                    [at - sent[json.loads(head + b"}")["showing"]["changes"][slider]] for at, head, _ in each], 95
                )
                for each in arrivals
            ]
            print(f"{students} students on {view}. Updates/s: median {np.median(rates):.1f}, worst {min(rates):.1f}.")
            print(f"p95: median {1e3 * np.median(p95s):.0f} ms, worst {1e3 * max(p95s):.0f} ms.")
            size = np.median([size for *_, size in arrivals[0]])
            print(f"A frame is {size / 1e3:.1f} KB. The server used {load:.0%} of a core.")

            await presenter.send(json.dumps({"do": "ask", "title": "?", "options": ["a", "b"], "right": 0}))
            await asyncio.sleep(0.5)
            start = time.perf_counter()
            for number, socket in enumerate(room):
                await asyncio.sleep(start + number / students - time.perf_counter())
                await socket.send(json.dumps({"do": "vote", "round": 1, "answer": number % 2}))
            cast = time.perf_counter() - start
            await asyncio.sleep(0.25)
            print(f"{students} votes in {cast:.2f} s. Counted 0.25 s later: {heard['status']['poll']['answered']}.")
            for task in tasks:
                task.cancel()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("view", nargs="?", default="summary")
    parser.add_argument("slider", nargs="?", default="lam")
    parser.add_argument("--students", type=int, default=300)
    uvloop.run(main(**vars(parser.parse_args())))
