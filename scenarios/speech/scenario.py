"""The speech demo's scenario, and its run."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from core.arrays import Vector, dice
from core.hmm.viterbi import best
from core.logs import log
from core.refusal import Refusal
from core.speech.bigrams import Bigram, bigrams
from core.speech.features import HOP, RATE, Analysis, analyse
from core.speech.words import Match, log_posterior, match
from scenarios.base import Scenario, require_distinct
from scenarios.speech.takes import Take, Training, Word, synthetic_takes, trained
from scenarios.words import listing, quote

MAX_WORDS, MAX_SECONDS = 12, 120
MAX_WORK = 1_400_000  # see SpeechScenario.work
PRIVATE = "Your recordings stay in this tab, and out of links. To share them, tick “Allow recordings in links”."
EXAMPLE = {"yes": "y eh s", "no": "n ow", "stop": "s t aa p", "go": "g ow"}


class SpeechScenario(Scenario):
    demo: Literal["speech"] = "speech"
    words: tuple[Word, ...] = tuple(
        Word(name=name, prior=0.25, takes=synthetic_takes(phones, 1 + 3 * place))
        for place, (name, phones) in enumerate(EXAMPLE.items())
    )
    heard: Take | None = Take(phones="y eh s", seed=100)
    noise: float = Field(0, ge=0, le=1, title="Added noise")
    language: Literal["priors", "bigrams"] = Field("priors", title="Priors")
    text: str = Field("", max_length=5000)
    before: str = Field("", max_length=200)
    states: int = Field(8, ge=1, le=10, title="States in a word")
    rounds: int = Field(5, ge=0, le=20, title="Rounds of Baum-Welch")
    allow_links: bool = Field(False, title="Allow recordings in links")

    @model_validator(mode="after")
    def check(self) -> Self:
        if len(self.words) > MAX_WORDS:
            raise Refusal(f"The recogniser takes at most {MAX_WORDS} words. Use fewer.")
        require_distinct(self.names, "words")
        if sum(take.size for word in self.words for take in word.takes) > MAX_SECONDS * RATE:
            raise Refusal(f"The takes may last {MAX_SECONDS} seconds in all. Use fewer.")
        return self

    @property
    def names(self) -> list[str]:
        return [word.name for word in self.words]

    @property
    def has_recordings(self) -> bool:
        return any(word.recordings for word in self.words) or bool(self.heard and self.heard.samples)

    @property
    def private(self) -> str:
        return PRIVATE * (self.has_recordings and not self.allow_links)

    @property
    def shares(self) -> list[float]:
        """The typed priors, scaled to sum to 1."""
        total = math.fsum(word.prior for word in self.words)
        return [word.prior / (total or 1) for word in self.words]

    @property
    def work(self) -> int:
        """A word's takes are trained side by side, each padded to the longest. A frame costs as much as 3 takes."""
        frames = sum((len(word.takes) + 3) * max(take.size for take in word.takes) // HOP for word in self.words)
        return frames * self.states * (self.rounds + 1)

    def lacking(self) -> str:
        """What is still to be recorded, as a sentence."""
        if len(self.words) < 2:
            return "A recogniser needs at least two words to choose between. Add a word."
        if silent := [quote(word.name) for word in self.words if not word.takes]:
            return f"There is no take of {listing(silent, 4, 'or')} yet. Record or upload one."
        return "" if self.heard else "There is nothing to recognise yet. Say a word, or upload one."

    def factors(self) -> list[list[Bigram]]:
        factors = bigrams(self.text, self.before, self.names)
        if not all(factors):
            raise Refusal(f"{quote(self.names[factors.index([])])} has no word for the bigrams to count. Rename it.")
        return factors

    def solve(self) -> "SpeechRun":
        if (lack := self.lacking()) or not self.heard:
            raise Refusal(lack)
        if self.work > MAX_WORK:
            raise Refusal("Training would take too long. Use fewer rounds, states or takes.")
        factors = self.factors() if self.language == "bigrams" else []
        priors = [math.prod(factor.probability for factor in phrase) for phrase in factors] or self.shares
        if not any(priors):
            raise Refusal("Every prior is 0, so no word can be chosen. Raise one.")
        clean = self.heard.signal()
        signal = clean + self.noise * clean.std() * dice(0).standard_normal(len(clean))
        analysis, trainings = analyse(signal), [trained(word, self.states, self.rounds) for word in self.words]
        matches = [match(training.model, analysis.features) for training in trainings]
        return SpeechRun(self, not self.heard.samples, signal, analysis, trainings, matches, factors, np.array(priors))


@dataclass(frozen=True)
class SpeechRun:
    scenario: SpeechScenario
    synthetic: bool  # the sound that is heard
    signal: Vector
    analysis: Analysis
    trainings: list[Training]
    matches: list[Match]
    factors: list[list[Bigram]]  # none unless the priors come from bigrams
    priors: Vector

    @cached_property
    def log_likelihoods(self) -> Vector:
        return np.array([match.log_likelihood for match in self.matches])

    @cached_property
    def log_posterior(self) -> Vector:
        return log_posterior(self.log_likelihoods, log(self.priors))

    @property
    def winners(self) -> list[int]:
        """More than one if they tie."""
        return np.flatnonzero(best(self.log_posterior)).tolist()

    @property
    def best_fit(self) -> int:
        return int(best(self.log_likelihoods).argmax())

    @property
    def notices(self) -> list[str]:
        words, notices = self.scenario.words, []
        synthetic = [quote(word.name) for word in words if not word.recordings]
        if synthetic and not self.synthetic:
            notices.append(f"A real voice fits synthetic takes badly. Record your own of {listing(synthetic, 4)}.")
        if self.synthetic and len(synthetic) < len(words):
            notices.append("The sound to recognise is still synthetic. Say a word to try your own takes.")
        if any(self.scenario.heard in word.takes for word in words):
            notices.append("This sound is one of the training takes, so it is no fair test.")
        if self.factors and not self.scenario.text.strip():
            notices.append("There is no text to count bigrams in. Type some under “Edit data”.")
        return notices

    def result(self) -> dict[str, Any]:
        names, winner = self.scenario.names, self.winners[0]
        columns = {"log_likelihood": self.log_likelihoods, "prior": self.priors}
        columns["posterior"] = np.exp(self.log_posterior)
        return {
            "word": names[winner],
            "best_fit": names[self.best_fit],
            **{key: dict(zip(names, column.tolist(), strict=True)) for key, column in columns.items()},
            "frames": len(self.analysis.features),
            "alignment": [state + 1 for state in self.matches[winner].path],
        }

    def records(self) -> Iterator[Sequence[object]]:
        features = self.analysis.features
        kinds = [f"{kind} {n}" for kind in ("cepstrum", "change") for n in range(features.shape[1] // 2)]
        yield ["frame", "seconds", *kinds, *(f"state in {name}" for name in self.scenario.names)]
        for t, row in enumerate(features.tolist()):
            yield [t + 1, t * HOP / RATE, *row, *(match.path[t] + 1 for match in self.matches)]
