"""How a question's variables, factors and answer are written."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice, product

from core.arrays import Vector
from core.bayes.factors import Factor
from drawing.bayes.diagram import EVIDENCE, HIDDEN, QUERY
from drawing.markup import Element, Node, table, tag
from drawing.maths import answer, from_log, joined, line, probability, shortened, term
from scenarios.bayes.query import Question
from scenarios.words import clip, count, listing

ROWS_DRAWN = 8
COLUMNS_DRAWN = 4


def short_names(names: Sequence[str]) -> list[str]:
    """B, E, A, as in the book, where initials tell the variables apart; otherwise as many letters as it takes."""
    starts = Counter(name[:n] for name in names for n in range(1, 11) if n <= len(name))
    starts["P"] += 1  # P(P) would be hard to read

    def short(name: str) -> str:
        start = next((name[:n] for n in range(1, 11) if starts[name[:n]] == 1), name)
        return start if len(start) == 1 else clip(name, max(len(start) + 1, 8))

    return list(map(short, names))


class Notation:
    def __init__(self, question: Question) -> None:
        self.question, self.network = question, question.network
        self.short = short_names([variable.name for variable in self.network])

    def name(self, X: int) -> str:
        return clip(self.network[X].name, 24)

    def names(self, variables: Iterable[int], most: int = 4) -> str:
        return listing(map(self.name, variables), most)

    def state(self, X: int, x: int) -> str:
        return clip(self.network[X].states[x], 11)

    def letter(self, X: int, active: int | None = None) -> Element:
        colour = QUERY if self.question.query == X else EVIDENCE if X in self.question.evidence else "ink"
        return term(HIDDEN if active == X else colour, self.short[X])

    def letters(self, variables: Sequence[int], active: int | None = None) -> list[Node]:
        more = ["…"] * (len(variables) > 5)
        return joined(", ", [*(self.letter(X, active) for X in variables[: 5 - len(more)]), *more])

    def conditional(self, X: int) -> Element:
        """P(A | B, E)"""
        parents = self.network[X].parents
        return tag("span", "P(", self.letter(X), *[" | "] * bool(parents), *self.letters(parents), ")")

    def factor(self, label: str, factor: Factor, active: int | None = None) -> Element:
        """f₃(A, B, E)"""
        return tag("span", label, "(", *self.letters(factor.variables, active), ")")

    def factor_table(
        self, label: str, factor: Factor, active: int | None = None, row: Mapping[int, int] | None = None
    ) -> Element:
        """Its first rows, with those that agree with `row` highlighted."""
        kept = sorted(factor.variables, key=lambda X: active == X)[-COLUMNS_DRAWN:]
        values, shown = factor.log_values, [X for X in factor.variables if X in kept]
        cut = ["…"] * (len(shown) < len(factor.variables))
        rows = []
        for states in islice(product(*map(range, values.shape)), ROWS_DRAWN):
            event = dict(zip(factor.variables, states, strict=True))
            marked = row is not None and all(row.get(X, x) == x for X, x in event.items())
            cells = (tag("td", text) for text in [*cut, *(self.state(X, event[X]) for X in shown)])
            rows.append(tag("tr" + ".marked" * marked, *cells, tag("td.value", from_log(float(values[states])))))
        if values.size > ROWS_DRAWN:
            rows.append(tag("tr", tag("td.hint", f"… {count(values.size, 'row')}", colspan=len(shown) + 1)))
        return table("table.factor", [*cut, *(self.letter(X, active) for X in shown), label], rows)

    def distribution(self, posterior: Vector) -> str:
        states = self.network[self.question.query].states
        likeliest = sorted(sorted(range(len(states)), key=lambda x: -posterior[x])[:3])
        words = [f"{probability(posterior[x])} for {clip(states[x], 16)}" for x in likeliest]
        return listing(words + ["the rest for the others"] * (len(states) > 3))

    def normalised(self, log_joint: Vector, posterior: Vector, log_evidence: float) -> list[Element]:
        weights = ", ".join(shortened([from_log(value) for value in log_joint.tolist()], 4))
        shares = ", ".join(shortened([probability(p) for p in posterior.tolist()], 6))
        return [
            line("P(", self.letter(self.question.query), f" | e) = α ⟨{weights}⟩ = ", answer(f"⟨{shares}⟩")),
            line(f"1/α = P(e) = {from_log(log_evidence)}"),
        ]
