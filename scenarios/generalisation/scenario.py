"""Which experiment is run, and on what sample."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from core.arrays import dice
from core.generalisation.worlds import labelled_sample, measured_sample
from core.refusal import Refusal
from scenarios.base import Part, Seed
from scenarios.generalisation.growth import GrowthRun, grow
from scenarios.generalisation.polynomial import PolynomialRun, raise_degree
from scenarios.generalisation.separators import SeparatorsRun, find_separators
from scenarios.points import PointScenario

Experiment = Literal["growth", "separators", "polynomial"]
USUAL_SAMPLE: dict[str, dict[str, float]] = {"separators": {"size": 8}, "polynomial": {"size": 10, "noise": 0.25}}


class Sample(Part):
    """The settings that training points are drawn from."""

    experiment: Experiment = "growth"
    size: int = Field(100, ge=2, le=500, title="Sample size")
    noise: float = Field(0.0, ge=0, le=0.5, title="Noise")
    seed: Seed = 0

    def drawn(self) -> dict[str, Any]:
        if self.experiment == "separators":
            points, positive = labelled_sample(self.size, self.noise, dice(self.seed))
            return {"points": points.tolist(), "labels": positive.tolist()}
        if self.experiment == "polynomial":
            return {"points": measured_sample(self.size, self.noise, dice(self.seed)).tolist()}
        return {"points": (), "labels": ()}


def sample_in(values: dict[str, Any]) -> Sample:
    return Sample.checked({key: values[key] for key in Sample.model_fields if key in values})


class GeneralisationScenario(Sample, PointScenario):
    demo: Literal["generalisation"] = "generalisation"
    trials: int = Field(20, ge=1, le=40, title="Seeds to average over")
    lines: int = Field(12, ge=2, le=40, title="Lines to find")
    max_degree: int = Field(12, ge=0, le=20, title="Highest degree")

    @model_validator(mode="before")
    @classmethod
    def has_points(cls, values: Any) -> Any:
        """Where no points are given they are drawn, and then kept like any others, to be edited."""
        if not isinstance(values, dict):
            return values
        values = USUAL_SAMPLE.get(str(values.get("experiment")), {}) | values
        sample = sample_in(values)
        if "points" not in values and not values.get("table"):
            values = sample.drawn() | values
        if sample.experiment == "polynomial" and isinstance(values.get("points"), list | tuple):
            values["labels"] = [1] * len(values["points"])  # measurements have no class
        return values

    def but(self, **changes: object) -> Self:
        """Another size, noise or seed draws another sample, unless the points come from a table."""
        if self.table or sample_in(self.fields() | changes) == sample_in(self.fields()):
            return super().but(**changes)
        return self.afresh("points", "labels", "axes", "classes", "window", **changes)

    @property
    def is_edited(self) -> bool:
        drawn = self.afresh("points", "labels", "axes")
        return bool(self.table) or (self.points, self.labels) != (drawn.points, drawn.labels)

    def solve(self) -> GrowthRun | SeparatorsRun | PolynomialRun:
        if self.experiment == "separators":
            own_world = bool(self.table) or self.classes != PointScenario.model_fields["classes"].default
            return find_separators(self.two_classes(), own_world, self.noise, self.seed, self.lines)
        if self.table:
            raise Refusal("Only the separators take a table of labelled points. Set “experiment” to “separators”.")
        if self.experiment == "polynomial":
            return raise_degree(self.labelled_points(), self.noise, self.seed, self.max_degree)
        if self.points:
            raise Refusal("A growing sample draws its own points. Remove “points”, or choose another “experiment”.")
        return grow(self.size, self.noise, self.seed, self.trials)
