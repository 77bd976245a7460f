"""The forward and backward steps as matrix products, with raw or normalised messages."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Matrix, Vector
from core.hmm import filtering, smoothing
from core.logs import log, log_sum
from drawing.hmm.smoothing import backward_sum
from drawing.hmm.steps import (
    LINES,
    days_pace,
    days_to_step,
    distribution,
    leading,
    log_evidence,
    log_share,
    log_vector,
    message,
    named,
    strip,
    summed,
)
from drawing.hmm.timeline import day_button, page_with
from drawing.markup import Element, Node, scroller, slot, table, tag
from drawing.maths import answer, line, number, probability, sub
from drawing.show import Frame, Show
from scenarios.hmm import HmmRun
from scenarios.words import clip, quote

SHOWN = 4  # states in a matrix


def pseudocode(alpha: str) -> tuple[str, ...]:
    return (
        "f ← the prior",
        "for each day, forwards:",
        f"    f ← {alpha}O Tᵀ f",
        "for each day, backwards from b = 1:",
        f"    b ← {alpha}T O b",
        "smoothed = α f × b",
    )


class Products:
    def __init__(self, run: HmmRun) -> None:
        self.run, self.days, self.size = run, len(run.evidence), len(run.model.prior)
        self.raw = run.scenario.messages == "raw"
        self.terms = LINES if self.size <= LINES else 2  # of a sum, that fit on its line
        self.alpha = "" if self.raw else "α "
        self.states = leading(run.smoothed.sum(axis=0), SHOWN)
        f = run.observed.log_filtered + self.raw * run.observed.log_totals[:, None]
        self.f = np.vstack([log(run.model.prior), f])  # indexed by day
        self.scales = np.zeros(self.days) if self.raw else log_sum(run.log_b, axis=1)
        self.scales[-1] = 0  # b starts as 1 either way
        self.b = run.log_b - self.scales[:, None]

    def matrix(self, title: Sequence[Node], cells: Sequence[Sequence[Node]], kind: str = "") -> Element:
        rows = [*cells, ["⋮"] * len(cells[0])] if self.size > SHOWN else cells
        body = tag("div.cells", *(tag("span", cell) for row in rows for cell in row), style=f"--n:{len(cells[0])}")
        return tag(f"figure.matrix{kind}", tag("figcaption", *title), body)

    def square(self, title: Sequence[Node], values: Matrix) -> Element:
        more: list[Node] = ["…"] * (self.size > SHOWN)
        return self.matrix(title, [[*(number(values[i, j]) for j in self.states), *more] for i in self.states])

    def column(self, title: Sequence[Node], log_values: Vector, kind: str = "") -> Element:
        return self.matrix(title, [[log_share(i, log_values[i])] for i in self.states], kind)

    def names(self) -> Element:
        return self.matrix([], [[named(self.run, i, 10)] for i in self.states], ".names")

    def sensor(self, day: int) -> Element:
        seen = clip(self.run.scenario.evidence[day - 1] or "nothing seen", 14)
        return self.square(["O", sub(f"{day:,}"), f": {seen}"], np.diag(np.exp(self.run.likelihoods[day - 1])))

    def equation(self, factors: list[Element], product: Vector, result: Vector, title: list[Node]) -> list[Node]:
        scaling = [] if self.raw else [tag("b.sign", "= α"), self.column([], product)]
        ending = [*scaling, tag("b.sign", "="), self.column(title, result, ".lit.answer")]
        return [self.names(), *[tag("b.sign", "α")] * (not self.raw), *factors, *ending]

    def worked(self, i: int, working: list[Node], product: Vector, result: Vector) -> Element:
        alpha = "" if self.raw else "α × "
        scaled = "" if self.raw else f" = {message(product[i])} / {message(float(log_sum(product)))}"
        return line(named(self.run, i, 12), f" = {alpha}", *working, scaled, " = ", answer(log_share(i, result[i])))

    def messages(self, forward_to: int, back_to: int, today: int, lit: str) -> list[Element]:
        """A page of the messages found so far."""
        scenario, days = self.run.scenario, page_with(today, self.days + 1, 6 if self.size <= 2 else 4)
        short = {symbol: clip(symbol, 11) for symbol in scenario.symbols}
        head = [tag("span", f"{day:,} ", day_button(scenario, day, short)) for day in days]

        def row(kind: str, values: Matrix, known: range) -> Element:
            cells = (
                tag(
                    "td" + ".lit" * (day == today and kind in lit),
                    *(log_vector(values[day - 1], LINES) if day in known else ()),
                    data_follow=True,
                )
                for day in days
            )
            return tag("tr", tag("th", kind, scope="row"), *cells)

        rows = [row("f", self.f[1:], range(1, forward_to + 1)), row("b", self.b, range(back_to, self.days + 1))]
        return [table("table.messages", ["day", *head], rows)]

    def opening(self) -> Frame:
        model = self.run.model
        say = f"The belief is a column f, the transitions are a matrix T, and the prior is for day {model.prior_at}."
        parts = [
            self.square(["T: from row to column"], model.transition),
            self.column(["the prior"], self.f[0], ".lit"),
        ]
        slots = {"product": [self.names(), *parts], "messages": self.messages(0, self.days + 1, 0, "")}
        return Frame("prior", say, [line("f = ", *distribution(model.prior))], 0, slots)

    def forward(self, day: int) -> Frame:
        run, before, after, T = self.run, self.f[day - 1], self.f[day], self.run.model.transition
        moves, seen = day > run.model.prior_at, run.scenario.evidence[day - 1]
        product = after + (0 if self.raw else log_evidence(run, day))

        def working(j: int) -> list[Node]:
            sources = leading(before + run.model.log_transition[:, j], self.terms)
            terms = summed([[f"{probability(T[i, j])} × ", log_share(i, before[i])] for i in sources], self.size)
            predicted = ["(", *terms, ")"] if moves else [log_share(j, before[j])]
            return [f"{probability(np.exp(run.likelihoods[day - 1, j]))} × ", *predicted]

        say = f"Day {day:,}: {'Tᵀ predicts' if moves else 'the prior needs no Tᵀ'}, "
        say += f"O weighs by {quote(clip(seen, 20))}, " if seen else "O changes nothing, "
        say += (
            f"and f sums to P(evidence so far) = {message(float(log_sum(after)))}."
            if self.raw
            else "and α makes f sum to 1."
        )
        old = self.column(["f", sub(f"{day - 1:,}")] if day > 1 else ["the prior"], before)
        factors = [self.sensor(day), *[self.square(["Tᵀ"], T.T)] * moves, old]
        slots: dict[str, Sequence[Node]] = {
            "product": self.equation(factors, product, after, ["f", sub(f"{day:,}")]),
            "messages": self.messages(day, self.days + 1, day, "f"),
        }
        maths = [self.worked(j, working(j), product, after) for j in leading(after, LINES)]
        return Frame(f"update {day}", say, maths, 2, slots)

    def backward(self, day: int) -> Frame:
        run, later, b = self.run, self.b[day], self.b[day - 1]
        product = run.log_b[day - 1] - self.scales[day]
        say = f"Back to day {day:,}: O weighs b by day {day + 1:,}’s evidence, and T, not transposed, carries it back."
        factors = [self.square(["T"], run.model.transition), self.sensor(day + 1)]
        factors.append(self.column(["b", sub(f"{day + 1:,}")], later))
        slots: dict[str, Sequence[Node]] = {
            "product": self.equation(factors, product, b, ["b", sub(f"{day:,}")]),
            "messages": self.messages(self.days, day, day, "b"),
        }
        maths = [
            self.worked(i, ["(", *backward_sum(run, day, i, later, self.terms), ")"], product, b)
            for i in leading(b, LINES)
        ]
        return Frame(f"back {day}", say, maths, 4, slots)

    def ending(self) -> Frame:
        run, f, b = self.run, self.f[1], self.b[0]
        top = int(run.smoothed[0].argmax())
        say = (
            f"Both passes are done: f × b gives {clip(run.scenario.states[top], 20)} "
            f"{probability(run.smoothed[0, top])} on day 1, whether the messages are raw or normalised."
        )
        parts: list[Node] = [self.names(), tag("b.sign", "α"), self.column(["f", sub("1")], f), tag("b.sign", "×")]
        parts += [self.column(["b", sub("1")], b), tag("b.sign", "=")]
        parts.append(self.column(["smoothed"], log(run.smoothed[0]), ".lit.answer"))
        maths = [
            line("α ", *log_vector(f + b, LINES), " = ", answer(*distribution(run.smoothed[0], LINES))),
            line(f"P(evidence) = {message(run.log_likelihood)},  ln P(evidence) = {number(run.log_likelihood, 4)}"),
        ]
        return Frame("end", say, maths, 5, {"product": parts, "messages": self.messages(self.days, 1, 1, "fb")})


def draw(run: HmmRun) -> Show:
    products, days = Products(run), days_to_step(run, len(run.evidence))
    frames = [products.opening(), *map(products.forward, days), *map(products.backward, days[-2::-1])]
    stage = tag(
        "div.hmm.column",
        strip(),
        scroller("div.grows", "This step", slot("product", "div.product" + ".small" * (products.size > 2))),
        scroller("div.so-far.answer", "The messages so far", slot("messages")),
    )
    notices = run.notices + [f"The matrices show {SHOWN} of the {products.size} states."] * (products.size > SHOWN)
    pace = days_pace(len(days), len(run.evidence))
    code = pseudocode(products.alpha)
    return Show(stage, [*frames, products.ending()], code, (filtering, smoothing), notices=notices, pace=pace)
