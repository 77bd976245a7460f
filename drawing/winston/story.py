"""What each step of procedure W says."""

from collections.abc import Sequence

from core.winston.blocks import PROPERTIES, Block, Link
from core.winston.learning import Change, Turn, most_important
from core.winston.matching import Claim, Difference, Match, Model, pairings, parts_of
from drawing.markup import Element
from drawing.maths import answer, aside, line, term
from scenarios.link_words import claims, demands, faults, observed, stated, value_name
from scenarios.winston import WinstonRun
from scenarios.words import count, listing

Words = tuple[str, list[Element]]

PSEUDOCODE = (
    "model ← the first example",
    "for each later scene:",
    "    match it to the model",
    "    find the differences",
    "    near miss: SPECIALIZE on the one",
    "    example: GENERALIZE on each",
    "classify by the must and must-not links",
)
FORCE_TONES = {"plain": "ink", "must": "c3", "must-not": "c1"}
REASONS = {
    "require-link": "the near miss fails for lack of this alone, so it becomes a must",
    "forbid-link": "the near miss fails for having this alone, so it becomes a must-not",
    "climb-tree": "either shape will do, so the link climbs to the nearest class that holds both",
    "enlarge-set": "colours have no tree to climb, so the new colour joins the set",
    "close-interval": "either size will do, so W allows every size from one to the other",
}
IDLE = {
    "no difference": "Nothing in the graphs tells this miss from the model, so W can learn nothing from it.",
    "several differences": "This is not a near miss: W cannot tell which difference is to blame, so it ignores it.",
    "ambiguous": "Another match is just as good and blames a different link, so W ignores this miss.",
    "nothing new": "The model already rejects this miss for that very difference, so it stays as it is.",
}


def some(phrases: Sequence[str], most: int = 3) -> str:
    return listing(phrases, most) or "none"


def at_most(lines: Sequence[Element], most: int = 3) -> list[Element]:
    return list(lines) if len(lines) <= most else [*lines[: most - 1], aside(f"and {len(lines) - most + 1} more")]


def relations(match: Match, names: str) -> Element:
    rename = str.maketrans(match.letters, names)
    links = [Link(link.kind, link.parts.translate(rename)) for link in match.scene if len(link.parts) == 2]
    return line("Links: ", some([stated(link, Claim("plain")) for link in links], 5))


def demanded(model: Model) -> Element:
    return line("Musts and must-nots: ", some(claims(model, demands(model)), 5))


def opening(number: int, turn: Turn, concept: str) -> Words:
    if turn.idle:
        say = f"Scene {number} is a miss, but there is no model to compare it with yet, so W ignores it."
        return say, [relations(turn.match, turn.match.letters)]
    say = f"Scene {number} is the first example of {concept}, so its graph becomes the model."
    return say, [relations(turn.match, turn.match.letters), aside("No link is a must yet, so any scene would pass.")]


def seeing(intro: str, match: Match, names: str) -> Words:
    return f"{intro}: its graph is read from where the blocks stand.", [relations(match, names)]


def matching(model: Model, match: Match, blocks: Sequence[Block]) -> Words:
    parts, ways = parts_of(model), len(pairings(model, len(blocks)))
    pairs = [
        f"{part} ↔ {f'block {match.letters.index(part) + 1}' if part in match.letters else 'nothing'}" for part in parts
    ]
    pairs += [f"block {n} is left over, as {part}" for n, part in enumerate(match.letters, 1) if part not in parts]
    total = sum(claim.force != "must-not" for claim in model.values())
    say = f"Of {ways} ways to pair the blocks with the model’s parts, this one fits best, structure first."
    kept = aside(
        f"It keeps {total - len(match.unmet)} of the model’s {count(total, 'link')}, parts and properties included."
    )
    return say if ways > 1 else "There is only one way to pair the block with the model.", [
        line(",   ".join(pairs)),
        kept,
    ]


def contrast(model: Model, match: Match, difference: Difference) -> Element:
    here = some([observed(link, match) for link in difference.links], 2 if difference.kind in PROPERTIES else 3)
    if difference.kind in PROPERTIES:
        return line("Here ", answer(here), "; in the model ", some(claims(model, difference.links), 2))
    return line("Only in the scene: " if difference.extra else "Unlike the model: ", answer(here))


def counted(turn: Turn, example: bool) -> list[Difference]:
    return turn.match.differences if example else most_important(turn.match.differences)


def differing(turn: Turn, example: bool) -> Words:
    differences = counted(turn, example)
    lines = [contrast(turn.before, turn.match, difference) for difference in differences]
    if not differences:
        return "The scene does not differ from the model.", [line("Differences: none")]
    if len(differences) < len(turn.match.differences):
        lines.append(aside("Left-of links differ too, but they count only when nothing else does."))
    if example:
        say = f"The example has {count(len(differences), 'difference')} from the model, which must allow for it."
    elif len(differences) == 1:
        say = "There is a single important difference, so this is a near miss."
        if len(differences[0].links) > 1:
            lines.append(aside("Links of one kind that change in the same way count as one difference."))
    else:
        say = f"There are {len(differences)} important differences, and a near miss has only one."
    return say, at_most(lines)


def changing(change: Change, before: Model, match: Match) -> Words:
    kind, lines = change.links[0].kind, []
    for link in change.links:
        old, new = before.get(link), change.model.get(link)
        was = stated(link, old) if old else f"The miss has “{observed(link, match)}”"
        if old and kind in PROPERTIES and change.heuristic != "require-link":
            was = f"{link.parts}: {value_name(kind, old.values)}, and now {value_name(kind, match.scene[link])}"
        now = term(FORCE_TONES[new.force], answer(stated(link, new))) if new else answer("dropped")
        lines.append(line(was, "  →  ", now))
    if kind == "shape" and change.heuristic == "climb-tree" and len(lines) < 3:
        lines.append(aside("The tree: a solid is a block (brick or wedge) or a roller (cylinder or ball)."))
    dropped = "every colour has now been seen" if kind == "colour" else "this example goes against the link"
    reason = REASONS.get(change.heuristic, f"{dropped}, so it cannot matter")
    return f"{change.heuristic.capitalize()}: {reason}.", at_most(lines)


def idling(turn: Turn, example: bool) -> Words:
    say = "The model already allows this example and has no link to drop, so it stays as it is."
    verdict = line(f"The model is unchanged, and {'accepts' if turn.match.accepted else 'rejects'} this scene.")
    return say if example else IDLE[str(turn.idle)], [verdict]


def mistakes(run: WinstonRun) -> str:
    return f"scene{'s' * (len(run.misjudged) > 1)} {listing((place + 1 for place in run.misjudged), 5)}"


def reviewing(run: WinstonRun) -> Words:
    if not run.misjudged:
        return "The scenes have run out. Tried on each again, the final model gets them all right.", [
            demanded(run.model)
        ]
    lines = [
        line(f"Example {place + 1} is rejected: {faults(run.model, run.verdicts[place])[0]}")
        if run.labels[place]
        else line(f"Miss {place + 1} is accepted: it breaks no must or must-not link")
        for place in run.misjudged
    ]
    return f"The final model misjudges {mistakes(run)}, and W never goes back to check.", at_most(lines)


def classifying(run: WinstonRun, concept: str) -> Words:
    verdict, total = run.verdicts[-1], len(demands(run.model))
    if verdict.accepted:
        reason = "it keeps every must and must-not link" if total else "there is no must or must-not link to break"
        say, lines = f"The model says the new scene is {concept}: {reason}.", [demanded(run.model)]
    else:
        say = f"The model says the new scene is not {concept}: it breaks {count(len(verdict.broken), 'link')}."
        lines = at_most([line(fault) for fault in faults(run.model, verdict)], 2)
    if run.misjudged:
        lines.append(aside(f"Take care: this model misjudges {mistakes(run)}, which it was taught."))
    return say, lines
