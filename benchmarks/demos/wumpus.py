from scenarios.base import Scenario
from shell.catalog import presets_of


def larger() -> Scenario:
    return presets_of("wumpus")["A fringe of 50 squares, still exact"]


def typed(n: int) -> tuple[str, str]:
    return "Prior probability of a pit, typed", f"0.{21 + n}"
