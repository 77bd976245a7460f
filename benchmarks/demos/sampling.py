from collections.abc import Iterator

from benchmarks.demos import Race
from benchmarks.demos.bayes import ALARM, EVIDENCE, QUERY
from scenarios.bayes.bif import read_bif
from scenarios.bayes.examples import grid
from scenarios.sampling.scenario import SamplingScenario

SAMPLES = 100_000


def larger() -> SamplingScenario:
    return SamplingScenario.checked({"network": grid(6), "query": "C3", "evidence": {"F6": "true"}, "samples": 10_000})


def typed(n: int) -> tuple[str, str]:
    return "P(Cloudy = true)", f"0.{n + 11}"


def races() -> Iterator[Race]:
    if not ALARM.exists():
        return
    from pgmpy.factors.discrete import State
    from pgmpy.readwrite import BIFReader
    from pgmpy.sampling import BayesianModelSampling

    network = tuple(read_bif(ALARM.read_bytes()))
    scenario = SamplingScenario(network=network, query=QUERY, evidence=EVIDENCE, method="weighting", samples=SAMPLES)
    peer, evidence = BayesianModelSampling(BIFReader(str(ALARM)).get_model()), [State(*s) for s in EVIDENCE.items()]

    def theirs() -> object:
        return peer.likelihood_weighted_sample(evidence, SAMPLES, seed=1, show_progress=False)

    yield "100,000 weighted samples, alarm", lambda: scenario.solve().result(), "pgmpy", theirs
