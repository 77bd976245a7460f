"""Beside the picture: its key, with each belief's numbers, and the gain."""

import numpy as np

from core.arrays import Matrix, Vector
from core.kalman.model import deviations
from drawing.kalman.pictures import Picture
from drawing.kalman.traces import MEASUREMENT, POSTERIOR, PREDICTION, PRIOR, SMOOTHED, Phase, Traces
from drawing.markup import Node, key_entry, table, tag
from drawing.maths import number
from scenarios.words import SUBSCRIPT, clip

KEY: dict[Phase, tuple[str, str, str]] = {
    "prior": (PRIOR, "┈", "prior"),
    "predict": (PREDICTION, "╍", "prediction"),
    "measure": (MEASUREMENT, "✖", "measurement"),
    "update": (POSTERIOR, "●", "posterior"),
    "smooth": (SMOOTHED, "◆", "smoothed"),
}


def sensor_name(sensor: int, sensors: int) -> str:
    return "z" + str(sensor + 1).translate(SUBSCRIPT) * (sensors > 1)


def beliefs(traces: Traces, step: int, phase: Phase) -> list[Node]:
    """One state has its mean and variance; two have their means."""
    picture, smoothed, single = traces.picture, traces.smoothed, len(traces.picture.names) == 1

    def figures(mean: Vector, cov: Matrix) -> list[str]:
        return [number(value, 2 + single) for value in [*mean.tolist(), *(deviations(cov) ** 2).tolist()][:2]]

    def of(beliefs: tuple[Matrix, Matrix], step: int) -> list[str]:
        return figures(beliefs[0][step], beliefs[1][step])

    sighting = picture.seen.get(step)
    measured = figures(sighting.mean, sighting.cov) if sighting else ["none", ""]
    if sighting and len(sighting.blind):
        measured = [text if abs(loose) < 1e-9 else "–" for text, loose in zip(measured, sighting.blind[0], strict=True)]
    known = {
        "prior": of(picture.filtered, max(step - 1, 0)),
        "predict": of(picture.predicted, step),
        "measure": measured,
        "update": of(picture.filtered, step),
    } | ({"smooth": of((smoothed.means, smoothed.covs), step)} if smoothed else {})
    rows = (
        tag(
            f"tr.{colour}" + ".lit" * (kind == phase),
            tag("th", key_entry(colour, mark, name), scope="row"),
            *(tag("td", text if place <= list(KEY).index(phase) else "") for text in known[kind]),
        )
        for place, (kind, (colour, mark, name)) in enumerate(KEY.items())
        if kind in known
    )
    head = ["mean", "variance"] if single else [clip(name, 8) for name in picture.names]
    return [table("table.beliefs", [f"Step {step:,}", *head], rows)]


def gain(picture: Picture, step: int, phase: Phase) -> list[Node]:
    if phase in ("prior", "predict"):
        return []
    run = picture.run
    K, H = run.filtering.K[step - 1], run.model.H
    if len(K) > 1:
        rows = (
            tag("tr", tag("th", clip(name, 12), scope="row"), *(tag("td", number(round(k, 9), 2)) for k in row))
            for name, row in zip(run.scenario.states, K.tolist(), strict=True)
        )
        return [table("table.gains", ["Gain K", *(sensor_name(j, len(H)) for j in range(len(H)))], rows)]
    share = float(np.clip(K @ H, 0, 1).item())
    weights = {PREDICTION: ("prediction", 1 - share), MEASUREMENT: ("measurement", share)}
    return [
        tag("h2", "Gain K = " + ", ".join(map(number, K[0].tolist()))),
        tag("div.scales", *(tag(f"span.{name}", style=f"width:{part:.1%}") for name, (_, part) in weights.items())),
        tag("div.weights", *(key_entry(name, f"{part:.0%}", what) for name, (what, part) in weights.items())),
    ]
