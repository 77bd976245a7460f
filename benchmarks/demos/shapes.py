import numpy as np

from scenarios.base import Scenario
from scenarios.shapes import CRESCENT, MAX_SIDE, ShapesScenario


def larger() -> Scenario:
    """A ring on the finest grid, which has nine times the triples."""
    distance = np.hypot(*(np.indices((MAX_SIDE, MAX_SIDE)) - (MAX_SIDE - 1) / 2))
    return ShapesScenario().with_cells((distance > 5) & (distance < 9))


def typed(n: int) -> tuple[str, str]:
    top = f"{n + 1:012b}".replace("0", ".").replace("1", "#")
    return "The figure as text", "\n".join([top, *CRESCENT[1:]])
