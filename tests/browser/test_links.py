import pytest
from playwright.sync_api import expect

from benchmarks.harness import free_port, server, settle, streamlit_run
from scenarios.links import to_link
from scenarios.wumpus import WumpusScenario
from shell.catalog import CATALOG, presets_of
from tests.browser.acting import address, choose, click, drawing, narration, scenario, scrub_to, step


def go_to(page, title):
    if not page.get_by_test_id("stSidebarNav").is_visible() or page.get_by_test_id("stExpandSidebarButton").count():
        page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", name=title)).to_be_visible()


@pytest.mark.parametrize("demo", CATALOG)
def test_a_copied_link_opens_the_same_screen_on_a_server_that_has_just_started(visit, site, demo):
    page = visit(f"/{demo}")
    choose(page, "Preset", list(presets_of(demo))[1])
    scrub_to(page, 5)
    page.context.grant_permissions(["clipboard-write", "clipboard-read"])
    click(page, "Copy link")
    link = page.evaluate("navigator.clipboard.readText()")
    assert link == address(page)
    with server(streamlit_run("app.py")) as new_site:
        fresh = visit(link.replace(site, new_site))
        assert (step(fresh), narration(fresh), drawing(fresh)) == (5, narration(page), drawing(page))
        fresh.close()


def test_reload_back_and_another_page_lose_nothing(visit):
    page = visit("/wumpus")
    click(page, "Make 2,2 the query")
    scrub_to(page, 4)
    link = address(page)

    def expect_the_same():
        expect(page.get_by_role("button", name="Square 2,2, unvisited, query")).to_be_visible()
        settle(page)
        assert (address(page), step(page)) == (link, 4)

    page.reload()
    expect_the_same()
    go_to(page, "HMM")
    click(page, "Day 1:")
    page.go_back()
    expect_the_same()
    page.go_forward()
    expect(page.get_by_role("button", name="Day 1: No umbrella")).to_be_visible()
    go_to(page, "Chalkstep")
    assert "#" not in address(page)
    go_to(page, "Wumpus")
    expect_the_same()
    page.get_by_test_id("stSidebarNav").get_by_role("link", name="Wumpus").click()
    page.wait_for_timeout(500)
    expect_the_same()


def test_a_link_pasted_into_an_open_page_opens_and_back_returns(visit, site):
    page = visit("/wumpus")
    page.goto(to_link(WumpusScenario(prior=0.01), site, 99))
    expect(page.locator("#narration")).to_contain_text("is 0.02")
    page.go_back()
    expect(page.locator("#narration")).to_contain_text("How likely")
    assert scenario(page).prior == 0.2


def test_the_address_keeps_up_with_a_held_key(visit):
    page = visit("/wumpus")
    for _ in range(130):
        page.keyboard.press("End")
        page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("location.hash.endsWith('&step=2')")
    assert step(page) == 2


def test_a_damaged_link_gets_a_sentence_and_a_working_page(visit, site):
    page = visit(to_link(WumpusScenario(prior=0.5), site, 3)[:-30])
    expect(page.get_by_role("alert")).to_contain_text("damaged")
    click(page, "Square 4,4")
    assert len(scenario(page).visited) == 4


def test_an_edit_made_while_the_server_restarts_is_kept(visit):
    port = free_port()
    with server(port=port) as first:
        page = visit(f"{first}/wumpus")
        click(page, "Make 2,2 the query")
    page.wait_for_event("console", lambda message: "not responding" in message.text)
    page.get_by_role("button", name="Last").click()
    assert "is 0.86" in narration(page)
    page.get_by_role("button", name="Square 4,4").click()
    with server(port=port):
        assert (scenario(page).query, len(scenario(page).visited)) == ((2, 2), 4)
        page.close()
