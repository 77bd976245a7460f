"""The bayes demo's stage: the network, beside the working."""

from collections.abc import Collection, Mapping

from core.bayes import elimination, enumeration, factors, ordering
from core.bayes.network import ImpossibleEvidence
from drawing.bayes.diagram import HIDDEN, Diagram, cells_of, legend
from drawing.bayes.loops import draw_loops
from drawing.bayes.steps import ELIMINATION, ENUMERATION, TERMS_SHOWN, Steps
from drawing.markup import Element, Node, frame_ranges, meter, scroller, slot, tag
from drawing.show import Frame, Show
from drawing.zooming import zoom_buttons
from scenarios.bayes.exact import BayesScenario, Planned, TooLarge
from scenarios.words import clip, count, large


def draw(scenario: BayesScenario) -> Show:
    planned, enumerating = scenario.planned(), scenario.method == "enumeration"
    network, X, e, notices = planned.question
    cells = cells_of(scenario, network)
    diagram = Diagram(network, cells)
    pseudocode = ENUMERATION if enumerating else ELIMINATION
    sources = (enumeration,) if enumerating else (elimination, factors, ordering)
    try:
        if scenario.method == "topology":
            return draw_loops(planned, cells)
        run = planned.run(enumerating)
    except (TooLarge, ImpossibleEvidence) as refusal:
        offer = tag("button.editing", "Estimate it by sampling", data_edit=("open_in_sampling",))
        ways_out = [tag("div", offer), order_strip(planned, {})] if isinstance(refusal, TooLarge) else []
        waiting = Frame("refused", "There is no exact answer to show.")
        return Show(stage(diagram.picture(X, e), *ways_out), [waiting], pseudocode, sources, refusal=str(refusal))

    beliefs = {X: run.posterior} | planned.question.posteriors([Y for Y in range(len(network)) if Y != X])
    if len(beliefs) < len(network):
        lacking = count(len(network) - len(beliefs), "node")
        notices = [*notices, f"To keep the page quick, no posterior is shown for {lacking}. Ask about one to try it."]
    steps = Steps(run)
    steps.begin()
    if enumerating:
        beside = [scroller("div.grows", "The terms", slot("working", "div.factors"), steps.enumerate())]
    else:
        steps.eliminate()
        beside = [order_strip(planned, steps.active), scroller("div.grows", "Factors", slot("working", "div.factors"))]
    picture = diagram.picture(X, e, diagram.beliefs(beliefs), steps.lit, steps.faded, steps.picked)
    pace = f"Only some of the {len(run.terms):,} terms are steps" * (len(run.terms) > TERMS_SHOWN)
    roomy = planned.plan.largest <= 8 and len(steps.relevant) <= 8
    return Show(stage(picture, *beside, roomy=roomy), steps.frames, pseudocode, sources, notices=notices, pace=pace)


def stage(picture: Element, *beside: Node, roomy: bool = False) -> Element:
    hint = tag("span.hint.editing", "Click a state or a name.")
    strip = tag("div.strip", legend(), hint, zoom_buttons("network"))
    left = tag("div.column.zooms", strip, picture, data_thumbnail=True)
    return tag("div.bayes.split" + ".roomy" * roomy, left, tag("div.column", tag("div.strip", slot("quick")), *beside))


def order_strip(planned: Planned, active: Mapping[int, Collection[int]]) -> Element:
    """The order as buttons, and its largest factor beside the heuristic's."""
    network, ours, best = planned.question.network, planned.plan, planned.heuristic

    def chip(Y: int) -> Element:
        name, chosen = network[Y].name, Y in planned.chosen
        return tag(
            "button",
            clip(name, 16),
            title="Leave it to the heuristic" if chosen else "Eliminate this one next",
            aria_pressed=str(chosen).lower(),
            data_edit=("toggle_order", name),
            data_lit=frame_ranges(active.get(Y, ())),
            data_follow=True,
        )

    def cost(colour: str, whose: str, rows: int) -> Element:
        share = meter(rows / max(ours.largest, best.largest))
        return tag(f"div.cost.answer.{colour}", tag("span", whose), tag("div", share, tag("b", f"{large(rows)} rows")))

    costs = [cost(HIDDEN, "Your largest factor", ours.largest)] * bool(planned.chosen)
    costs.append(cost("muted", "The heuristic’s" if planned.chosen else "Largest factor", best.largest))
    hint = tag("span.hint.editing", "Click to choose your own.") if len(ours.order) > 1 else None
    chips = scroller("div.order", "Order of elimination", tag("b", "Order"), *map(chip, ours.order), hint)
    return tag("div", chips if ours.order else None, *costs)
