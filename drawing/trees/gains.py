"""Each candidate's gain at a node: its arithmetic, and for numbers, gain against threshold."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import Integers
from core.trees.data import Data
from core.trees.gain import IMPURITY, TIE, Criterion, sweep
from core.trees.tree import Node, threshold_split
from drawing.charts import Figure, axis, dots, figure, round_marks, rounded, stroke, trace
from drawing.markup import Element, meter, table, tag
from drawing.maths import exact, number, shortened
from scenarios.words import clip

SCORE_NAMES: dict[Criterion, str] = {"gain": "gain", "gain_ratio": "gain ratio", "gini": "Gini gain"}
THRESHOLDS_DRAWN = 150


def branch_counts(data: Data, node: Node, place: int) -> tuple[Integers, float | None]:
    """The class counts of a candidate's non-empty branches, and its threshold if it has one."""
    assert node.candidates
    A, k = node.candidates.attributes.item(place), len(data.classes)
    branches, threshold = data.codes[A][node.rows], None
    if data.numeric[A]:
        cut, missing = node.candidates.cuts.item(place), data.sizes[A]
        threshold = threshold_split(data, node.rows, A, cut).threshold
        branches = (branches > cut).astype(np.int32) + (branches == missing)
    counts = np.bincount(branches * k + data.labels[node.rows], minlength=(branches.max() + 1) * k).reshape(-1, k)
    return counts[counts.any(axis=1)], threshold


def remainder(counts: Integers, criterion: Criterion, most: int) -> str:
    """Σ (n_v / n) · impurity, written out. Pure branches are left out where there are many."""
    impurity, sizes = IMPURITY[criterion], counts.sum(axis=1)
    mixes = impurity.weighted(sizes, impurity.term(counts).sum(axis=1)) / sizes
    pairs = list(zip(sizes.tolist(), mixes.round(12).tolist(), strict=True))
    kept = pairs if len(pairs) <= most else [pair for pair in pairs if pair[1]]
    n = sizes.sum()
    terms = [f"{size}/{n}×{number(mix)}" for size, mix in (kept if len(kept) <= most else [*kept[:most], kept[-1]])]
    return " + ".join(shortened(terms, most)) or "0"


def gain_formula(node: Node, counts: Integers, place: int, criterion: Criterion, most: int) -> str:
    assert node.candidates
    gain = f"{number(IMPURITY[criterion](node.counts))} − ({remainder(counts, criterion, most)})"
    if criterion == "gain_ratio":
        return f"[{gain}] / {number(node.candidates.split_information[place])}"
    return gain


def gains_table(data: Data, node: Node, criterion: Criterion, hidden: bool = False) -> Element:
    """Best first. Hidden, it lists the attributes in column order, for the class to choose from."""
    candidates = node.candidates
    assert candidates and node.split
    usable, best, top = set(candidates.usable.tolist()), candidates.best().tolist(), candidates.scores.max()
    places = list(range(len(candidates.attributes)))
    if not hidden:
        places.sort(
            key=lambda place: (place not in best, place not in usable, -round(candidates.scores.item(place), 11))
        )

    def row(place: int) -> Element:
        A = candidates.attributes.item(place)
        name, score = data.attributes[A].name, candidates.scores.item(place)
        if place not in usable:
            cells = tag("td"), tag("td.value", "0"), tag("td", "one value here, so it divides nothing")
            return tag("tr.unusable", tag("th", clip(name, 22), scope="row"), *cells)
        force = {"data_edit": ("force", node.path, name), "title": f"Split this node on {name}"}
        if hidden:
            return tag(
                "tr",
                tag("th", tag("button.link", clip(name, 22), **force), scope="row"),
                tag("td"),
                tag("td.value", "?"),
                tag("td"),
            )
        counts, threshold = branch_counts(data, node, place)
        label = clip(name, 22) + ("" if threshold is None else f" ≤ {exact(threshold)}")
        tie = tag("span.badge", "tie ") if place in best and len(best) > 1 else None
        return tag(
            "tr" + ".chosen" * (node.split is not None and node.split.attribute == A),
            tag("th", tag("button.link", label, **force), scope="row"),
            tag("td", meter(score / max(top, TIE))),
            tag("td.value", f"{score:.4f}"),
            tag("td", tie, "= " + gain_formula(node, counts, place, criterion, 4)),
        )

    measure = "Gini" if criterion == "gini" else "entropy"
    how = f"= {measure} − Σ share of rows × branch’s {measure}"
    if criterion == "gain_ratio":
        how = "= gain / entropy of the branch sizes"
    head = ["Split on", "", SCORE_NAMES[criterion], "Click an attribute to choose it" if hidden else how]
    return tag("div", table("table.gains", head, map(row, places)), data_screen_only=hidden)


def threshold_figure(ceiling: float, criterion: Criterion) -> Figure:
    """The x axis runs from 0 to 1 and is labelled by a trace, since its attribute changes from step to step."""
    name = "Gini gain" if criterion == "gini" else "gain"
    return figure(
        [
            trace("curve", mode="lines+markers", line=stroke("c3", 2.5), marker=dots("c3", 6)),
            trace("peak", mode="markers", marker=dots("ink", 18, "circle-open", 3), cliponaxis=False),
            trace("ticks", mode="text", text=[], textposition="bottom center"),
        ],
        bottom=0,
        xaxis=axis("", -0.08, 1.08, visible=False),
        yaxis=axis(name, -0.2 * ceiling, 1.1 * ceiling, tickvals=round_marks(0, ceiling, 3), showline=False),
    )


def threshold_curve(data: Data, node: Node | None, criterion: Criterion) -> tuple[str, dict[str, dict[str, Any]]]:
    """A caption and traces: gain against threshold for the chosen numeric attribute, or else the best one."""
    blank: dict[str, dict[str, Any]] = {uid: {"x": [], "y": []} for uid in ("curve", "peak", "ticks")}
    if not node or not node.split or not (candidates := node.candidates):
        return "No threshold is weighed at this step.", blank
    numeric = [place for place in candidates.usable if data.numeric[candidates.attributes[place]]]
    if not numeric:
        return "No numeric attribute can divide these rows.", blank
    chosen = node.split.attribute
    place = max(numeric, key=lambda place: (candidates.attributes[place] == chosen, candidates.scores[place]))
    attribute, impurity = data.attributes[candidates.attributes[place]], IMPURITY[criterion]
    assert attribute.numbers is not None
    (codes,), (remainders,), (known,) = sweep(data, node.rows, candidates.attributes[[place]], impurity)
    cuts = np.isfinite(remainders).nonzero()[0]
    values = attribute.numbers[codes[:known]]
    low, width = values[0], (values[-1] - values[0]) or 1
    x = ((values[cuts] + values[np.minimum(cuts + 1, known - 1)]) / 2 - low) / width
    gains = np.maximum(impurity(node.counts) - remainders[cuts] / len(codes), 0).round(12)
    peak = int(codes[cuts].searchsorted(candidates.cuts[place]))
    shown: Sequence[int] = sorted({peak, *range(0, len(cuts), -(-len(cuts) // THRESHOLDS_DRAWN))})
    ticks = round_marks(low, values[-1], 6)
    return f"Every threshold for {clip(attribute.name, 40)}; the ring marks the best.", {
        "curve": {"x": rounded(x[shown]), "y": rounded(gains[shown])},
        "peak": {"x": rounded(x[[peak]]), "y": rounded(gains[[peak]])},
        "ticks": {"x": [(t - low) / width for t in ticks], "y": [0] * len(ticks), "text": list(map(exact, ticks))},
    }
