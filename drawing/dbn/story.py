"""What each step says, with its arithmetic."""

import math
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from core.arrays import Vector
from core.bayes.network import ancestors
from core.dbn.model import Parameters, hmm_parameters, hmm_size, parameters
from core.logs import log
from drawing.dbn.board import Board
from drawing.dbn.timeline import LOOKS, assumption
from drawing.dbn.unrolled import dated
from drawing.markup import Element
from drawing.maths import answer, aside, from_log, line, number, probability, shortened, term
from scenarios.dbn.run import SAMPLERS, DbnRun, SampledDay
from scenarios.words import clip, count, large, listing

SAMPLING = ("draw N samples from the prior", "for each day:", "  propagate: draw today’s slice")
PSEUDOCODE = {
    "exact": (
        "belief ← the prior",
        "for each day, add a slice:",
        "  predict: sum out yesterday",
        "  update: × P(e | state), normalise",
        "return the belief",
    ),
    "weighting": (*SAMPLING, "  weight: w ← w × P(e | sample)", "return the weighted shares"),
    "particles": (
        *SAMPLING,
        "  weight: w ← P(e | sample)",
        "  resample: draw N, by weight",
        "return the weighted shares",
    ),
}
ADVANCE, WEIGH, RESAMPLE = 2, 3, 4  # lines of the pseudocode


class Told(NamedTuple):
    day: int
    line: int
    say: str
    maths: Sequence[Element]
    board: Element


def bracketed(values: Iterable[str]) -> str:
    return f"⟨{', '.join(shortened(list(values), 6))}⟩"


def chances(belief: Vector) -> str:
    return bracketed(map(probability, belief.tolist()))


class Story:
    def __init__(self, run: DbnRun, method: str, state: str | None) -> None:
        self.run, self.method, self.state, self.board = run, method, state, Board(run, method)
        self.dbn, self.query = run.question.dbn, run.question.dbn.variable(run.question.query)
        self.noun = "particle" if method == "particles" else "sample"

    def subject(self, name: str) -> str:
        return f"P({name} = {clip(self.state, 10)})" if self.state else f"E({name})"

    def observed(self, t: int) -> str:
        seen = ((self.dbn.variable(Y), y) for Y, y in self.run.question.evidence[t - 1].items())
        return listing((f"{clip(variable.name, 12)} = {clip(variable.states[y], 10)}" for variable, y in seen), 2)

    def followed(self, belief: Vector) -> str:
        value = self.run.question.followed(belief)
        return probability(min(value, 1)) if self.state else number(value)

    def start(self) -> Told:
        def total(own: Parameters) -> list[Element | str]:
            return [
                " + ".join(f"{large(n)} {part}" for part, n in own._asdict().items()),
                " = ",
                answer(large(sum(own))),
            ]

        states, carried = hmm_size(self.dbn)[0], self.query.number in self.dbn.carried
        maths = [line("DBN: ", *total(parameters(self.dbn))), line("HMM: ", *total(hmm_parameters(self.dbn)))]
        size = f"{large(states)} state" + "s" * (states > 1)
        say = f"Every day repeats one slice, with the same parameters. The equivalent HMM has {size}."
        name, prior = dated(self.query, 0), self.dbn.variable(self.query.number - self.dbn.n).table if carried else None
        drawn = None if self.method == "exact" else self.run.sampled[self.method][0].yesterday
        if drawn:
            return Told(0, 0, say, maths, self.board.dots(f"{name}: drawn from the prior", drawn, prior))
        return Told(
            0, 0, say, maths, self.board.bars(f"{name}: {'the prior' if carried else 'not needed'}", None, prior)
        )

    def day(self, t: int) -> Iterator[Told]:
        return (
            self.exact_day(t) if self.method == "exact" else self.sampled_day(t, self.run.sampled[self.method][t - 1])
        )

    def prediction(self, t: int, predicted: Vector) -> Element:
        """Term by term, where the query's only parent is its own past."""
        X, table = self.query.number, self.query.table
        head = f"P({dated(self.query, t)} | earlier evidence) = "
        if self.query.parents != (X - self.dbn.n,):
            return line(head, "Σ P(today | yesterday) P(yesterday) = ", answer(chances(predicted)))
        before = self.run.exact[t - 2].beliefs[X] if t > 1 else self.dbn.variable(X - self.dbn.n).table
        if len(before) == 2:
            terms = [f"{chances(row)} × {probability(p)}" for row, p in zip(table, before.tolist(), strict=True)]
            return line(head, " + ".join(terms), " = ", answer(chances(predicted)))
        x, largest = int(predicted.argmax()), np.argsort(-before * table[:, predicted.argmax()], kind="stable").tolist()
        terms = [f"{probability(table.item(y, x))} × {probability(before.item(y))}" for y in largest[:2]]
        head = f"P({dated(self.query, t)} = {clip(self.query.states[x], 10)} | earlier evidence) = "
        return line(head, " + ".join(terms + ["…"] * (len(before) > 2)), " = ", answer(probability(predicted.item(x))))

    def exact_day(self, t: int) -> Iterator[Told]:
        day, name = self.run.exact[t - 1], dated(self.query, t)
        predicted, belief = np.exp(day.log_predicted), day.beliefs[self.query.number]
        size = aside(
            f"The belief is one factor of {count(self.run.belief_rows, 'row')}, however many days have passed."
        )
        claim = f"{self.subject(name)} = {self.followed(predicted)}"
        say = f"Day {t}: add a slice and sum out day {t - 1}, which predicts {claim}."
        yield Told(
            t,
            ADVANCE,
            say,
            [self.prediction(t, predicted), size],
            self.board.bars(f"{name}: predicted", predicted, None),
        )
        if seen := self.observed(t):
            say = f"Day {t}: {seen} is seen, so each state is weighed by how well it explains that."
            # Where a state cannot occur, the evidence has no probability given it.
            pairs = zip(day.log_filtered.tolist(), day.log_predicted.tolist(), strict=True)
            likelihoods = ["–" if old == -math.inf else from_log(new + day.log_likelihood - old) for new, old in pairs]
            x = int(belief.argmax())
            total = from_log(day.log_likelihood)
            if len(belief) <= 3:
                working = (
                    f"P({name} | e) = α {bracketed(likelihoods)} × {chances(predicted)} = ",
                    answer(chances(belief)),
                )
            else:
                head = f"P({name} = {clip(self.query.states[x], 10)} | e) = α × {likelihoods[x]} × "
                working = f"{head}{from_log(day.log_predicted.item(x))} = ", answer(probability(belief.item(x)))
            maths = [line(*working), aside(f"1/α = P(today’s evidence | earlier evidence) = {total}")]
        else:
            say = f"Day {t}: nothing is observed, so the prediction stands."
            maths = [line(f"P({name} | e) = ", answer(chances(belief)))]
        yield Told(t, WEIGH, say, maths, self.board.bars(f"{name}: updated", predicted, belief))

    def example_draw(self, t: int, day: SampledDay) -> list[Element]:
        (n, states, _), query = day.example, self.query
        if query.number in self.run.question.evidence[t - 1]:
            return [aside(f"{dated(query, t)} is observed, so it is fixed, not drawn.")]
        given = listing((clip(self.dbn.variable(Y).states[states[Y]], 10) for Y in query.parents), 3)
        row = chances(query.table[tuple(states[Y] for Y in query.parents)])
        drawn = answer(clip(query.states[states[query.number]], 10))
        return [line(f"{self.noun.capitalize()} {n:,}{f', given {given},' * bool(given)} draws from {row}: ", drawn)]

    def weighted_mean(self, day: SampledDay) -> str:
        if not self.state:
            return "Σ w × value / Σw"
        part = day.log_total + log(day.weighted.belief).item(self.query.states.index(self.state))
        return f"Σw of those in that state / Σw = {from_log(part)} / {from_log(day.log_total)}"

    def example_weight(self, t: int, day: SampledDay) -> Element:
        n, states, log_likelihood = day.example
        seen = [self.dbn.variable(Y) for Y in self.run.question.evidence[t - 1]]
        terms = " × ".join(shortened([probability(variable.p(states)) for variable in seen], 4)) + " = "
        state = f"{clip(self.query.name, 12)} = {clip(self.query.states[states[self.query.number]], 10)}"
        return line(
            f"{self.noun.capitalize()} {n:,} has {state}: P(e | it) = ",
            terms * (len(seen) > 1),
            from_log(log_likelihood),
        )

    def sampled_day(self, t: int, day: SampledDay) -> Iterator[Told]:
        run, name, noun, dots = self.run, dated(self.query, t), self.noun, self.board.dots
        exact = run.exact[t - 1].beliefs[self.query.number] if run.exact else None
        predicted = np.exp(run.exact[t - 1].log_predicted) if run.exact else None
        if run.question.evidence[t - 1].keys() & ancestors(self.dbn.slices, [self.query.number]):
            predicted = None  # today's evidence has steered the draws, so they are no estimate of it
        before = bracketed(f"{n:,}" for n in day.propagated.counts.tolist())
        say = f"Day {t}, propagate: each {noun} draws today’s state from its own past, blind to the sensors."
        maths = [*self.example_draw(t, day), line(f"{noun.capitalize()}s in each state of {name}: ", answer(before))]
        maths += [aside("Each keeps the weight that it had.")] * (self.method == "weighting" and t > 1)
        yield Told(t, ADVANCE, say, maths, dots(f"{name}: propagated", day.propagated, predicted))

        board, seen = dots(f"{name}: area shows weight", day.weighted, exact), self.observed(t)
        if not day.effective:
            say = f"Day {t}, weight: no {noun} that still counts can explain {seen}, so every weight is 0."
            yield Told(t, WEIGH, say, [line("Σw = 0, so the weights cannot be normalised.")], board)
            return
        say = f"Day {t}, weight: " + (
            f"each {noun} is weighted by how well it explains {seen}."
            if seen
            else "nothing is observed, so no weight changes."
        )
        share = term(LOOKS[self.method].colour, answer(self.followed(day.weighted.belief)))
        worth = f"(Σw)² / Σw² = {number(day.effective, 1)} effective of {run.samples:,}"
        worth += f"; the heaviest holds {number(100 * day.heaviest, 1)}%."
        estimate = line(f"{self.subject(name)} ≈ {self.weighted_mean(day)} = ", share)
        yield Told(t, WEIGH, say, [self.example_weight(t, day), estimate, aside(worth)], board)

        if day.resampled:
            say = f"Day {t}, resample: draw {run.samples:,} by weight, so heavy particles multiply and light ones die."
            after = bracketed(f"{n:,}" for n in day.resampled.counts.tolist())
            expected = bracketed(number(run.samples * p, 1) for p in day.weighted.belief.tolist())
            maths = [
                line(f"Expected: {run.samples:,} × shares = {expected}. Drawn: ", answer(after)),
                aside(f"They are copies of {count(day.survivors, noun)}, and all weigh the same again."),
            ]
            yield Told(t, RESAMPLE, say, maths, dots(f"{name}: resampled", day.resampled, exact))

    def score(self, method: str) -> Element:
        run, look = self.run, LOOKS[method]
        if lost := run.lost_on(method):
            return line(term(look.colour, look.name), f": every weight was 0 on day {lost}")
        error = f"mean error {number(fmean(run.errors(method)))}, " if run.exact else ""
        worth = number(run.sampled[method][-1].effective, 1)
        return line(term(look.colour, look.name), f": {error}{worth} effective samples on the last day")

    def end(self, t: int, board: Element) -> Told:
        run, subject, last = self.run, self.subject(dated(self.query, t)), len(PSEUDOCODE[self.method]) - 1
        exact = self.followed(run.beliefs("exact")[t - 1]) if run.exact else ""
        if self.method == "exact":
            maths = [line(f"ln P(all the evidence) = {number(sum(day.log_likelihood for day in run.exact), 4)}")]
            if len(run.assuming) == t:
                rival = term(LOOKS["assuming"].colour, answer(self.followed(run.assuming[-1])))
                maths.insert(0, line(f"{assumption(run)}, {subject} = ", rival))
            return Told(t, last, f"The evidence ends on day {t}, with {subject} = {exact}.", maths, board)
        if run.lost_on(self.method):
            advice = (
                "The evidence is possible: use more samples."
                if run.exact
                else "The evidence may be rare, or impossible."
            )
            say = f"The run stops on day {t} with no estimate: every weight is 0. {advice}"
        else:
            say = f"The evidence ends on day {t}, with {subject} ≈ {self.followed(run.beliefs(self.method)[-1])}"
            say += f"; the exact answer is {exact}." if exact else "."
            if self.method == "particles":
                weighted, truth = run.sampled[self.method][-1].weighted, run.beliefs("exact")[-1] if exact else None
                board = self.board.dots(f"{dated(self.query, t)}: the estimate, before resampling", weighted, truth)
        return Told(t, last, say, list(map(self.score, SAMPLERS)), board)
