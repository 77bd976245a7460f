"""What is said at each step of growing and pruning a tree, and the arithmetic under it."""

from core.trees.data import Data
from core.trees.gain import IMPURITY, Criterion
from core.trees.pruning import ChiSquared, ReducedError
from core.trees.tree import Node, Stop
from drawing.markup import Element, tone
from drawing.markup import Node as Markup
from drawing.maths import answer, joined, line, number, probability, shortened, term
from drawing.show import Telling
from drawing.trees.gains import SCORE_NAMES, branch_counts, gain_formula
from drawing.trees.wording import attribute_of, branch_to, class_of, condition, place_of, tally
from scenarios.id3 import Id3Scenario, TreeRun
from scenarios.words import clip, count, listing, quote


def pseudocode(scenario: Id3Scenario) -> list[str]:
    return [
        "ID3(rows, attributes):",
        "    if no rows: a leaf of the parent’s majority",
        "    if one class: a leaf of that class",
        f"    if {'no question left' if scenario.max_depth is None else 'too deep, or no question'}: a majority leaf",
        f"    A ← the attribute of highest {SCORE_NAMES[scenario.criterion]}",
        "    for each branch of A: ID3(its rows, the rest)",
        *["prune, from the leaves up"] * (scenario.pruning != "none"),
    ]


def impurity_line(node: Node, criterion: Criterion) -> Element:
    n, gini, present = len(node.rows), criterion == "gini", node.counts.nonzero()[0].tolist()
    terms: list[Markup] = [
        term(
            tone(label),
            f"({node.counts[label]}/{n})²" if gini else f"{node.counts[label]}/{n} log₂ {node.counts[label]}/{n}",
        )
        for label in present[:3]
    ]
    total = joined(" − ", terms + ["…"] * (len(present) > 3))
    value = number(round(IMPURITY[criterion](node.counts), 12), 4)
    return line(
        "Gini = 1 − " if gini else "entropy = − ",
        *total,
        " = ",
        answer(value),
        "" if gini else " bit" if value == "1" else " bits",
    )


def opening(run: TreeRun) -> Telling:
    root, held = run.tree.root, len(run.test) + len(run.validation)
    kept_back = f", with {held:,} more kept back" * bool(held)
    start = f"To predict {clip(run.scenario.target, 30)}, the tree starts as one node of {count(len(root.rows), 'row')}"
    say = f"{start}{kept_back}: {tally(run.data, root.counts)}."
    return say, [impurity_line(root, run.scenario.criterion)], 0


def asking(data: Data, node: Node, criterion: Criterion) -> Telling:
    say = f"{place_of(node)} are {tally(data, node.counts)}; which attribute would sort them best?"
    return say, [impurity_line(node, criterion)], 4


def weighing(data: Data, node: Node, criterion: Criterion) -> Telling:
    candidates, split = node.candidates, node.split
    assert candidates and split
    best, measure = candidates.best().tolist(), SCORE_NAMES[criterion]
    place = candidates.attributes.tolist().index(split.attribute)
    names = [clip(data.attributes[candidates.attributes[tied]].name, 24) for tied in best]
    name, score, top = (
        clip(attribute_of(data, node), 24),
        candidates.scores[place],
        candidates.scores[best[0]],
    )
    if place != best[0]:
        verdict = (
            f"the class chose {name} ({measure} {number(score, 4)}), where ID3 takes {names[0]} ({number(top, 4)})"
        )
    elif len(best) > 1:
        verdict = f"{listing(names, 5)} tie at {number(top, 4)}, so the earliest column, {name}, is taken"
        verdict += "; a gain of 0 is no reason to stop" * bool(top == 0)
    else:
        verdict = f"{name} has the highest {measure}, {number(top, 4)}"

    counts, _ = branch_counts(data, node, place)
    symbol, impurity = "Gini" if criterion == "gini" else "H", IMPURITY[criterion]

    def mix(child: Node) -> str:
        sizes = ", ".join(shortened([str(n) for n in child.counts if n or len(child.counts) <= 4], 4))
        return f"{clip(branch_to(child), 12)}: {symbol}({sizes}) = {number(round(impurity(child.counts), 12))}"

    mixes = [mix(child) for child in node.children[:20] if len(child.rows)]
    maths = [
        impurity_line(node, criterion),
        line(";  ".join(mixes[:3] + ["…"] * (len(mixes) > 3))),
        line(
            f"{measure}({name}) = {gain_formula(node, counts, place, criterion, 4)} = ",
            answer(number(score, 4)),
        ),
    ]
    return f"{place_of(node)}, {verdict}.", maths, 4


def splitting(data: Data, node: Node, drawn: int) -> Telling:
    name = clip(attribute_of(data, node), 30)
    if not drawn:
        below = count(sum(1 for _ in node.walk()) - 1, "node")
        return f"The test on {name} is folded: the {below} below it grow in this one step.", [], 5
    partly = f", of which {drawn} are drawn" * (drawn < len(node.children))
    say = f"The rows are divided by {name} into {count(len(node.children), 'branch', 'branches')}{partly}."
    lines = [f"{clip(branch_to(child), 20)}: {tally(data, child.counts, 3)}" for child in node.children[:6]]
    per_line = 1 if len(lines) <= 3 else 2
    more = [";  …"] * (len(node.children) > 6)
    maths = [line(";  ".join(lines[first : first + per_line])) for first in range(0, len(lines), per_line)]
    maths[-1][2].extend(more)
    return say, maths, 5


def stopping(data: Data, node: Node, criterion: Criterion) -> Telling:
    label, voter = class_of(data, node), node.parent if node.stop is Stop.NO_ROWS and node.parent else node
    tie = " (a tie, won by the class listed first)" * bool((voter.counts == voter.counts.max()).sum() > 1)
    if node.stop is Stop.NO_ROWS:
        say = f"No row has {condition(node)} here, so this leaf takes its parent’s majority, {label}{tie}."
        return say, [line(f"the parent holds {tally(data, voter.counts)}")], 1
    maths = [impurity_line(node, criterion)]
    if node.stop is Stop.PURE:
        rows = "the only row is" if len(node.rows) == 1 else f"all {len(node.rows):,} rows are"
        return f"{place_of(node)}, {rows} {label}, so this is a leaf.", maths, 2
    why = "the depth limit is reached" if node.stop is Stop.DEPTH_LIMIT else "no attribute tells the rows apart"
    return (
        f"{place_of(node)}, {why}, so this leaf takes the majority, {label}{tie}.",
        [line(tally(data, node.counts)), *maths],
        3,
    )


def pruning(data: Data, check: ChiSquared | ReducedError, significance: float) -> Telling:
    node, name = check.node, clip(attribute_of(data, check.node), 30)
    fate = f"it is pruned to the leaf {class_of(data, node)}" if check.pruned else "it stays"
    if isinstance(check, ReducedError):
        verdict, sign = ("no better", "≤") if check.pruned else ("better", ">")
        say = f"On the rows kept for pruning, the test on {name} does {verdict} than a leaf, so {fate}."
        errors = f"errors as a leaf: {check.errors_as_leaf:,} {sign} errors as a test: {check.errors_as_test:,}"
        return say, [line(f"{count(check.rows, 'such row')} here"), line(errors)], 6
    say = f"Chance alone {'could well' if check.pruned else 'would rarely'} sort the rows as {name} does, so {fate}."
    terms = [
        f"({seen} − {number(expected, 2)})²/{number(expected, 2)}"
        for child in node.children[:10]
        for seen, expected in zip(child.counts, node.counts * len(child.rows) / len(node.rows), strict=True)
        if expected
    ]
    maths = [
        line(
            f"Δ = Σ (seen − expected)²/expected = {' + '.join(terms[:2])} + … = ",
            answer(number(check.deviation)),
        ),
        line(
            f"χ² with {count(check.freedom, 'degree')} of freedom: p = ",
            answer(probability(check.p)),
            f" {'>' if check.pruned else '≤'} {significance:g}",
        ),
    ]
    return say, maths, 6


def ending(run: TreeRun) -> Telling:
    data, tree = run.data, run.tree
    leaves, trained = tree.leaves(), tree.score(data, run.training)
    shape = f"{count(len(leaves), 'leaf', 'leaves')} and depth {max(len(leaf.path) for leaf in leaves)}"
    start = f"tests {clip(attribute_of(data, tree.root), 30)} first, " if leaves[0].parent else ""
    maths = [line(f"training accuracy = {trained.right:,}/{trained.size:,} = ", answer(f"{trained.accuracy:.1%}"))]
    right = f"{trained.right:,} of {count(trained.size, 'row')}"
    if len(run.test):
        tested = tree.score(data, run.test)
        maths.append(line(f"test accuracy = {tested.right:,}/{tested.size:,} = ", answer(f"{tested.accuracy:.1%}")))
        right = f"{tested.right:,} of {count(tested.size, 'test row')}"
    return f"Every branch ends in a leaf: the tree {start}has {shape}, and gets {right} right.", maths, -1


def classifying(run: TreeRun, path: list[Node]) -> Telling:
    end = path[-1]
    label = class_of(run.data, end)
    tests: list[Markup] = [condition(node) for node in path[1:]]
    maths = [line(*joined("  →  ", [*tests, answer(term(tone(end.label), label))]))]
    if end.split and end not in run.tree.pruned:
        name = attribute_of(run.data, end)
        value = (run.scenario.example or {}).get(name, "")
        fault = (
            f"{quote(value)} was never seen for {clip(name, 30)}" if value else f"it has no value for {clip(name, 30)}"
        )
        return (
            f"The example is classified {label}: {fault}, so it takes the majority at that test.",
            maths,
            -1,
        )
    return (
        f"The example passes {count(len(tests), 'test')} and reaches a leaf, so it is classified {label}.",
        maths,
        -1,
    )
