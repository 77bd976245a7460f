"""The four methods side by side: their estimates as the samples add up."""

import math
from collections.abc import Iterator

from core.arrays import Vector
from drawing.charts import SYMBOL_MARKS, SYMBOLS, Figure, axis, dots, figure, stroke, trace
from drawing.markup import Element, table, tag
from drawing.maths import answer, aside, from_log, line, number, probability, shortened
from drawing.sampling.bands import BOTH, bands, estimate_axis, margin
from drawing.sampling.words import LOOKS, followed, marked, size
from drawing.show import TraceChanges
from scenarios.sampling.methods import METHODS, Method
from scenarios.sampling.scenario import SamplingRun
from scenarios.words import SUPERSCRIPT, count, large

HEADINGS = ("Method", "Estimate", "Within", "Rejected", "Effective samples")


class Race:
    """A place is an index into `marks`, the numbers of samples at which the estimates are shown."""

    def __init__(self, run: SamplingRun) -> None:
        self.run, self.chosen, self.marks = run, run.scenario.method, run.marks
        self.tallies = {method: drawn.tallies(self.marks) for method, drawn in run.race.items()}
        self.estimates = {method: [tally.estimate for tally in own] for method, own in self.tallies.items()}
        self.effective = {
            method: [run.race[method].effective(tally, run.state) for tally in own]
            for method, own in self.tallies.items()
        }

    def ignores_evidence(self, method: Method) -> bool:
        return method == "prior" and bool(self.run.question.evidence)

    def share(self, method: Method, place: int) -> float | None:
        estimate = self.estimates[method][place]
        return None if estimate is None else float(estimate[self.run.state])

    def belief(self, place: int) -> Vector | None:
        """For the query's card, which stands for the posterior."""
        return None if self.ignores_evidence(self.chosen) else self.estimates[self.chosen][place]

    def figure(self) -> Figure:
        end, target, places = max(math.log10(self.marks[-1]), 1), self.run.target, range(len(self.marks))
        lines = []
        for method in sorted(LOOKS, key=lambda method: method == self.chosen):
            look, chosen = LOOKS[method], method == self.chosen
            x = [round(math.log10(max(tally.drawn, 1)), 3) for tally in self.tallies[method]]
            style = stroke(look.colour, 4 if chosen else 2, "dot" if self.ignores_evidence(method) else "solid")
            marker = dots(look.colour, 10 if chosen else 8, SYMBOLS[look.symbol])
            y = [self.share(method, place) for place in places]
            lines.append(trace(method, x, y, "lines+markers", line=style, marker=marker))
        shown: list[float] = [0, 1]
        if target is not None and target < 0.05:  # a rare state would lie flat on the axis
            late = (self.share(method, place) for method in LOOKS for place in places[-6:])
            shown = [0, 1.5 * (target + margin(self.run, "absolute")), *(p for p in late if p is not None)]
        powers = range(int(end) + 1)
        ticks = [f"{10**n:,}" if n < 5 else f"10{str(n).translate(SUPERSCRIPT)}" for n in powers]
        across = axis("samples drawn", -0.06, end + 0.1, tickvals=list(powers), ticktext=ticks)
        return figure([*bands(self.run, -0.06, end + 0.1), *lines], xaxis=across, yaxis=estimate_axis(shown))

    def traces(self, place: int) -> TraceChanges:
        return {method: {"upto": place + 1} for method in LOOKS}

    def verdict(self, method: Method, p: float | None) -> str:
        if self.ignores_evidence(method):
            return "ignores e"
        if p is None or self.run.target is None:
            return "–"
        met = [error for error in BOTH if abs(p - self.run.target) <= margin(self.run, error) + 1e-12]
        return ["✗ neither", "✓ absolute", "✓ both"][len(met)]

    def cells(self, method: Method, place: int) -> Iterator[str]:
        tally, p, effective = self.tallies[method][place], self.share(method, place), self.effective[method][place]
        yield "none" if p is None else number(p) if p < 0.999 else probability(p)
        yield self.verdict(method, p)
        yield f"{tally.drawn - tally.kept:,}"
        of = f" of {tally.drawn:,}"
        yield f"no change in {tally.drawn:,}" if effective is None else size(effective) + of

    def board(self, place: int) -> Element:
        """Place −1 is before the first sample."""
        rows = []
        for method, look in LOOKS.items():
            name = tag("th", marked(look.colour, SYMBOL_MARKS[look.symbol], look.name), scope="row")
            cells = self.cells(method, place) if place >= 0 else "––––"
            rows.append(tag("tr" + ".chosen" * (method == self.chosen), name, *(tag("td.answer", c) for c in cells)))
        return table("table.scores", HEADINGS, rows)

    def arithmetic(self, place: int) -> list[Element]:
        tally, p = self.tallies[self.chosen][place], self.share(self.chosen, place)
        if p is None:
            return [line(f"0 of {count(tally.drawn, 'sample')} can be counted, so there is nothing to divide by.")]
        top, bottom = f"{round(p * tally.kept):,}", f"{tally.kept:,}"
        working = ""
        if self.chosen == "weighting":
            top, bottom = from_log(tally.log_totals[self.run.state]), from_log(tally.log_total)
            working = f";  effective (Σw)² / Σw² = {size(tally.effective)}"
        asked = followed(self.run, given=self.chosen != "prior")
        return [line(f"{asked} ≈ {top} / {bottom} = ", answer(probability(p)), working)]

    def progress(self, place: int) -> str:
        tally, p = self.tallies[self.chosen][place], self.share(self.chosen, place)
        after, effective = f"After {count(tally.drawn, 'sample')}", self.effective[self.chosen][place]
        if p is None:
            return f"{after}, {self.why_nothing()}, so there is no estimate yet."
        estimate = probability(p)
        if self.chosen == "prior":
            return f"{after}, prior sampling estimates {estimate}{', ignoring e' * self.ignores_evidence('prior')}."
        if self.chosen == "rejection":
            return f"{after}, rejection has thrown away {tally.drawn - tally.kept:,}, and the rest give {estimate}."
        if effective is None:
            return f"{after}, the chain has seen no change in this state, so it estimates {estimate}."
        why = "their weights make" if self.chosen == "weighting" else "each following from the last makes"
        return f"{after}, the estimate is {estimate}, and {why} them worth about {size(effective)}."

    def why_nothing(self) -> str:
        if self.chosen == "gibbs":
            return "no possible state was found to start from"
        return "every weight is 0" if self.chosen == "weighting" else "none agrees with the evidence"

    def ending(self) -> tuple[str, list[Element]]:
        run, p = self.run, self.share(self.chosen, -1)
        exact = (
            "the exact answer is out of reach"
            if run.target is None
            else f"the exact answer is {probability(run.target)}"
        )
        done = f"{METHODS[self.chosen]} ends after {count(run.drawn.tally.drawn, 'sample')}"
        maths, estimate = self.arithmetic(-1), run.drawn.tally.estimate
        if p is None:
            say = f"{done} with no estimate, since {self.why_nothing()}; {exact}."
        elif self.ignores_evidence(self.chosen):
            say = f"{done} with {followed(run, given=False)} ≈ {probability(p)}, ignoring e; given e, {exact}."
            agreeing = "no estimate" if estimate is None else probability(estimate[run.state])
            return say, [*maths, aside(f"Counting only those that agree with e is rejection, and gives {agreeing}.")]
        elif run.methods.is_stuck(run.drawn):
            say = f"The chain cannot move, so it ends where it began, with {followed(run)} ≈ {probability(p)}; {exact}."
        else:
            say = f"{done} with {followed(run)} ≈ {probability(p)}; {exact}."
        if estimate is not None and len(estimate) > 2:
            return say, [*maths, aside(f"All states: ⟨{', '.join(shortened(list(map(probability, estimate)), 8))}⟩")]
        if run.needed:
            bound = f"{run.scenario.error} error ε = {number(run.scenario.epsilon)}, δ = {number(run.scenario.delta)}"
            maths.append(aside(f"Chernoff-Hoeffding asks for {large(run.needed)} independent samples for {bound}."))
        return say, maths
