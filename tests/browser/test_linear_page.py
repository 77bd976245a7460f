from benchmarks.harness import settle
from tests.browser.acting import choose, narration, scenario


def test_a_point_added_on_one_picture_reaches_all_four_learners(visit):
    page = visit("/linear")
    page.keyboard.press("End")
    box = page.locator(".chart.adaline").bounding_box()
    page.mouse.click(box["x"] + 0.9 * box["width"], box["y"] + 0.8 * box["height"])
    assert len(scenario(page).points) == 13
    assert narration(page).startswith("No flat boundary separates")
    assert [score.startswith("0") for score in page.locator(".score").all_inner_texts()] == [False] * 4


def test_xor_is_lifted_and_turned(visit):
    page = visit("/linear")
    choose(page, "Preset", "XOR defeats all four")
    choose(page, "Lift", "x₁x₂")
    page.keyboard.press("End")
    settle(page)
    assert "gets every point right" in narration(page)
    before = page.locator(".sheet").get_attribute("d")
    page.get_by_role("slider", name="Turn").fill("60")
    assert scenario(page).turn == 60
    assert page.locator(".sheet").get_attribute("d") != before
    assert "gets every point right" in narration(page)
