"""Every demo through the page, `solve` and `export`, at lecture size and at ten times that.

`python -m benchmarks.speed [DEMO …]`. The page's ratios are to the usual Streamlit page, in the same browser.
"""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from playwright.sync_api import BrowserContext, Page

from benchmarks.browsing import SAMPLES, frames_a_second, input_to_paint, open_page
from benchmarks.demos import jobs_of
from benchmarks.harness import BASELINE, ROOT, chromium, print_row, server, settle
from scenarios.base import Scenario
from scenarios.files import write_scenario_file
from scenarios.links import to_link
from shell.catalog import CATALOG, demo_named, presets_of
from shell.script import pack

COLUMNS = "Demo|Size|Picture ms|Step ms|Sooner|Steps/s|Edit ms|÷ usual|Sent kB|Peak MB|Solve s|Export s"


def usual_step(context: BrowserContext, site: str, demo: str) -> float:
    page, _ = open_page(context, f"{site}/?demo={demo}", ".js-plotly-plot")
    with page:
        return input_to_paint(page, lambda _: page.get_by_role("button", name="Next").click(), 400)


def step_on(page: Page, share: float) -> None:
    """From this far into the run, since a demo's first steps may be its lightest."""
    scrubber = page.locator(".scrubber")
    scrubber.fill(str(1 + int(share * (int(scrubber.get_attribute("max") or 1) - 1))))
    page.wait_for_timeout(150)
    page.keyboard.press("PageDown")


def edit(page: Page, demo: str, n: int) -> None:
    """An edit that the server has not seen before, so that no cache answers it."""
    label, text = jobs_of(demo).typed(n)
    named = page.get_by_label(label, exact=True)
    (named if named.count() else page.locator(".editor input.number[type=text]:visible")).first.fill(text)
    page.keyboard.press("Enter")


def through_the_page(context: BrowserContext, site: str, scenario: Scenario, baseline: float) -> list[str]:
    page, opened = open_page(context, to_link(scenario, site, 1), ".stage")
    with page:
        settle(page)
        page.evaluate("probe.picture = '.player'")
        step = input_to_paint(page, lambda n: step_on(page, n / SAMPLES), 100)
        rate = frames_a_second(page)
        page.get_by_role("button", name="Edit data").click()
        page.evaluate("probe.picture = '.player'")
        edited = input_to_paint(page, lambda n: edit(page, scenario.demo, n), 200)
    ratios = f"{baseline / step:.1f}×", f"{edited / baseline:.2f}"
    return [f"{opened:.0f}", f"{step:.0f}", ratios[0], f"{rate:.0f}", f"{edited:.0f}", ratios[1]]


def on_the_server(scenario: Scenario) -> list[str]:
    draw = demo_named(scenario.demo).draw
    draw(scenario)  # so that loading libraries is not counted
    tracemalloc.start()
    sent = len(pack(draw(scenario)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return [f"{sent / 1e3:.0f}", f"{peak / 1e6:.1f}"]


def through_the_command(scenario: Scenario) -> list[str]:
    times = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "scenario.json"
        file.write_text(write_scenario_file(scenario), encoding="utf-8")
        for command in (["solve", str(file)], ["export", str(file), "-o", str(file.with_suffix(".html"))]):
            start = time.perf_counter()
            subprocess.run([sys.executable, "-m", "chalkstep", *command], cwd=ROOT, check=True, capture_output=True)
            times.append(f"{time.perf_counter() - start:.2f}")
    return times


def main() -> None:
    print_row(*COLUMNS.split("|"), heading=True)
    with server() as ours, server(BASELINE) as usual, chromium() as browser:
        context = browser.new_context(viewport={"width": 1280, "height": 720})
        baselines = []
        for demo in sys.argv[1:] or CATALOG:
            baselines.append(usual_step(context, usual, demo))
            open_page(context, f"{ours}/{demo}", ".stage")[0].close()  # the demo's libraries load once for a server
            for size, scenario in (("1×", next(iter(presets_of(demo).values()))), ("10×", jobs_of(demo).larger())):
                on_the_page = through_the_page(context, ours, scenario, baselines[-1])
                print_row(demo, size, *on_the_page, *on_the_server(scenario), *through_the_command(scenario))
    print(f"\nThe usual page's step took {min(baselines):.0f} to {max(baselines):.0f} ms.")


if __name__ == "__main__":
    main()
