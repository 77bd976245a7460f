"""What topology costs: the same elimination on a network and on a polytree cut from it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from core.bayes import ordering, topology
from core.bayes.network import ancestors
from core.bayes.ordering import Plan, plan_for
from core.bayes.topology import as_polytree
from drawing.bayes.diagram import HIDDEN, QUERY, Diagram
from drawing.bayes.layout import Cell, layered
from drawing.bayes.notation import Notation
from drawing.markup import Element, meter, slot, tag
from drawing.maths import answer, line, shortened, term
from drawing.show import Frame, Show
from scenarios.bayes.exact import Planned
from scenarios.words import count, large

PSEUDOCODE = (
    "while a hidden variable is left:",
    "    pick the Y whose product is smallest",
    "    its product spans Y and its neighbours",
    "    those neighbours now share a factor",
    "the cost is the rows of all the products",
)


class Side(NamedTuple):
    key: str
    title: str
    colour: str
    parents: Mapping[int, Sequence[int]]
    plan: Plan


def draw_loops(planned: Planned, cells: Mapping[int, Cell] | None) -> Show:
    question, write = planned.question, Notation(planned.question)
    network, X, e, notices = question
    loopy = {Y: network[Y].parents for Y in ancestors(network, [X, *e])}
    tree = as_polytree(loopy)
    states = {Y: len(network[Y].states) for Y in loopy if Y == X or Y not in e}
    tree_plan = plan_for(([Z for Z in (Y, *own) if Z in states] for Y, own in tree.items()), states, X)
    sides = Side("tree", "Polytree", QUERY, tree, tree_plan), Side("loopy", "This network", HIDDEN, loopy, planned.plan)
    dearest = max(sum(side.plan.sizes) for side in sides)
    cut = arcs(loopy) - arcs(tree)

    def totals(done: int) -> dict[str, list[Element]]:
        spent = {side.key: sum(side.plan.sizes[:done]) for side in sides}
        return {key: [meter(rows / dearest), tag("b", f"{large(rows)} rows so far")] for key, rows in spent.items()}

    def product(side: Side, n: int) -> Element:
        sizes = shortened([str(states[Y]) for Y in sorted(side.plan.scopes[n])], 9)
        words = f"{write.name(side.plan.order[n])} with {count(len(side.plan.scopes[n]) - 1, 'neighbour')}"
        return line(
            term(side.colour, side.title), f": {words}, {' × '.join(sizes)} = ", answer(large(side.plan.sizes[n]))
        )

    def summary(side: Side) -> Element:
        rows = f": the largest factor has {large(side.plan.largest)} rows, and all together "
        return line(term(side.colour, side.title), rows, answer(large(sum(side.plan.sizes))))

    say = f"Cutting {count(cut, 'arc')} leaves a polytree, with one path between any two nodes; we eliminate in both."
    say = say if cut else "The part of this network that matters is a polytree already, so the two are the same."
    frames = [
        Frame(
            "start", say, [line(f"{count(len(loopy), 'node')}; {arcs(tree)} arcs against {arcs(loopy)}")], -1, totals(0)
        )
    ]
    for n in range(len(tree_plan.order)):
        say = f"Elimination {n + 1} builds a factor with a row for each combination of the highlighted nodes’ states."
        frames.append(Frame(f"step {n}", say, [product(side, n) for side in sides], 2, totals(n + 1)))
    exact = question.exact()
    found = "too large to work out" if exact is None else write.distribution(exact)
    sizes = f"{large(planned.plan.largest)} rows, against {large(tree_plan.largest)} in the polytree"
    say = f"The largest factor has {sizes}; {question.asked(0)} is {found}."
    frames.append(Frame("end", say, [summary(side) for side in sides], 4, totals(len(tree_plan.sizes))))

    cells = cells or layered(loopy)[0]

    def panel(side: Side) -> Element:
        lit = {Y: [n + 1 for n, scope in enumerate(side.plan.scopes[:-1]) if Y in scope] for Y in states}
        faded = {Y: range(n + 2, len(frames) - 1) for n, Y in enumerate(side.plan.order)}
        picture = Diagram(network, cells, compact=True, parents=side.parents).picture(X, e, lit=lit, faded=faded)
        return tag(f"div.column.{side.colour}", tag("div.cost", tag("h2.term", side.title), slot(side.key)), picture)

    stage = tag("div.column.bayes", tag("div.strip", slot("quick")), tag("div.pair.grows", *map(panel, sides)))
    return Show(stage, frames, PSEUDOCODE, (ordering, topology), notices=notices)


def arcs(parents: Mapping[int, Sequence[int]]) -> int:
    return sum(map(len, parents.values()))
