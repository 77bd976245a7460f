"""The query's states as rows: bars for an exact belief, and dots for samples."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from core.arrays import Vector
from drawing.markup import Element, meter, tag
from drawing.maths import chance
from scenarios.dbn.run import Cloud, DbnRun
from scenarios.words import clip

MOST_ROWS = 6


class Board:
    def __init__(self, run: DbnRun, method: str) -> None:
        self.run, self.states = run, run.question.dbn.variable(run.question.query).states
        peaks = np.max([np.zeros(len(self.states)), *run.beliefs(method)], axis=0)
        self.rows = sorted(np.argsort(-peaks, kind="stable")[:MOST_ROWS].tolist())

    def table(self, title: str, heads: Sequence[str], tracks: Sequence[Element], *columns: Vector | None) -> Element:
        title += f" ({MOST_ROWS} of {len(self.states)} states)" * (len(self.states) > MOST_ROWS)
        cells = [tag("b.caption", title), *(tag("span.hint.figure", head) for head in heads)]
        for x, track in zip(self.rows, tracks, strict=True):
            numbers = ("–" if column is None else chance(column.item(x), 4) for column in columns)
            cells += [tag("b.name", clip(self.states[x], 10)), track, *(tag("span.figure.answer", p) for p in numbers)]
        return tag("div.board", *cells, style=f"--rows:{len(self.rows)}")

    def bars(self, title: str, predicted: Vector | None, belief: Vector | None) -> Element:
        shown = predicted if belief is None else belief
        tracks = [tag("div.track.c0.answer", meter(0 if shown is None else shown.item(x))) for x in self.rows]
        return self.table(title, ("predicted", "belief"), tracks, predicted, belief)

    def dots(self, title: str, cloud: Cloud, exact: Vector | None) -> Element:
        """Each sample keeps its place from left to right. Its area shows its weight, and a ring a weight of 0."""
        drawn, widest = len(cloud.states), 42 if len(self.rows) <= 3 else 22
        usual = min(widest / 1.6, max(8, 300 / drawn))
        sizes = np.where(cloud.weights > 0, (usual * np.sqrt(cloud.weights)).clip(2, widest).round(), 0).astype(int)
        strokes: dict[int, dict[int, str]] = defaultdict(lambda: defaultdict(str))
        for place, (x, size) in enumerate(zip(cloud.states.tolist(), sizes.tolist(), strict=True)):
            strokes[x][size] += f"M{place} 0h.001"

        def paths(size: int, d: str) -> list[Element]:
            return [tag("path", d=d, stroke_width=size)] if size else [tag("path.lost", d=d), tag("path.hole", d=d)]

        frame = {"viewBox": f"-.5 -1 {drawn} 2", "preserveAspectRatio": "none", "aria_hidden": "true"}
        tracks = [
            tag(
                "div.track.answer", tag("svg", *(p for dot in sorted(strokes[x].items()) for p in paths(*dot)), **frame)
            )
            for x in self.rows
        ]
        title += f" ({drawn} shown)" * (drawn < self.run.samples)
        return self.table(title, ("estimate", "exact"), tracks, cloud.belief if cloud.belief.any() else None, exact)
