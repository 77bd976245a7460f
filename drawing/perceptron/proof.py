"""The proof view: the reductions, the hypothesis, then each line of the proof at each FIX.

An inequality always has a single number on each side, rounded alike, so it holds as it is displayed.
"""

from typing import Any

from core.arrays import Matrix
from core.perceptron import proof
from core.perceptron.margin import Margin, Overlap
from core.perceptron.proof import Squeeze, squeeze
from drawing.markup import Element, Node, tag
from drawing.maths import answer, aside, factor, joined, line, number, term, vector
from drawing.perceptron import story
from drawing.perceptron.reductions import NAMES, reductions
from drawing.perceptron.squeeze import CEILING, charts
from drawing.perceptron.stage import SOURCES, boundary_after, plane_figure, stage, witness
from drawing.plane import BEST, NOTHING, WEIGHTS, Plane
from drawing.show import Frame, Show, Telling
from scenarios.perceptron import PerceptronRun
from scenarios.words import count

FIXES_LINE_BY_LINE = 3


def pseudocode(unit_length: bool) -> tuple[str, ...]:
    return (
        "append a 1 to each example",
        "negate the negative ones",
        "scale each to length 1" if unit_length else "let R be the longest length",
        "suppose V*·X ≥ ε > 0 for every X",
        "a FIX adds at least ε to V*·W",
        f"a FIX adds at most {'1' if unit_length else 'R²'} to |W|²",
        f"V*·W ≤ |W|, so n ≤ {'1/ε²' if unit_length else '(R/ε)²'}",
    )


def draw_proof(run: PerceptronRun, plane: Plane) -> Show:
    panel, tellings = reductions(run)
    frames = [Frame(name, *telling) for name, telling in zip(NAMES, tellings, strict=False)]
    verdict, beside, pace = run.verdict, [panel], ""
    if isinstance(verdict, Overlap):
        say = "The proof stops here: the starred point is in both classes’ hulls, so no V* exists and nothing bounds n."
        frames.append(Frame("end", say, contradiction(run, verdict), 3, traces=witness(run, plane, verdict)))
    else:
        frames.append(Frame("hypothesis", *hypothesis(run, verdict)))
        claims, pace = follow_fixes(run, plane, verdict, frames)
        beside.append(tag("div.claims", *claims, data_shown=(len(NAMES), None)))
    picture = stage(plane, *beside, has_best=isinstance(verdict, Margin), layout=".proof")
    figures, notices = {"plane": plane_figure(plane, verdict)}, [*run.notices, *plane.caveats()]
    return Show(picture, frames, pseudocode(run.F.unit_length), (proof, *SOURCES), figures, notices, pace)


def follow_fixes(run: PerceptronRun, plane: Plane, margin: Margin, frames: list[Frame]) -> tuple[list[Element], str]:
    """Adds the steps of the run to `frames`, and returns their charts and their pace."""
    W, (tests, pace) = run.weights(), story.fixes_to_show(run)
    squeezes = {test.fixes: squeeze(margin, test.fixes, W[test.fixes]) for test in tests}
    steps: list[list[int]] = [[], [], []]
    for turn, n, _ in tests:
        now = squeezes[n]
        lines, slots = proof_lines(run, margin, W, n, now), readings(now)
        traces: dict[str, Any] = boundary_after(plane, W, n) | {"current": plane.at(run.order[turn % len(run.F)])}
        if n <= FIXES_LINE_BY_LINE:
            for k, (telling, slot) in enumerate(zip(lines, slots, strict=True)):
                steps[k].append(len(frames))
                frames.append(Frame(f"turn {turn}" + f", line {k}" * bool(k), *telling, {slot: slots[slot]}, traces))
            continue
        for own in steps:
            own.append(len(frames))
        who = story.example_number(run, run.fixes[n - 1].example)
        say = f"FIX {n:,} adds example {who}: V*·W stays on or above its floor, and |W|² under its ceiling."
        frames.append(Frame(f"turn {turn}", say, [maths[-1] for _, maths, _ in lines], 6, slots, traces))
    closing = dict.fromkeys(["current", "previous"], NOTHING)
    frames.append(Frame("end", *conclusion(run, margin), traces=closing))
    return charts(margin, squeezes, steps, run.F.unit_length), pace


def chain(now: Squeeze) -> list[Node]:
    colours = (BEST, WEIGHTS, WEIGHTS, CEILING)
    return joined(" ≤ ", (term(colour, number(value)) for colour, value in zip(colours, now, strict=True)))


def readings(now: Squeeze) -> dict[str, list[Node]]:
    return {
        "claim0": [term(WEIGHTS, number(now.along)), " ≥ ", term(BEST, number(now.floor))],
        "claim1": [term(WEIGHTS, number(now.length**2)), " ≤ ", term(CEILING, number(now.ceiling**2))],
        "claim2": chain(now),
    }


def hypothesis(run: PerceptronRun, margin: Margin) -> Telling:
    nearest = story.example_number(run, int((run.F.X @ margin.V_star).argmin()))
    return (
        "The hypothesis holds: a unit vector V* has V*·X ≥ ε for every X, so all lie past the green band.",
        [
            line(term(BEST, f"V* = {vector(margin.V_star.tolist())}")),
            line(f"ε = the least V*·X, at example {nearest} = ", answer(number(margin.epsilon, 4), " > 0")),
            aside("The slides write > and <. Equality does occur, so ≥ and ≤ are used here; W starts at 0."),
        ],
        3,
    )


def proof_lines(run: PerceptronRun, margin: Margin, W: Matrix, n: int, now: Squeeze) -> list[Telling]:
    fix, before, shown = run.fixes[n - 1], squeeze(margin, n - 1, W[n - 1]), readings(now)
    X, R = run.F.X[fix.example], "" if run.F.unit_length else "R"
    gain = max(float(X @ margin.V_star), margin.epsilon)
    growth = f"{number(before.length**2)} + 2×{factor(fix.product)} + {number(float(X @ X))}"
    cosine = number(now.along / now.length, 4)
    return [
        (
            f"FIX {n} adds example {story.example_number(run, fix.example)} to W, so V*·W grows by V*·X, at least ε.",
            [
                line("V*·(W + X) = V*·W + V*·X,  and V*·X = ", f"{number(gain, 4)} ≥ {number(margin.epsilon, 4)} = ε"),
                line(f"V*·W = {number(before.along)} + {number(gain)} = ", answer(*shown["claim0"]), " = nε"),
            ],
            4,
        ),
        (
            f"FIX {n} happened because W·X ≤ 0, so |W|² grows by no more than |X|², which is "
            + ("at most R²." if R else "1."),
            [
                line(f"|W + X|² = |W|² + 2 W·X + |X|²,  and W·X = {number(fix.product)} ≤ 0"),
                line(f"|W|² = {growth} = ", answer(*shown["claim1"]), " = nR²" if R else " = n"),
            ],
            5,
        ),
        (
            f"No cosine passes 1, so V*·W cannot pass |W|, and both are squeezed between nε and {R}√n.",
            [
                line(f"cos = V*·W / |W| = {number(now.along)} / {number(now.length)} = {cosine} ≤ 1"),
                line("nε = ", answer(*shown["claim2"]), f" = {R}√n"),
            ],
            6,
        ),
    ]


def conclusion(run: PerceptronRun, margin: Margin) -> Telling:
    R, formula = ("", "1/ε²") if run.F.unit_length else ("R", "(R/ε)²")
    n, bound = len(run.fixes), number(margin.bound, 2)
    fate = "converged" if run.outcome == "converged" else "met the step limit"
    given = f"ε = {number(margin.epsilon, 4)}" + f",  R = {number(margin.R)}" * bool(R)
    return (
        f"The floor meets the ceiling at n = {bound}, so no order can take longer; "
        f"this run {fate} after {count(n, 'FIX', 'FIXes')}.",
        [
            line(term(BEST, "nε"), " ≤ ", term(CEILING, f"{R}√n"), f",  so √n ≤ {R or 1}/ε,  so n ≤ {formula}"),
            line(f"{given}:  n = ", answer(f"{n:,} ≤ {bound}"), f" = {formula}"),
        ],
        6,
    )


def contradiction(run: PerceptronRun, overlap: Overlap) -> list[Element]:
    """The witness, and why it rules out every W."""
    return [
        story.mixture(run, overlap, True),
        story.mixture(run, overlap, False),
        aside("A W that is right on the positives fires on the star; one that is right on the negatives does not."),
    ]
