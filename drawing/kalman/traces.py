"""A picture's Plotly traces, and what they hold at each moment."""

from bisect import bisect_left, bisect_right
from functools import cache
from typing import Any, Literal

import numpy as np

from core.arrays import Matrix
from drawing.charts import Figure, Trace, colour, dots, figure, stroke, trace
from drawing.kalman.pictures import GAP, Curves, Path, Picture, Plane

Phase = Literal["prior", "predict", "measure", "update", "smooth"]
PRIOR, PREDICTION, MEASUREMENT, POSTERIOR, SMOOTHED = "muted", "c3", "c1", "c0", "c2"
LANES = {"prediction": -1, "measurement": 1, "hindsight": 1}
NOTHING: Path = {"x": [], "y": []}


class Track:
    """The estimates of one pass and their uncertainty, which appear in the order that they are worked out."""

    def __init__(self, picture: Picture, uid: str, means: Matrix, covs: Matrix, backwards: bool = False) -> None:
        self.picture, self.uid, self.means, self.covs, self.backwards = picture, uid, means, covs, backwards
        self.steps = picture.drawn[backwards:]
        self.pieces = picture.trail(means, covs, int(backwards))

    def traces(self, name: str, symbol: str) -> list[Trace]:
        picture, order = self.picture, -1 if self.backwards else 1
        pieces = [part for piece in list(self.pieces.values())[::order] for part in (piece, GAP)]
        outlines = picture.path(np.concatenate(pieces or [GAP]))
        shade = {"fill": "toself", "fillcolor": colour(name), "line": stroke(name, 0), "opacity": 0.16}
        style: dict[str, Any] = {"line": stroke(name, 1.5), "opacity": 0.6} if isinstance(picture, Plane) else shade
        line = picture.path([picture.place(step, self.means[step]) for step in self.steps[::order]])
        mode = "lines+markers" if len(self.steps) <= 60 else "lines"
        return [
            trace(self.uid + " spread", outlines["x"], outlines["y"], **style),
            trace(self.uid, line["x"], line["y"], mode, line=stroke(name), marker=dots(name, 10, symbol)),
        ]

    def reaching(self, step: int) -> dict[str, Any]:
        def done(steps: list[int]) -> int:
            return len(steps) - bisect_left(steps, step) if self.backwards else bisect_right(steps, step)

        size = 1 + len(next(iter(self.pieces.values()), ()))
        return {self.uid: {"upto": done(self.steps)}, self.uid + " spread": {"upto": size * done(list(self.pieces))}}


class Traces:
    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self.filtered = Track(picture, "filtered", *picture.filtered)
        self.smoothed = Track(picture, "smoothed", *picture.smoothed, backwards=True) if picture.smoothed else None
        self.outline = cache(self._outline)

    def _outline(self, uid: str, step: int) -> Path:
        picture = self.picture
        aside = (LANES.get(uid, 0) * picture.lane * (picture.window[1] - picture.window[0]), 0)
        if uid == "measurement":
            return picture.path(picture.measured(step, picture.seen[step]) + aside) if step in picture.seen else NOTHING
        track = self.smoothed if uid == "hindsight" and self.smoothed else self.filtered
        means, covs = picture.predicted if uid == "prediction" else (track.means, track.covs)
        return picture.path(picture.shape(step, means[step], covs[step]) + aside)

    def at(self, step: int, phase: Phase) -> dict[str, Any]:
        picture, weighing = self.picture, phase in ("measure", "update")
        before = phase in ("predict", "measure")
        shown = {
            "prior": phase == "prior" or weighing or before,
            "prediction": weighing or before,
            "measurement": weighing,
            "posterior": phase in ("update", "smooth"),
            "hindsight": phase == "smooth",
        }
        changes: dict[str, Any] = {
            uid: self.outline(uid, max(step - (uid == "prior"), 0)) if on else NOTHING for uid, on in shown.items()
        }
        marked = weighing and step in picture.seen
        changes["current"] = picture.path([picture.place(step, picture.seen[step].mean)]) if marked else NOTHING
        changes |= self.filtered.reaching(picture.last if phase == "smooth" else step - before)
        if self.smoothed:
            changes |= self.smoothed.reaching(step if phase == "smooth" else picture.last + 1)
        return changes

    def figure(self) -> Figure:
        picture = self.picture
        size = 14 if picture.last <= 30 else 9 if picture.last <= 150 else 6
        marks = {step: picture.place(step, sighting.mean) for step, sighting in picture.seen.items()}
        # A missing reading has a hollow mark on its prediction, so that it can be dragged into being.
        blank = [step for step in picture.drawn[1:] if np.isnan(picture.run.readings[step - 1]).all()]
        gaps = {step: picture.place(step, picture.predicted[0][step]) for step in blank}

        def points(uid: str, places: dict[int, tuple[float, float]], marker: dict[str, Any]) -> Trace:
            path = picture.path(list(places.values()))
            return trace(uid, path["x"], path["y"], "markers", marker=marker)

        def belief(uid: str, name: str, dash: str, width: float = 3.5) -> Trace:
            # Hatching lets the other curves show through, and marks the answer without relying on colour.
            hatch = {"shape": "/", "fgcolor": colour(name), "bgcolor": "rgba(0,0,0,0)", "size": 7, "solidity": 0.12}
            fill = {"fill": "toself", "fillpattern": hatch} if name in (POSTERIOR, SMOOTHED) else {}
            return trace(uid, line=stroke(name, width, dash)) | fill

        traces = [
            points("readings", marks, dots(MEASUREMENT, size, "x")),
            points("gaps", gaps, dots(MEASUREMENT, size + 5, "square-open", 2)),
            *self.filtered.traces(POSTERIOR, "circle"),
            belief("prior", PRIOR, "dot", 3),
            belief("prediction", PREDICTION, "dash"),
            belief("measurement", MEASUREMENT, "solid"),
            points("current", {}, dots(MEASUREMENT, 24 if isinstance(picture, Curves) else 20, "x")),
            belief("posterior", POSTERIOR, "solid", 4),
            belief("hindsight", SMOOTHED, "solid", 4),
            *(self.smoothed.traces(SMOOTHED, "diamond") if self.smoothed else ()),
        ]
        grips = [*marks.items(), *gaps.items(), *picture.grips()]
        handles = picture.path([place for _, place in grips]) | {"ids": [step for step, _ in grips]}
        edits = {"click": ("click_picture", picture.window), "drag": ("drag_measurement", picture.window)}
        return figure(traces, **picture.layout()) | {"handles": handles | edits}
