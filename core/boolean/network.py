"""Any truth table as three levels of neurons, by way of its disjunctive normal form (DNF).

Level 1 negates each input. Level 2 has an AND for each row whose output is 1. Level 3 is their OR.
"""

from typing import NamedTuple

from core.boolean.neuron import Neuron, Row, Table, rows_with

NOT = Neuron((-1,), -0.5)


def all_of(inputs: int) -> Neuron:
    return Neuron((1,) * inputs, inputs - 0.5)


def any_of(inputs: int) -> Neuron:
    return Neuron((1,) * inputs, 0.5)


class Signals(NamedTuple):
    """What each level puts out for one input."""

    nots: Row
    ands: Row
    output: int


def dnf_terms(table: Table) -> list[Row]:
    """A term is the row that it fires on. Its AND is wired to xᵢ where the row has 1, and to NOT xᵢ where it has 0."""
    return rows_with(table, 1)


def literals(term: Row, x: Row, nots: Row) -> Row:
    """What reaches a term's AND."""
    return tuple(plain if wanted else negated for wanted, plain, negated in zip(term, x, nots, strict=True))


def feed_forward(terms: list[Row], x: Row) -> Signals:
    """
    >>> feed_forward(dnf_terms("0110"), (1, 0))
    Signals(nots=(0, 1), ands=(0, 1), output=1)
    """
    conjunction, disjunction = all_of(len(x)), any_of(len(terms))
    nots = tuple(NOT.output([bit]) for bit in x)
    ands = tuple(conjunction.output(literals(term, x, nots)) for term in terms)
    return Signals(nots, ands, disjunction.output(ands))
