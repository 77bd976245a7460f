import numpy as np

from benchmarks.harness import settle
from tests.browser.acting import choose, click, narration, scenario, step, type_in


def cell(page, row, column):
    return page.get_by_role("button", name=f"Row {row}, column {column}", exact=True)


def middle(page, row, column):
    box = cell(page, row, column).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def painted(page):
    return (np.argwhere(scenario(page).cells) + 1).tolist()


def test_a_drag_shows_at_once_and_is_one_edit(visit):
    page = visit("/shapes")
    click(page, "Clear")
    page.keyboard.press("End")
    page.mouse.move(**middle(page, 2, 2))
    page.mouse.down()
    page.mouse.move(**middle(page, 2, 5))
    assert (page.locator("[data-wet=true]").count(), painted(page)) == (4, [])
    page.mouse.move(**middle(page, 4, 5))
    page.mouse.up()
    assert painted(page) == [[2, 2], [2, 3], [2, 4], [2, 5], [3, 5], [4, 5]]
    assert "not convex" in narration(page) and page.locator("[data-wet]").count() == 0
    cell(page, 4, 5).click()
    assert len(painted(page)) == 5
    page.keyboard.press("ArrowLeft")
    assert step(page) == 8
    click(page, "Undo")
    click(page, "Undo")
    assert painted(page) == []
    cell(page, 1, 1).dblclick()
    assert painted(page) == []
    cell(page, 1, 1).dispatch_event("click")
    assert painted(page) == [[1, 1]]


def test_painting_by_keyboard(visit):
    page = visit("/shapes")
    click(page, "Clear")
    cell(page, 1, 1).focus()
    for key in ("ArrowUp", "Space", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    settle(page)
    page.keyboard.down("Shift")
    for key in ("ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    page.keyboard.up("Shift")
    assert (painted(page), step(page)) == ([[1, 1], [2, 2], [2, 3], [3, 3]], 1)
    page.keyboard.press("Control+z")
    assert painted(page) == [[1, 1]]


def test_painting_by_finger(visit):
    page = visit("/shapes", size=(390, 844), has_touch=True, is_mobile=True)
    click(page, "Clear")
    page.evaluate("document.querySelector('.easel').scrollIntoView()")
    screen = page.context.new_cdp_session(page)
    for kind, rows in (("touchStart", [5]), ("touchMove", [4]), ("touchMove", [2]), ("touchEnd", [])):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [middle(page, row, 3) for row in rows]})
    assert painted(page) == [[2, 3], [3, 3], [4, 3], [5, 3]]
    cell(page, 2, 3).tap()
    assert painted(page) == [[3, 3], [4, 3], [5, 3]]


def test_a_typed_weight_changes_the_sums_but_not_the_conclusion(visit):
    page = visit("/shapes")
    choose(page, "Show", "Connectedness")
    click(page, "Edit data")
    page.keyboard.press("End")
    before = page.locator(".addition").all_inner_texts()
    type_in(page, "Weight of sensor 1", "100")
    after = page.locator(".addition").all_inner_texts()
    assert [old != new for old, new in zip(before, after, strict=True)] == [True, False, True, False]
    assert "no weights get all four right" in narration(page)
