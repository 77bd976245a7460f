"""The sentence and the arithmetic of each step. One state with one sensor gets numbers; more get matrices."""

import numpy as np

from core.arrays import Matrix, Vector
from core.kalman.model import deviations
from drawing.kalman.traces import MEASUREMENT, POSTERIOR, PREDICTION, PRIOR, SMOOTHED
from drawing.markup import Element, tag
from drawing.maths import aside, factor, line, number, term, vector
from drawing.show import Telling
from scenarios.kalman.scenario import KalmanRun
from scenarios.words import count

PSEUDOCODE = (
    "μ, Σ ← the prior",
    "for each measurement z:",
    "    μ⁻ ← Fμ;  P ← FΣFᵀ + Q",
    "    K ← PHᵀ(HPHᵀ + R)⁻¹",
    "    μ ← μ⁻ + K(z − Hμ⁻)",
    "    Σ ← (I−KH)P(I−KH)ᵀ + KRKᵀ",
    "smooth, from the last step back",
)


def numbers(values: Vector, most: int = 4) -> str:
    return number(values.item()) if len(values) == 1 else vector(values.tolist(), most)


def variances(cov: Matrix) -> str:
    return numbers(deviations(cov) ** 2)


def bracketed(text: str) -> str:
    return f"({text})" if text.startswith("−") else text


def times(coefficient: float, power: str = "") -> str:
    """A factor of 1 is left out, as the book leaves it out of the random walk."""
    return "" if coefficient == 1 else f"{factor(coefficient)}{power} × "


class Story:
    def __init__(self, run: KalmanRun) -> None:
        self.run, self.model, self.steps = run, run.model, run.filtering
        self.scalar = run.model.H.size == 1
        self.spread = "variance" if len(run.model.F) == 1 else "variances"

    def belief(self, step: int) -> tuple[Vector, Matrix]:
        return (self.steps.mean[step - 1], self.steps.cov[step - 1]) if step else (self.model.mean, self.model.cov)

    def stated(self, colour: str, mean: Vector, cov: Matrix) -> Element:
        return line(term(colour, f"μ = {numbers(mean)}"), f",  with {self.spread} ", term(colour, variances(cov)))

    def opening(self) -> Telling:
        say = (
            "Before any measurement, the belief about the state is the prior: a Gaussian with mean μ and covariance Σ."
        )
        hint = aside("F moves the state and adds noise Q. H turns it into a measurement z, with noise R.")
        return say, [self.stated(PRIOR, *self.belief(0)), hint], 0

    def predicting(self, step: int) -> Telling:
        (mean, cov), predicted, P = self.belief(step - 1), self.steps.predicted[step - 1], self.steps.P[step - 1]
        noise = "process noise adds to the uncertainty" if self.model.Q.any() else "there is no process noise to add"
        say = f"Predict step {step:,}: the model carries the belief forward, and {noise}."
        new_mean, new_spread = term(PREDICTION, numbers(predicted)), term(PREDICTION, variances(P))
        if len(mean) > 1:
            moved = line("μ⁻ = Fμ = F ", term(PRIOR, numbers(mean)), " = ", new_mean)
            return say, [moved, line("P = FΣFᵀ + Q,  with variances ", new_spread)], 2
        F, Q = self.model.F.item(), number(self.model.Q.item())
        moved = line(f"μ⁻ = Fμ = {factor(F)} × ", term(PRIOR, factor(mean.item())), " = ", new_mean)
        widened = line(f"P = F²Σ + Q = {factor(F)}² × ", term(PRIOR, variances(cov)), f" + {Q} = ", new_spread)
        return say, [moved, widened], 2

    def measuring(self, step: int) -> Telling:
        t, seen = step - 1, ~np.isnan(self.run.readings[step - 1])
        z, innovation = self.run.readings[t, seen], self.steps.innovation[t, seen]
        expected = term(PREDICTION, bracketed(numbers(self.model.H[seen] @ self.steps.predicted[t])))
        surprise = line("z − Hμ⁻ = ", term(MEASUREMENT, numbers(z)), " − ", expected, f" = {numbers(innovation)}")
        if not self.scalar:
            who = "The measurement arrives" if seen.all() else f"Only {len(z)} of the {len(seen)} readings came"
            S = variances(self.steps.S[t][np.ix_(seen, seen)])
            gain = line(f"K = PHᵀS⁻¹,  where S = HPHᵀ + R has {'variances' if len(z) > 1 else 'variance'} {S}")
            return f"{who}. The gain K says how far each state should follow the surprise.", [surprise, gain], 3
        H, K = self.model.H.item(), self.steps.K[t].item()
        P, R = term(PREDICTION, variances(self.steps.P[t])), term(MEASUREMENT, variances(self.model.R))
        if not H:
            verdict = "With H = 0 it says nothing about the state, so it gets no weight"
        elif abs(K * H - 0.5) < 1e-9:
            verdict = "It is exactly as certain as the prediction, so each gets half the weight"
        else:
            verdict = f"It is {'more' if K * H > 0.5 else 'less'} certain than the prediction, so it gets "
            verdict += f"{'more' if K * H > 0.5 else 'less'} of the weight"
        formula = "P / (P + R)" if H == 1 else "HP / (H²P + R)"
        gain = line(f"K = {formula} = {times(H)}", P, f" / ({times(H, '²')}", P, " + ", R, f") = {number(K)}")
        return f"The measurement is {numbers(z)}. {verdict}.", [surprise, gain], 3

    def updating(self, step: int) -> Telling:
        t, (mean, cov) = step - 1, self.belief(step)
        seen, K = ~np.isnan(self.run.readings[t]), self.steps.K[t]
        if not seen.any():
            say = f"Step {step:,} has no measurement, so the prediction is the posterior, with all its uncertainty."
            return say, [line("K = 0,  so μ = μ⁻ and Σ = P"), self.stated(POSTERIOR, mean, cov)], 4
        say = f"Update step {step:,}: the mean moves towards the measurement, and the uncertainty shrinks."
        if not K.any():
            say = f"Update step {step:,}: the gain is 0, so the measurement changes nothing."
        start = ("μ = μ⁻ + K(z − Hμ⁻) = ", term(PREDICTION, numbers(self.steps.predicted[t])))
        new_mean, new_spread = term(POSTERIOR, numbers(mean)), term(POSTERIOR, variances(cov))
        P, innovation = term(PREDICTION, variances(self.steps.P[t])), self.steps.innovation[t, seen]
        if not self.scalar:
            moved = line("μ = μ⁻ + K × ", bracketed(numbers(innovation)), " = ", new_mean)
            return say, [moved, line(f"Σ has {self.spread} ", new_spread, ",  from ", P)], 4
        gain, kept = factor(K.item()), number(1 - (K @ self.model.H).item())
        moved = line(*start, f" + {gain} × {factor(innovation.item())} = ", new_mean)
        R = term(MEASUREMENT, variances(self.model.R))
        return say, [moved, line(f"Σ = (1 − KH)²P + K²R = {kept}² × ", P, f" + {gain}² × ", R, " = ", new_spread)], 4

    def smoothing(self, step: int) -> Telling:
        t, (C, means, covs), (mean, cov) = step - 1, self.run.smoothing, self.belief(step)
        say = f"Smooth step {step:,}: later measurements corrected the next step, and part of that passes back."
        shift, new_mean = means[t + 1] - self.steps.predicted[t + 1], term(SMOOTHED, numbers(means[t]))
        rule = ("μ", tag("sup", "s"), " = μ + C(next μ", tag("sup", "s"), " − next μ⁻) = ")
        if len(mean) == 1:
            working = (term(POSTERIOR, numbers(mean)), f" + {factor(C[t].item())} × {factor(shift.item())}")
            moved = line(*rule, *working, " = ", new_mean)
        else:
            moved = line(*rule, f"μ + C × {numbers(shift)} = ", new_mean)
        narrowed = (term(SMOOTHED, variances(covs[t])), ",  from ", term(POSTERIOR, variances(cov)))
        return say, [moved, line(f"C = ΣFᵀ(next P)⁻¹;  {self.spread} ", *narrowed)], 6

    def ending(self, smoothed: bool) -> Telling:
        last = len(self.run.readings)
        mean, cov = self.belief(last)
        maths = [self.stated(POSTERIOR if last else PRIOR, mean, cov)]
        if self.run.refusal:
            return f"Filtering stops before step {last + 1:,}, which has no answer.", maths, 3
        if not last:
            return "There are no measurements, so the belief is still the prior. Add one to update it.", maths, 1
        estimate = numbers(mean, 6) + f", with variance {variances(cov)}" * (len(mean) == 1)
        note = "The last step has nothing after it, so there the smoothed and filtered estimates agree."
        say = f"The measurements end after {count(last, 'step')}. The estimate is {estimate}."
        return say, maths + [aside(note)] * smoothed, 6 if smoothed else 5
