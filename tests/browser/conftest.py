from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness import LIVE, SETTLED, Site, launch_chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def visit(browser, host):
    """Opens a path as a new visitor. The test fails on a script error or a request to another host."""
    contexts, faults = [], []

    def watch(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            faults.append(request.url)

    def open_page(path="", *, size=(1366, 768), site=host, before=None, wait=SETTLED, live=True, **options):
        options = {"service_workers": "block"} | options
        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        contexts[-1].on("request", watch)
        if before:
            before(page)
        page.goto(site.link(path))
        if wait:
            page.wait_for_selector(wait)
        if wait and live and isinstance(site, Site):
            page.wait_for_selector(LIVE, timeout=90_000)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
