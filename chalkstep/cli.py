"""Serving the app, and solving or linking a scenario file with the code that the pages use."""

import argparse
import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import urlsplit

from chalkstep import ROOT
from core.refusal import Refusal
from scenarios.base import Scenario
from scenarios.files import MAX_SCENARIO_BYTES, read_scenario_file
from scenarios.links import to_link
from shell.catalog import demo_named, scenario_from


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="chalkstep", description="With no command, serves the app.")
    top.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next free one")
    top.add_argument("--host", default="127.0.0.1", metavar="H", help="default: 127.0.0.1, this machine only")
    commands = top.add_subparsers(dest="command")
    solve = commands.add_parser("solve", help="print a scenario's worked solution")
    link = commands.add_parser("link", help="print the link that opens a scenario")
    for command in (solve, link):
        command.add_argument("scenario", type=Path, metavar="SCENARIO.json")
        command.add_argument("--data", type=Path, metavar="FILE", help="a table to use in the scenario")
    solve.add_argument("--json", action="store_true", help="print only the result, as one JSON object")
    link.add_argument("--base", required=True, metavar="URL", help="where the app is served")
    link.add_argument("--step", type=int, default=1, metavar="N", help="the step to open on")
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    try:
        if options.command is None:
            serve(options.host, options.port)
            return 0
        scenario, notices = read_scenario(options.scenario, options.data)
        if options.command == "link":
            output = link(scenario, options.base, options.step)
            notices += scenario.solve().notices
        elif options.json:
            run = scenario.solve()
            output = json.dumps(run.result(), allow_nan=False)
            notices += run.notices
        else:
            show = demo_named(scenario.demo).draw(scenario)
            if show.refusal:
                raise Refusal(show.refusal)
            output = show.as_text()
            notices += filter(None, [*show.notices, show.pace])
    except Refusal as refusal:
        report([str(refusal)])
        return 2
    report(notices)
    # UTF-8 whatever the locale, since the text is full of ε and Σ.
    sys.stdout.buffer.write(printable(output).encode() + b"\n")
    return 0


def printable(text: str) -> str:
    """A table's cells must not send commands to the terminal."""
    return text.translate({code: " " for code in (*range(32), *range(127, 160)) if code != ord("\n")})


def report(messages: Iterable[str]) -> None:
    for message in messages:
        print(printable(message), file=sys.stderr)


def read(path: Path) -> bytes:
    """No more than it takes to see that a file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_SCENARIO_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def read_scenario(path: Path, data: Path | None) -> tuple[Scenario, list[str]]:
    values, notices = read_scenario_file(read(path)), list[str]()
    if data:
        if "table" not in demo_named(values.get("demo")).scenario.model_fields:
            raise Refusal(f"The {values['demo']} demo takes no table. Leave out --data.")
        from scenarios.tables.reading import read_table

        values["table"], notices = read_table(read(data))
    return scenario_from(values), notices


def link(scenario: Scenario, base: str, step: int) -> str:
    try:
        parts = urlsplit(base)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise Refusal("Give --base as the address of the app's home page, such as http://localhost:8501.")
    if step < 1:
        raise Refusal("Steps are counted from 1. Give --step 1 or more.")
    return to_link(scenario, base, step)


def serve(host: str, port: int | None) -> None:
    if port is not None and not 0 < port < 2**16:
        raise Refusal("Give --port as a number from 1 to 65535.")
    from streamlit.web.cli import main as streamlit

    ports = [] if port is None else [f"--server.port={port}"]
    streamlit(["run", str(ROOT / "app.py"), f"--server.address={host}", *ports], prog_name="chalkstep")
