"""Words, and the takes that each is learnt from."""

from functools import lru_cache
from typing import Annotated, NamedTuple, Self

from pydantic import Field, StringConstraints, model_validator

from core.arrays import Matrix, Vector
from core.hmm.baum_welch import Round
from core.refusal import Refusal
from core.speech.features import RATE, analyse
from core.speech.words import WordModel, train
from scenarios.base import Part, Seed
from scenarios.speech.sounds import LONGEST, SHORTEST, unpacked
from scenarios.speech.voice import poses_of, spoken

MAX_TAKES, MAX_NAME = 25, 40


class Take(Part):
    """One saying of a word: a recording, or sounds for the synthetic voice."""

    samples: str = Field("", repr=False)
    phones: str = Field("", max_length=100)
    seed: Seed = 0

    @model_validator(mode="after")
    def check(self) -> Self:
        if bool(self.samples) == bool(self.phones):
            raise Refusal("Give each take either “samples” or “phones”.")
        if self.phones:
            poses_of(self.phones)
            return self
        try:
            signal = unpacked(self.samples[: 2 * LONGEST // 4 * 4])
        except ValueError:
            raise Refusal("A recording’s “samples” are damaged. Record or upload it again.") from None
        if not SHORTEST <= len(signal) <= LONGEST or not signal.any():
            raise Refusal(f"A recording must hold {SHORTEST / RATE} to {LONGEST // RATE} seconds of sound. Replace it.")
        return self

    @property
    def size(self) -> int:
        """About how many samples it has."""
        return len(self.samples) * 3 // 4 or sum(pose.frames for pose in poses_of(self.phones)) * RATE // 100

    def signal(self) -> Vector:
        return unpacked(self.samples) if self.samples else spoken(self.phones, self.seed)


class Word(Part):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]
    prior: float = Field(1, ge=0, le=1e9)
    takes: tuple[Take, ...] = ()

    @model_validator(mode="after")
    def check(self) -> Self:
        if len(self.takes) > MAX_TAKES:
            raise Refusal(f"A word has at most {MAX_TAKES} takes. Use fewer.")
        return self

    @property
    def recordings(self) -> tuple[Take, ...]:
        return tuple(take for take in self.takes if take.samples)


def synthetic_takes(phones: str, first_seed: int = 1) -> tuple[Take, ...]:
    return tuple(Take.checked({"phones": phones, "seed": first_seed + n}) for n in range(3))


class Training(NamedTuple):
    takes: list[Matrix]  # their features
    rounds: list[Round[WordModel]]

    @property
    def model(self) -> WordModel:
        return self.rounds[-1].model


def training(takes: tuple[Take, ...], states: int, rounds: int) -> Training:
    features = [analyse(take.signal()).features for take in takes]
    return Training(features, train(features, states, rounds))


synthetic_training = lru_cache(32)(training)


def trained(word: Word, states: int, rounds: int) -> Training:
    """Nothing that is learnt from a recording is kept."""
    return (training if word.recordings else synthetic_training)(word.takes, states, rounds)
