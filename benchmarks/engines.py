"""The algorithms in core beside the best peer library, on data that is already loaded."""

import sys
import timeit
import warnings
from collections.abc import Callable

from benchmarks.demos import jobs_of
from shell.catalog import CATALOG


def best_time(work: Callable[[], object]) -> float:
    timer = timeit.Timer(work)
    runs, _ = timer.autorange()
    return 1000 * min(timer.repeat(3, runs)) / runs


def main() -> None:
    warnings.simplefilter("ignore")
    print("| Job | Ours | Peer | Peer's time | Peer ÷ ours |\n" + "|---" * 5 + "|")
    races = (race for demo in sys.argv[1:] or CATALOG for race in getattr(jobs_of(demo), "races", tuple)())
    for name, ours, peer_name, peer in races:
        our_time, peer_time = best_time(ours), best_time(peer)
        print(f"| {name} | {our_time:.3g} ms | {peer_name} | {peer_time:.3g} ms | {peer_time / our_time:.2g} |")


if __name__ == "__main__":
    main()
