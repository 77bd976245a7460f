import json

import pytest
from playwright.sync_api import expect
from pytest import approx

from benchmarks.harness import settle
from scenarios.hmm import HmmScenario
from scenarios.links import to_link
from tests.browser.acting import choose, click, downloaded, narration, scenario, step, steps, type_in, upload

HOSTILE = ["<img src=//example.org/a onerror=alert(1)>", "![a](//example.org/b)", "$x_1$ <b>", "=1+1"]


def on_plane(page, x, y):
    """Where a point of the AND example's plane is on the screen."""
    box = page.locator(".plane .bglayer, .plane .gridlayer").last.bounding_box()
    return box["x"] + (x + 0.5) / 2 * box["width"], box["y"] + (1.5 - y) / 2 * box["height"]


@pytest.mark.parametrize("touch", [False, True])
def test_points_are_added_flipped_and_deleted_on_the_picture(visit, touch):
    page = visit("/perceptron", has_touch=touch)
    press = page.touchscreen.tap if touch else page.mouse.click
    press(*on_plane(page, 1.25, 0.75))
    assert scenario(page).points[4] == approx((1.25, 0.75), abs=0.02)
    press(*on_plane(page, 0, 1))
    assert scenario(page).labels == (0, 1, 0, 1, 1)
    page.get_by_label("delete", exact=True).check()
    press(*on_plane(page, 0, 0))
    assert scenario(page).labels == (1, 0, 1, 1)


def test_a_drag_moves_a_point_and_can_be_undone(visit):
    page = visit("/perceptron")
    page.keyboard.press("End")
    page.mouse.move(*on_plane(page, 1, 1))
    page.mouse.down()
    page.mouse.move(*on_plane(page, 0.25, 0.25), steps=4)
    page.mouse.up()
    assert scenario(page).points[3] == approx((0.25, 0.25), abs=0.02)
    assert narration(page).startswith("Not separable")
    click(page, "Undo")
    assert "11 FIXes" in narration(page)
    page.keyboard.press("Control+Shift+Z")
    assert scenario(page).points[3] != (1, 1)


def test_one_class_is_named_and_the_plane_stays_editable(visit):
    page = visit("/perceptron")
    page.mouse.click(*on_plane(page, 1, 1))
    expect(page.get_by_role("alert")).to_contain_text("Add a positive point")
    page.mouse.click(*on_plane(page, 1, 1))
    expect(page.get_by_role("alert")).to_have_count(0)


def test_five_quick_clicks_on_squares_are_all_kept(visit):
    page = visit("/wumpus")
    page.evaluate("""["4,4", "4,4", "3,4", "4,3", "4,3"].forEach((square) =>
        document.querySelector(`[aria-label^="Square ${square}"]`).click())""")
    breezes = scenario(page).world.breezes
    assert [breezes[square] for square in ((4, 4), (3, 4), (4, 3))] == [True, False, True]


def test_an_impossible_board_stays_editable(visit):
    page = visit("/wumpus")
    page.keyboard.press("End")
    click(page, "Square 2,3")
    expect(page.get_by_role("alert")).to_contain_text("[1,2] is breezy, but calm [2,3] rules")
    click(page, "Square 2,3")
    expect(page.get_by_role("alert")).to_have_count(0)
    click(page, "Make 2,2 the query")
    assert "a pit in [2,2] is" in narration(page)


def test_the_prior_is_a_slider(visit):
    page = visit("/wumpus")
    page.get_by_role("slider", name="Prior").fill("0.01")
    expect(page.get_by_role("button", name="Square 2,2")).to_have_accessible_name(
        "Square 2,2, unvisited, fringe, pit probability 0.99"
    )


def test_three_quickly_typed_cells_are_all_kept(visit):
    page = visit("/id3")
    click(page, "Edit data")
    page.get_by_label("Row 1, Alt", exact=True).focus()
    page.keyboard.press("Control+A")
    for word in ("one", "two", "three"):
        page.keyboard.type(word)
        page.keyboard.press("Tab")
    page.keyboard.type("four")
    settle(page)
    assert scenario(page).table.rows[0][:3] == ("one", "two", "three")
    expect(page.get_by_label("Row 1, Hungry", exact=True)).to_have_value("four")


def test_a_row_that_does_not_sum_to_1_is_kept_until_it_does(visit):
    page = visit("/hmm")
    click(page, "Edit data")
    page.keyboard.press("End")
    type_in(page, "Transition Rain to Rain", "0.9")
    expect(page.get_by_role("alert")).to_contain_text("“Rain” sums to 1.2, not 1. Lower it by 0.2")
    assert "0.8673" in narration(page)
    page.reload()
    expect(page.get_by_label("Transition Rain to Rain")).to_have_value("0.9")
    type_in(page, "Transition Rain to Dry", "1/10")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert (scenario(page).transition[0], step(page)) == ((0.9, 0.1), steps(page))


def test_refused_text_stays_to_be_corrected(visit):
    page = visit("/hmm")
    click(page, "Edit data")
    type_in(page, "Evidence", "U U snow")
    expect(page.get_by_role("alert")).to_contain_text("“snow”")
    click(page, "Add a state")
    expect(page.get_by_label("Evidence", exact=True)).to_have_value("U U snow")
    type_in(page, "Evidence", "U - N")
    expect(page.get_by_label("Evidence", exact=True)).to_have_value("Umbrella, -, No umbrella")


def test_the_timeline_changes_blanks_and_adds_days(visit):
    page = visit("/hmm")
    for day in (1, 3, 7):
        click(page, f"Day {day}:")
    assert scenario(page).evidence == ("No umbrella", "Umbrella", None, "Umbrella", "Umbrella", None, "Umbrella")
    click(page, "Edit data")
    click(page, "Sample from the model")
    assert len(scenario(page).evidence) == 20


def test_a_picked_or_typed_example_shows_its_path(visit):
    page = visit("/id3")
    click(page, "Follow row 4 down the tree")
    assert (page.locator(".edge.taken:not(.away)").count(), narration(page)[-4:]) == (4, "Yes.")
    click(page, "Edit data")
    type_in(page, "Example’s Patrons", "Packed")
    assert "“Packed” was never seen" in narration(page)


def test_the_class_forces_a_split(visit):
    page = visit("/id3")
    choose(page, "Preset", "The class chooses the splits")
    click(page, "Type")
    page.keyboard.press("End")
    assert "tests Type first" in narration(page)
    expect(page.locator(".comparison")).to_contain_text("ID3’s own tree")


def test_the_books_restaurant_file_uploads_as_it_is(visit, data):
    page = visit("/id3")
    upload(page, "Upload a table", (data / "aima/restaurant.csv").read_bytes())
    page.keyboard.press("End")
    assert "tests c5 first" in narration(page)


def test_a_table_is_pasted_corrected_and_downloaded(visit):
    page = visit("/id3")
    click(page, "Edit data")
    page.get_by_text("Paste from a spreadsheet").click()
    page.get_by_label("Pasted table").fill("x\tkind\ty\n1,5\ta\tYes\n2,5\tb\tno\n0,5\tb\tyes")
    click(page, "Use the pasted table")
    page.keyboard.press("End")
    assert "tests x first, has 2 leaves" in narration(page)
    click(page, "x holds numbers; treat it as categories")
    page.keyboard.press("End")
    assert "has 3 leaves" in narration(page)
    assert downloaded(page, "Download as CSV").decode("utf-8-sig").splitlines()[1] == '"1,5";"a";"Yes"'


def test_a_bad_upload_loses_nothing(visit):
    page = visit("/id3")
    choose(page, "Preset", "Play tennis: outlook comes first")
    before = scenario(page)
    for label, content, message in (("Upload a table", "", "empty"), ("Load", "a,b", "not valid JSON")):
        upload(page, label, content)
        expect(page.get_by_role("alert")).to_contain_text(message)
    assert scenario(page) == before


def test_a_scenario_saves_and_loads_even_from_another_page(visit):
    page = visit("/wumpus")
    click(page, "Make 2,2 the query")
    saved = downloaded(page, "Save")
    assert json.loads(saved)["query"] == [2, 2]
    other = visit("/hmm")
    file = {"name": "s.json", "mimeType": "application/json", "buffer": saved}
    other.get_by_label("Load", exact=True).set_input_files(file)
    expect(other.locator("#narration")).to_contain_text("a pit in [2,2]", timeout=20_000)


def test_users_text_stays_text(visit, site):
    evidence = HOSTILE[2:]
    page = visit(to_link(HmmScenario(states=HOSTILE[:2], symbols=evidence, evidence=evidence), site, 3))
    assert "“$x_1$ <b>”" in narration(page)
    for demo in ("id3", "perceptron"):
        page = visit(f"/{demo}")
        upload(page, "Upload a table", f"<b>a</b>,{HOSTILE[0]},y\n1.5,2.5,{HOSTILE[0]}\n3.5,1.5,{HOSTILE[1]}")
        page.keyboard.press("End")
        assert "<b>a</b>" in page.locator(".stage").text_content()
        assert page.locator(".chalkstep :is(img, a)").count() == 0
