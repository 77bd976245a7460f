"""The HMM demo's show, for whichever view is chosen."""

from dataclasses import replace

from core.refusal import Refusal
from drawing.hmm import filtering, learning, matrices, maze, smoothing, trellis
from drawing.show import Show
from scenarios.hmm import HmmScenario

VIEWS = {
    "filtering": filtering.draw,
    "smoothing": smoothing.draw,
    "viterbi": trellis.draw,
    "matrices": matrices.draw,
    "learning": learning.draw,
}


def draw(scenario: HmmScenario) -> Show:
    """A view that has no answer gives way to filtering, where the evidence can be put right."""
    run = scenario.filter_while_possible()

    def drawn(view: str) -> Show:
        return maze.draw(run, view) if scenario.maze and view in maze.VIEWS else VIEWS[view](run)

    if run.impossible:
        return drawn("filtering")
    if not run.evidence and scenario.view not in ("filtering", "learning"):
        notice = "This view needs evidence, so prediction is shown. Click + to add a day."
        return replace(drawn("filtering"), notices=[*run.notices, notice])
    try:
        return drawn(scenario.view)
    except Refusal as refusal:
        return replace(drawn("filtering"), refusal=str(refusal))
