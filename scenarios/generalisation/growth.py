"""Training and test error as the sample grows, over several seeds."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from core.arrays import dice
from core.generalisation.lines import Trial, error, learning_curve
from core.generalisation.worlds import TRUE_LINE, labelled_sample
from core.perceptron.examples import Examples

SIZES = (2, 3, 5, 10, 20, 30, 50, 100, 200, 300)
TEST_POINTS = 1000
FIXES_TO_SETTLE = 2000
FIXES_WITH_NOISE = 60  # few noisy samples can be separated, so waiting longer gains little


@dataclass(frozen=True)
class GrowthRun:
    seeds: list[int]
    sizes: list[int]
    trials: list[tuple[Trial, ...]]  # for each size, one for each seed
    rule_error: float  # of the true line, on the same test points
    max_fixes: int
    notices: tuple[str, ...] = ()

    @property
    def training_errors(self) -> list[float]:
        return [fmean(trial.training_error for trial in trials) for trials in self.trials]

    @property
    def test_errors(self) -> list[float]:
        return [fmean(trial.test_error for trial in trials) for trials in self.trials]

    def records(self) -> Iterator[list[object]]:
        yield ["sample size", "seed", "weight of x₁", "weight of x₂", "bias", "training error", "test error"]
        for size, trials in zip(self.sizes, self.trials, strict=True):
            for seed, trial in zip(self.seeds, trials, strict=True):
                yield [size, seed, *trial.W.tolist(), trial.training_error, trial.test_error]

    def result(self) -> dict[str, Any]:
        return {
            "sizes": self.sizes,
            "training_error": self.training_errors,
            "test_error": self.test_errors,
            "rule_error": self.rule_error,
        }


def grow(largest: int, noise: float, seed: int, trials: int) -> GrowthRun:
    sizes = [size for size in SIZES if size <= 0.8 * largest] + [largest]
    seeds = dice(seed).randint(10**9, size=trials).tolist()
    max_fixes = FIXES_WITH_NOISE if noise else FIXES_TO_SETTLE
    curves, rule_errors = [], []
    for own_seed in seeds:
        unseen = Examples(*labelled_sample(TEST_POINTS, noise, dice(own_seed + 1)), unit_length=False)
        curves.append(learning_curve(*labelled_sample(largest, noise, dice(own_seed)), unseen, sizes, max_fixes))
        rule_errors.append(error(TRUE_LINE, unseen))
    return GrowthRun(seeds, sizes, list(zip(*curves, strict=True)), fmean(rule_errors), max_fixes)
