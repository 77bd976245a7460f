from tests.browser.acting import choose, click, narration, scenario, upload


def test_a_file_of_evidence_and_a_click_on_the_trellis(visit):
    page = visit("/hmm")
    choose(page, "Show", "Viterbi")
    click(page, "Edit data")
    upload(page, "Upload evidence", "day,seen\n1,Umbrella\n2,No umbrella\n3,No umbrella\n")
    click(page, "Day 1:")
    page.keyboard.press("End")
    assert scenario(page).evidence == ("No umbrella",) * 3
    assert "Dry, Dry, Dry" in narration(page)


def test_the_maze_is_painted_and_a_reading_is_switched(visit):
    page = visit("/hmm")
    choose(page, "Preset", "Robot: noisy readings still find it")
    page.keyboard.press("End")
    click(page, "Wall at A1")
    click(page, "Day 10 senses a wall to the N")
    assert (scenario(page).maze.rows[0][:2], scenario(page).evidence[9]) == ("#.", "NSE")
