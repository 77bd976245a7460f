"""The followed number over time and, below it, how far each sampler is from the exact belief."""

from typing import NamedTuple

from drawing.charts import Figure, Trace, axis, dots, figure, rounded, stroke, trace
from drawing.markup import Element, key_entry, tag
from scenarios.dbn.run import SAMPLERS, DbnRun
from scenarios.words import clip


class Look(NamedTuple):
    name: str
    colour: str
    symbol: str
    mark: str
    dash: str = "solid"


LOOKS = {
    "exact": Look("Exact", "c0", "circle", "●"),
    "assuming": Look("", "c6", "triangle-up", "▲", "dash"),
    "weighting": Look("Likelihood weighting", "c1", "square", "■", "dot"),
    "particles": Look("Particle filtering", "c3", "diamond", "◆"),
}


def assumption(run: DbnRun) -> str:
    """If Broken stays false"""
    held = ((run.question.dbn.variable(Y), y) for Y, y in run.question.assumed.items())
    first, *others = (f"{clip(variable.name, 12)} stays {clip(variable.states[y], 10)}" for variable, y in held)
    return f"If {first}" + f" (and {len(others)} more)" * bool(others)


class Timeline:
    def __init__(self, run: DbnRun, method: str, subject: str) -> None:
        self.run, self.subject = run, subject
        beliefs = {"exact": run.beliefs("exact")}
        beliefs |= {"assuming": run.assuming} if method == "exact" else {name: run.beliefs(name) for name in SAMPLERS}
        self.upper = {name: list(map(run.question.followed, own)) for name, own in beliefs.items() if own}
        self.lower = {
            name: run.errors(name) if run.exact else [day.effective for day in run.sampled[name]]
            for name in SAMPLERS
            if method != "exact"
        }

    def legend(self) -> Element:
        names = {name: LOOKS[name].name or assumption(self.run) for name in [*self.upper, *self.lower]}
        return tag(
            "div.legend", *(key_entry(LOOKS[name].colour, LOOKS[name].mark, text) for name, text in names.items())
        )

    def figure(self) -> Figure:
        days, values = self.run.days, self.run.question.values

        def course(uid: str, name: str, y: list[float], **more: str) -> Trace:
            look, size = LOOKS[name], 11 if days <= 20 else 7 if days <= 50 else 4
            style = {
                "line": stroke(look.colour, 2 if name in SAMPLERS else 3, look.dash),
                "marker": dots(look.colour, size, look.symbol),
            }
            return trace(uid, range(1, len(y) + 1), rounded(y), "lines+markers", **style, **more)

        lines = [course(name, name, y) for name, y in self.upper.items()]
        lines += [course(f"{name}-below", name, y, yaxis="y2") for name, y in self.lower.items()]
        low, high = min(0, *values), max(1, *values)
        pad, top = (high - low) * 0.06, max([0.01, *(y for own in self.lower.values() for y in own)])
        layout = {
            "xaxis": axis("day", 0.5, days + 0.5, showgrid=False, **({"dtick": 1} if days <= 12 else {})),
            "yaxis": axis(self.subject, low - pad, high + pad),
        }
        if self.lower:
            layout["xaxis"]["anchor"] = "y2"
            layout["yaxis"] |= {"domain": [0.47, 1], "nticks": 4}
            title = "error" if self.run.exact else "effective N"
            layout["yaxis2"] = axis(title, -top * 0.06, top * 1.1, domain=[0, 0.41], nticks=4)
        return figure(lines, 64, 46, **layout)

    def until(self, day: int) -> dict[str, dict[str, int]]:
        lines = self.upper | {f"{name}-below": y for name, y in self.lower.items()}
        return {uid: {"upto": min(day, len(y))} for uid, y in lines.items()}
