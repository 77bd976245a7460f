"""The run's first samples, told node by node."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from core.arrays import Vector
from core.bayes.continuous import Gaussian
from core.bayes.draw import upper_ends
from drawing.bayes.diagram import EVIDENCE
from drawing.bayes.notation import Notation
from drawing.markup import Element
from drawing.maths import answer, from_log, line, number, probability, shortened, term
from drawing.sampling.words import BEGIN, COUNT, DRAW, OBSERVED
from scenarios.sampling.methods import METHODS
from scenarios.sampling.scenario import SamplingRun
from scenarios.words import count

NODES_TOLD = 30


class Told(NamedTuple):
    say: str
    maths: list[Element]
    line: int
    sample: dict[int, Any]  # the values so far
    node: int | None = None
    chances: Vector | None = None  # that it was drawn with


def shares(probabilities: Vector) -> str:
    return f"⟨{', '.join(shortened([probability(p) for p in probabilities.tolist()], 4))}⟩"


class FirstSamples:
    def __init__(self, run: SamplingRun) -> None:
        self.run, self.method, self.write = run, run.scenario.method, Notation(run.question)
        self.network, self.X, self.e, _ = run.question
        self.samples = run.drawn.first[: 3 if len(self.network) <= 6 else 2 if len(self.network) <= 12 else 1]
        self.lit: dict[int, list[int]] = defaultdict(list)
        self.picked: dict[tuple[int, int], list[int]] = defaultdict(list)

    def mark(self, told: Told, frame: int) -> None:
        """Note what the network highlights in that frame."""
        if told.node is not None:
            self.lit[told.node].append(frame)
        for Y, y in told.sample.items():
            if isinstance(y, int):
                self.picked[Y, y].append(frame)

    def value(self, Y: int, y: Any) -> str:
        return self.write.state(Y, y) if isinstance(y, int) else number(y, 4)

    def setting(self, Y: int, y: Any) -> str:
        return f"{self.write.name(Y)} = {self.value(Y, y)}"

    def given(self, variables: Sequence[int], sample: Sequence[Any]) -> str:
        parts = shortened([f"{self.write.short[Z]} = {self.value(Z, sample[Z])}" for Z in variables], 3)
        return f" | {', '.join(parts)}" * bool(parts)

    def whole(self, sample: dict[int, Any]) -> Element:
        parts = [f"{self.write.short[Y]} = {self.value(Y, y)}" for Y, y in sample.items()]
        return line(f"⟨{', '.join(shortened(parts, 5))}⟩")

    def roll(self, Y: int, y: int, chances: Vector, u: float) -> Element:
        ends = [0, *upper_ends(chances).tolist()]
        span = f"{probability(ends[y])} and {probability(ends[y + 1])}"
        return line(f"The random number {probability(u)} lies between {span}: ", answer(self.value(Y, y)))

    def start(self) -> Told:
        asked, start = self.run.question.asked(2), dict(enumerate(self.run.drawn.start))
        if start:
            say = f"To estimate {asked}, the chain starts in a possible state that agrees with any evidence."
            return Told(say, [self.whole(start)], BEGIN, start)
        plan = {
            "prior": "draws every node and ignores the evidence" if self.e else "draws every node in turn",
            "rejection": "keeps only the samples that agree with the evidence",
            "weighting": "fixes the evidence and draws the rest",
            "gibbs": "needs a possible state to start from",
        }[self.method]
        maths = [line(f"N = {count(self.run.scenario.samples, 'sample')}")]
        return Told(f"We want {asked}. {METHODS[self.method]} {plan}.", maths, BEGIN, {})

    def steps(self, n: int) -> Iterator[Told]:
        """For the sample at this place: its nodes, and then what becomes of it."""
        sample, u = self.samples[n]
        nodes = self.redrawn(n, sample, u) if self.method == "gibbs" else self.forwards(n, sample, u)
        yield from islice(nodes, NODES_TOLD)
        whole, log_w, query = dict(enumerate(sample)), self.run.drawn.log_w[n], self.setting(self.X, sample[self.X])
        rest = "The other nodes follow. " * (next(nodes, None) is not None)
        if self.method == "rejection" and log_w < 0:
            say = f"Sample {n + 1} contradicts the evidence, so it is rejected and counts for nothing."
        elif self.method == "weighting":
            say = f"Sample {n + 1} adds its weight, {from_log(log_w)}, to the total for {query}."
        else:
            kept = " agrees with the evidence, so it" * (self.method == "rejection" and bool(self.e))
            say = f"Sample {n + 1}{kept} counts once for {query}."
        yield Told(rest + say, [self.whole(whole)], COUNT, whole)

    def forwards(self, n: int, sample: list[Any], u: list[float]) -> Iterator[Told]:
        log_w = 0.0
        for Y, variable in enumerate(self.network):
            y, name, given = sample[Y], self.write.name(Y), self.given(variable.parents, sample)
            so_far, row = dict(enumerate(sample[: Y + 1])), tuple(sample[Z] for Z in variable.parents)
            normal = ""
            if isinstance(variable, Gaussian):
                normal = f"N({number(variable.means[row])}, {number(variable.deviations[row])}²)"
            if self.method == "weighting" and Y in self.e:
                entry = float(variable.factor.log_values[tuple(sample[Z] for Z in variable.factor.variables)])
                what = f"its density under {normal}" if normal else "its probability"
                say = f"Sample {n + 1}: {self.setting(Y, y)} is observed, not drawn, so w is multiplied by {what}."
                chance = term(EVIDENCE, f"{'p' if normal else 'P'}({self.write.short[Y]} = {self.value(Y, y)}{given})")
                product = f" = {from_log(log_w)} × {from_log(entry)} = "
                log_w += entry
                yield Told(say, [line("w ← w × ", chance, product, answer(from_log(log_w)))], OBSERVED, so_far, Y)
                continue
            checked = self.method == "rejection" and Y in self.e
            source = "a normal distribution" if normal else "the row for its parents" if row else "its prior"
            verdict = ", as observed" if checked else ""
            if checked and (normal or y != self.e[Y]):
                verdict = f", but {variable.states[0] if normal else self.value(Y, self.e[Y])} was observed"
            say = f"Sample {n + 1}: {name} is drawn from {source} and comes out {self.value(Y, y)}{verdict}."
            chances = None if normal else variable.table[row]
            if chances is None:
                maths = [line(f"p({self.write.short[Y]}{given}) = {normal}, which gives ", answer(self.value(Y, y)))]
            else:
                maths = [line("P(", self.write.letter(Y), f"{given}) = {shares(chances)}")]
                maths.append(self.roll(Y, y, chances, u[Y]))
            yield Told(say, maths, OBSERVED if checked else DRAW, so_far, Y, chances)

    def redrawn(self, n: int, sample: list[Any], u: list[float]) -> Iterator[Told]:
        chain, state = self.run.methods.chain, list(self.samples[n - 1][0] if n else self.run.drawn.start)
        for Y in chain.hidden:
            chances, terms, y = chain.given_blanket(Y, state), chain.log_terms(Y, state), sample[Y]
            products = [" × ".join(from_log(p, 3) for p in column) for column in terms.T[:2, :3].tolist()]
            if len(terms) > 3 or len(chances) > 2:
                products = shortened([from_log(p, 3) for p in terms.sum(axis=0).tolist()], 3)
            outcome, state[Y] = "stays" if state[Y] == y else "changes to", y
            say = f"Sample {n + 1}: {self.write.name(Y)} is redrawn given its Markov blanket, and {outcome} "
            working = f" | blanket) = α ⟨{', '.join(products)}⟩ = {shares(chances)}"
            maths = [line("P(", self.write.letter(Y), working), self.roll(Y, y, chances, u[Y])]
            yield Told(f"{say}{self.value(Y, y)}.", maths, DRAW, dict(enumerate(state)), Y, chances)
