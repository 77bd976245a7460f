"""The Kalman filter page."""

import math
from typing import Literal

import numpy as np

from core.kalman.model import sample
from core.refusal import Refusal
from drawing.kalman.panel import sensor_name
from drawing.kalman.pictures import picture_of
from drawing.kalman.show import draw
from drawing.markup import Element, Node, tag
from drawing.maths import exact
from scenarios.base import seed_after
from scenarios.files import require_size
from scenarios.kalman.scenario import COVARIANCES, MAX_SIZE, MAX_STEPS, MAX_VALUE, SHAPES, KalmanScenario, Window
from scenarios.kalman.tables import MISSING, as_measurement, measurement_keys
from scenarios.tables.reading import MAX_FILE_BYTES
from scenarios.words import clip, count
from shell import controls
from shell.controls import (
    button,
    cells,
    choice,
    click_tools,
    grid,
    number_box,
    remove_button,
    row,
    section,
    text_box,
    typed_number,
)
from shell.demo import Demo, Edited, Index, Upload, View, replaced, unused_name
from shell.table_editor import way_in

Key = Literal["transition", "observation", "process_noise", "sensor_noise", "prior_covariance"]
Noise = Literal["process_noise", "sensor_noise"]
Kind = Literal["state", "sensor"]
TITLES = {
    "transition": "Transition F",
    "observation": "Observation H",
    "process_noise": "Process noise Q",
    "sensor_noise": "Sensor noise R",
    "prior_covariance": "Prior covariance",
}
TOOLS = {"add": "add", "blank": "blank", "delete": "delete"}


def set_entry(scenario: KalmanScenario, key: Key, i: Index, j: Index, text: str) -> KalmanScenario:
    """A covariance stays symmetric."""
    matrix = np.array(getattr(scenario, key))
    matrix[i, j] = typed_number(text)
    if key in COVARIANCES:
        matrix[j, i] = matrix[i, j]
    return scenario.but(**{key: matrix.tolist()})


def set_mean(scenario: KalmanScenario, state: Index, text: str) -> KalmanScenario:
    return scenario.but(prior_mean=replaced(scenario.prior_mean, state, typed_number(text)))


def noise_level(scenario: KalmanScenario, key: Noise) -> float:
    return float(np.diagonal(getattr(scenario, key)).max())


def set_noise(scenario: KalmanScenario, key: Noise, text: str) -> KalmanScenario:
    """Scales the whole matrix, so that its largest variance is the one typed."""
    level, old, matrix = typed_number(text), noise_level(scenario, key), np.array(getattr(scenario, key))
    if not 0 <= level <= MAX_VALUE:
        raise Refusal("Noise is a variance. Type a number from 0 to 10³⁰.")
    shape = matrix / old if old > 1e-200 else np.eye(len(matrix))
    return scenario.but(**{key: [[float(exact(level * value)) for value in line] for line in shape.tolist()]})


def set_view(scenario: KalmanScenario, view: str) -> KalmanScenario:
    return scenario.but(view=view, window=None)


def follow(scenario: KalmanScenario, state: int) -> KalmanScenario:
    return scenario.but(followed=state, window=None)


def set_axis(scenario: KalmanScenario, axis: Index, state: int) -> KalmanScenario:
    axes = scenario.axes
    swapped = state in axes and state != axes[axis]
    return scenario.but(axes=axes[::-1] if swapped else replaced(axes, axis, state), window=None)


def rename_state(scenario: KalmanScenario, state: Index, name: str) -> KalmanScenario:
    return scenario.but(states=replaced(scenario.states, state, name))


def resized(scenario: KalmanScenario, kind: Kind, kept: list[int], **changes: object) -> KalmanScenario:
    """With just these states or sensors. One past the last is new, and is coupled to nothing."""
    if not 1 <= len(kept) <= MAX_SIZE:
        raise Refusal(f"A model has from 1 to {MAX_SIZE} {kind}s. Change one of those that it has.")
    for key, kinds in SHAPES.items():
        matrix = np.array(getattr(scenario, key))
        for axis in (0, 1):
            if kinds[axis] == kind:
                matrix = np.insert(matrix, matrix.shape[axis], 0, axis).take(kept, axis)
        if kinds == (kind, kind) and scenario.sizes[kind] in kept:
            matrix[-1, -1] = 1
        changes[key] = matrix.tolist()
    return scenario.afresh("axes", "followed", "window", **changes)


def add_state(scenario: KalmanScenario) -> KalmanScenario:
    states = (*scenario.states, unused_name("State", scenario.states))
    return resized(scenario, "state", [*range(len(states))], states=states, prior_mean=(*scenario.prior_mean, 0))


def delete_state(scenario: KalmanScenario, state: Index) -> KalmanScenario:
    states, mean = replaced(scenario.states, state), replaced(scenario.prior_mean, state)
    return resized(scenario, "state", [*replaced(range(len(states) + 1), state)], states=states, prior_mean=mean)


def add_sensor(scenario: KalmanScenario) -> KalmanScenario:
    """It measures the first state that no sensor does yet, and has no readings so far."""
    sensors, unmeasured = scenario.sizes["sensor"], int(np.any(scenario.observation, axis=0).argmin())
    measurements = [z and (*z, None) for z in scenario.measurements]
    grown = resized(scenario, "sensor", [*range(sensors + 1)], measurements=measurements)
    return set_entry(grown, "observation", sensors, unmeasured, "1")


def delete_sensor(scenario: KalmanScenario, sensor: Index) -> KalmanScenario:
    kept = [*replaced(range(scenario.sizes["sensor"]), sensor)]
    return resized(scenario, "sensor", kept, measurements=[z and replaced(z, sensor) for z in scenario.measurements])


def set_reading(scenario: KalmanScenario, step: Index, sensor: Index, text: str) -> KalmanScenario:
    z = scenario.readings()[step].tolist()
    z[sensor] = math.nan if text.strip() in MISSING else typed_number(text)
    return scenario.but(measurements=replaced(scenario.measurements, step, as_measurement(z)))


def add_step(scenario: KalmanScenario) -> KalmanScenario:
    return scenario.but(measurements=(*scenario.measurements, None))


def delete_step(scenario: KalmanScenario, step: Index) -> KalmanScenario:
    return scenario.but(measurements=replaced(scenario.measurements, step))


def clear_steps(scenario: KalmanScenario) -> KalmanScenario:
    return scenario.but(measurements=())


def drag_measurement(scenario: KalmanScenario, window: Window, x: float, y: float, step: Index) -> KalmanScenario:
    """Steps count from 1 here. With 0, the place on the picture says which step is meant."""
    picture = picture_of(scenario.filter_while_sound())
    pointed, place = picture.located(x, y)
    step, sightings = step or pointed, picture.sightings
    if not step:
        raise Refusal("To add a measurement, click below the curves: on its step’s row, or under the last row.")
    if not sightings.H.any():
        raise Refusal("No sensor measures what is drawn. Show another state, or type the measurement in Edit data.")
    if step > picture.last + 1 or max(abs(x), abs(y)) > MAX_VALUE:
        raise Refusal("That place is beyond the filter’s reach. Type the measurement in Edit data.")
    # Rounded to a few pixels, so that the arithmetic stays readable.
    spans = np.array(picture.ranges(2)).reshape(-1, 2) @ (-1, 1)
    grains = np.maximum(np.abs(sightings.H) @ spans / 50, 1e-100)
    z = [
        round(value, -math.floor(math.log10(grain))) + 0
        for value, grain in zip(sightings.moved_to(step, place).tolist(), grains.tolist(), strict=True)
    ]
    measurements = (*scenario.measurements[: step - 1], as_measurement(z), *scenario.measurements[step:])
    return scenario.but(measurements=measurements, window=window)


def click_picture(
    scenario: KalmanScenario, window: Window, x: float, y: float, step: Index | None, other: bool, tool: str
) -> Edited:
    """A click adds a measurement, or blanks or deletes the one that it hits. With Shift it blanks."""
    if not step:
        changed = drag_measurement(scenario, window, x, y, 0) if tool == "add" and not other else scenario
        return Edited(changed, jump="last" if len(changed.measurements) > len(scenario.measurements) else None)
    if tool == "delete":
        return Edited(delete_step(scenario, step - 1).but(window=window))
    if tool == "blank" or other:
        return Edited(scenario.but(measurements=replaced(scenario.measurements, step - 1, None), window=window))
    return Edited(scenario if scenario.measurements[step - 1] else drag_measurement(scenario, window, x, y, step))


def sample_steps(scenario: KalmanScenario, text: str) -> Edited:
    """The seed moves on, so that the next click gives another track."""
    steps = typed_number(text)
    if steps % 1 or not 1 <= steps <= MAX_STEPS:
        raise Refusal(f"Sample a whole number of steps, from 1 to {MAX_STEPS:,}.")
    with np.errstate(all="ignore"):
        readings = sample(scenario.model(), int(steps), scenario.seed)
    if not (np.abs(readings) <= MAX_VALUE).all():
        raise Refusal("The sampled track grows beyond ±10³⁰. Sample fewer steps, or make the transition smaller.")
    places = 2 - math.floor(math.log10(max(np.diagonal(scenario.sensor_noise).min(), 1e-20)) / 2)
    changes = {"measurements": readings.round(places).tolist(), "seed": seed_after(scenario.seed)}
    return Edited(scenario.but(**changes, window=None), [f"The measurements were sampled with seed {scenario.seed}."])


def with_table(scenario: KalmanScenario, content: bytes) -> Edited:
    keys, notices = measurement_keys(content)
    return Edited(scenario.but(**keys), notices, jump="first")


def upload_table(scenario: KalmanScenario, upload: Upload) -> Edited:
    require_size(upload.size, MAX_FILE_BYTES, "file")
    return with_table(scenario, upload.content)


def paste_table(scenario: KalmanScenario, text: str) -> Edited:
    return with_table(scenario, text.encode())


def state_choice(scenario: KalmanScenario, label: str, state: int, *edit: object) -> Element:
    return choice(label, {place: clip(name, 14) for place, name in enumerate(scenario.states, start=1)}, state, edit)


def quick(scenario: KalmanScenario) -> list[Node]:
    def noise(key: Noise) -> Element:
        label = TITLES[key][:-2]
        box = number_box(label, noise_level(scenario, key), ("set_noise", key))
        return tag("label.control", label, box, title="The largest variance. The whole matrix is scaled with it.")

    several = len(scenario.states) > 1
    views = {"belief": "Ellipses" if several else "Curves", "time": "Over time"}
    return [
        choice("Show", views, scenario.view, ("set_view",)),
        *[state_choice(scenario, "State", scenario.followed, "follow")] * (several and scenario.view == "time"),
        noise("process_noise"),
        noise("sensor_noise"),
        controls.setting(scenario, "smooth"),
        click_tools(TOOLS),
    ]


def matrix_section(scenario: KalmanScenario, key: str, names: dict[str, list[str]], *more: Node) -> Element:
    down, across = (names[kind] for kind in SHAPES[key])

    def box(i: int, j: int, value: float) -> Element:
        return number_box(f"{TITLES[key]}, row {i + 1}, column {j + 1}", value, ("set_entry", key, i, j))

    body = (
        cells(down[i], *(box(i, j, value) for j, value in enumerate(line)))
        for i, line in enumerate(getattr(scenario, key))
    )
    return section(TITLES[key], grid([cells(None, *across)], body), *more)


def measurement_section(scenario: KalmanScenario, view: View, sensors: list[str]) -> Element:
    steps = len(scenario.measurements)
    shown, pager = controls.page_of(steps, len(sensors), view)

    def boxes(t: int) -> list[Element]:
        texts = ["" if z is None else exact(z) for z in scenario.measurements[t] or [None] * len(sensors)]
        return [
            text_box(f"Step {t + 1}, {name}", text, ("set_reading", t, j), ".number" + ".missing" * (not text))
            for j, (name, text) in enumerate(zip(sensors, texts, strict=True))
        ]

    head = (
        tag("div.control.tight", name, remove_button(f"sensor {name}", ("delete_sensor", j)))
        for j, name in enumerate(sensors)
    )
    body = (
        cells(tag("div.control", remove_button(f"step {t + 1}", ("delete_step", t)), str(t + 1)), *boxes(t))
        for t in shown
    )
    many = tag("input.number", type="number", name="steps", min=1, data_initial="20", aria_label="Steps to sample")
    add = button("Add a step", ("add_step",), data_view={"first_row": steps})
    return section(
        count(steps, "measurement"),
        grid([cells("step", *head)], body),
        row(pager),
        tag("p.hint", "An empty cell is a missing reading."),
        row(add, button("Add a sensor", ("add_sensor",)), button("Clear all", ("clear_steps",))),
        row(button("Sample from the model", ("sample_steps",), data_with="steps"), tag("label.control", many, "steps")),
    )


def editor(scenario: KalmanScenario, view: View) -> list[Node]:
    sensors = [sensor_name(j, len(scenario.observation)) for j in range(len(scenario.observation))]
    names = {"state": [clip(name, 9) for name in scenario.states], "sensor": sensors}
    states = (
        cells(
            tag(
                "div.control.tight",
                text_box(f"Name of state {i + 1}", name, ("rename_state", i), ".name"),
                remove_button(f"state {name}", ("delete_state", i)),
            ),
            number_box(f"Prior mean of state {i + 1}", scenario.prior_mean[i], ("set_mean", i)),
        )
        for i, name in enumerate(scenario.states)
    )
    axes = [
        state_choice(scenario, ("Across", "Up")[n], state, "set_axis", n)
        for n, state in enumerate(scenario.axes)
        if len(scenario.axes) > 1
    ]
    return [
        section(
            "States", grid([cells("name", "prior mean")], states), row(button("Add a state", ("add_state",)), *axes)
        ),
        *(matrix_section(scenario, key, names) for key in TITLES),
        measurement_section(scenario, view, sensors),
        way_in(),
        controls.folded("More settings", row(controls.setting(scenario, "seed"))),
    ]


EDITS = (
    *(set_entry, set_mean, set_noise, set_view, set_axis, rename_state, add_state, delete_state, add_sensor),
    *(delete_sensor, set_reading, add_step, delete_step, clear_steps, drag_measurement, click_picture),
    *(follow, sample_steps, upload_table, paste_table),
)
DEMO = Demo(KalmanScenario, draw, editor, EDITS, quick, read_data=measurement_keys)


if __name__ == "__main__":
    from shell import site

    site.run()
