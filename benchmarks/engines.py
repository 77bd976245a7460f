"""The algorithms in core beside the best peer library, on data that is already loaded."""

import timeit
import warnings
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from hmmlearn.hmm import CategoricalHMM
from sklearn.linear_model import Perceptron
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from benchmarks.harness import DATA
from benchmarks.tables import random_csv
from core.hmm.filtering import forward
from core.hmm.model import sample
from core.perceptron.examples import Examples
from core.perceptron.learning import perceptron
from core.trees.id3 import Settings, id3
from scenarios.hmm import HmmScenario
from scenarios.id3 import restaurant
from scenarios.tables.reading import read_table
from scenarios.tables.table import Table
from scenarios.tree_data import encode

Race = tuple[str, Callable[[], object], str, Callable[[], object]]


def best_time(work: Callable[[], object]) -> float:
    timer = timeit.Timer(work)
    runs, _ = timer.autorange()
    return 1000 * min(timer.repeat(3, runs)) / runs


def tree_race(name: str, table: Table, target: str) -> Race:
    data = encode(table, target, [column for column in table.columns if column != target])
    ready = data.codes.T if data.numeric.all() else OneHotEncoder(sparse_output=False).fit_transform(data.codes.T)
    ready, rows = ready.astype(np.float32), np.arange(len(table.rows))
    peer = DecisionTreeClassifier(criterion="entropy", random_state=0)
    return name, lambda: list(id3(data, rows, Settings())), "scikit-learn", lambda: peer.fit(ready, data.labels)


def perceptron_race(name: str, points: list[list[float]], labels: list[bool]) -> Race:
    X, y = np.array(points, dtype=float), np.array(labels)
    passes = max(fix.turn for fix in islice(perceptron(Examples(X, y, False)), 10**6)) // len(X) + 2
    peer = Perceptron(shuffle=False, tol=None, max_iter=passes)
    return name, lambda: list(perceptron(Examples(X, y, False))), "scikit-learn", lambda: peer.fit(X, y)


def filtering_race(days: int) -> Race:
    model, _ = HmmScenario(prior_at=1).model()
    evidence, peer = sample(model, days, seed=0), CategoricalHMM(2, implementation="scaling")
    peer.startprob_, peer.transmat_, peer.emissionprob_ = model.prior, model.transition, model.sensor
    column = np.array(evidence)[:, None]
    return f"Filtering, {days:,} days", lambda: list(forward(model, evidence)), "hmmlearn", lambda: peer.score(column)


def races() -> Iterator[Race]:
    yield perceptron_race("Perceptron, AND", [[0, 0], [0, 1], [1, 0], [1, 1]], [False, False, False, True])
    cloud = np.random.default_rng(0).normal(size=(2000, 10))
    cloud = cloud[abs(cloud.sum(axis=1)) > 0.2]
    yield perceptron_race(f"Perceptron, {len(cloud):,} × 10", cloud.tolist(), (cloud.sum(axis=1) > 0).tolist())
    yield tree_race("ID3, restaurant", restaurant(), "WillWait")
    if DATA.is_dir():
        yield tree_race("ID3, mushroom", read_table((DATA / "uci/agaricus-lepiota.data").read_bytes())[0], "c1")
    for kind in ("categories", "numbers"):
        yield tree_race(f"ID3, 5,000 × 100 noisy {kind}", read_table(random_csv(5000, 100, kind))[0], "class")
    yield filtering_race(5)
    yield filtering_race(10_000)


def main() -> None:
    warnings.simplefilter("ignore")
    print("| Job | Ours | Peer | Peer's time | Peer ÷ ours |\n" + "|---" * 5 + "|")
    for name, ours, peer_name, peer in races():
        our_time, peer_time = best_time(ours), best_time(peer)
        print(f"| {name} | {our_time:.3g} ms | {peer_name} | {peer_time:.3g} ms | {peer_time / our_time:.2g} |")


if __name__ == "__main__":
    main()
