from collections.abc import Iterator

import numpy as np
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from benchmarks.demos import Race
from benchmarks.harness import DATA
from benchmarks.tables import random_csv
from core.trees.id3 import Settings, id3
from scenarios.id3 import Id3Scenario, restaurant
from scenarios.tables.reading import read_table
from scenarios.tables.table import Table
from scenarios.tree_data import encode


def larger() -> Id3Scenario:
    table = read_table(random_csv(120, 10, "categories"))[0]
    return Id3Scenario(table=table.but(columns=restaurant().columns))


def typed(n: int) -> tuple[str, str]:
    return "Row 2, Type", f"Kind {n}"


def tree_race(name: str, table: Table, target: str) -> Race:
    data = encode(table, target, [column for column in table.columns if column != target])
    ready = data.codes.T if data.numeric.all() else OneHotEncoder(sparse_output=False).fit_transform(data.codes.T)
    ready, rows = ready.astype(np.float32), np.arange(len(table.rows))
    peer = DecisionTreeClassifier(criterion="entropy", random_state=0)
    return name, lambda: list(id3(data, rows, Settings())), "scikit-learn", lambda: peer.fit(ready, data.labels)


def races() -> Iterator[Race]:
    yield tree_race("ID3, restaurant", restaurant(), "WillWait")
    if DATA.is_dir():
        yield tree_race("ID3, mushroom", read_table((DATA / "uci/agaricus-lepiota.data").read_bytes())[0], "c1")
    for kind in ("categories", "numbers"):
        yield tree_race(f"ID3, 5,000 × 100 noisy {kind}", read_table(random_csv(5000, 100, kind))[0], "class")
