from collections.abc import Iterator
from itertools import islice

import numpy as np
from sklearn.linear_model import SGDRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from benchmarks.demos import Race
from core.arrays import Matrix, Vector
from core.linear.adaline import adaline
from core.linear.svm import svm
from scenarios.iris import iris
from scenarios.linear import LinearScenario

HARD = 1e10  # scikit-learn has no hard margin, but no α comes near this


def cloud(size: int, dimensions: int, noise: float) -> tuple[Matrix, Vector]:
    random = np.random.RandomState(0)
    points = random.normal(size=(size, dimensions))
    return points, np.sign(points.sum(axis=1) + noise * random.normal(size=size))


def larger() -> LinearScenario:
    points, y = cloud(120, 2, 0.5)
    return LinearScenario.checked({"points": points.round(2).tolist(), "labels": y.tolist()})


def typed(n: int) -> tuple[str, str]:
    return "Point 2, x₁", f"2.{n + 11}"


def svm_race(name: str, X: Matrix, y: Vector, C: float) -> Race:
    peer = SVC(kernel="linear", C=min(C, HARD))
    return f"SVM, {name}", lambda: list(svm(X, y, C)), "scikit-learn", lambda: peer.fit(X, y)


def races() -> Iterator[Race]:
    flowers = LinearScenario.checked({"table": iris("setosa")}).labelled_points()
    yield svm_race("iris, C = 1", flowers.coordinates, np.where(flowers.positive, 1.0, -1.0), 1)
    yield svm_race("2,000 × 10, hard margin", *cloud(2000, 10, 0), np.inf)
    X, y = cloud(2000, 10, 1)
    yield svm_race("2,000 × 10, C = 1", X, y, 1)
    peer = make_pipeline(StandardScaler(), SGDRegressor(penalty=None, max_iter=20, tol=None))
    name = "Adaline, 20 passes of 2,000 × 10"
    yield name, lambda: list(islice(adaline(X, y, 0.5), 20)), "scikit-learn", lambda: peer.fit(X, y)
