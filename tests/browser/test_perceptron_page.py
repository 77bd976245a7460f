from benchmarks.harness import settle
from tests.browser.acting import choose, click, narration, scenario, scrub_to, steps


def test_the_views_follow_the_same_points_and_reshuffling_finds_another_solution(visit):
    page = visit("/perceptron")
    choose(page, "Show", "The proof")
    scrub_to(page, 3)
    assert page.locator(".listed .changed:visible").count() == 3
    scrub_to(page, steps(page))
    assert page.locator("[data-slot=claim1]").inner_text().endswith("≤ 11")

    choose(page, "Preset", "Weight space: many solutions")
    scrub_to(page, steps(page) - 1)
    before = narration(page)
    click(page, "Reshuffle")
    assert (scenario(page).order, scenario(page).seed) == ("shuffled", 1)
    assert "inside the cone" in narration(page) and narration(page) != before


def test_the_switch_makes_or_fail(visit):
    page = visit("/perceptron")
    choose(page, "Preset", "OR: a wider margin, fewer FIXes")
    page.get_by_label("Slide’s misprint").check()
    settle(page)
    scrub_to(page, steps(page))
    assert "never ends" in narration(page)
