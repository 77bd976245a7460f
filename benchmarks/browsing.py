"""Timing a page in the browser, from the input to the paint."""

import random
import statistics
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import BrowserContext, Page

SAMPLES = 9


def open_page(context: BrowserContext, url: str, picture: str) -> tuple[Page, float]:
    """The page, and the ms from following the link to the paint of its picture."""
    page = context.new_page()
    page.add_init_script(script=Path(__file__).with_name("probe.js").read_text() + f"\nprobe.picture = {picture!r};")
    page.goto(url)
    page.wait_for_selector(f"{picture} > *", timeout=60_000)
    page.wait_for_timeout(800)
    return page, page.evaluate("probe.paints.at(-1)")


def input_to_paint(page: Page, act: Callable[[int], object], patience: int) -> float:
    """The median time, in ms, from the input to the paint of the picture's last change."""
    times = []
    for n in range(SAMPLES):
        act(n)
        # An uneven wait, so that inputs fall anywhere within a frame.
        page.wait_for_timeout(patience + random.random() * 17)
        page.wait_for_selector(".chalkstep[aria-busy=true]", state="detached", timeout=60_000)
        page.wait_for_timeout(40)
        times += page.evaluate("probe.paints.slice(-1).map(time => time - probe.input)")
    assert len(times) > SAMPLES / 2, "most inputs should change the picture"
    return float(statistics.median(times))


def frames_a_second(page: Page) -> float:
    """Steps shown a second, when playing at the top speed of 60."""
    page.get_by_label("Speed").select_option("60")
    page.evaluate("probe.picture = '.position'")
    rates = []
    for _ in range(5):
        page.keyboard.press("Home")
        page.wait_for_timeout(100)
        page.keyboard.press("Space")
        page.wait_for_timeout(1000)
        paints = page.evaluate("probe.paints")
        # A late first paint can make a very short run look faster than the screen.
        rates.append(min(60, 1000 * (len(paints) - 1) / (paints[-1] - paints[0])))
    page.keyboard.press("End")
    return float(statistics.median(rates))
