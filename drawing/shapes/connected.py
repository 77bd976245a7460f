"""The four-figure argument, with the sums of a real perceptron."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import core.shapes.connectedness
from core.shapes.connectedness import CONNECTED, JOINS, Reading, after
from drawing.markup import Element, Node, slot, tag
from drawing.maths import answer, aside, joined, line, shortened, term
from drawing.shapes.figures import COLOURS, addend, addition, card, says, signed, truth, window
from drawing.show import Frame, Show
from scenarios.shapes import TAUGHT, ConnectedRun, readings_of
from scenarios.words import count, listing

PSEUDOCODE = (
    "give each small window its sensors",
    "choose any weights, and a threshold θ",
    "add up the firing sensors, group by group",
    "say “connected” if Σ > θ",
    "compare Σ(A) + Σ(D) with Σ(B) + Σ(C)",
)
FIXES_SHOWN = 4
# For each group, the sets of figures that look the same to it.
ALIKE = {"left": ("AC", "BD"), "middle": ("ABCD",), "right": ("AB", "CD")}
SEEN = {
    "left": "The left sensors cannot see the right end, so to them A looks like C, and B like D.",
    "middle": "The middle sensors see neither end, so they add the same to all four figures.",
    "right": "The right sensors cannot see the left end, so to them A looks like B, and C like D.",
    "both ends": "This window holds a whole figure, so each figure fires a sensor of its own.",
}


def draw(run: ConnectedRun, source: str) -> Show:
    frames = [*opening(run), *weight_frames(run, source), *group_frames(run)]
    first = len(frames)
    frames += [*decisions(run), *closing(run)]
    last = len(frames) - 1
    cards = (
        card(name, run.length, (first + n, first + n + 1, *((last, last + 1) if name in run.mistakes else ())))
        for n, name in enumerate(JOINS)
    )
    stage = tag(
        "div.shapes.column",
        tag("div.strip", slot("quick"), slot("threshold", "b.threshold")),
        tag("div.four.grows", *cards),
    )
    return Show(stage, frames, PSEUDOCODE, [core.shapes.connectedness], notices=run.notices)


def board(
    run: ConnectedRun,
    known: Collection[str] = (),
    decided: Collection[str] = (),
    windows: Sequence[Element] = (),
    readings: Mapping[str, Reading] | None = None,
) -> dict[str, Sequence[Node]]:
    """The slots, once the `known` groups are added up and the `decided` figures answered."""
    slots: dict[str, Sequence[Node]] = {"windows": windows}
    for name, reading in (readings or run.readings).items():
        slots[f"sum {name}"] = addition(reading, run.groups, known, name in decided)
        slots[f"says {name}"] = says(name, reading) if name in decided else []
    return slots


def reach(run: ConnectedRun, *groups: str) -> list[Element]:
    return [part for group in groups for part in window([sensor for sensor in run.sensors if sensor.group == group])]


def opening(run: ConnectedRun) -> Iterator[Frame]:
    yield Frame(
        "figures",
        "Four figures differ only at their ends. B and C are connected; A and D each have a loose bar, drawn dashed.",
        [
            line("connected = (left end joins upwards) XOR (right end joins upwards)"),
            aside(f"Each is {run.length} cells long. Can a perceptron that sees only small patches sort them?"),
        ],
        slots=board(run) | {"threshold": ["θ = ?"]},
    )
    members = {group: [sensor for sensor in run.sensors if sensor.group == group] for group in run.groups}
    samples = [part for sensors in members.values() for part in window(sensors[len(sensors) // 2 :][:1])]
    height, width = run.sensors[0].pattern.shape
    sizes = [term(COLOURS[group], f"{len(sensors)} {group}") for group, sensors in members.items()]
    yield Frame(
        "sensors",
        f"Each sensor sees a window of {height} × {width} cells, and fires on one pattern there. "
        + ("None sees both ends." if run.limited else "That takes in both ends."),
        [
            line(*joined(" + ", sizes), f" = {len(run.sensors)} sensors"),
            aside("Any other test of such a window is a weighted sum of these, so nothing is lost."),
        ],
        0,
        board(run, windows=samples),
    )


def weight_frames(run: ConnectedRun, source: str) -> Iterator[Frame]:
    if source == "four":
        yield from fix_frames(run)
    if source not in TAUGHT:
        say = {
            "random": "The weights are random whole numbers, and the threshold lies among the four sums.",
            "typed": "These are the typed weights and threshold; Edit data changes any of them.",
        }[source]
    elif run.fixes[-1].W.any():
        fixes = count(len(run.fixes), "FIX", "FIXes")
        say = f"After {fixes} the perceptron rule has {listing(TAUGHT[source])} right. Keep those weights."
    else:
        say = "Every weight is 0 again, so training would go round for ever. Keep the weights from one FIX earlier."
    weights = ", ".join(shortened([signed(w) for w in run.machine.weights], 12))
    threshold = f"θ = {signed(run.machine.threshold)}"
    yield Frame("weights", say, [line(f"W = ({weights})"), line(threshold)], 1, board(run) | {"threshold": [threshold]})


def fix_frames(run: ConnectedRun) -> Iterator[Frame]:
    for n, fix in enumerate(run.fixes[:FIXES_SHOWN], start=1):
        name, machine = TAUGHT["four"][fix.example], after(fix)
        readings = readings_of(run.length, run.sensors, machine)
        wrong = [other for other, reading in readings.items() if reading.says_connected != CONNECTED[other]]
        side, change, theta = ("above", "add 1 to", "− 1") if CONNECTED[name] else ("below", "take 1 from", "+ 1")
        threshold = signed(machine.threshold)
        yield Frame(
            f"fix {n}",
            f"FIX {n}: the sum for {name} is not {side} θ, so {change} the weight of each sensor that it fires.",
            [
                line(f"θ ← θ {theta} = {threshold}, and now Σ({name}) = {signed(readings[name].total)}"),
                line(f"wrong now: {listing(wrong) or 'none'}"),
            ],
            1,
            board(run, run.groups, JOINS, readings=readings) | {"threshold": [f"θ = {threshold}"]},
        )


def group_frames(run: ConnectedRun) -> Iterator[Frame]:
    def added(group: str, names: str) -> Element:
        reading = run.readings[names[0]]
        terms = [addend(w) for w in reading.terms[group]]
        working = f"{' + '.join(shortened(terms, 7))} = " if len(terms) > 1 else ""
        return line(f"{listing(names)}: {working}", term(COLOURS[group], answer(signed(reading.part(group)))))

    for place, group in enumerate(run.groups, start=1):
        windows = reach(run, group)
        if run.limited:
            maths = [added(group, names) for names in ALIKE[group]]
        else:
            maths = [line(",  ".join(f"{name}: {signed(each.total)}" for name, each in run.readings.items()))]
        say = SEEN[group] if windows else "Windows this wide always hold an end, so there are no middle sensors."
        yield Frame(group, say, maths, 2, board(run, run.groups[:place], windows=windows))


def decisions(run: ConnectedRun) -> Iterator[Frame]:
    for place, (name, reading) in enumerate(run.readings.items(), start=1):
        yes = reading.says_connected
        parts = " + ".join(addend(reading.part(group)) for group in run.groups) + " = " if run.limited else ""
        comparison = f" {'>' if yes else '≤'} {signed(run.machine.threshold)}"
        yield Frame(
            f"figure {name}",
            f"The sum for {name} is {'above' if yes else 'not above'} θ, so the perceptron says “{truth(yes)}”, "
            f"which is {'wrong' if name in run.mistakes else 'right'}.",
            [line(f"Σ({name}) = {parts}", answer(signed(reading.total)), comparison)],
            3,
            board(run, run.groups, list(JOINS)[:place]),
        )


def closing(run: ConnectedRun) -> Iterator[Frame]:
    def pair(one: str, other: str, *need: Node) -> Element:
        a, b = run.readings[one].total, run.readings[other].total
        return line(f"Σ({one}) + Σ({other}) = {signed(a)} + {addend(b)} = ", answer(signed(a + b)), *need)

    twice = signed(2 * run.machine.threshold)
    if run.limited:
        same = "A and D between them have each kind of end once. So do B and C, so the two totals must be equal."
        say = f"It is wrong on {listing(run.mistakes)}, and no weights get all four right: equal totals cannot "
        say += "lie on both sides of 2θ."
    else:
        same = "A sensor sees both ends at once, so nothing ties these two totals together."
        say = (
            f"It is wrong on {listing(run.mistakes)}, but training on all four would mend that, as it sees both ends."
            if run.mistakes
            else "All four are right, but only because a sensor sees both ends. Longer figures would defeat it."
        )
    ends = reach(run, "left", "right", "both ends")
    totals = Frame("totals", same, [pair("A", "D"), pair("B", "C")], 4, board(run, run.groups, JOINS, ends))
    yield totals
    needs = [pair("A", "D", f", which must be ≤ 2θ = {twice}"), pair("B", "C", f", which must be > 2θ = {twice}")]
    yield replace(totals, name="conclusion", say=say, maths=needs)
