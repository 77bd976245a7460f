"""What is said about each stretch of training, and about how it ended."""

import numpy as np

from core.multilayer import Network, Place, forward
from drawing.markup import Element
from drawing.maths import answer, aside, chance, joined, line, number, term
from drawing.multilayer.network import OUTPUT
from drawing.multilayer.walk import FIRST_B, FIRST_V, FIRST_W, update_line
from drawing.plane import NEGATIVE, POSITIVE
from drawing.show import Telling
from scenarios.multilayer import GOOD_LOSS, ROUNDING, MultilayerRun
from scenarios.words import count

PSEUDOCODE = (
    "start with small random weights",
    "forward: h ← σ(w·s + b), y ← σ(v·h + c)",
    "backward: δ ← y − t",
    "    δⱼ ← δ vⱼ hⱼ(1 − hⱼ)",
    "slope ← mean of input × δ",
    "weight ← weight − η × slope",
    f"repeat until all are right and L < {GOOD_LOSS}",
)
OUTPUTS_LISTED = 6


def score(run: MultilayerRun, epoch: int) -> str:
    wrong, size = run.wrong[epoch], len(run.t)
    return f"{wrong:,} of {size:,} wrong" if wrong else f"all {size:,} right"


def steepest(gradient: Network) -> Place:
    """Rounded first, so that a tie is settled alike on every machine."""
    sizes = [np.abs(slopes).round(12) for slopes in gradient]
    part = int(np.argmax([size.max() for size in sizes]))
    return Place(part, tuple(map(int, np.unravel_index(sizes[part].argmax(), sizes[part].shape))))


def loss_line(run: MultilayerRun, before: int, epoch: int) -> Element:
    old, new = (number(run.losses[n], 4) for n in (before, epoch))
    return line(f"L = {old} {f'after epoch {before:,}' if before else 'at the start'}, and now ", answer(new))


def training(run: MultilayerRun, before: int, epoch: int) -> Telling:
    if epoch == 1:
        say = f"Epoch 1: every weight moves against its slope, times the learning rate η = {number(run.scenario.rate)}."
        return say, [*(update_line(run, 1, at) for at in (FIRST_V, FIRST_W, FIRST_B)), loss_line(run, 0, 1)], 5
    old, new = run.losses[[before, epoch]]
    made = epoch - before
    change = (
        "raise" if new > old + ROUNDING else "lower" if new < old * (1 - 0.001 * min(made, 10)) else "barely change"
    )
    updates = f"one more update {change}s" if made == 1 else f"{made:,} more updates {change}"
    why = " by overshooting" * (change == "raise")
    say = f"Epoch {epoch:,}: {updates} the loss{why}, with {score(run, epoch)}."
    update = update_line(run, epoch, steepest(run.epochs[epoch - 1].gradient))
    return say, [loss_line(run, before, epoch), update, aside("That weight had the steepest slope in this epoch.")], 5


def outputs(run: MultilayerRun) -> list[Element]:
    if len(run.t) > OUTPUTS_LISTED:
        return []
    pairs = zip(forward(run.last.network, run.S).y.tolist(), run.t.tolist(), strict=True)
    each = (term(POSITIVE if t else NEGATIVE, f"{chance(y, 4)} for {t:.0f}") for y, t in pairs)
    return [line(term(OUTPUT, "y"), " = ", *joined(",  ", each))]


def ending(run: MultilayerRun) -> Telling:
    last, late = run.last, count(len(run.late_losses) - 1, "epoch")
    epochs, scored = count(last.number, "epoch"), score(run, last.number)
    trend = loss_line(run, last.number // 2, last.number)
    match run.outcome:
        case "learned":
            say = f"Learned in {epochs}: {scored} and the loss is below {GOOD_LOSS}, so training stops."
            trend = line("L = ", answer(f"{last.loss:.5f}"), f" < {GOOD_LOSS}")
            advice = "The hidden units have moved the examples to where one flat boundary parts them."
        case "stuck":
            fall = f"only {number(100 * run.late_fall, 1)}%" if run.late_fall >= 1e-4 else "less than 0.01%"
            say = f"Stuck at the epoch limit with {scored}: the loss fell by {fall} in the last {late}."
            advice = (
                "It may be a local minimum, a long plateau, or this network’s best. Try another seed or more units."
            )
        case "unsteady":
            say = f"Unsteady at the epoch limit with {scored}: the loss rose in {run.late_rises:,} of the last {late}."
            advice = "The updates overshoot, and even rounding can change such a run. Lower the learning rate."
        case "epoch limit":
            say = f"Stopped at the limit of {epochs}, with {scored} and a loss of {number(last.loss)}."
            advice = "More epochs may lower the loss. If the classes overlap, or units are too few, some stay wrong."
    return say, [trend, *outputs(run), aside(advice)], 6
