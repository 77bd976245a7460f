from tests.browser.acting import choose, click, narration, scenario, type_in


def test_observations_change_on_the_picture(visit):
    page = visit("/dbn")
    page.keyboard.press("End")
    assert "0.8673" in narration(page)
    click(page, "Day 3: Umbrella = false")
    click(page, "Day 3: Umbrella not observed")
    click(page, "Day 1: Umbrella = true", modifiers=["Shift"])
    click(page, "Add a day")
    assert scenario(page).evidence == ({}, *[{"Umbrella": "true"}] * 5)
    assert "ends on day 6" in narration(page)


def test_a_new_variable_gets_arcs_and_a_prior(visit):
    page = visit("/dbn")
    click(page, "Edit data")
    click(page, "Add a node")
    type_in(page, "Name of the node", "Wind")
    choose(page, "Add a parent", "Wind[t-1]")
    choose(page, "Add a parent", "Rain")
    type_in(page, "P(Wind = true) on day 0", "1/4")
    nodes = scenario(page).nodes
    assert (nodes["Wind"].parents, nodes["Wind[t-1]"].rows) == (("Wind[t-1]", "Rain"), ((0.25, 0.75),))
