"""Serving the app, and solving, linking or exporting a file with the code that the pages use."""

import argparse
import json
import re
import socket
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from chalkstep import ROOT
from core.refusal import Refusal
from drawing.worked import as_text, caveats
from scenarios.base import Scenario
from scenarios.files import MAX_SCENARIO_BYTES, read_scenario_file
from scenarios.links import to_link
from shell.catalog import demo_named
from shell.lessons.model import Lesson, document_from

Output = tuple[str, Sequence[str]]  # for standard output, and notices


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="chalkstep", description="With no command, serves the app.")
    top.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next free one")
    top.add_argument("--host", default="127.0.0.1", metavar="H", help="default: 127.0.0.1, this machine only")
    top.add_argument("--base-path", default="", metavar="PATH", help="the sub-path to serve under, behind a proxy")
    commands = top.add_subparsers(dest="command")
    solve = commands.add_parser("solve", help="print a scenario's worked solution")
    link = commands.add_parser("link", help="print the link that opens a scenario")
    export = commands.add_parser("export", help="write a scenario or a lesson as one offline page")
    for command in (solve, link, export):
        command.add_argument("scenario", type=Path, metavar="FILE.json")
        command.add_argument("--data", type=Path, metavar="FILE", help="a table, or a BIF network, for the scenario")
    solve.add_argument("--json", action="store_true", help="print only the result, as one JSON object")
    link.add_argument("--base", required=True, metavar="URL", help="where the app is served")
    link.add_argument("--step", type=int, default=1, metavar="N", help="the step to open on")
    export.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.html")
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    try:
        if options.command is None:
            serve(options.host, options.port, options.base_path)
            return 0
        document, notices = read_document(options.scenario, options.data)
        output, more = {"solve": solve, "link": link, "export": export}[options.command](document, options)
    except Refusal as refusal:
        report([str(refusal)])
        return 2
    report([*notices, *more])
    # UTF-8 whatever the locale, since the text is full of ε and Σ.
    sys.stdout.buffer.write(output.encode())
    return 0


def solve(document: Scenario, options: argparse.Namespace) -> Output:
    if options.json or isinstance(document, Lesson):
        run = document.solve()
        return json.dumps(run.result(), allow_nan=False) + "\n", run.notices
    show = demo_named(document.demo).solved(document)
    return as_text(show) + "\n", caveats(show)


def link(document: Scenario, options: argparse.Namespace) -> Output:
    if not re.fullmatch(r"https?://[^/?#\s]+[^?#\s]*", options.base):
        raise Refusal("Give --base as the address of the app's home page, such as http://localhost:8501.")
    if options.step < 1:
        raise Refusal("Steps are counted from 1. Give --step 1 or more.")
    return to_link(document, options.base, options.step) + "\n", notices_of(document)


def export(document: Scenario, options: argparse.Namespace) -> Output:
    from shell.offline import offline_page

    if options.output.resolve() in (path.resolve() for path in (options.scenario, options.data) if path):
        raise Refusal(f"{options.output} is one of the inputs. Give -o another name.")
    page = offline_page(document)
    try:
        options.output.write_text(page, encoding="utf-8")
    except OSError as error:
        raise Refusal(f"Cannot write {options.output}: {error.strerror}.") from None
    return "", ()


def notices_of(document: Scenario) -> Sequence[str]:
    """Solving also makes sure that the link opens on an answer."""
    scenarios = [stop.scenario for stop in document.stops] if isinstance(document, Lesson) else [document]
    return [notice for scenario in scenarios for notice in scenario.solve().notices]


def report(messages: Iterable[str]) -> None:
    for message in messages:
        print(message, file=sys.stderr)


def read(path: Path) -> bytes:
    """No more than it takes to see that a file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_SCENARIO_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def read_document(path: Path, data: Path | None) -> tuple[Scenario, list[str]]:
    values = read_scenario_file(read(path))
    if not data:
        return document_from(values), []
    demo = None if "stops" in values else demo_named(values.get("demo"))
    if not demo or not (demo.read_data or "table" in demo.scenario.model_fields):
        raise Refusal(f"{path} takes no table. Leave out --data.")
    from scenarios.tables.reading import table_keys

    keys, notices = (demo.read_data or table_keys)(read(data))
    return document_from({**values, **keys}), notices


def serve(host: str, port: int | None, base_path: str) -> None:
    if port is not None and not 0 < port < 2**16:
        raise Refusal("Give --port as a number from 1 to 65535.")
    from streamlit.web.cli import main as streamlit

    ports = [] if port is None else [f"--server.port={port}"]
    where = [f"--server.address={host}", f"--server.baseUrlPath={base_path}", *ports]
    if host in ("0.0.0.0", "::"):
        # Without a name to print, Streamlit would ask another host for this machine's external address.
        where.append(f"--browser.serverAddress={socket.gethostname()}")
    streamlit(["run", str(ROOT / "app.py"), *where], prog_name="chalkstep")
