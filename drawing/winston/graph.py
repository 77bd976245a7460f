"""A scene or the model as a graph: arrows between the parts, and a row of properties for each."""

from collections.abc import Collection, Mapping, Sequence

from core.winston.blocks import PROPERTIES, Block, Link
from core.winston.matching import LETTERS, Model
from drawing.markup import Element, Node, arrowhead, svg, tag, text_width, xy
from scenarios.link_words import VERBS, value_name

WIDTH, HEIGHT, RADIUS, LINE = 420, 210, 21, 28
# The bottom row from the left, then the top row. Points are complex numbers.
SPOTS = {
    1: [210 + 105j],
    2: [50 + 105j, 370 + 105j],
    3: [30 + 168j, 390 + 168j, 210 + 25j],
    4: [82 + 178j, 338 + 178j, 82 + 30j, 338 + 30j],
}
STACKED = [210 + 184j, 210 + 26j]

Places = Mapping[str, complex]


def places_for(first: Sequence[Block], most: int) -> Places:
    """One place for each letter throughout a run, arranged much as the first example is."""
    rising = sorted(range(len(first)), key=lambda n: (first[n].y, first[n].x))
    order = [n for row in (rising[:2], rising[2:]) for n in sorted(row, key=lambda n: first[n].x)]
    if most == len(first) == 2 and first[0].y != first[1].y:
        return {LETTERS[n]: spot for n, spot in zip(rising, STACKED, strict=True)}
    return {LETTERS[n]: spot for n, spot in zip([*order, *range(len(first), most)], SPOTS[most], strict=True)}


def unit(vector: complex) -> complex:
    return vector / abs(vector)


def arrow(link: Link, places: Places, lane: float, words: str, style: str) -> tuple[Element, Element]:
    """A link's curve and its label. Links between the same two parts take different lanes."""
    start, end = places[link.parts[0]], places[link.parts[1]]
    low, high = sorted((start, end), key=lambda point: -point.imag)
    upright = start.real == end.real
    crossing = len(places) == 4 and not upright and start.imag != end.imag
    control = (start + end) / 2 + lane * 2 * LINE * (0.6 if upright else 1j)
    tail, heading = start + unit(control - start) * RADIUS, unit(end - control)
    head = end - heading * (RADIUS + 2)
    barbs = arrowhead(head, heading)
    curve = tag(
        f"g.edge{style}",
        tag("path.shaft", d=f"M{xy(tail)}Q{xy(control)} {xy(head - heading * 6 * (link.kind != 'touches'))}"),
        None if link.kind == "touches" else tag("path", d=barbs),
    )
    # Crossing links would both be labelled at the centre, so one label moves up and the other down.
    along = (0.69 if low.real < high.real else 0.31) if crossing else 0.5
    at, width = low + (high - low) * along + lane * LINE * 1j, text_width(words, 19) + 6
    plate = tag("rect", x=round(at.real - width / 2), y=round(at.imag - 12), width=round(width), height=24, rx=6)
    return curve, tag(f"g.label{style}", plate, tag("text", words, x=round(at.real), y=round(at.imag)))


def graph(
    model: Model, places: Places, label: str, lit: Collection[Link], gone: Model, names: Mapping[str, str]
) -> list[Node]:
    """`gone` holds links to show struck out, and `names` what to call parts that have no letter yet."""
    links = {**gone, **model}

    def style(link: Link) -> str:
        force = links[link].force if link in model else "gone"
        return f".{force}" + ".marked" * (link in lit)

    pairs: dict[frozenset[str], list[Link]] = {}
    for link in sorted(link for link in links if len(link.parts) == 2):
        pairs.setdefault(frozenset(link.parts), []).append(link)
    arrows = []
    for between in pairs.values():
        for lane, link in enumerate(between):
            words = VERBS[link.kind][links[link].force].removeprefix("is ")
            arrows.append(arrow(link, places, lane - (len(between) - 1) / 2, words, style(link)))

    nodes, rows = [], []
    for link in sorted(link for link in links if link.kind == "has-part"):
        part, name = link.parts, names.get(link.parts, link.parts)
        x, y = places[part].real, places[part].imag
        nodes.append(tag(f"g.part{style(link)}", tag("circle", cx=x, cy=y, r=RADIUS), tag("text", name, x=x, y=y)))
        cells = [
            tag("td", tag(f"span{style(own)}", value_name(own.kind, links[own].values)) if own in links else "any")
            for own in (Link(kind, part) for kind in PROPERTIES)
        ]
        if links[link].force == "must-not":
            cells = [tag("td", tag(f"span{style(link)}", "must not be present"), colspan=len(PROPERTIES))]
        rows.append((name, tag("tr", tag("th", name, scope="row"), *cells)))

    drawn = svg("svg.net", WIDTH, HEIGHT, label, *(curve for curve, _ in arrows), *(text for _, text in arrows), *nodes)
    return [drawn, tag("div.properties", tag("table", tag("tbody", *(row for _, row in sorted(rows)))))]
