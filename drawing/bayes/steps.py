"""The frames of enumeration and of variable elimination."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from core.bayes.elimination import Elimination
from core.bayes.factors import Factor
from core.bayes.network import ancestors
from drawing.bayes.diagram import HIDDEN
from drawing.bayes.notation import ROWS_DRAWN, Notation
from drawing.markup import Element, Node, table, tag
from drawing.maths import answer, aside, from_log, joined, line, number, shortened, sub, term
from drawing.show import Frame
from scenarios.bayes.exact import BayesRun
from scenarios.words import SUBSCRIPT, count, large

PRUNE = "drop each node that is no ancestor of X or e"
ELIMINATION = (
    PRUNE,
    "make a factor of each table, with e filled in",
    "for each hidden variable Y:",
    "    multiply the factors that have Y",
    "    sum Y out of the product",
    "multiply what is left, and normalise",
)
ENUMERATION = (
    PRUNE,
    "for each state x of the query X:",
    "    for each y: states of the hidden variables",
    "        P(x, e, y) ← Π P(node | parents)",
    "        add it to the sum for x",
    "normalise the sums",
)
TERMS_SHOWN = 64


def few(parts: Sequence[Node], most: int) -> list[Node]:
    return list(parts) if len(parts) <= most else [*parts[: most - 1], "…"]


class Steps:
    """Writes the frames in order, and notes in which of them each node is highlighted or faded."""

    def __init__(self, run: BayesRun) -> None:
        self.run, self.question = run, run.planned.question
        self.write = Notation(self.question)
        self.relevant = ancestors(self.question.network, [self.question.query, *self.question.evidence])
        self.frames: list[Frame] = []
        self.lit: dict[int, list[int]] = defaultdict(list)
        self.faded: dict[int, list[int]] = defaultdict(list)
        self.picked: dict[tuple[int, int], list[int]] = defaultdict(list)
        self.active: dict[int, list[int]] = defaultdict(list)  # the variable that is being eliminated
        self.gone: set[int] = set()
        self.labels: dict[int, str] = {}  # of the factors, by their identity

    def add(
        self, name: str, say: str, maths: list[Element], at: int, lit: Iterable[int], working: list[Node] | None = None
    ) -> None:
        for frames, variables in ((self.lit, lit), (self.faded, self.gone)):
            for X in variables:
                frames[X].append(len(self.frames))
        self.frames.append(Frame(name, say, maths, at, {} if working is None else {"working": working}))

    def begin(self) -> None:
        (network, X, e, _), write = self.question, self.write

        def summed(variables: Sequence[int]) -> Element:
            hidden = [Y for Y in variables if Y != X and Y not in e]
            sums: list[Node] = [" Σ", sub(*write.letters(hidden))] if hidden else []
            conditionals = joined(" ", few([write.conditional(Y) for Y in variables], 6))
            return line("P(", write.letter(X), " | e) = α", *sums, " ", *conditionals)

        def tables(variables: Sequence[int]) -> list[Node]:
            return [
                tag(
                    "div",
                    tag("b", write.conditional(Y)),
                    write.factor_table("P", network[Y].factor),
                    data_screen_only=True,
                )
                for Y in variables[:8]
            ]

        say = f"We want {self.question.asked()}: the product of the tables, summed over the hidden variables."
        everything = range(len(network))
        self.add("question", say, [summed(everything)], -1, [X], tables(everything))
        self.gone = set(everything) - set(self.relevant)
        if self.gone:
            verb = "is no ancestor" if len(self.gone) == 1 else "are no ancestors"
            say = f"{write.names(sorted(self.gone), 3)} {verb} of the query or the evidence, and can be dropped."
            why = aside("Summed over its own states, such a node’s table gives 1.")
            self.add("prune", say, [summed(self.relevant), why], 0, [], tables(self.relevant))

    def label(self, factor: Factor) -> str:
        return self.labels.setdefault(id(factor), f"f{len(self.labels) + 1}".translate(SUBSCRIPT))

    def named(self, factor: Factor, active: int | None = None) -> Element:
        return self.write.factor(self.label(factor), factor, active)

    def eliminate(self) -> None:
        factors, write = self.run.planned.factors, self.write
        labels = list(map(self.label, factors))
        made = [
            tag("span", self.named(f), " = ", write.conditional(Y))
            for f, Y in zip(factors, self.relevant, strict=False)
        ]
        tables: list[Node] = [write.factor_table(label, f) for label, f in zip(labels[:8], factors, strict=False)]
        say = "Each table becomes a factor" + ", keeping only the rows that agree with the evidence" * bool(
            self.question.evidence
        )
        self.add("factors", say + ".", [line(*joined(";  ", few(made, 5)))], 1, self.question.evidence, tables)
        for step in self.run.eliminations:
            if len(step.factors) > 1:
                self.multiply(step)
            if step.variable is not None:
                self.sum_out(step, step.variable)
        last = self.run.eliminations[-1].result
        work = sum(step.product.log_values.size * (len(step.factors) - 1) for step in self.run.eliminations)
        term_by_term = self.run.planned.terms * (len(self.relevant) - 1)
        cost = f"That took {count(work, 'multiplication')}; term by term it would take {large(term_by_term)}."
        self.end([write.factor_table(self.label(last), last)], cost)

    def example(self, factor: Factor) -> dict[int, int]:
        """The first row on screen that is not 0, to show the arithmetic on."""
        place = int((np.ravel(factor.log_values)[:ROWS_DRAWN] > -np.inf).argmax())
        return dict(zip(factor.variables, map(int, np.unravel_index(place, factor.log_values.shape)), strict=True))

    def row_words(self, row: dict[int, int]) -> str:
        states = [f"{self.write.short[X]} = {self.write.state(X, x)}" for X, x in row.items()]
        return f"{', '.join(shortened(states, 4))}:  " * bool(row)

    def multiply(self, step: Elimination) -> None:
        Y, row, write = step.variable, self.example(step.product), self.write
        names = joined(" × ", few([self.named(factor, Y) for factor in step.factors], 4))
        numbers = shortened([from_log(value(factor, row)) for factor in step.factors], 5)
        maths = [
            line(self.named(step.product, Y), " = ", *names),
            line(self.row_words(row), " × ".join(numbers), " = ", answer(from_log(value(step.product, row)))),
        ]
        size = count(step.product.log_values.size, "row")
        if Y is None:
            say = f"No hidden variable is left, so the {len(step.factors)} remaining factors are multiplied."
        else:
            say = f"To eliminate {write.name(Y)}, multiply the {len(step.factors)} factors that have it: {size}."
            self.active[Y].append(len(self.frames))
        inputs = few([write.factor_table(self.label(factor), factor, Y, row) for factor in step.factors], 4)
        product = write.factor_table(self.label(step.product), step.product, Y, row)
        working = [tag("div.operands", *joined(" × ", inputs), data_screen_only=True), sign("="), product]
        self.add(f"multiply {Y}", say, maths, 5 if Y is None else 3, step.product.variables, list(working))

    def sum_out(self, step: Elimination, Y: int) -> None:
        write, row = self.write, self.example(step.result)
        terms = [from_log(value(step.product, row | {Y: y})) for y in range(len(write.network[Y].states))]
        maths = [
            line(self.named(step.result), " = Σ", sub(term(HIDDEN, write.short[Y])), " ", self.named(step.product, Y)),
            line(
                self.row_words(row), " + ".join(shortened(terms, 5)), " = ", answer(from_log(value(step.result, row)))
            ),
        ]
        before = write.factor_table(self.label(step.product), step.product, Y, row)
        after = write.factor_table(self.label(step.result), step.result, Y, row)
        self.active[Y].append(len(self.frames))
        say = f"Sum {write.name(Y)} out: rows that differ only in its state are added, and it is gone for good."
        self.add(f"sum {Y}", say, maths, 4, [Y], [tag("div", before, data_screen_only=True), sign("→"), after])
        self.gone.add(Y)

    def enumerate(self) -> Element:
        """Adds the frames, and returns the table of terms that grows with them."""
        (_, X, e, _), write, terms = self.question, self.write, self.run.terms
        free = [Y for Y in dict.fromkeys([X, *self.relevant]) if Y not in e][:7]
        ends = {item.event[X]: place for place, item in enumerate(terms)}
        chosen = range(len(terms)) if len(terms) <= TERMS_SHOWN else sorted({*range(ROWS_DRAWN), *ends.values()})
        rows = []
        for place in chosen:
            event, entries, log_value, log_sums = terms[place]
            x, frame = event[X], len(self.frames)
            for pair in event.items():
                self.picked[pair].append(frame)
            total = from_log(log_sums[x])
            maths = [
                line(" × ".join(shortened([number(p, 4) for p in entries], 8)), " = ", answer(from_log(log_value))),
                line(
                    "sum for ",
                    write.letter(X),
                    f" = {write.state(X, x)}{'' if ends[x] == place else ', so far'}: {total}",
                ),
            ]
            say = f"Term {place + 1:,} of {len(terms):,} multiplies each table’s entry for the marked states."
            self.add(f"term {place}", say, maths, 4 if ends[x] == place else 3, [], [])
            cells = [*(tag("td", write.state(Y, event[Y])) for Y in free), tag("td.value", from_log(log_value))]
            cells.append(tag("td.value", answer(total) if ends[x] == place else total))
            rows.append(tag("tr", *cells, data_shown=(frame, None), data_lit=(frame, frame + 1), data_follow=True))
        first = len(self.frames) - len(chosen)
        self.end([], f"That took {count(len(terms) * (len(self.relevant) - 1), 'multiplication')}.")
        listed = table("table.factor", [*map(write.letter, free), "term", "sum"], rows)
        return tag("div", listed, data_shown=(first, None))

    def end(self, working: list[Node], cost: str) -> None:
        run = self.run
        say = f"Normalised, {self.question.asked()} is {self.write.distribution(run.posterior)}."
        maths = self.write.normalised(run.log_joint, run.posterior, run.log_evidence)
        self.gone = set()
        self.add("end", say, [*maths, aside(cost)], 5, [self.question.query], working)


def value(factor: Factor, row: dict[int, int]) -> float:
    return float(factor.log_values[tuple(row[X] for X in factor.variables)])


def sign(text: str) -> Element:
    return tag("b.sign", text, data_screen_only=True)
