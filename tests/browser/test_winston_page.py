from tests.browser.acting import choose, click, narration, scenario, step, steps, type_in


def test_a_block_is_chosen_and_moved_on_the_picture(visit):
    page = visit("/winston")
    page.keyboard.press("End")
    assert "is an arch" in narration(page)
    page.get_by_role("radio", name="Block 3").click()
    click(page, "Move the block up")
    click(page, "Next colour")
    top = scenario(page).query[2]
    assert (top.y, top.colour, step(page)) == (5, "red", steps(page))
    assert "is not an arch" in narration(page)


def test_swapping_two_scenes_changes_the_verdict_and_a_bad_edit_is_refused(visit):
    page = visit("/winston")
    choose(page, "Preset", "Order matters: wedge last, and the gap is missed")
    page.keyboard.press("End")
    assert "is an arch" in narration(page)
    click(page, "Teach scene 4 earlier")
    assert "is not an arch" in narration(page)
    click(page, "Edit data")
    type_in(page, "x of block 1 in scene 1", "6")
    assert "would overlap" in page.get_by_role("alert").inner_text()
    assert scenario(page).scenes[0].blocks[0].x == 3
