"""A table's rows as points: the corners of a square or a cube, or else placed by their weighted sums."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from core.boolean.neuron import Neuron, Row, Table, inputs_of, place_of, rows
from core.boolean.separability import Contradiction
from drawing.boolean.parts import Frames, Point, bit, board, output_button, pin, spread, strokes
from drawing.boolean.words import OUTPUT_COLOURS, THRESHOLD, indexed
from drawing.markup import Element, Node, tag
from drawing.maths import number
from scenarios.boolean import written

OVERHANG = 0.32  # how far a square's boundary is drawn past its corners


def projected(x: Sequence[float]) -> Point:
    if len(x) == 2:
        return 20 + 60 * x[0], 80 - 60 * x[1]
    return 38 + 50 * x[0] - 26 * x[2], 83 - 50 * x[1] - 19 * x[2]


def edges(inputs: int) -> list[tuple[Row, Row]]:
    return [(a, b) for a, b in combinations(rows(inputs), 2) if math.dist(a, b) == 1]


def outline(inputs: int) -> Element:
    return strokes("frame", *(map(projected, edge) for edge in edges(inputs)))


def polygon(points: Sequence[Sequence[float]]) -> list[Point]:
    """The corners of a convex shape, in order round it, and closed."""
    flat = [projected(point) for point in points]
    x, y = (sum(axis) / len(flat) for axis in zip(*flat, strict=True))
    flat.sort(key=lambda point: math.atan2(point[1] - y, point[0] - x))
    return [*flat, flat[0]]


def boundary(neuron: Neuron) -> Iterator[Element]:
    """Where W·X = θ: a line across the square, shaded on the side that fires, or a plane through the cube."""
    n = len(neuron.weights)
    overhang = OVERHANG if n == 2 else 0
    corners = {row: [1 + overhang if value else -overhang for value in row] for row in rows(n)}
    crossings = []
    for a, b in ((corners[start], corners[end]) for start, end in edges(n)):
        if neuron.output(a) != neuron.output(b):
            along = (neuron.threshold - neuron.total(a)) / (neuron.total(b) - neuron.total(a))
            crossings.append([start + along * (end - start) for start, end in zip(a, b, strict=True)])
    firing = [corner for corner in corners.values() if neuron.output(corner)]
    if n == 2 and firing:
        yield strokes(f"shade.{OUTPUT_COLOURS[1]}", polygon(firing + crossings))
    if crossings:
        yield strokes(f"cut.{THRESHOLD}", polygon(crossings))


def chord(clash: Contradiction, output: int) -> Element:
    pair = clash.firing if output else clash.silent
    return strokes(f"chord.{OUTPUT_COLOURS[output]}" + ".dashed" * (not output), map(projected, pair))


def space(table: Table, shown: Neuron | Contradiction, lit: Mapping[Row, Frames], first: int = 0) -> Element | None:
    """The neuron appears in the frame `first`. So do a contradiction's firing rows, and the others a frame later."""
    if inputs_of(table) in (2, 3):
        picture, caption = cube(table, shown, lit, first)
    elif isinstance(shown, Neuron):
        picture, caption = sums(table, shown, lit, first), "Each row at the height of its sum"
    else:
        return None
    said = tag("figcaption.answer", tag("span", caption, data_shown=(first + isinstance(shown, Contradiction), None)))
    return tag("figure.space", tag("div.room", picture), said)


def cube(table: Table, shown: Neuron | Contradiction, lit: Mapping[Row, Frames], first: int) -> tuple[Element, str]:
    n = inputs_of(table)
    pins: list[Node] = []
    if isinstance(shown, Neuron):
        marks = [tag("g.answer", *boundary(shown), data_shown=(first, None))]
        caption = "It fires on the shaded side" if n == 2 else "The plane is where W·X = θ"
    else:
        marks = [tag("g.answer", chord(shown, output), data_shown=(first + 1 - output, None)) for output in (1, 0)]
        middle = projected([value / 2 for value in shown.total])
        pins.append(pin("span.meeting.answer", middle, "★", data_shown=(first + 1, None)))
        caption = "★ would have to lie on both sides"
    for row in rows(n):
        corner = output_button(table, row, aria_label=f"Corner {written(row)}, output {table[place_of(row)]}")
        label = tag("span.coordinates" + ".above" * row[1], written(row))
        pins.append(pin("div.corner", projected(row), corner, label, data_lit=lit.get(row)))
    if n == 2:
        pins += [pin("span.axis", at, indexed("x", i)) for i, at in enumerate([(50, 86), (14, 50)])]
    return board("cube", "The rows as corners", [outline(n), *marks], *pins), caption


def sums(table: Table, neuron: Neuron, lit: Mapping[Row, Frames], first: int) -> Element:
    """The rows that should not fire in one column and those that should in another, against the threshold."""
    level: defaultdict[tuple[int, float], list[Row]] = defaultdict(list)
    for row, output in zip(rows(inputs_of(table)), map(int, table), strict=True):
        level[output, neuron.total(row)].append(row)
    totals = [total for _, total in level]
    low, high = min(*totals, neuron.threshold), max(*totals, neuron.threshold)

    def height(total: float) -> float:
        return 86 - 80 * (total - low) / (high - low) if high > low else 46

    pins: list[Node] = []
    for (output, total), alike in level.items():
        middle, reach = 40 + 40 * output, min(18, 2.5 * len(alike))
        for row, x in zip(alike, spread(len(alike), middle - reach, middle + reach), strict=True):
            pins.append(pin(f"span.dot.{bit(output)}", (x, height(total)), data_lit=lit.get(row)))
    cut = height(neuron.threshold)
    ends = [total for total in {low, high} if abs(height(total) - cut) > 8]
    pins += [pin("span.axis", (10, height(total)), number(total)) for total in sorted(ends)]
    pins.append(pin(f"b.term.{THRESHOLD}", (10, cut), "θ"))
    pins += [pin(f"b.term.{OUTPUT_COLOURS[out]}", (40 + 40 * out, 96), f"should be {out}") for out in (0, 1)]
    lines = [
        strokes(f"shade.{OUTPUT_COLOURS[1]}", [(18, 0), (100, 0), (100, cut), (18, cut)]),
        strokes("frame", [(18, 0), (18, 90)]),
        strokes(f"cut.{THRESHOLD}", [(18, cut), (100, cut)]),
    ]
    return board(
        "heights.answer" + ".sparse" * (len(table) == 2),
        "The weighted sum of each row",
        lines,
        *pins,
        data_shown=(first, None),
    )
