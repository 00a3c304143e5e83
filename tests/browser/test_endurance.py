import itertools

import pytest
from playwright.sync_api import expect

from ridge_walkthrough.course.lessons import road
from tests.harness import SETTLED


@pytest.mark.endurance
def test_two_hundred_page_changes_leave_the_tab_and_the_server_flat(visit, server):
    page = visit("lasso")
    devtools = page.context.new_cdp_session(page)
    lessons = itertools.cycle(enumerate(road()[1:]))

    def usage_after(changes):
        for place, lesson in itertools.islice(lessons, changes):
            page.locator(".masthead .bead").nth(place).dispatch_event("click")
            expect(page.locator(f".story:has({SETTLED}) h1")).to_have_text(lesson.script.title)
        page.wait_for_timeout(500)
        for _ in range(2):
            devtools.send("HeapProfiler.collectGarbage")
        counters = devtools.send("Memory.getDOMCounters")
        return (
            devtools.send("Runtime.getHeapUsage")["usedSize"] / 2**20,
            counters["nodes"],
            counters["jsEventListeners"],
            server.megabytes,
        )

    before, after = usage_after(54), usage_after(216)  # whole rounds, so that both end on one page
    heap, nodes, listeners, on_server = (b - a for a, b in zip(before, after, strict=True))
    assert heap < 6 and nodes < 500 and listeners < 100 and on_server < 15, (before, after)
