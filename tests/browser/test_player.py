import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle
from shell.catalog import CATALOG, demo_named, scenario_from
from tests.browser.acting import choose, click, narration, scrub_to, step, steps, type_in

ANSWERS = {
    "perceptron": "11 FIXes",
    "id3": "Patrons first",
    "wumpus": "is 0.31",
    "hmm": "0.8673",
    "boolean": "computes AND",
    "bayes": "0.2842",
}


@pytest.mark.parametrize("demo", CATALOG)
def test_keys_step_without_a_click_and_without_the_server(visit, demo):
    page = visit(f"/{demo}")
    page.evaluate("() => { window.sent = 0; WebSocket.prototype.send = () => sent++; }")
    seen = []
    for key in ("ArrowRight", "PageDown", "ArrowRight", "ArrowLeft", "PageUp", "Home", "ArrowLeft", "End", "PageDown"):
        page.keyboard.press(key)
        seen.append(step(page))
    assert seen == [2, 3, 4, 3, 2, 1, 1, steps(page), steps(page)]
    told = page.get_by_role("status").inner_text()
    assert told == demo_named(demo).draw(scenario_from({"demo": demo})).frames[-1].say
    assert demo not in ANSWERS or ANSWERS[demo] in told
    assert page.evaluate("sent") == 0


def test_buttons_scrubber_and_play(visit):
    page = visit("/wumpus")
    for name, expected in (("Forward", 2), ("Last", 17), ("Back", 16), ("First", 1)):
        click(page, name)
        assert step(page) == expected
    scrub_to(page, 9)
    assert "sums to 1" in narration(page)
    expect(page.locator(".pseudocode [aria-current]")).to_contain_text("sum out other")
    choose(page, "Speed", "60 per second")
    page.keyboard.press("Space")
    expect(page.locator("#narration")).to_contain_text("is 0.31")
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_keys_still_step_after_using_a_control_but_not_while_typing(visit):
    page = visit("/wumpus")
    page.get_by_label("Preset").focus()
    page.keyboard.press("ArrowRight")
    page.get_by_role("slider", name="Prior").click()
    settle(page)
    page.keyboard.press("ArrowRight")
    assert step(page) == 3
    type_in(page, "Prior probability of a pit, typed", "0.5")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("PageDown")
    assert step(page) == 4


def test_the_source_is_one_click_away(visit):
    page = visit("/hmm")
    click(page, "Source")
    expect(page.get_by_role("dialog")).to_contain_text("def forward(chain: Chain")


def test_nodes_hold_still_as_the_tree_grows(visit):
    page, places = visit("/id3"), {}
    for _ in range(steps(page)):
        boxes = page.evaluate("""[...document.querySelectorAll(".node .counts")].map((text) =>
            text.closest(".away") ? null : JSON.stringify(text.getBoundingClientRect()))""")
        assert all(places.setdefault(n, box) == box for n, box in enumerate(boxes) if box)
        page.keyboard.press("ArrowRight")
        settle(page)
    assert len(places) == 12


def test_a_large_tree_follows_its_active_node_and_folds(visit):
    page = visit("/id3")
    choose(page, "Preset", "An ID column fools information gain")
    scrub_to(page, steps(page) - 1)
    expect(page.locator(".node.lit")).to_be_in_viewport(ratio=0.9)
    click(page, "Fit the whole tree")
    expect(page.locator(".tree")).to_be_in_viewport(ratio=0.99)
    click(page, "Fold ID?")
    assert page.locator(".node").count() == 1
    page.keyboard.press("End")
    click(page, "Unfold ID …")
    assert page.locator(".node").count() == 13
