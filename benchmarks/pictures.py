"""Takes the gallery's and the README's pictures from the running app: `python -m benchmarks.pictures`."""

import sys

from benchmarks.harness import ROOT, chromium, server, settle
from shell.catalog import CATALOG

# The part of a stage that says most at thumbnail size: the first that is marked, or else the first drawing.
SUBJECTS = ("[data-thumbnail]", ".tree, .board, .timeline, .chart, svg[role]", "> *")


def main() -> None:
    with server() as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        for demo in sys.argv[1:] or CATALOG:
            page.goto(f"{address}/{demo}")
            settle(page)
            page.keyboard.press("End")
            page.wait_for_timeout(300)
            parts = (page.locator(".stage").locator(subject) for subject in SUBJECTS)
            subject = next(part for part in parts if part.count()).first
            subject.screenshot(path=ROOT / "assets" / "gallery" / f"{demo}.png")
        if sys.argv[1:]:
            return
        page.goto(f"{address}/perceptron")
        settle(page)
        for _ in range(5):
            page.keyboard.press("ArrowLeft")
        page.wait_for_timeout(300)
        page.screenshot(path=ROOT / "docs" / "perceptron.png")


if __name__ == "__main__":
    main()
