from collections.abc import Iterator

from benchmarks.demos import Race
from benchmarks.harness import DATA
from core.bayes.elimination import elimination_ask
from scenarios.bayes.bif import read_bif
from scenarios.bayes.exact import BayesScenario
from scenarios.bayes.examples import grid

ALARM = DATA / "bif" / "alarm.bif"
QUERY, EVIDENCE = "HYPOVOLEMIA", {"BP": "LOW", "CVP": "HIGH"}


def larger() -> BayesScenario:
    return BayesScenario.checked({"network": grid(7), "query": "D4", "evidence": {"G7": "true"}})


def typed(n: int) -> tuple[str, str]:
    return "P(Burglary = true)", f"0.0{n + 11}"


def races() -> Iterator[Race]:
    if not ALARM.exists():
        return
    import pyagrum
    from pgmpy.inference import VariableElimination
    from pgmpy.readwrite import BIFReader

    scenario = BayesScenario(network=tuple(read_bif(ALARM.read_bytes())), query=QUERY, evidence=EVIDENCE)
    network, X, e, _ = scenario.question()
    pgmpy, theirs = VariableElimination(BIFReader(str(ALARM)).get_model()), pyagrum.loadBN(str(ALARM))

    def agrum() -> object:
        engine = pyagrum.VariableElimination(theirs)
        engine.setEvidence(EVIDENCE)
        return engine.posterior(QUERY).tolist()

    def ours() -> object:
        return elimination_ask(network, X, e)

    yield "Exact query, alarm", ours, "pgmpy", lambda: pgmpy.query([QUERY], EVIDENCE, show_progress=False)
    yield "Exact query, alarm", ours, "pyAgrum", agrum
