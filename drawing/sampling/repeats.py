"""Repeated runs against the Chernoff-Hoeffding bound: a mark for each run, and the share that miss."""

from collections.abc import Iterator

from drawing.charts import SYMBOLS, Figure, axis, dots, figure, trace
from drawing.markup import Element, Node, meter, tag
from drawing.maths import answer, aside, line, number, probability
from drawing.sampling.bands import bands, estimate_axis
from drawing.sampling.words import LOOKS, marked
from drawing.show import Frame
from scenarios.sampling.scenario import SamplingRun
from scenarios.words import count

PSEUDOCODE = [
    "N ← the count for ε and δ",
    "for each run:",
    "  estimate P from N new samples",
    "  it misses if it is outside the band",
    "compare the share that miss with δ",
]


def percent(share: float) -> str:
    return f"{number(100 * share, 1)}%"


def runs_figure(run: SamplingRun) -> Figure:
    repeats, look = run.repeats, LOOKS[run.scenario.method]
    numbers = range(1, len(repeats.estimates) + 1)

    def heights(missed: bool) -> list[float | None]:
        return [p if miss == missed else None for p, miss in zip(repeats.estimates, repeats.misses, strict=True)]

    traces = [
        *bands(run, 0, numbers.stop, [run.scenario.error]),
        trace("hits", numbers, heights(False), "markers", marker=dots(look.colour, 8, SYMBOLS[look.symbol])),
        trace("misses", numbers, heights(True), "markers", marker=dots("ink", 12, "x")),
    ]
    shown = [repeats.exact + side * repeats.margin for side in (-1.4, 1.4)]
    shown += [p for p in repeats.estimates if p is not None]
    return figure(traces, left=66, xaxis=axis("run", 0, numbers.stop), yaxis=estimate_axis(shown))


def shares(missed: int, runs: int, delta: float, scale: float) -> list[Element]:
    def bar(colour: str, label: Node, share: float, words: str) -> Element:
        return tag(f"div.miss.{colour}", tag("span", label), meter(min(1, share / scale)), tag("b", words))

    found = f"{missed:,} of {runs:,}: {percent(missed / runs)}" if runs else "–"
    return [
        bar("c0", "δ allows", delta, percent(delta)),
        bar("ink.answer", marked("ink", "✖", "Missed"), missed / max(runs, 1), found),
    ]


def count_line(run: SamplingRun) -> Element:
    epsilon, delta, n = number(run.scenario.epsilon), number(run.scenario.delta), answer(f"{run.repeats.samples:,}")
    if run.scenario.error == "absolute":
        return line(f"N = ⌈ln(2/δ) / (2ε²)⌉ = ⌈ln(2/{delta}) / (2 × {epsilon}²)⌉ = ", n)
    return line(f"N = ⌈3 ln(2/δ) / (Pε²)⌉ = ⌈3 ln(2/{delta}) / ({probability(run.repeats.exact)} × {epsilon}²)⌉ = ", n)


def scope(run: SamplingRun) -> Element:
    if run.scenario.method == "gibbs":
        return aside("The bound does not cover this: a chain’s samples are not independent.")
    if not run.question.evidence:
        return aside("The bound covers this: with no evidence, every sample is independent and counts in full.")
    if run.scenario.method == "weighting":
        return aside("The bound does not cover this: it assumes that all samples weigh the same.")
    return aside("The bound does not cover this: only the samples that agree with the evidence count.")


def run_frames(run: SamplingRun) -> Iterator[Frame]:
    repeats, delta = run.repeats, run.scenario.delta
    misses, runs, band = repeats.misses, len(repeats.estimates), number(repeats.margin)
    scale = min(1, 1.5 * max(delta, sum(misses) / runs))

    def frame(name: str, say: str, maths: list[Element], at: int, done: int) -> Frame:
        slots = {"working": shares(sum(misses[:done]), done, delta, scale)}
        return Frame(name, say, maths, at, slots, {uid: {"upto": done} for uid in ("hits", "misses")})

    def share(done: int) -> Element:
        missed = sum(misses[:done])
        return line(f"missed = {missed:,} / {done:,} = ", answer(percent(missed / done)), f";  δ = {percent(delta)}")

    say = f"With {count(repeats.samples, 'independent sample')}, the chance of an error over {band} is at most δ."
    yield frame("count", say, [count_line(run), scope(run)], 0, 0)
    for done, (p, missed) in enumerate(zip(repeats.estimates[:3], misses, strict=False), 1):
        if p is None:
            yield frame(f"run {done}", f"Run {done} has no sample to count, so it misses.", [share(done)], 3, done)
            continue
        say = f"Run {done} estimates {probability(p)}, which {'misses' if missed else 'is inside'} the band."
        gap = f"|{probability(p)} − {probability(repeats.exact)}| = {number(abs(p - repeats.exact), 4)}"
        yield frame(f"run {done}", say, [line(f"{gap} {'>' if missed else '≤'} {band}")], 3, done)
    stride = max(5, runs // 50 * 5)
    for done in range(stride, runs, stride):
        say = f"After {done:,} runs, the band has been missed {count(sum(misses[:done]), 'time')}."
        yield frame(f"run {done}", say, [share(done)], 2, done)
    verdict = "no more than" if sum(misses) <= delta * runs else "more than"
    say = f"The runs are done: {sum(misses):,} of {runs:,} missed {probability(repeats.exact)} by over {band}"
    yield frame("end", f"{say}, which is {verdict} δ allows.", [share(runs), scope(run)], 4, runs)
