"""Tables through the page and the command: upload to picture, one edit, and how cost grows with rows."""

import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from playwright.sync_api import Page

from benchmarks.harness import DATA, ROOT, chromium, server, settle
from drawing.trees.show import draw
from scenarios.id3 import Id3Scenario
from scenarios.tables.reading import read_table


def random_csv(rows: int, columns: int, kind: str) -> bytes:
    """The class follows three of the columns, and one label in twenty is wrong."""
    random = np.random.default_rng(rows)
    cells = random.integers(0, 4, (rows, columns)) if kind == "categories" else random.normal(size=(rows, columns))
    signal = cells[:, 0] + cells[:, 1] * cells[:, 2]
    labels = (signal > np.median(signal)) ^ (random.random(rows) < 0.05)
    lines = (
        ",".join(map(str, [*row, "ny"[y]])) for row, y in zip(cells.round(2).tolist(), labels.tolist(), strict=True)
    )
    return "\n".join([",".join([*(f"a{n}" for n in range(columns)), "class"]), *lines]).encode()


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def files() -> Iterator[tuple[str, bytes]]:
    if DATA.is_dir():
        yield "mushroom", (DATA / "uci/agaricus-lepiota.data").read_bytes()
        yield "soybean", (DATA / "weka/soybean.arff").read_bytes()
    for kind in ("categories", "numbers"):
        for rows in (5000, 50_000):
            yield f"{rows:,} × 100 {kind}", random_csv(rows, 100, kind)


def measure(page: Page, site: str, folder: Path, content: bytes) -> str:
    (folder / "table").write_bytes(content)
    (folder / "s.json").write_text('{"demo": "id3"}')
    command = [sys.executable, "-m", "chalkstep", "solve", "s.json", "--data", "table", "--json"]
    settings = os.environ | {"PYTHONPATH": str(ROOT)}
    solve = seconds(lambda: subprocess.run(command, cwd=folder, env=settings, check=True, capture_output=True))

    def upload() -> None:
        page.get_by_label("Upload a table").set_input_files(folder / "table")
        settle(page)

    def edit() -> None:
        page.locator(".grid tbody button").first.click()
        settle(page)

    page.goto(f"{site}/id3")
    settle(page)
    page.get_by_role("button", name="Edit data").click()
    uploaded, edited = seconds(upload), seconds(edit)
    assert page.locator("[role=alert]").count() == 0

    tracemalloc.start()
    draw(Id3Scenario(table=read_table(content)[0]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{len(content) / 1e6:.1f} MB | {uploaded:.2f} s | {edited:.2f} s | {solve:.2f} s | {peak / 1e6:.0f} MB"


def main() -> None:
    print("| Table | File | Upload to picture | Delete a row | `solve --json` | Peak memory |\n" + "|---" * 6 + "|")
    with server() as site, chromium() as browser, tempfile.TemporaryDirectory() as folder:
        for name, content in files():
            with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
                print(f"| {name} | {measure(page, site, Path(folder), content)} |", flush=True)


if __name__ == "__main__":
    main()
