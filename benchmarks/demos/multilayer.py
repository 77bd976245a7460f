from collections.abc import Iterator
from itertools import islice

import numpy as np
from sklearn.neural_network import MLPClassifier

from benchmarks.demos import Race
from core.arrays import Matrix, Vector
from core.multilayer import Scaling, gradient_descent, random_network
from scenarios.iris import iris
from scenarios.multilayer import MultilayerScenario

RATE, EPOCHS = 3.0, 500


def larger() -> MultilayerScenario:
    points = np.random.RandomState(0).uniform(-2, 2, (40, 2)).round(1)
    labels = points.prod(axis=1) > 0
    return MultilayerScenario.checked({"points": points.tolist(), "labels": labels.tolist(), "hidden": 4})


def typed(n: int) -> tuple[str, str]:
    return "Point 4, x₁", f"1.{n + 11}"


def plain_descent(hidden: int, examples: int, rate: float, epochs: int) -> MLPClassifier:
    """scikit-learn set to the same algorithm: whole batches, no momentum, no penalty and no early stop."""
    return MLPClassifier(
        (hidden,),
        "logistic",
        solver="sgd",
        alpha=0,
        batch_size=examples,
        learning_rate_init=rate,
        momentum=0,
        shuffle=False,
        max_iter=epochs,
        n_iter_no_change=epochs,
        random_state=0,
    )


def network_race(name: str, X: Matrix, t: Vector, hidden: int) -> Race:
    S, peer = Scaling.of(X).inputs(X), plain_descent(hidden, len(t), RATE, EPOCHS)

    def ours() -> object:
        return list(islice(gradient_descent(random_network(S.shape[1], hidden, 0), S, t, RATE), EPOCHS + 1))

    return f"Network, {name}, {hidden} hidden, {EPOCHS} epochs", ours, "scikit-learn", lambda: peer.fit(S, t)


def races() -> Iterator[Race]:
    for name, scenario in {
        "XOR": MultilayerScenario(),
        "iris": MultilayerScenario(table=iris(), positive="versicolor"),
    }.items():
        points = scenario.labelled_points()
        yield network_race(name, points.coordinates, points.positive.astype(float), 2)
    cloud = np.random.default_rng(0).normal(size=(2000, 10))
    yield network_race("2,000 × 10", cloud, (cloud[:, 0] * cloud[:, 1] > 0).astype(float), 8)
