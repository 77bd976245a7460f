import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle
from scenarios.links import to_link
from shell.lessons.model import BUILT_IN, built_in
from tests.browser.acting import address, click, narration, scenario, scrub_to, step, steps, type_in

# A clicker's presses, and after each the stop, whether the page waited, and whether any words are cut off.
CLICK_THROUGH = """async (presses) => {
    const seen = [];
    for (let n = 0; n < presses; n++) {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
        await new Promise(requestAnimationFrame);
        const words = [...document.querySelectorAll(".stop p, .telling")];
        const cut = words.some((p) => p.scrollHeight > p.clientHeight + 1);
        seen.push([document.querySelector(".stop b").textContent, document.querySelector(".chalkstep").ariaBusy, cut]);
    }
    return seen;
}"""


def stop_words(page):
    return page.locator(".stop").inner_text()


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("presenting", [False, True])
def test_a_built_in_lesson_is_clicked_from_first_stop_to_last(visit, name, presenting):
    page = visit(f"/lesson?name={name}")
    if presenting:
        page.keyboard.press("f")
    first = page.locator(".stop b").inner_text()
    seen = page.evaluate(CLICK_THROUGH, steps(page) - 1)
    assert list(dict.fromkeys([first, *(title for title, _, _ in seen)])) == [s.title for s in built_in(name).stops]
    assert {title for title, busy, cut in seen if cut or busy != "false"} == set()
    assert step(page) == steps(page)


def test_a_question_holds_back_its_answer(visit):
    page = visit("/lesson?name=uncertainty")
    assert narration(page).endswith("equally dangerous?")
    assert "0.86" not in page.locator(".player").inner_text()
    page.keyboard.press("PageDown")
    assert "0.86" in stop_words(page)


def test_the_lecturer_changes_the_data_and_returns_to_the_script(visit):
    page = visit("/lesson?name=uncertainty")
    scrub_to(page, 5)
    before = stop_words(page), narration(page)
    click(page, "Square 4,4")
    page.reload()
    settle(page)
    assert "has been changed" in stop_words(page)
    click(page, "Return to the script")
    assert (stop_words(page), narration(page)) == before
    assert scenario(page) == built_in("uncertainty")


def test_a_lesson_built_in_the_page_opens_from_its_link_in_a_fresh_profile(visit, site):
    page, told = visit("/wumpus"), []
    click(page, "Make 2,2 the query")
    for demo, number in (("wumpus", 99), ("hmm", 4), ("id3", 2), ("perceptron", 7)):
        page.goto(f"{site}/{demo}")
        settle(page)
        scrub_to(page, min(number, steps(page)))
        told.append(page.locator(".telling").inner_text())
        click(page, "Add this moment to a lesson")
    page.get_by_role("link", name="Open my lesson").click()
    page.wait_for_url("**/lesson*")
    settle(page)
    click(page, "Edit lesson")
    type_in(page, "Note of stop 1", "It is {posterior:3}.")
    click(page, "Move stop 1 down")
    click(page, "Delete stop 3")
    page.goto(f"{site}/lesson")
    settle(page)

    fresh = visit(address(page))
    for number, expected in enumerate((told[1], told[0], told[3]), start=1):
        scrub_to(fresh, number)
        assert fresh.locator(".telling").inner_text() == expected
        assert ("It is 0.862." in stop_words(fresh)) == (number == 2)
    assert steps(fresh) == 3


def test_a_lesson_from_a_link_never_overwrites_the_draft(visit, site):
    page = visit("/wumpus")
    click(page, "Add this moment to a lesson")
    page.goto(f"{site}/lesson")
    settle(page)
    page.goto(to_link(built_in("uncertainty"), site, 1))
    expect(page.get_by_role("heading", name="Uncertainty")).to_be_visible()
    click(page, "Edit lesson")
    click(page, "Delete stop 1")
    page.goto(f"{site}/lesson")
    expect(page.get_by_role("heading", name="My lesson")).to_be_visible()
    assert len(scenario(page).stops) == 1
