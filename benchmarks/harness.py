"""A real server and a real browser, for the benchmarks, the pictures and the browser tests."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parent.parent
DATA = ROOT.parent / "shared" / "data"  # public data sets, which are no part of the project
CHALKSTEP = (sys.executable, "-m", "chalkstep", "--port")
CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def streamlit_run(script: str, *options: str) -> tuple[str, ...]:
    return sys.executable, "-m", "streamlit", "run", script, *options, "--server.port"


# With Streamlit's own defaults.
BASELINE = (
    *("env", "PYTHONPATH=."),
    *streamlit_run("benchmarks/baseline.py", "--runner.postScriptGC=true", "--runner.magicEnabled=true"),
)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_for(port: int, process: subprocess.Popen[bytes]) -> None:
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0 or process.poll() is not None:
                return
        time.sleep(0.1)


@contextmanager
def server(command: Sequence[str] = CHALKSTEP, folder: Path = ROOT, port: int = 0) -> Iterator[str]:
    """The address of a new server. The port is added to the end of the command."""
    port = port or free_port()
    settings = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
    with subprocess.Popen([*command, str(port)], cwd=folder, env=settings, stdout=subprocess.DEVNULL) as process:
        try:
            wait_for(port, process)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


@contextmanager
def chromium() -> Iterator[Browser]:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET) as browser,
    ):
        yield browser


def settle(page: Page) -> None:
    """Wait until every edit has been answered and painted."""
    page.wait_for_selector(".chalkstep[aria-busy=false]", timeout=60_000)
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def print_row(*cells: object, heading: bool = False) -> None:
    """Of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|" + ("\n" + "|---" * len(cells) + "|") * heading, flush=True)
