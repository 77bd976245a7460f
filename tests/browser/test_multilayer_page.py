from tests.browser.acting import choose, click, narration, scenario, scrub_to


def test_the_walk_puts_its_numbers_on_the_network(visit):
    page = visit("/multilayer")
    scrub_to(page, 3)
    assert page.locator(".network .value").all_text_contents() == ["−1", "−1", "0.185", "0.252", "t = 0"]
    scrub_to(page, 6)
    assert page.locator(".network .value.c6").all_text_contents() == ["δ 0.363", "δ 0.052", "δ −0.068"]


def test_another_seed_or_unit_frees_a_stuck_run(visit):
    page = visit("/multilayer")
    choose(page, "Preset", "XOR: an unlucky seed gets stuck")
    page.keyboard.press("End")
    assert narration(page).startswith("Stuck")
    click(page, "Next seed")
    assert (scenario(page).seed, narration(page)[:7]) == (2, "Learned")
    click(page, "Undo")
    choose(page, "Hidden units", "3")
    assert narration(page).startswith("Learned")
    assert page.locator(".plane .textpoint").all_text_contents() == ["h₁", "h₂", "h₃"]
