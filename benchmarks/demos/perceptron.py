from collections.abc import Iterator
from itertools import islice

import numpy as np
from sklearn.linear_model import Perceptron

from benchmarks.demos import Race
from core.perceptron.examples import Examples
from core.perceptron.learning import perceptron
from scenarios.perceptron import PerceptronScenario


def larger() -> PerceptronScenario:
    points = np.random.RandomState(0).uniform(-2, 2, (40, 2)).round(1)
    return PerceptronScenario.checked({"points": points.tolist(), "labels": (points.sum(axis=1) > 0.55).tolist()})


def typed(n: int) -> tuple[str, str]:
    return "Point 4, x₁", f"1.{n + 11}"


def perceptron_race(name: str, points: list[list[float]], labels: list[bool]) -> Race:
    X, y = np.array(points, dtype=float), np.array(labels)
    passes = max(fix.turn for fix in islice(perceptron(Examples(X, y, False)), 10**6)) // len(X) + 2
    peer = Perceptron(shuffle=False, tol=None, max_iter=passes)
    return name, lambda: list(perceptron(Examples(X, y, False))), "scikit-learn", lambda: peer.fit(X, y)


def races() -> Iterator[Race]:
    yield perceptron_race("Perceptron, AND", [[0, 0], [0, 1], [1, 0], [1, 1]], [False, False, False, True])
    cloud = np.random.default_rng(0).normal(size=(2000, 10))
    cloud = cloud[abs(cloud.sum(axis=1)) > 0.2]
    yield perceptron_race(f"Perceptron, {len(cloud):,} × 10", cloud.tolist(), (cloud.sum(axis=1) > 0).tolist())
