"""The nginx configuration that we ship, run for real."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from benchmarks.harness import free_port, server, settle
from benchmarks.proxy import NGINX, REPLICA, nginx
from tests.browser.acting import address, click, narration, scenario, step
from tests.conftest import require


@pytest.fixture
def proxy():
    require(NGINX, "nginx was not found")
    ports = free_port(), free_port()
    with nginx(ports) as site:
        yield site, ports


def test_under_a_sub_path_with_https(visit, proxy):
    site, ports = proxy
    with server(REPLICA, port=ports[0]), server(REPLICA, port=ports[1]):
        page = visit(f"{site}/perceptron", ignore_https_errors=True)
        page.keyboard.press("End")
        assert "11 FIXes" in narration(page)
        assert page.locator(".plane .point").count() == 4
        page.context.grant_permissions(["clipboard-write", "clipboard-read"])
        click(page, "Copy link")
        link = page.evaluate("navigator.clipboard.readText()")
        assert link == address(page) and link.startswith(f"{site}/perceptron#")
        assert step(visit(link, ignore_https_errors=True)) == step(page)

        home = visit(site, player=False, ignore_https_errors=True)
        home.wait_for_function("[...document.images].some((image) => image.naturalWidth > 200)")
        home.get_by_role("link", name="Lesson: Learning").last.click()
        expect(home.get_by_role("heading", name="Learning")).to_be_visible()


def test_the_other_replica_takes_over_in_mid_lecture(visit, proxy):
    site, ports = proxy
    with ExitStack() as second:
        with server(REPLICA, port=ports[0]):
            page = visit(f"{site}/wumpus", ignore_https_errors=True)
            click(page, "Make 2,2 the query")
            click(page, "Add this moment to a lesson")
            second.enter_context(server(REPLICA, port=ports[1]))
        page.keyboard.press("End")
        assert "is 0.86" in narration(page)
        click(page, "Square 4,4")
        assert (scenario(page).query, len(scenario(page).visited)) == ((2, 2), 4)
        page.goto(f"{site}/lesson")
        settle(page)
        assert [stop.scenario.query for stop in scenario(page).stops] == [(2, 2)]
