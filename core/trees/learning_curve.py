"""The learning curve: trees grown from more and more examples of the true restaurant rule."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import dice
from core.trees.data import Attribute, Data
from core.trees.evaluation import accuracy
from core.trees.id3 import Settings, id3
from core.trees.tree import Node

YES_NO = ("Yes", "No")
RESTAURANT = {
    "Alt": YES_NO,
    "Bar": YES_NO,
    "Fri/Sat": YES_NO,
    "Hungry": YES_NO,
    "Patrons": ("None", "Some", "Full"),
    "Price": ("$", "$$", "$$$"),
    "Rain": YES_NO,
    "Res": YES_NO,
    "Type": ("French", "Thai", "Burger", "Italian"),
    "Est": ("0-10", "10-30", "30-60", ">60"),
}
TEST_EXAMPLES = 200


def will_wait(example: dict[str, str]) -> bool:
    """The true tree, as Russell and Norvig give it."""
    yes = {name for name, value in example.items() if value == "Yes"}
    if example["Patrons"] != "Full":
        return example["Patrons"] == "Some"
    match example["Est"]:
        case "30-60":
            return "Fri/Sat" in yes if "Alt" in yes else "Res" in yes or "Bar" in yes
        case "10-30":
            return "Hungry" not in yes or "Alt" not in yes or "Rain" in yes
    return example["Est"] == "0-10"


def draw_examples(training: int, noise: float, irrelevant: int, random: np.random.RandomState) -> Data:
    """Random restaurants: the training examples, some mislabelled by noise, then clean ones to test on."""
    domains = RESTAURANT | {f"Coin {n + 1}": ("Heads", "Tails") for n in range(irrelevant)}
    size = training + TEST_EXAMPLES
    codes = (random.random_sample((len(domains), size)).T * [len(values) for values in domains.values()]).T
    cells = [
        np.array(values)[row].tolist() for values, row in zip(RESTAURANT.values(), codes.astype(int), strict=False)
    ]
    labels = np.array([will_wait(dict(zip(RESTAURANT, row, strict=True))) for row in zip(*cells, strict=True)])
    labels[:training] ^= random.random_sample(training) < noise
    attributes = tuple(Attribute(name, values) for name, values in domains.items())
    return Data(attributes, codes.astype(np.int32), YES_NO, (~labels).astype(np.int32))


class CurvePoint(NamedTuple):
    size: int
    accuracies: list[float]  # one for each trial
    tests: float  # the mean number of tests in a tree
    data: Data  # of the first trial, with its tree
    tree: Node


def learning_curve(
    sizes: Sequence[int], trials: int, noise: float, irrelevant: int, seed: int, settings: Settings
) -> Iterator[CurvePoint]:
    random, most = dice(seed), max(sizes)
    worlds = [draw_examples(most, noise, irrelevant, random) for _ in range(trials)]
    unseen = np.arange(most, most + TEST_EXAMPLES)
    for size in sizes:
        trees = [list(id3(data, np.arange(size), settings)) for data in worlds]
        accuracies = [accuracy(data, tree[0], unseen) for data, tree in zip(worlds, trees, strict=True)]
        tests = sum(node.split is not None for tree in trees for node in tree) / trials
        yield CurvePoint(size, accuracies, tests, worlds[0], trees[0][0])
