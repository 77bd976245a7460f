"""Many runs of one method, each with the Chernoff-Hoeffding count of samples, to see how many miss."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from core.refusal import Refusal
from scenarios.sampling.methods import FULL_WORK, Method, Methods, dice_for
from scenarios.words import count, large

FEWEST_RUNS = 10
SETTING_UP = 40_000  # the work for each variable, in each run
LOOK = 15_000  # and for each look at a table, in the search for a chain's start


@dataclass(frozen=True)
class Repeats:
    samples: int  # in each run
    exact: float
    margin: float
    estimates: list[float | None]
    notices: list[str]

    @property
    def misses(self) -> list[bool]:
        """A run with no estimate misses. One on the very edge of the band does not, whatever the rounding."""
        return [p is None or abs(p - self.exact) > self.margin * (1 + 1e-9) for p in self.estimates]

    def records(self) -> Iterator[list[object]]:
        yield ["run", "samples", "estimate", "missed"]
        for run, (p, missed) in enumerate(zip(self.estimates, self.misses, strict=True), 1):
            yield [run, self.samples, p, missed]

    def result(self) -> dict[str, Any]:
        runs, missed = len(self.estimates), sum(self.misses)
        return {"runs": runs, "missed": missed, "missed_share": missed / runs}


def repeat(methods: Methods, method: Method, seed: int, runs: int, n: int, state: int, p: float, by: float) -> Repeats:
    """Runs of n samples each, which miss if they put the state's probability further than `by` from p."""
    possible = methods.affordable(method, min(runs * n, FULL_WORK), FULL_WORK // 2) // n
    if possible < min(runs, FEWEST_RUNS):
        raise Refusal(f"Each run would need {large(n)} samples, too many to repeat here. Raise ε or δ.")
    rolls, estimates, notices, spent = dice_for(method, seed), list[float | None](), [], 0
    while len(estimates) < possible and spent < FULL_WORK // 3:
        drawn = methods.run(method, n, rolls)
        spent += SETTING_UP * len(methods.network) + (LOOK * methods.zeros.looks if method == "gibbs" else 0)
        if method == "gibbs" and not estimates and (warning := methods.chain_warning(drawn)):
            notices.append(warning)
        estimate = drawn.tally.estimate
        estimates.append(None if estimate is None else float(estimate[state]))
    if len(estimates) < runs:
        notices.append(f"To stay quick on this network, it stops after {len(estimates):,} of the {runs:,} runs.")
    if empty := estimates.count(None):
        notices.append(f"With no sample to count, {count(empty, 'run')} gave no estimate. That counts as a miss.")
    return Repeats(n, p, by, estimates, notices)
