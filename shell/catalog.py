"""The list of demos. A demo's code is imported only when it is first used."""

import importlib
from functools import cache
from typing import Any, NamedTuple

from core.refusal import Refusal
from scenarios.base import Scenario
from scenarios.presets import stored_presets
from scenarios.words import listing, quote
from shell.demo import Demo


class Entry(NamedTuple):
    title: str
    topic: str
    blurb: str


CATALOG = {
    "perceptron": Entry("Perceptron", "Learning", "Watch W close in on V*, within the bound that the proof gives."),
    "id3": Entry("ID3 trees", "Learning", "Grow a decision tree, one information gain at a time."),
    "winston": Entry("Algorithm W", "Learning", "Learn the arch from examples and near misses."),
    "boolean": Entry("Boolean", "Learning", "Find which truth tables one neuron can compute."),
    "shapes": Entry("Shapes", "Learning", "See why a perceptron can tell convex, but not connected."),
    "linear": Entry("Linear", "Learning", "Set the perceptron beside pocket, Adaline and an SVM."),
    "multilayer": Entry("Multilayer", "Learning", "Bend the boundary by gradient descent."),
    "generalisation": Entry("Generalisation", "Learning", "Compare training error with error on unseen cases."),
    "wumpus": Entry("Wumpus", "Uncertainty", "Turn 4,096 terms into 4 by summing over the fringe."),
    "bayes": Entry("Bayes nets", "Uncertainty", "Observe, ask, and watch the factors multiply."),
    "sampling": Entry("Sampling", "Uncertainty", "Race four estimates towards the exact answer."),
    "hmm": Entry("HMM", "Time", "Filter, smooth and decode as the evidence comes in."),
    "kalman": Entry("Kalman filter", "Time", "Weigh a prediction against a measurement."),
    "dbn": Entry("Dynamic nets", "Time", "Unroll a network, and follow it with particles."),
    "speech": Entry("Speech", "Time", "Recognise a spoken word with one HMM for each."),
}


def demo_named(slug: object) -> Demo[Any]:
    if not isinstance(slug, str) or slug not in CATALOG:
        fault = "The key “demo” is missing" if slug is None else f"There is no demo called {quote(slug)}"
        raise Refusal(f"{fault}. Set “demo” to {listing(CATALOG, most=20, last='or')}.")
    demo: Demo[Any] = importlib.import_module(f"pages.{slug}").DEMO
    return demo


def scenario_from(values: dict[str, Any]) -> Scenario:
    scenario: Scenario = demo_named(values.get("demo")).scenario.checked(values)
    return scenario


@cache
def presets_of(slug: str) -> dict[str, Scenario]:
    """The first is the lecture's own example."""
    demo = demo_named(slug)
    return {
        name: demo.scenario.checked(values) for name, values in (stored_presets(slug) | demo.more_presets()).items()
    }
