from tests.browser.acting import choose, click, narration, scenario, step, steps, type_in


def test_a_boolean_neuron_is_worked_on_the_picture(visit):
    page = visit("/boolean")
    click(page, "Switch x₁ = 1")
    assert "1 does not pass" in narration(page)
    type_in(page, "Weight 2", "2")
    assert "2 passes" in narration(page)
    click(page, "Corner 00, output 0")
    click(page, "Find weights")
    assert (scenario(page).truth_table, scenario(page).view) == ("1001", "inequalities")
    assert "not linearly separable" in narration(page)


def test_a_boolean_function_from_the_gallery_is_traced_through_its_network(visit):
    page = visit("/boolean")
    choose(page, "Show", "All 256 functions")
    click(page, "Function 01101001: parity, not separable")
    choose(page, "Show", "Network")
    click(page, "Switch x₃ = 1")
    assert step(page) == steps(page)
    assert "agrees on 8 of 8" in narration(page)
    assert (scenario(page).switches, page.locator(".lamp").inner_text()) == ("110", "0")
