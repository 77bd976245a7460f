"""Factors: tables with a number for each combination of some variables' states. The numbers are logarithms."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.arrays import Matrix
from core.logs import log_sum


class Factor(NamedTuple):
    variables: tuple[int, ...]  # in rising order
    log_values: Matrix  # with an axis for each


def restrict(factor: Factor, evidence: Mapping[int, int]) -> Factor:
    """Only the rows that agree with the evidence."""
    if evidence.keys().isdisjoint(factor.variables):
        return factor
    rows = tuple(evidence.get(X, slice(None)) for X in factor.variables)
    return Factor(tuple(X for X in factor.variables if X not in evidence), factor.log_values[rows])


def pointwise_product(factors: Sequence[Factor]) -> Factor:
    """f(A, B, C) = f₁(A, B) × f₂(B, C)"""
    if len(factors) == 1:
        return factors[0]
    variables = tuple(sorted({X for factor in factors for X in factor.variables}))
    # A new axis, for each variable that a factor lacks, repeats its rows over that variable's states.
    first, *others = (
        f.log_values[tuple([slice(None) if X in f.variables else None for X in variables])] for f in factors
    )
    return Factor(variables, sum(others, first))


def sum_out(X: int, factor: Factor) -> Factor:
    """f(B, C) = Σ_a f(a, B, C)"""
    axis = factor.variables.index(X)
    return Factor(factor.variables[:axis] + factor.variables[axis + 1 :], log_sum(factor.log_values, axis))
