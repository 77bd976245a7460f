from playwright.sync_api import expect

from tests.browser.acting import choose, click, narration, scenario, scrub_to


def test_a_game_is_played_by_clicking_and_can_take_another_course(visit):
    page = visit("/wumpus")
    choose(page, "Preset", "Play: find the gold, avoid the pits")
    page.keyboard.press("End")
    expect(page.get_by_role("button", name="Square 1,3")).to_have_accessible_name(
        "Square 1,3, unvisited, fringe, pit probability 0.31, safest"
    )
    click(page, "Square 2,2")
    assert "falls into a pit" in narration(page)
    scrub_to(page, 3)
    click(page, "Square 3,1")
    assert scenario(page).moves == ((1, 2), (2, 1), (3, 1))


def test_pits_are_placed_by_hand_and_the_board_opens_as_a_network(visit):
    page = visit("/wumpus")
    choose(page, "Show", "The joint by hand")
    likelihood = page.locator(".quantity strong").first
    expect(likelihood).to_have_text("0")
    for square in ("2,2", "4,4"):
        click(page, f"Square {square}")
        expect(likelihood).to_have_text("1")
    page.get_by_role("button", name="Bayes net").click()
    page.wait_for_url("**/bayes*")
    expect(page.locator(".stage")).to_contain_text("0.310", timeout=20_000)
