"""The Bayesian network page."""

from collections.abc import Callable, Sequence
from typing import Any

from drawing.bayes.show import draw
from drawing.markup import Node
from scenarios.base import Name, Scenario
from scenarios.bayes.exact import BayesScenario
from scenarios.bayes.examples import grid, hub
from scenarios.presets import stored_presets
from shell.controls import button, setting
from shell.demo import Demo
from shell.network_editor import query_sections
from shell.network_edits import QUERY_EDITS, network_keys, same_question

METHODS = {"elimination": "Variable elimination", "enumeration": "Enumeration", "topology": "The cost of loops"}


def toggle_order(scenario: BayesScenario, name: Name) -> BayesScenario:
    others = [other for other in scenario.order if other != name]
    return scenario.but(order=others + [name] * (name not in scenario.order))


def clear_order(scenario: BayesScenario) -> BayesScenario:
    return scenario.but(order=())


def open_in_sampling(scenario: BayesScenario) -> Scenario:
    return same_question(scenario, "sampling")


def quick(scenario: BayesScenario) -> list[Node]:
    reset = [button("Heuristic order", ("clear_order",))] * bool(scenario.order and scenario.method != "enumeration")
    return [setting(scenario, "method", METHODS), *reset, button("Sample it", ("open_in_sampling",))]


def more_presets() -> dict[str, dict[str, Any]]:
    burglary = next(iter(stored_presets("bayes").values()))
    tennis = stored_presets("id3")["Play tennis: outlook comes first"]["table"]
    *attributes, play = tennis["columns"]
    columns = {node["name"]: node for node in BayesScenario.checked({"table": tennis}).model_dump()["network"]}
    around = [columns[name] | {"parents": [play], "at": (n % 2, n // 2 * 2)} for n, name in enumerate(attributes)]
    return {
        "Burglary by enumeration: eight terms": burglary | {"method": "enumeration"},
        "An earthquake explains the calls away": burglary | {"evidence": burglary["evidence"] | {"Earthquake": "true"}},
        "The order decides the cost": {
            "network": hub(4),
            "query": "Q",
            "evidence": {f"E{n}": "true" for n in range(1, 5)},
            "order": ["Hub"],
        },
        "A polytree is cheap, and loops are not": {"network": grid(6), "query": "F6", "method": "topology"},
        "Tables fitted to the tennis data": {
            "table": tennis,
            "network": [columns[play] | {"at": (0.5, 1)}, *around],
            "query": play,
            "evidence": {attributes[0]: "Sunny", attributes[2]: "High"},
        },
    }


EDITS: Sequence[Callable[..., Any]] = (*QUERY_EDITS, toggle_order, clear_order, open_in_sampling)
DEMO = Demo(BayesScenario, draw, query_sections, EDITS, quick, more_presets, network_keys)


if __name__ == "__main__":
    from shell import site

    site.run()
