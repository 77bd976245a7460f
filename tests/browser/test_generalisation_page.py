import pytest
from pytest import approx

from tests.browser.acting import choose, click, scenario, type_in


def on_plane(page, x, y):
    """Where a point is on the screen, given the plane's margins and its window of ±2.2."""
    box = page.locator(".chart.plane").bounding_box()
    left, top, width, height = box["x"] + 58, box["y"] + 10, box["width"] - 72, box["height"] - 56
    return left + (x + 2.2) / 4.4 * width, top + (2.2 - y) / 4.4 * height


@pytest.mark.parametrize("experiment", ["Many separators", "A rising degree"])
def test_points_are_added_dragged_deleted_and_drawn_again(visit, experiment):
    page = visit("/generalisation")
    choose(page, "Show", experiment)
    drawn = scenario(page).points
    page.mouse.click(*on_plane(page, -1.5, 1.8))
    assert scenario(page).points == (*drawn, approx((-1.5, 1.8)))
    page.mouse.down()
    page.mouse.move(*on_plane(page, -0.5, 1.9), steps=4)
    page.mouse.up()
    assert scenario(page).points == (*drawn, approx((-0.5, 1.9)))
    type_in(page, "Sample size", "20")
    assert len(scenario(page).points) == 20
    click(page, "Undo")
    page.get_by_label("delete", exact=True).check()
    page.mouse.click(*on_plane(page, -0.5, 1.9))
    assert scenario(page).points == drawn
