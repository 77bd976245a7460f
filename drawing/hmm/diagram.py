"""The state diagram, with each state filled as far as it is believed."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

from core.arrays import Matrix, Vector
from drawing.hmm.steps import ALL_BARS, leading
from drawing.markup import Element, Node, meter, slot, svg, tag, tone, xy
from drawing.maths import chance, number
from scenarios.words import clip

WIDTH = 400
MOST_STATES = 4  # beyond this the arrows' labels collide, and bars take over
SOME_BARS = 12


def text(name: str, words: str, at: complex) -> Element:
    return tag(name, words, x=round(at.real), y=round(at.imag))


class Diagram:
    """Points are complex numbers, which makes turning and stepping along a direction one operation each."""

    def __init__(self, states: Sequence[str], transition: Matrix) -> None:
        self.states = states
        self.transition = transition
        n = len(states)
        self.radius = {3: 44, 4: 42}.get(n, 52)
        self.height = 190 if n <= 2 else 400
        self.centre = complex(WIDTH / 2, self.height / 2 + 22 * (n <= 3))
        first = {2: math.pi, 4: -0.75 * math.pi}.get(n, -math.pi / 2)
        reach = {1: 0, 2: 118, 3: 118}.get(n, 146)
        self.places = [self.centre + cmath.rect(reach, first + 2 * math.pi * i / n) for i in range(n)]

    def picture(self) -> Element:
        if len(self.states) > MOST_STATES:
            return slot("belief", "div.bars.scrolls", tabindex=0, role="group", aria_label="Belief")
        arrows = [self.arrow(i, j, float(p)) for (i, j), p in np.ndenumerate(self.transition) if p]
        description = "The states, the chance of each transition, and the belief"
        return svg("svg.states", WIDTH, self.height, description, *arrows, slot("belief", "g"))

    def arrow(self, i: int, j: int, p: float) -> Element:
        start, end, r = self.places[i], self.places[j], self.radius
        if i == j:
            out = -1j if len(self.states) <= 2 else (start - self.centre) / abs(start - self.centre)
            left, right = out * cmath.rect(1, -0.5), out * cmath.rect(1, 0.5)
            tail, head, heading = start + left * r, start + right * (r + 2), -right
            curve = f"C{xy(start + left * (r + 50))} {xy(start + right * (r + 50))} {xy(head - heading * 8)}"
            middle = start + out * (r + 36)
        else:
            along = (end - start) / abs(end - start)
            crossing = len(self.states) == 4 and abs(i - j) == 2
            bend = cmath.rect(1, -0.22 if crossing else -0.42)
            tail, head, heading = start + along * bend * r, end - along / bend * (r + 2), along / bend
            control = (tail + head) / 2 - along * 1j * abs(head - tail) * (0.08 if crossing else 0.2)
            curve = f"Q{xy(control)} {xy(head - heading * 8)}"
            t = 0.22 if crossing else 0.5
            middle = (1 - t) ** 2 * tail + 2 * t * (1 - t) * control + t**2 * head
        barbs = f"M{xy(head)}L{xy(head - heading * (14 + 7j))}L{xy(head - heading * (14 - 7j))}z"
        return tag(
            f"g.transition.{tone(i)}",
            tag("path.shaft", d=f"M{xy(tail)}{curve}", stroke_width=round(1.5 + 3 * p, 1)),
            tag("path", d=barbs),
            text("text.haloed", number(p, 2), middle),
        )

    def belief(self, belief: Vector) -> list[Node]:
        shown = leading(belief, ALL_BARS if len(belief) <= ALL_BARS else SOME_BARS)
        return [(self.bar if len(self.states) > MOST_STATES else self.node)(i, float(belief[i])) for i in shown]

    def node(self, i: int, p: float) -> Element:
        at, r = self.places[i], self.radius
        depth = r * (1 - 2 * min(p, 0.9999))
        half = math.sqrt(r * r - depth * depth)
        level = f"M{xy(at + complex(-half, depth))}A{r} {r} 0 {int(p > 0.5)} 0 {xy(at + complex(half, depth))}z"
        return tag(
            f"g.state.{tone(i)}",
            tag("path.level", d=level),
            tag("circle", cx=round(at.real, 1), cy=round(at.imag, 1), r=r),
            text("text", clip(self.states[i], r // 5), at - 12j),
            text("text.large", chance(p, 3), at + 13j),
        )

    def bar(self, i: int, p: float) -> Element:
        return tag(f"div.{tone(i)}", tag("span.term", clip(self.states[i], 16)), meter(p), tag("b", chance(p, 3)))
