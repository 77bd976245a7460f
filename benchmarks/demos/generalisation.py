from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.polynomial import Chebyshev

from benchmarks.demos import Race
from core.arrays import dice
from core.generalisation.polynomials import fits
from core.generalisation.worlds import measured_sample
from scenarios.generalisation.scenario import GeneralisationScenario


def larger() -> GeneralisationScenario:
    return GeneralisationScenario.checked({"size": 500, "trials": 40})


def typed(n: int) -> tuple[str, str]:
    return "Seed", str(n + 1)


def races() -> Iterator[Race]:
    (x, y), elsewhere = measured_sample(100, 0.25, dice(0)).T, np.linspace(-2, 2, 400)
    yield (
        "Polynomials of degree 0 to 20, 100 points",
        lambda: list(islice(fits(x, y, elsewhere), 21)),
        "numpy",
        lambda: [Chebyshev.fit(x, y, degree)(elsewhere) for degree in range(21)],
    )
