from scenarios.base import Scenario
from shell.catalog import presets_of


def larger() -> Scenario:
    """A neuron on all 64 rows of six inputs."""
    return presets_of("boolean")["Six inputs: comparing two 3-bit numbers"].but(view="neuron")


def typed(n: int) -> tuple[str, str]:
    return "Threshold θ", f"{1 + (n + 1) / 200:.3f}"
