"""axe-core, the keyboard alone, touch, and reduced motion."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import ROOT, settle
from shell.catalog import CATALOG
from tests.browser.acting import click, scenario, scrub_to, step, steps
from tests.conftest import require

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => (await axe.run(".chalkstep", { resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 150)}`))"""


def serious_faults(page):
    require(AXE.exists(), "axe-core was not found; run npm ci")
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=AXE)
    return page.evaluate(SERIOUS)


@pytest.mark.parametrize("demo", CATALOG)
def test_axe_finds_nothing_serious_in_a_demo(visit, demo):
    page = visit(f"/{demo}")
    scrub_to(page, steps(page) // 2)
    assert serious_faults(page) == []
    page.locator(".chalkstep").evaluate("root => root.classList.add('dark')")
    page.locator(".stApp").evaluate("app => app.style.background = '#11161c'")
    page.keyboard.press("End")
    page.get_by_role("button", name="Edit data").dispatch_event("click")
    assert serious_faults(page) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_a_lesson(visit, scheme):
    page = visit("/lesson?name=uncertainty", color_scheme=scheme)
    for button in ("Edit lesson", "Share"):
        click(page, button)
        assert serious_faults(page) == []


def tab_to(page, name):
    for _ in range(150):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent").startswith(name):
            return
    pytest.fail(f"Tab never reached {name}")


def test_by_keyboard_alone(visit):
    page = visit("/wumpus")
    for name in ("Square 4,4", "Add this moment", "Share"):
        tab_to(page, name)
        page.keyboard.press("Enter")
        settle(page)
    assert len(scenario(page).visited) == 4
    tab_to(page, "CSV")
    with page.expect_download():
        page.keyboard.press("Space")
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    assert step(page) == 2


def test_by_touch_on_a_phone(visit):
    page = visit("/lesson?name=uncertainty", size=(390, 844), has_touch=True, is_mobile=True)
    for name in ("Forward", "Square 4,4", "Return to the script", "Present", "Forward", "Exit presenting", "Share"):
        page.get_by_role("button", name=name).tap()
        settle(page)
    assert step(page) == 3
    expect(page.get_by_role("img", name="QR code of the link")).to_be_visible()
    assert page.locator("dialog").evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")


def test_with_reduced_motion_nothing_glides(visit):
    page = visit("/wumpus", reduced_motion="reduce")
    page.keyboard.press("End")
    page.locator(".chalkstep").evaluate("root => root.ariaBusy = 'true'")
    easings = (
        """root => root.getAnimations({ subtree: true }).map((moving) => moving.effect.getKeyframes()[0].easing)"""
    )
    assert set(page.locator(".chalkstep").evaluate(easings)) == {"steps(1)"}
