"""A continuous variable: normally distributed, with a mean and a standard deviation for each state of its parent."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Integers, Vector
from core.bayes.factors import Factor
from core.bayes.network import Variable


@dataclass(frozen=True, eq=False)
class Gaussian(Variable):
    """It has no children, and it is observed. Its one state stands for the observed value."""

    means: Vector
    deviations: Vector
    value: float

    @cached_property
    def factor(self) -> Factor:
        """The density at the observed value, where a discrete variable has a probability."""
        z = (self.value - self.means) / self.deviations
        log_density = -(z**2) / 2 - np.log(self.deviations * np.sqrt(2 * np.pi))
        return Factor((*self.parents, self.number), log_density[:, None])

    def draw(self, parent: Integers, u: Vector) -> Vector:
        from scipy.special import ndtri  # slow to load, and no discrete network needs it

        values: Vector = self.means[parent] + self.deviations[parent] * ndtri(u)
        return values
