from scenarios.dbn.examples import ring
from scenarios.dbn.scenario import DbnScenario


def larger() -> DbnScenario:
    return DbnScenario.checked(ring(8, 50) | {"view": "particles", "samples": 2000})


def typed(n: int) -> tuple[str, str]:
    return "P(Rain = true) given true", f"0.{n + 11}"
