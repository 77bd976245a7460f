"""What each attribute would gain at a node: Gain(A) = H(rows) − Σ_v (n_v / n) H(rows with A = v).

The sum is called the remainder. All of a node's attributes are counted together.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from core.arrays import Integers, Matrix, Vector
from core.trees.data import Data
from core.trees.impurity import ENTROPY, GINI, Impurity, c_log_c

Criterion = Literal["gain", "gain_ratio", "gini"]
IMPURITY: dict[Criterion, Impurity] = {"gain": ENTROPY, "gain_ratio": ENTROPY, "gini": GINI}
TIE = 1e-12
CELLS_AT_ONCE = 200_000


@dataclass(frozen=True)
class Candidates:
    """A node's attributes in column order. Each array has one entry for each."""

    attributes: Integers
    gains: Vector
    split_information: Vector  # the entropy of the branch sizes; 0 if all rows take one branch
    scores: Vector  # what the criterion compares
    cuts: Integers  # for a numeric attribute, the largest code on the low side

    @property
    def usable(self) -> Integers:
        """The places of the attributes that would divide the rows."""
        return np.flatnonzero(self.split_information > TIE)

    def best(self) -> Integers:
        """The places of all the usable attributes that tie for the top score."""
        usable = self.usable
        scores = self.scores[usable]
        return usable.compress(scores >= scores.max(initial=0) - TIE)


def weigh(data: Data, rows: Integers, attributes: Integers, criterion: Criterion) -> Candidates:
    impurity, n = IMPURITY[criterion], len(rows)
    # Both sums are over the branches: of n_v · impurity, and of n_v log₂ n_v.
    remainders, size_terms = np.zeros((2, len(attributes)))
    cuts = np.zeros(len(attributes), dtype=np.intp)
    numeric, width = data.numeric[attributes], max(1, CELLS_AT_ONCE // n)
    for places, split in (((~numeric).nonzero()[0], by_value), (numeric.nonzero()[0], by_threshold)):
        for first in range(0, len(places), width):
            batch = places[first : first + width]
            remainders[batch], size_terms[batch], cuts[batch] = split(data, rows, attributes[batch], impurity)

    gains = impurity(data.count(rows)) - remainders / n
    gains[gains < TIE] = 0
    split_information = np.maximum(np.log2(n) - size_terms / n, 0)
    scores = gains / np.maximum(split_information, TIE) if criterion == "gain_ratio" else gains
    return Candidates(attributes, gains, split_information, scores, cuts)


def by_value(data: Data, rows: Integers, attributes: Integers, impurity: Impurity) -> tuple[Vector, Vector, int]:
    """One branch for each value."""
    k, sizes = len(data.classes), data.sizes[attributes]
    first_branch = sizes.cumsum() - sizes
    branches = data.codes[attributes[:, None], rows] + first_branch[:, None]
    total = int(sizes.sum())
    if total > 4 * branches.size:  # many values and few rows: count only the values that occur
        occurring, branches = np.unique(branches, return_inverse=True)
        first_branch, total = occurring.searchsorted(first_branch), len(occurring)
    counts = np.bincount((branches * k + data.labels[rows]).ravel(), minlength=total * k).reshape(total, k)
    n_v = counts.sum(axis=1)
    weighted = impurity.weighted(n_v, impurity.term(counts).sum(axis=1))
    return np.add.reduceat(weighted, first_branch), np.add.reduceat(c_log_c(n_v), first_branch), 0


class Sweep(NamedTuple):
    codes: Integers  # [attribute, place]: the rows' codes in rising order, missing ones last
    remainders: Matrix  # n · remainder for a cut after each place; infinite where none can go
    known: Integers  # how many rows have a number


def sweep(data: Data, rows: Integers, attributes: Integers, impurity: Impurity) -> Sweep:
    """Slide a threshold along each numeric attribute. Missing numbers keep a branch of their own."""
    n, counts = len(rows), data.count(rows)
    bits = len(counts).bit_length()
    packed = data.codes[attributes[:, None], rows] << bits | data.labels[rows]
    packed.sort()
    codes, labels = packed >> bits, packed & (2**bits - 1)
    has_number = codes < data.sizes[attributes, None]
    known = has_number.sum(axis=1, keepdims=True)

    term = impurity.term(np.arange(n + 1))
    low, high, missing = np.zeros(codes.shape), np.zeros(codes.shape), np.zeros(known.shape)
    for label in counts.nonzero()[0]:
        below = ((labels == label) & has_number).cumsum(axis=1)
        low += term[below]
        high += term[below[:, -1:] - below]
        missing += term[counts[label] - below[:, -1:]]
    n_low = np.arange(1, n + 1)
    n_high = n - n_low if has_number.all() else np.maximum(known - n_low, 0)
    remainders = impurity.weighted(n_low, low) + impurity.weighted(n_high, high) + impurity.weighted(n - known, missing)
    between = np.zeros(codes.shape, dtype=bool)
    between[:, :-1] = (codes[:, :-1] != codes[:, 1:]) & has_number[:, 1:]
    # With a single number there is no midpoint, but it can still be told from the missing ones.
    lone = ~between.any(axis=1)
    between[lone, known[lone, 0] - 1] = True
    return Sweep(codes, np.where(between, remainders, np.inf), known[:, 0])


def by_threshold(
    data: Data, rows: Integers, attributes: Integers, impurity: Impurity
) -> tuple[Vector, Vector, Integers]:
    """The best cut of each numeric attribute; the lowest, where several tie."""
    n, (codes, remainders, known) = len(rows), sweep(data, rows, attributes, impurity)
    place = (remainders <= remainders.min(axis=1, keepdims=True) + n * TIE).argmax(axis=1)
    n_low, each = np.minimum(place + 1, known), np.arange(len(attributes))
    size_terms = c_log_c(np.array([n_low, known - n_low, n - known])).sum(axis=0)
    return remainders[each, place], size_terms, codes[each, place]
