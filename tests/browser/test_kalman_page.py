import pytest

from benchmarks.harness import settle
from tests.browser.acting import choose, narration, scenario, type_in

PIXEL = """([x, y]) => {
    const chart = document.querySelector(".kalman .chart");
    const { xaxis, yaxis } = chart.firstChild._fullLayout;
    const { left, top } = chart.getBoundingClientRect();
    return [left + xaxis._offset + xaxis.l2p(x), top + yaxis._offset + yaxis.l2p(y)];
}"""


def drag(page, start, end):
    page.mouse.move(*page.evaluate(PIXEL, start))
    page.mouse.down()
    page.mouse.move(*page.evaluate(PIXEL, end), steps=4)
    page.mouse.up()
    settle(page)


def test_dragging_the_measurements_curve_moves_the_posterior(visit):
    page = visit("/kalman")
    page.keyboard.press("End")
    drag(page, (2.5, 0.85), (-2, 0.5))
    assert "The estimate is −1.5, with variance 0.75" in narration(page)
    type_in(page, "Sensor noise", "3")
    assert "The estimate is −1, with variance 1.5" in narration(page)


def test_a_track_is_dragged_extended_and_blanked(visit):
    page = visit("/kalman")
    choose(page, "Preset", "Tracking: smoothing beats filtering")
    drag(page, scenario(page).measurements[4], (15, 1))
    assert scenario(page).measurements[4] == pytest.approx((15, 1), abs=0.11)
    page.mouse.click(*page.evaluate(PIXEL, (25, 0)))
    assert scenario(page).measurements[12] == pytest.approx((25, 0), abs=0.11)
    page.get_by_role("radio", name="blank").check()
    page.mouse.click(*page.evaluate(PIXEL, (15, 1)))
    assert scenario(page).measurements[4] is None
