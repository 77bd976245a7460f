"""Continuous variables, as users state them."""

from collections.abc import Mapping
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from core.bayes.continuous import Gaussian
from core.refusal import Refusal
from scenarios.base import Name, Part
from scenarios.bayes.network import MAX_STATES, Node
from scenarios.bayes.query import Question
from scenarios.words import quote

MAX_READINGS = 8
FARTHEST = 10_000  # deviations; beyond it a log density swamps the digits of every other term

Level = Annotated[float, Field(ge=-1e9, le=1e9)]
Deviation = Annotated[float, Field(ge=1e-6, le=1e9)]


class Reading(Part):
    name: Name
    parent: Name
    normals: tuple[tuple[Level, Deviation], ...] = Field(min_length=1, max_length=MAX_STATES)  # for each parent state
    value: Level

    def following(self, old: Node, new: Node, renamed: Mapping[tuple[str, str], str]) -> Self:
        """After an edit to its parent. A new state repeats the last one's normal."""
        states = (renamed.get((old.name, state), state) for state in old.states)
        normals = dict(zip(states, self.normals, strict=True))
        return self.but(parent=new.name, normals=[normals.get(state, self.normals[-1]) for state in new.states])

    def added_to(self, question: Question) -> Question:
        means, deviations = np.array(self.normals).T
        if (abs(self.value - means) > FARTHEST * deviations).any():
            raise Refusal(f"{quote(self.name)} is over {FARTHEST:,} deviations from a mean. Widen that deviation.")
        number, parent = len(question.network), next(Y.number for Y in question.network if Y.name == self.parent)
        table, states = np.ones((len(means), 1)), (f"{self.value:.6g}",)
        variable = Gaussian(number, self.name, states, (parent,), table, means, deviations, self.value)
        return question._replace(network=[*question.network, variable], evidence={**question.evidence, number: 0})
