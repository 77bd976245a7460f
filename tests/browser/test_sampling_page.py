from tests.browser.acting import choose, click, narration, scenario, type_in


def test_changing_the_method_the_evidence_and_a_reading(visit):
    page = visit("/sampling")
    page.keyboard.press("End")
    choose(page, "Method", "Gibbs sampling")
    click(page, "Take back WetGrass = true")
    assert narration(page).startswith("Gibbs sampling ends") and "exact answer is 0.3." in narration(page)
    choose(page, "Preset", "Weighting handles a continuous variable")
    click(page, "Edit data")
    type_in(page, "Observed value of Temperature", "41")
    page.get_by_role("slider", name="Step", exact=True).press("End")
    assert "exact answer is 0.4706" in narration(page)
    assert scenario(page).readings[0].value == 41


def test_a_question_goes_to_the_exact_demo_and_back(visit):
    page = visit("/sampling")
    page.get_by_role("button", name="Solve exactly").click()
    page.get_by_role("button", name="Sample it").click()
    page.get_by_role("button", name="Draw again").wait_for()
    assert (scenario(page).demo, scenario(page).query) == ("sampling", "Rain")
