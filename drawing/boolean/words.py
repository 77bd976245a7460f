"""Names and notation that every view of a truth table shares."""

from collections.abc import Sequence

from core.boolean.neuron import Neuron, Row, Table
from core.boolean.separability import Contradiction
from drawing.markup import Element, Node
from drawing.maths import line, number, term
from scenarios.boolean import written

OUTPUT_COLOURS = ("c1", "c0")  # of an output of 0, and of 1
THRESHOLD, WEIGHT = "c2", "c3"

NAMES = {
    "0001": "AND",
    "0111": "OR",
    "10": "NOT",
    "1101": "IMPLIES",
    "0110": "XOR",
    "1001": "XNOR",
    "1110": "NAND",
    "1000": "NOR",
    "00010111": "majority",
    "01101001": "parity",
}
FORMULAS = {
    "0000": "always 0",
    "0010": "x₁ ∧ ¬x₂",
    "0011": "x₁",
    "0100": "¬x₁ ∧ x₂",
    "0101": "x₂",
    "1010": "¬x₂",
    "1011": "x₂ → x₁",
    "1100": "¬x₁",
    "1111": "always 1",
}


def name_of(table: Table) -> str:
    return NAMES.get(table, "this table")


def indexed(letter: str, place: int) -> str:
    return letter + "₁₂₃₄₅₆"[place]


def coloured(row: Row, output: int) -> Element:
    return term(OUTPUT_COLOURS[output], written(row))


def weight_sum(times: Sequence[int]) -> str:
    """
    >>> weight_sum((1, 0, 2))
    'w₁ + 2w₃'
    """
    return " + ".join(f"{k if k > 1 else ''}{indexed('w', i)}" for i, k in enumerate(times) if k) or "0"


def sign(output: int) -> str:
    return ">" if output else "≤"


def inequality(times: Sequence[int], output: int, bound: str = "θ") -> Element:
    return term(OUTPUT_COLOURS[output], f"{weight_sum(times)} {sign(output)} {bound}")


def settings(neuron: Neuron) -> list[Node]:
    weights = f"W = ({', '.join(map(number, neuron.weights))})"
    return [term(WEIGHT, weights), ", ", term(THRESHOLD, f"θ = {number(neuron.threshold)}")]


def comparison(neuron: Neuron, row: Row) -> list[Node]:
    return [f"{number(neuron.total(row))} {sign(neuron.output(row))} ", term(THRESHOLD, number(neuron.threshold))]


def added(pair: tuple[Row, Row], total: Sequence[int], output: int) -> Element:
    """Two rows' inequalities, and their sum."""
    first, second = (inequality(row, output) for row in pair)
    return line(first, " and ", second, " add up to ", inequality(total, output, "2θ"))


def proof(verdict: Neuron | Contradiction) -> list[Element]:
    if isinstance(verdict, Neuron):
        return [line(*settings(verdict))]
    return [added(verdict.firing, verdict.total, 1), added(verdict.silent, verdict.total, 0)]
