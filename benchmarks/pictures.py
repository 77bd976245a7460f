"""Takes the gallery's and the README's pictures from the running app: `python -m benchmarks.pictures`."""

from benchmarks.harness import ROOT, chromium, server, settle
from shell.catalog import CATALOG

# The part of each stage that says most at thumbnail size.
SUBJECTS = {"perceptron": ".plane", "id3": ".tree", "wumpus": ".board", "hmm": ".timeline"}


def main() -> None:
    with server() as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        for demo in CATALOG:
            page.goto(f"{address}/{demo}")
            settle(page)
            page.keyboard.press("End")
            page.wait_for_timeout(300)
            page.locator(SUBJECTS.get(demo, ".stage")).screenshot(path=ROOT / "assets" / "gallery" / f"{demo}.png")
        page.goto(f"{address}/perceptron")
        settle(page)
        for _ in range(5):
            page.keyboard.press("ArrowLeft")
        page.wait_for_timeout(300)
        page.screenshot(path=ROOT / "docs" / "perceptron.png")


if __name__ == "__main__":
    main()
