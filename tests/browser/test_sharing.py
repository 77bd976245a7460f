"""Presenting, embedding, and the files that a page gives away."""

import io
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.harness import settle
from chalkstep.cli import main
from scenarios.files import write_scenario_file
from scenarios.links import to_link
from shell.catalog import CATALOG
from shell.lessons.model import Lesson, Stop, built_in
from tests.browser.acting import click, downloaded, drawing, narration, scrub_to, step, steps
from tests.support import HOSTILE, hostile_tree


def from_disk(visit, path):
    return visit(path.as_uri(), offline=True)


def test_one_key_presents_with_large_type_and_no_settings(visit):
    page = visit("/perceptron", size=(1920, 1080))
    usual = page.locator("#narration").evaluate("p => p.offsetHeight")
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement")
    assert page.locator("#narration").bounding_box()["height"] > 1.5 * usual
    expect(page.get_by_role("button", name="Edit data")).to_be_hidden()
    expect(page.get_by_label("Unit length")).to_be_hidden()
    page.keyboard.press("q")
    expect(page.get_by_role("img", name="QR code of the link")).to_be_visible()
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    assert step(page) == 2
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Edit data")).to_be_visible()


def test_the_embed_snippet_works_in_a_course_page(visit, tmp_path):
    page = visit("/wumpus")
    click(page, "Make 2,2 the query")
    page.keyboard.press("End")
    click(page, "Share")
    (tmp_path / "course.html").write_text(page.get_by_label("Embed snippet").input_value())
    frame = visit((tmp_path / "course.html").as_uri(), player=False).frame_locator("iframe")
    expect(frame.locator("#narration")).to_contain_text("is 0.86", timeout=20_000)
    frame.get_by_role("button", name="Square 4,4").click()
    expect(frame.get_by_role("button", name="Square 4,4, calm")).to_be_visible()


def test_a_demo_exported_from_the_page_steps_and_plays_with_no_network(visit, tmp_path):
    page = visit("/perceptron")
    scrub_to(page, 5)
    click(page, "Share")
    (tmp_path / "demo.html").write_bytes(downloaded(page, "Offline page (HTML)"))
    offline = from_disk(visit, tmp_path / "demo.html")
    assert (step(offline), narration(offline)) == (5, narration(page))
    before = drawing(offline)
    offline.keyboard.press("ArrowRight")
    assert drawing(offline) != before
    offline.get_by_label("Speed").select_option("60")
    click(offline, "Play")
    expect(offline.locator("#narration")).to_contain_text("11 FIXes")


@pytest.mark.parametrize("name", ["learning", "uncertainty"])
def test_a_lesson_exported_by_the_command_tells_what_the_page_tells(visit, tmp_path, name):
    (tmp_path / "lesson.json").write_text(write_scenario_file(built_in(name)), encoding="utf-8")
    assert main(["export", str(tmp_path / "lesson.json"), "-o", str(tmp_path / "lesson.html")]) == 0
    pages = visit(f"/lesson?name={name}"), from_disk(visit, tmp_path / "lesson.html")
    for number in range(steps(pages[0]), 0, -steps(pages[0]) // 8):
        for page in pages:
            scrub_to(page, number)
        assert len({page.locator(".stop").inner_text() + narration(page) for page in pages}) == 1


@pytest.mark.parametrize("demo", CATALOG)
def test_the_figure_as_svg_and_png(visit, demo):
    page = visit(f"/{demo}")
    page.keyboard.press("End")
    click(page, "Share")
    picture = ElementTree.fromstring(downloaded(page, "SVG"))
    kinds = [element.tag.split("}")[1] for element in picture.iter()]
    assert kinds.count("text") > 3 and "foreignObject" not in kinds
    image = Image.open(io.BytesIO(downloaded(page, "PNG")))
    assert image.width == 2 * int(picture.get("width"))
    assert len(image.getcolors(10**6)) > 100


def test_cells_and_notes_stay_text_in_the_page_the_figure_and_the_offline_page(visit, site, tmp_path):
    note = " ".join(HOSTILE)
    lesson = Lesson(title="</title><img src=x>", stops=[Stop(title="</script>", note=note, scenario=hostile_tree())])
    page = visit(to_link(lesson, site, 99))
    click(page, "Share")
    figure = ElementTree.fromstring(downloaded(page, "SVG"))
    assert "=1+1" in "".join(figure.itertext())
    assert not [element for element in figure.iter() if element.tag.endswith(("img", "image", "script"))]
    (tmp_path / "lesson.html").write_bytes(downloaded(page, "Offline page (HTML)"))
    for shown in (page, from_disk(visit, tmp_path / "lesson.html")):
        settle(shown)
        assert note in shown.locator(".stop").inner_text()
        assert "=1+1" in shown.locator(".stage").inner_text()
        assert shown.locator(".chalkstep :is(img, script, math)").count() == 0
