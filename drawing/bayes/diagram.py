"""A network as cards and arrows. A card has a row for each state, with its probability."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence

from core.arrays import Vector
from core.bayes.network import Evidence, Network
from drawing.bayes.layout import Arc, Cell, layered
from drawing.markup import Element, Node, frame_ranges, key_entry, tag, text_width
from drawing.maths import chance
from drawing.zooming import viewport
from scenarios.bayes.network import NetworkScenario
from scenarios.words import clip

QUERY, EVIDENCE, HIDDEN = "c0", "c2", "c1"
HEAD, ROW, GAP, MARGIN = 25, 20, 30, 6
STATES_DRAWN = 8
Point = tuple[float, float]


def legend() -> Element:
    return tag("div.legend", key_entry(QUERY, "?", "query"), key_entry(EVIDENCE, "✓", "observed"))


def cells_of(scenario: NetworkScenario, network: Network) -> dict[int, Cell] | None:
    """The places that the scenario gives its nodes, if it gives them all one."""
    nodes = scenario.nodes
    cells = {variable.number: at for variable in network if (at := nodes[variable.name].at)}
    return cells if len(cells) == len(network) else None


def arrow_along(points: Sequence[Point]) -> str:
    """A path through the points, with a head at the last."""
    *_, before, (x, y) = points
    turn = math.atan2(y - before[1], x - before[0])
    barbs = [(x - 11 * math.cos(turn + side), y - 11 * math.sin(turn + side)) for side in (-0.45, 0.45)]
    strokes = (points, [barbs[0], (x, y), barbs[1]])
    return "".join("M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in own) for own in strokes)


class Diagram:
    """A compact one shows only names. `parents` chooses the nodes and arcs, where they are not all to be drawn."""

    def __init__(
        self,
        network: Network,
        cells: Mapping[int, Cell] | None = None,
        compact: bool = False,
        parents: Mapping[int, Sequence[int]] | None = None,
    ) -> None:
        self.network, self.compact = network, compact
        self.parents = parents or {variable.number: variable.parents for variable in network}
        cells, bends = ({X: cells[X] for X in self.parents}, {}) if cells else layered(self.parents)
        self.rows = {X: 0 if compact else min(len(network[X].states), STATES_DRAWN) for X in self.parents}
        names = [text_width(clip(network[X].name, 16), 16) + (14 if compact else 30) for X in self.parents]
        states = [text_width(clip(x, 11)) + 78 for X in self.parents for x in network[X].states[: self.rows[X]]]
        self.width = math.ceil(max(names + states))

        tallest: dict[int, int] = {}
        for X, (_, row) in cells.items():
            tallest[int(row)] = max(tallest.get(int(row), 0), self.height(X))
        pitches = [tallest.get(row, 0) + GAP for row in range(max(tallest) + 1)]

        def corner(cell: Cell) -> Point:
            row, within = divmod(cell[1], 1)
            y = sum(pitches[: int(row)]) + within * pitches[int(row)]
            return round(MARGIN + cell[0] * (self.width + GAP - 8)), round(MARGIN + y)

        def lane(cell: Cell) -> list[Point]:
            x, y = corner(cell)
            return [(x + self.width / 2, y), (x + self.width / 2, y + pitches[int(cell[1])] - GAP)]

        self.corners = {X: corner(cell) for X, cell in cells.items()}
        self.bends: dict[Arc, list[Point]] = {
            arc: [p for cell in own for p in lane(cell)] for arc, own in bends.items()
        }

    def height(self, X: int) -> int:
        return HEAD + ROW * self.rows[X] + 3 * (not self.compact)

    def edge_point(self, X: int, towards: Point) -> Point:
        """Where an arc meets a card: on its top or bottom if the other end lies beyond those, or else on its side."""
        (left, top), height = self.corners[X], self.height(X)
        middle = left + self.width / 2
        if top - 4 <= towards[1] <= top + height + 4:
            return left + self.width * (towards[0] > middle), top + height / 2
        lean = max(-0.42, min(0.42, (towards[0] - middle) / self.width / 3))
        return middle + lean * self.width, top + height * (towards[1] > top)

    def arrow(self, parent: int, child: int) -> Element:
        def centre(X: int) -> Point:
            return self.corners[X][0] + self.width / 2, self.corners[X][1] + self.height(X) / 2

        between = self.bends.get((parent, child), [])
        points = [self.edge_point(parent, [*between, centre(child)][0]), *between]
        return tag("path.arc", d=arrow_along([*points, self.edge_point(child, [centre(parent), *between][-1])]))

    def row_box(self, X: int, state: int) -> dict[str, float]:
        x, y = self.corners[X]
        return {"x": x + 3, "y": y + HEAD + ROW * state, "width": self.width - 6, "height": ROW}

    def beliefs(self, beliefs: Mapping[int, Vector]) -> list[Element]:
        """Bars and numbers: for `picture` as they are, or for a slot in it if they change from step to step."""
        shapes = []
        for X, belief in beliefs.items():
            for state, p in enumerate(belief[: self.rows[X]].tolist()):
                box = self.row_box(X, state)
                bar = box | {"y": box["y"] + 1, "width": round(p * box["width"], 1), "height": ROW - 2}
                at = {"x": box["x"] + box["width"] - 3, "y": box["y"] + ROW / 2}
                shapes += [tag("rect.share.answer", **bar), tag("text.chance.answer", chance(p, 3), **at)]
        return shapes

    def face(self, X: int, query: int | None, evidence: Evidence, editable: bool) -> list[Element]:
        variable, (x, y) = self.network[X], self.corners[X]

        def button(label: str, edit: tuple[str, ...], box: Mapping[str, float]) -> Element:
            return tag("rect.target", **box, role="button", tabindex=0, aria_label=label, data_edit=edit)

        title = clip(variable.name, 16) + " ?" * (query == X and not self.compact)
        parts = [tag(f"text.title.{role(X, query, evidence)}", title, x=x + self.width / 2, y=y + HEAD / 2 + 1)]
        head = {"x": x, "y": y, "width": self.width, "height": HEAD}
        parts += [button(f"Ask about {variable.name}", ("ask_about", variable.name), head)] * editable
        for place, state in enumerate(variable.states[: self.rows[X]]):
            box, seen = self.row_box(X, place), evidence.get(X) == place
            words = "✓ " * seen + clip(state, 11) + " …" * (place + 1 == STATES_DRAWN < len(variable.states))
            parts.append(tag("text" + f".seen.{EVIDENCE}" * seen, words, x=box["x"] + 3, y=box["y"] + ROW / 2))
            label = f"{'Take back' if seen else 'Observe'} {variable.name} = {state}"
            parts += [button(label, ("toggle_evidence", variable.name, state), box)] * editable
        return parts

    def picture(
        self,
        query: int | None,
        evidence: Evidence,
        beliefs: Iterable[Node] = (),
        lit: Mapping[int, Collection[int]] = {},
        faded: Mapping[int, Collection[int]] = {},
        picked: Mapping[tuple[int, int], Collection[int]] = {},
        editable: bool = True,
        locked: Collection[int] = (),
    ) -> Element:
        """`lit` and `faded` give the frames for each node, and `picked` for each node and state.

        Nodes that are `locked` take no clicks, even where the others do.
        """
        cards, faces, veils = [], [], []
        for X, (x, y) in self.corners.items():
            box = {"x": x, "y": y, "width": self.width, "height": self.height(X), "rx": 7}
            shine = frame_ranges(lit[X]) if X in lit else None
            name = tag("title", self.network[X].name)
            cards.append(tag(f"rect.card.{role(X, query, evidence)}", name, **box, data_lit=shine, data_follow=True))
            faces += self.face(X, query, evidence, editable and X not in locked)
            veils += [tag("rect.veil", **box, data_shown=frame_ranges(faded[X]))] if X in faded else []
        picks = [
            tag("rect.pick", **self.row_box(X, state), rx=4, data_shown=frame_ranges(frames))
            for (X, state), frames in picked.items()
            if state < self.rows[X]
        ]
        arcs = (self.arrow(parent, child) for child, own in self.parents.items() for parent in own)
        lanes = [x for own in self.bends.values() for x, _ in own]
        width = max([x + self.width for x, _ in self.corners.values()] + lanes) + MARGIN
        height = max(y + self.height(X) for X, (_, y) in self.corners.items()) + MARGIN
        return viewport("svg.bayes-net", width, height, "The network", *arcs, *cards, *beliefs, *picks, *faces, *veils)


def role(X: int, query: int | None, evidence: Evidence) -> str:
    return QUERY if query == X else EVIDENCE if X in evidence else "ink"
