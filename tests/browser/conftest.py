from urllib.parse import urlsplit

import pytest

from benchmarks.harness import CHROMIUM, chromium, server, settle
from tests.conftest import require


@pytest.fixture(scope="session")
def browser():
    require(CHROMIUM, "Chromium was not found; install it, or set CHROMIUM to its path")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def site():
    with server() as address:
        yield address


@pytest.fixture
def visit(browser, site):
    """Opens a page in a fresh profile. The test fails if it throws, or contacts another host."""
    contexts, faults = [], []

    def check(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            faults.append(request.url)

    def open_page(where, size=(1280, 720), player=True, **options):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(viewport=viewport, permissions=["clipboard-read"], **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", check)
        page.goto(where if "://" in where else site + where)
        if player:
            settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
