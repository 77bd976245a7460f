"""A hidden Markov model with its evidence, and what is worked out from them."""

from scenarios.hmm.run import HmmRun
from scenarios.hmm.scenario import HmmScenario

__all__ = ["HmmRun", "HmmScenario"]
