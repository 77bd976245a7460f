import pytest

from shell.catalog import CATALOG, presets_of
from tests.browser.acting import address, choose, drawing, scrub_to, steps

SMALL_TEXT = """() => [...document.querySelectorAll(".chalkstep *")].filter((part) => {
    const hasText = [...part.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    const { a, b } = part.getScreenCTM?.() ?? { a: 1, b: 0 };
    const size = parseFloat(getComputedStyle(part).fontSize) * Math.hypot(a, b);
    return hasText && part.checkVisibility() && part.tagName !== "title" && size < 13.95;
}).map((part) => part.textContent)"""
TALLEST = """() => Math.max(...[...document.querySelectorAll(".stage :is(.chart, .viewport, .board, svg, .cells)")]
    .map((part) => part.getBoundingClientRect().height))"""
OVERFLOWING = """([selector, side]) => [...document.querySelectorAll(selector)]
    .filter((part) => part["scroll" + side] > part["client" + side] + 1).map((part) => part.className)"""


@pytest.mark.parametrize("demo", CATALOG)
def test_every_preset_fits_a_projector(visit, demo):
    page = visit(f"/{demo}")
    for name in presets_of(demo):
        choose(page, "Preset", name)
        for number in range(1, steps(page) + 1, 1 + steps(page) // 12):
            scrub_to(page, number)
            assert page.evaluate(OVERFLOWING, ["html, [data-testid=stMain], .telling", "Height"]) == [], (name, number)
        page.keyboard.press("End")
        assert page.evaluate(OVERFLOWING, [".telling", "Height"]) == [], name
        assert page.evaluate(SMALL_TEXT) == [], name


@pytest.mark.parametrize("demo", CATALOG)
def test_presenting_leaves_the_pictures_their_room(visit, demo):
    page = visit(f"/{demo}")
    page.keyboard.press("End")
    before = page.evaluate(TALLEST)
    page.keyboard.press("f")
    page.wait_for_timeout(300)
    assert page.evaluate(TALLEST) > 0.9 * before


@pytest.mark.parametrize("demo", CATALOG)
def test_a_phone_never_scrolls_sideways(visit, demo):
    page = visit(f"/{demo}", size=(390, 844), color_scheme="dark")
    page.get_by_role("button", name="Edit data").click()
    for name in presets_of(demo):
        choose(page, "Preset", name)
        for number in (1, steps(page) // 2, steps(page)):
            scrub_to(page, number)
            assert page.evaluate(OVERFLOWING, ["html, [data-testid=stMain], .chalkstep", "Width"]) == [], name
        assert page.evaluate(SMALL_TEXT) == [], name
    assert page.locator(".chalkstep.dark").count() == 1


@pytest.mark.parametrize("demo", CATALOG)
def test_the_picture_does_not_depend_on_the_way_there(visit, demo):
    """Nothing is left over from an earlier step or preset."""
    page = visit(f"/{demo}")
    for name in list(presets_of(demo))[::-2]:
        choose(page, "Preset", name)
        for key in ("End", "Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
            page.keyboard.press(key)
            page.wait_for_timeout(30)
        stepped = drawing(page)
        page.wait_for_timeout(300)
        fresh = visit(address(page))
        assert stepped == drawing(fresh), name
        fresh.close()


def test_the_home_page_is_a_gallery(visit):
    page = visit("/", player=False)
    page.wait_for_function(f"[...document.images].filter((image) => image.naturalWidth > 200).length == {len(CATALOG)}")
    picture = page.get_by_alt_text("The Wumpus demo")
    picture.scroll_into_view_if_needed()
    box = picture.bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    page.wait_for_url("**/wumpus*")
    assert page.get_by_role("button", name="Square 1,3").get_attribute("aria-label").endswith("0.31")
