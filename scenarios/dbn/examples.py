"""Networks whose tables follow a rule."""

from collections.abc import Callable, Sequence
from string import ascii_uppercase
from typing import Any

from core.arrays import dice
from scenarios.dbn.slices import EARLIER

LEVELS = range(6)
NOISE = (0, 0.05, 1e-3, 1e-5, 1e-7, 1e-9)  # the chance of a reading, by its distance from the charge


def row_for(level: int, chance: Callable[[int], float]) -> list[float]:
    """The level itself takes what the others leave."""
    others = [chance(other) * (other != level) for other in LEVELS]
    return [round(1 - sum(others), 12) if other == level else p for other, p in enumerate(others)]


def battery(readings: Sequence[int], blip: float = 0, breaks: float = 0, surprises: bool = True) -> dict[str, Any]:
    """A meter that reads 0 for one day with the chance `blip`, and for ever with the chance `breaks`.

    Without surprises, the charge never jumps, and a working meter is never out by more than 1.
    """
    noise = NOISE if surprises else (*NOISE[:2], 0, 0, 0, 0)

    def drain(level: int) -> list[float]:
        return row_for(level, lambda new: 0.01 if new == level - 1 else 0.0001 * surprises)

    def meter(level: int) -> list[float]:
        return row_for(level, lambda read: blip if blip and read == 0 and level > 1 else noise[abs(read - level)])

    states, zero = list(map(str, LEVELS)), [1, 0, 0, 0, 0, 0]
    rows = [row for level in LEVELS for row in [zero] * bool(breaks) + [meter(level)]]
    broken = [
        {"name": "Broken", "parents": ["Broken" + EARLIER], "rows": [[1, 0], [breaks, 1 - breaks]]},
        {"name": "Broken" + EARLIER, "rows": [[0, 1]]},
    ]
    network = [
        {"name": "Battery", "states": states, "parents": ["Battery" + EARLIER], "rows": list(map(drain, LEVELS))},
        {"name": "Battery" + EARLIER, "states": states, "rows": [zero[::-1]]},
        {"name": "Meter", "states": states, "parents": ["Battery", *["Broken"] * bool(breaks)], "rows": rows},
        *broken * bool(breaks),
    ]
    return {"network": network, "evidence": [{"Meter": str(reading)} for reading in readings]}


def ring(size: int, days: int) -> dict[str, Any]:
    """Each variable tends to follow the majority of itself and its two neighbours. The first has a sensor."""
    names = list(ascii_uppercase[:size])
    chances = [(0.95, 0.8, 0.2, 0.05)[row.bit_count()] for row in range(8)]
    network: list[dict[str, Any]] = [
        {
            "name": name,
            "parents": [names[(n + side) % size] + EARLIER for side in (-1, 0, 1)],
            "rows": [[p, round(1 - p, 2)] for p in chances],
        }
        for n, name in enumerate(names)
    ]
    sensor = {"name": "Sensor", "parents": names[:1], "rows": [[0.9, 0.1], [0.2, 0.8]]}
    priors = [{"name": name + EARLIER, "rows": [[0.5, 0.5]]} for name in names]
    return {"network": [sensor, *network, *priors], "query": names[0], "evidence": spells("Sensor", days)}


def spells(name: str, days: int) -> list[dict[str, str]]:
    """Observations that stay the same for a few days at a time."""
    changes = (dice(3).random_sample(days) < 0.3).cumsum()
    return [{name: "false" if n % 2 else "true"} for n in changes.tolist()]
