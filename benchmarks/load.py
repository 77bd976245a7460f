"""A class on one server, beside the usual Streamlit page: real websockets on loopback, bounded in count and time."""

import asyncio
import random
import ssl
import statistics
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import count

import psutil
from websockets.asyncio.client import connect

from benchmarks.harness import BASELINE, free_port, print_row, server
from benchmarks.proxy import NGINX, REPLICA, nginx
from benchmarks.tables import random_csv
from benchmarks.viewer import OurViewer, UsualViewer
from scenarios.id3 import Id3Scenario
from scenarios.links import to_fragment
from scenarios.tables.reading import read_table
from shell.catalog import presets_of, scenario_from

CLASS, EDITORS, PAUSE, SECONDS = 300, 100, 3.0, 20
DEMOS = ("perceptron", "id3", "wumpus", "hmm")
PATIENCE = 240
EDITS = count()  # no two are alike, so no cache answers them


@asynccontextmanager
async def viewer(site: str, kind: type[UsualViewer], demo: str) -> AsyncIterator[UsualViewer]:
    trusting = ssl._create_unverified_context() if site.startswith("https") else None  # our own certificate
    address = site.replace("http", "ws", 1) + "/_stcore/stream"
    options = {"max_size": None, "open_timeout": PATIENCE, "ping_interval": None}
    async with connect(address, ssl=trusting, proxy=None, **options) as socket:  # type: ignore[arg-type]
        yield kind(socket, demo)


def megabytes() -> float:
    """Of the servers that are running, with their workers."""
    return float(sum(process.memory_info().rss for process in psutil.Process().children(recursive=True)) / 1e6)


async def open_together(site: str, kind: type[UsualViewer]) -> tuple[float, float]:
    """Seconds until the last has its picture, and the memory with all of them connected."""
    fragment = to_fragment(presets_of("perceptron")["A narrow margin takes long"].but(seed=next(EDITS)))
    async with AsyncExitStack() as room:

        async def student() -> None:
            await (await room.enter_async_context(viewer(site, kind, "perceptron"))).open(fragment)

        start = time.perf_counter()
        await asyncio.gather(*(student() for _ in range(CLASS)))
        return time.perf_counter() - start, megabytes()


async def edit_together(site: str, kind: type[UsualViewer], students: int, heavy: tuple[str, str] | None = None) -> str:
    """Each edits every few seconds. `heavy` is a demo and a fragment that one more viewer opens meanwhile."""
    waits: list[float] = []

    async def keep_editing(student: UsualViewer, until: float) -> None:
        await asyncio.sleep(random.random() * PAUSE)
        while (start := time.perf_counter()) < until:
            await student.edit(next(EDITS))
            waits.append(1000 * (time.perf_counter() - start))
            await asyncio.sleep(start + PAUSE - time.perf_counter())

    async def weigh_down(demo: str, fragment: str) -> None:
        await asyncio.sleep(PAUSE)
        async with viewer(site, OurViewer, demo) as one:
            await one.open(fragment)

    async with AsyncExitStack() as room:
        class_ = [await room.enter_async_context(viewer(site, kind, DEMOS[n % 4])) for n in range(students)]
        for student in class_:
            await student.open()
        until = time.perf_counter() + SECONDS
        await asyncio.gather(
            *(keep_editing(student, until) for student in class_), *([weigh_down(*heavy)] if heavy else [])
        )
    cuts = statistics.quantiles(waits, n=20, method="inclusive")
    return f"median {cuts[9]:,.0f}, p95 {cuts[18]:,.0f}, worst {max(waits):,.0f} ms"


def heaviest() -> dict[str, tuple[str, str]]:
    table = Id3Scenario(table=read_table(random_csv(59_000, 100, "numbers"))[0])
    long_run = scenario_from({"demo": "hmm", "evidence": ["Umbrella", "No umbrella"] * 25_000})
    return {"the largest table": ("id3", to_fragment(table)), "50,000 days of an HMM": ("hmm", to_fragment(long_run))}


async def measure(site: str, kind: type[UsualViewer], name: str, rounds: int, classes: Sequence[int]) -> None:
    async with asyncio.timeout(PATIENCE):
        for demo in DEMOS:
            async with viewer(site, kind, demo) as lecturer:
                await lecturer.open()
        times, memory = zip(*[await open_together(site, kind) for _ in range(rounds)], strict=True)
        print_row(name, f"{CLASS} open one link", f"{times[0]:.1f} s")
        print_row(
            name, "memory, as each such class comes and goes", ", ".join(f"{size:.0f}" for size in memory) + " MB"
        )
        for students in classes:
            print_row(name, f"{students} edit every {PAUSE:.0f} s", await edit_together(site, kind, students))


def main() -> None:
    print_row("Server", "Load", "Result", heading=True)
    with server(BASELINE) as site:
        asyncio.run(measure(site, UsualViewer, "usual page", 1, [EDITORS]))
    with server() as site:
        asyncio.run(measure(site, OurViewer, "Chalkstep", 6, [EDITORS, CLASS]))
        for name, heavy in heaviest().items():
            waits = asyncio.run(asyncio.wait_for(edit_together(site, OurViewer, 30, heavy), PATIENCE))
            print_row("Chalkstep", f"30 edit while one opens {name}", f"{waits}; {megabytes():.0f} MB after")
    if NGINX:
        ports = free_port(), free_port()
        with server(REPLICA, port=ports[0]), server(REPLICA, port=ports[1]), nginx(ports) as site:
            asyncio.run(measure(site, OurViewer, "two behind nginx", 1, [EDITORS, CLASS]))


if __name__ == "__main__":
    main()
