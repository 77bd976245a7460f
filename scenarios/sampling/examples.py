"""Small networks on which one method or another does badly."""

from collections.abc import Sequence
from typing import Any

AROUND = ((0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2))


def boolean(name: str, parents: Sequence[str], *chances: float) -> dict[str, Any]:
    """A node that is true with these chances, one for each row."""
    return {"name": name, "parents": parents, "rows": [(p, round(1 - p, 12)) for p in chances]}


def star(cause: str, prior: float, signs: Sequence[str], chances: tuple[float, float], seen: int) -> dict[str, Any]:
    """A question about a cause, with its signs around it and the first few of them observed."""
    around = (boolean(sign, [cause], *chances) | {"at": at} for sign, at in zip(signs, AROUND, strict=True))
    return {
        "network": [boolean(cause, [], prior) | {"at": (1, 1)}, *around],
        "query": cause,
        "evidence": dict.fromkeys(signs[:seen], "true"),
    }


def copy(slip: float) -> dict[str, Any]:
    """B copies A, except with this chance."""
    return {"network": [boolean("A", [], 0.3), boolean("B", ["A"], 1 - slip, slip)], "query": "A"}


def thermometer() -> dict[str, Any]:
    return {
        "network": [boolean("Flu", [], 0.1), boolean("Fever", ["Flu"], 0.8, 0.1), boolean("Cough", ["Flu"], 0.7, 0.2)],
        "query": "Flu",
        "readings": [{"name": "Temperature", "parent": "Fever", "normals": [(39, 0.7), (36.9, 0.5)], "value": 38.1}],
    }
