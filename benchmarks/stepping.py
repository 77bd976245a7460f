"""Stepping, playing and editing each demo, beside the usual Streamlit page in the same browser."""

import random
import statistics
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.demos import jobs_of
from benchmarks.harness import chromium, server, settle, streamlit_run
from shell.catalog import CATALOG

SAMPLES = 15
USUAL = ("--runner.postScriptGC=true", "--runner.magicEnabled=true")  # Streamlit's own defaults


def open_page(browser: Browser, url: str, picture: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.add_init_script(path=Path(__file__).with_name("probe.js"))
    page.goto(url)
    page.wait_for_selector(picture, timeout=60_000)
    page.evaluate("picture => probe.picture = picture", picture)
    page.wait_for_timeout(1000)
    return page


def input_to_paint(page: Page, act: Callable[[int], object], patience: int) -> float:
    """The median time, in ms, from the input to the paint of the picture's last change."""
    times = []
    for n in range(SAMPLES):
        act(n)
        # An uneven wait, so that inputs fall anywhere within a frame.
        page.wait_for_timeout(patience + random.random() * 17)
        times += page.evaluate("probe.paints.slice(-1).map(time => time - probe.input)")
    assert len(times) > SAMPLES / 2, "most inputs should change the picture"
    return float(statistics.median(times))


def frames_a_second(page: Page) -> float:
    page.get_by_label("Speed").select_option("60")
    rates = []
    for _ in range(5):
        page.keyboard.press("Home")
        page.wait_for_timeout(100)
        page.keyboard.press("Space")
        page.wait_for_timeout(2500)
        paints = page.evaluate("probe.paints")
        rates.append(1000 * (len(paints) - 1) / (paints[-1] - paints[0]))
    return float(statistics.median(rates))


def edit(page: Page, demo: str, n: int) -> None:
    """An edit that the server has not seen before, so that no cache answers it."""
    label, text = jobs_of(demo).typed(n)
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def measure(browser: Browser, demo: str, ours: str, usual: str) -> str:
    with open_page(browser, f"{usual}/?demo={demo}", ".js-plotly-plot") as page:
        baseline = input_to_paint(page, lambda _: page.get_by_role("button", name="Next").click(), 700)
    with open_page(browser, f"{ours}/{demo}", ".stage > *") as page:
        step = input_to_paint(page, lambda _: page.keyboard.press("ArrowRight"), 200)
        # Where there is a chart, a frame counts only if the chart kept up.
        page.evaluate("probe.picture = document.querySelector('.chart') ? '.chart' : '.stage'")
        rate = frames_a_second(page)
        page.evaluate("probe.picture = '.stage'")
        page.get_by_role("button", name="Edit data").click()
        settle(page)
        edited = input_to_paint(page, partial(edit, page, demo), 700)
    return (
        f"| {demo} | {baseline:.0f} ms | {step:.0f} ms | {baseline / step:.1f}× | {rate:.0f} "
        f"| {edited:.0f} ms | {edited / baseline:.2f} |"
    )


def main() -> None:
    print("| Demo | Usual step | Our step | Sooner by | Frames a second | Our edit | Edit ÷ usual step |")
    print("|---" * 7 + "|")
    baseline = ("env", "PYTHONPATH=.", *streamlit_run("benchmarks/baseline.py", *USUAL))
    with server() as ours, server(baseline) as usual, chromium() as browser:
        for demo in sys.argv[1:] or CATALOG:
            print(measure(browser, demo, ours, usual), flush=True)


if __name__ == "__main__":
    main()
