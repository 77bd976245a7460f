"""The ID3 demo's stage and frames."""

from collections.abc import Sequence

from core.trees import gain, id3, impurity, pruning
from core.trees.tree import Node
from drawing.markup import Element, scroller, slot, tag
from drawing.markup import Node as Markup
from drawing.show import Frame, Show, Telling
from drawing.trees import details, story
from drawing.trees.curve import draw_curve
from drawing.trees.diagram import Diagram, Schedule, nodes_to_open
from drawing.trees.gains import gains_table
from drawing.trees.tables import comparison, rules
from drawing.trees.wording import ancestry, condition
from drawing.zooming import zoom_buttons
from scenarios.id3 import CurveRun, Id3Scenario, TreeRun

NODES_DRAWN = 320
GAINS_DRAWN = 12_000  # a wide table gets fewer nodes, since each shows a line for every attribute


def draw(scenario: Id3Scenario) -> Show:
    run = scenario.solve()
    if isinstance(run, CurveRun):
        return draw_curve(run)
    budget = min(NODES_DRAWN, GAINS_DRAWN // len(run.data.attributes))
    if len(run.tree.nodes) > budget:
        budget //= 3  # it has to be folded anyway, and then a smaller overview reads better
    diagram = Diagram(run.data, run.tree.root, nodes_to_open(run.tree.root, budget, scenario.folded, scenario.unfolded))
    panels = details.available(run)
    chosen = scenario.detail if scenario.detail in panels else "rows"
    script = Script(run, diagram, panels[chosen][1](run))
    script.grow()
    script.prune()
    path = script.finish()

    tabs = [
        tag("button.tab", title, aria_pressed=str(name == chosen).lower(), data_edit=("set", "detail", name))
        for name, (title, _) in panels.items()
    ]
    tree = diagram.picture(script.schedule, not scenario.hide_gains, path, len(script.frames) - 1)
    stage = tag(
        "div.id3",
        tag(
            "div.column.zooms",
            tag("div.strip", diagram.legend(), slot("quick"), zoom_buttons("tree")),
            tree,
            data_picture=True,
        ),
        tag(
            "div.evidence",
            scroller("div.working", "Gains and rules", slot("working")),
            tag("div.column", tag("div.tabs.editing", *tabs) if len(tabs) > 1 else None, script.detail.panel()),
        ),
    )
    notices = list(run.notices)
    if len(diagram.nodes) < len(run.tree.nodes) and not scenario.folded:
        notices.append(
            f"The tree has {len(run.tree.nodes):,} nodes, so its smaller branches are folded and grow in one step "
            "each. Click a folded test to open it."
        )
    sources = (id3, gain, impurity, *[pruning] * bool(run.tree.checks))
    return Show(stage, script.frames, story.pseudocode(scenario), sources, script.detail.figures(), notices)


class Script:
    """Writes the frames in order, and notes in which of them each node changes."""

    def __init__(self, run: TreeRun, diagram: Diagram, detail: details.Rows) -> None:
        self.run, self.diagram, self.detail = run, diagram, detail
        self.frames: list[Frame] = []
        self.schedule = Schedule()

    def add(self, name: str, node: Node, telling: Telling, working: Sequence[Markup], revealed: bool = False) -> int:
        slots, traces = self.detail.at(node, revealed)
        self.frames.append(Frame(f"{name} {node.path}", *telling, {"working": working, **slots}, traces))
        if name != "end":
            self.schedule.light(node, len(self.frames) - 1)
        return len(self.frames) - 1

    def grow(self) -> None:
        data, scenario, root = self.run.data, self.run.scenario, self.run.tree.root
        criterion = scenario.criterion
        waiting = [gains_table(data, root, criterion, hidden=True)] if root.split else []
        self.add("start", root, story.opening(self.run), waiting)
        for node in self.diagram.nodes:
            if not node.split:
                self.schedule.decided[node] = self.add(
                    "decide", node, story.stopping(data, node, criterion), way_to(node)
                )
                continue
            if scenario.hide_gains:
                self.add(
                    "ask",
                    node,
                    story.asking(data, node, criterion),
                    [gains_table(data, node, criterion, hidden=True)],
                )
            gains = [gains_table(data, node, criterion)]
            self.add("decide", node, story.weighing(data, node, criterion), gains, revealed=True)
            drawn = self.diagram.children(node)
            self.detail.split(node)
            for unseen in (below for child in node.children[len(drawn) :] for below in child.walk()):
                if unseen.split:
                    self.detail.split(unseen)
            self.schedule.decided[node] = self.add("split", node, story.splitting(data, node, len(drawn)), gains, True)

    def prune(self) -> None:
        for check in self.run.tree.checks:
            if check.pruned:
                self.detail.prune(check.node)
            if check.node in self.schedule.decided:
                telling = story.pruning(self.run.data, check, self.run.scenario.significance)
                frame = self.add("prune", check.node, telling, way_to(check.node), revealed=True)
                if check.pruned:
                    self.schedule.pruned[check.node] = frame

    def finish(self) -> list[Node]:
        """The summary, and then the example if there is one. Returns the drawn part of its path."""
        run = self.run
        summary = [*([comparison(run, run.unforced)] if run.unforced else []), *rules(run.data, run.tree)]
        self.add("end", run.tree.root, story.ending(run), summary, revealed=True)
        if run.scenario.example is None:
            return []
        path = run.example_path()
        drawn = [node for node in path if node in self.schedule.decided]
        self.add("example", drawn[-1], story.classifying(run, path), summary)
        return drawn


def way_to(node: Node) -> list[Element]:
    tests = [tag("li", condition(step)) for step in ancestry(node)]
    return [tag("div", tag("h2", "The tests that lead here"), tag("ol.way", *tests), data_screen_only=True)] * bool(
        tests
    )
