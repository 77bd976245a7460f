"""The stage and frames of procedure W: the scenes in order, then one of them as blocks and graph beside the model."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from core.winston import blocks, learning, matching
from core.winston.blocks import Link
from core.winston.matching import Claim, Match, Model
from drawing.markup import Element, Node, slot, tag
from drawing.show import Frame, Show
from drawing.winston import story
from drawing.winston.blocks import picture, thumbnail, tools
from drawing.winston.graph import graph, places_for
from scenarios.link_words import demands
from scenarios.winston import WinstonRun, WinstonScenario
from scenarios.words import clip


@dataclass(frozen=True)
class Step:
    name: str
    line: int
    words: story.Words
    scene: int
    match: Match
    model: Model
    lit: Collection[Link] = ()
    before: Model | None = None  # the model, if this step changed it
    numbers: str = ""  # what the blocks are called until they are matched


def meeting(run: WinstonRun, place: int, name: str, intro: str, model: Model, match: Match) -> Iterator[Step]:
    numbers = "".join(str(n + 1) for n in range(len(match.letters)))
    seen, matched = (1, 2) if place < len(run.turns) else (6, 6)
    yield Step(name, seen, story.seeing(intro, match, numbers), place, match, model, numbers=numbers)
    parts = [Link("has-part", part) for part in match.letters if part in matching.parts_of(model)]
    yield Step(f"{name} match", matched, story.matching(model, match, run.scenes[place]), place, match, model, parts)


def steps_of(run: WinstonRun, concept: str) -> Iterator[Step]:
    for place, (example, turn) in enumerate(zip(run.labels, run.turns, strict=True)):
        name, model, match, line = f"scene {place + 1}", turn.before, turn.match, 5 if example else 4
        if not model:
            yield Step(name, 0, story.opening(place + 1, turn, concept), place, match, turn.after)
            continue
        intro = f"Scene {place + 1} is {'not ' * (not example)}{concept}, says the teacher"
        yield from meeting(run, place, name, intro, model, match)
        lit = [link for difference in story.counted(turn, example) for link in difference.links]
        yield Step(f"{name} difference", 3, story.differing(turn, example), place, match, model, lit)
        if turn.idle:
            yield Step(f"{name} change 0", line, story.idling(turn, example), place, match, model)
        for n, change in enumerate(turn.changes):
            words = story.changing(change, model, match)
            yield Step(f"{name} change {n}", line, words, place, match, change.model, change.links, model)
            model = change.model

    shown, new = next(iter(run.misjudged), len(run.turns) - 1), len(run.turns)
    lit = run.verdicts[shown].broken if run.misjudged else []
    yield Step("review", 6, story.reviewing(run), shown, run.verdicts[shown], run.model, lit)
    verdict = run.verdicts[new]
    yield from meeting(run, new, "new", "Here is a new scene to classify", run.model, verdict)
    yield Step(
        "verdict", 6, story.classifying(run, concept), new, verdict, run.model, verdict.broken or demands(run.model)
    )


def title(run: WinstonRun, place: int) -> str:
    return "New scene" if place == len(run.turns) else f"{place + 1}. {'Example' if run.labels[place] else 'Miss'}"


def card(run: WinstonRun, place: int, steps: list[Step]) -> Element:
    """A scene in the row along the top, with what came of it once that is known."""
    review = next(n for n, step in enumerate(steps) if step.name == "review")
    own = [n for n, step in enumerate(steps) if step.scene == place]
    done = max(n for n in own if n != review)
    mark = earlier = None
    if place == len(run.turns):
        outcome = "accepted" if run.verdicts[place].accepted else "rejected"
    else:
        turn = run.turns[place]
        used = list(dict.fromkeys(change.heuristic for change in turn.changes))
        unused = "first model" if not turn.idle else "no change" if turn.idle == "nothing new" else "ignored"
        outcome = f"{len(used)} heuristics" if len(used) > 1 else next(iter(used), unused)
        wrong = place in run.misjudged
        mark = tag(
            f"b.mark.answer.{'wrong' if wrong else 'c2'}", "✗ wrong" if wrong else "✓", data_shown=(review, None)
        )
        if place:
            label = f"Teach scene {place + 1} earlier"
            edit = ("move_scene", place, place - 1)
            earlier = tag("button.small.editing", "⇄", data_edit=edit, aria_label=label, title=label)
    return tag(
        "div.scene",
        tag("b", title(run, place)),
        thumbnail(run.scenes[place], title(run, place)),
        tag("span.outcome", tag("span.answer", outcome, data_shown=(done, None))),
        mark,
        earlier,
        data_lit=[edge for n in own for edge in (n, n + 1)],
        data_follow=True,
    )


def draw(scenario: WinstonScenario) -> Show:
    run = scenario.solve()
    steps = list(steps_of(run, clip(scenario.concept, 24)))
    most = max(map(len, run.scenes))
    places = places_for(run.scenes[run.labels.index(True)], most)

    def slots(step: Step) -> dict[str, list[Node]]:
        match, lit = step.match, step.lit
        scene = {link: Claim("plain", values) for link, values in match.scene.items()}
        lacking = {
            link: Claim("plain")
            for link in match.unmet
            if link in lit and (link.kind == "has-part" or (len(link.parts) == 2 and {*link.parts} <= {*match.letters}))
        }
        names = dict(zip(match.letters, step.numbers, strict=False))
        return {
            "title": [title(run, step.scene)],
            "blocks": [picture(run.scenes[step.scene], step.numbers or match.letters)],
            "tools": tools(step.scene),
            "scene": graph(scene, places, "The scene’s graph", lit, lacking, names),
            "model": graph(step.model, places, "The model’s graph", lit, step.before or {}, {}),
        }

    cards = (card(run, place, steps) for place in range(len(run.scenes)))
    key = tag("span.key", tag("span.must", "must"), tag("span.must-not", "must not"))
    stage = tag(
        "div.winston",
        tag("div.scenes.scrolls", *cards, tabindex=0, role="group", aria_label="The scenes in order"),
        tag(
            "div.panel",
            tag("div.caption", slot("title", "h2"), tag("span.hint.editing", "Click a block to change it")),
            slot("blocks", "div.room"),
            slot("tools", "div.tools.editing"),
        ),
        tag("div.panel", tag("div.caption", tag("h2", "Its graph")), slot("scene", "div.graph")),
        tag(
            "div.panel.learned",
            tag("div.caption", tag("h2", "The model"), key),
            slot("model", "div.graph"),
            data_thumbnail=True,
        ),
        style=f"--parts:{most}",
    )
    frames = [Frame(step.name, *step.words, step.line, slots(step)) for step in steps]
    return Show(stage, frames, story.PSEUDOCODE, (learning, matching, blocks))
