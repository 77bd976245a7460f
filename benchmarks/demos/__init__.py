"""For each demo, what the benchmarks need to know about it."""

import importlib
from collections.abc import Callable, Iterator
from typing import Protocol, cast

from scenarios.base import Scenario

Race = tuple[str, Callable[[], object], str, Callable[[], object]]  # the job, our way, the peer's name, its way


class Jobs(Protocol):
    def larger(self) -> Scenario:
        """About ten times the size of the first preset."""

    def typed(self, n: int) -> tuple[str, str]:
        """A field of the first preset's editor, and text for it that changes the picture and differs for each n."""

    def races(self) -> Iterator[Race]:
        """Optional: the engine beside a peer library."""


def jobs_of(demo: str) -> Jobs:
    return cast(Jobs, importlib.import_module(f"benchmarks.demos.{demo}"))
