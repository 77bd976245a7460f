"""The wumpus demo's show, in the view that the scenario chooses."""

from core.refusal import Refusal
from core.wumpus.world import conflicts
from drawing.show import Frame, Show
from drawing.wumpus.board import board, hint_for, stage
from drawing.wumpus.game import draw_game
from drawing.wumpus.joint import draw_joint
from drawing.wumpus.summing import PSEUDOCODE, SOURCES, draw_sum
from drawing.wumpus.work import draw_work
from scenarios.wumpus import WumpusScenario
from scenarios.wumpus.runs import GameRun, JointRun, WorkRun


def draw(scenario: WumpusScenario) -> Show:
    try:
        run = scenario.solve()
    except Refusal as refusal:
        world = scenario.world
        marked = {square for breezy, others in conflicts(world).items() for square in (breezy, *others)}
        picture = stage(board(world, scenario.query, {}, marked), hint_for(world))
        waiting = Frame("refused", "The sum starts again as soon as the board allows it.")
        return Show(picture, [waiting], PSEUDOCODE, SOURCES, refusal=str(refusal))
    match run:
        case GameRun():
            return draw_game(run, scenario)
        case JointRun():
            return draw_joint(run, scenario.query)
        case WorkRun():
            return draw_work(run)
    return draw_sum(run)
