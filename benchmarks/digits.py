"""How often the speech demo names a spoken digit rightly: `python -m benchmarks.digits`.

The files go through the page's own upload, and the recogniser has its default settings.
"""

import base64
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.harness import DATA, print_row
from core.arrays import Matrix
from core.speech.features import analyse
from core.speech.words import log_likelihood
from pages.speech import Sound, read_takes
from scenarios.speech.scenario import SpeechScenario
from scenarios.speech.takes import Take, Word, trained

TRAINING, TEST = range(5, 10), range(5)
Scorer = Callable[[Matrix], float]


class Clip(NamedTuple):
    digit: str
    speaker: str
    number: int
    take: Take


def read_clips(folder: Path) -> list[Clip]:
    clips = []
    for path in sorted(folder.glob("*.wav")):
        sound = Sound(name=path.name, size=path.stat().st_size, content=base64.b64encode(path.read_bytes()))
        digit, speaker, number = path.stem.split("_")
        clips.append(Clip(digit, speaker, int(number), read_takes([sound])[0][0][1]))
    return clips


def ours(word: Word) -> Scorer:
    defaults = SpeechScenario()
    model = trained(word, defaults.states, defaults.rounds).model
    return lambda features: log_likelihood(model, features)


def right(training: list[Clip], test: list[Clip]) -> int:
    """How many of the test clips are named rightly, with equal priors."""
    digits = sorted({clip.digit for clip in training})
    scorers = [ours(Word(name=digit, takes=tuple(c.take for c in training if c.digit == digit))) for digit in digits]
    heard = (analyse(clip.take.signal()).features for clip in test)
    named = (digits[int(np.argmax([score(features) for score in scorers]))] for features in heard)
    return sum(name == clip.digit for name, clip in zip(named, test, strict=True))


def report(what: str, *splits: tuple[list[Clip], list[Clip]]) -> None:
    hits, total = sum(right(*split) for split in splits), sum(len(test) for _, test in splits)
    print_row(what, f"{hits} of {total}", f"{hits / total:.1%}")


def main() -> None:
    clips = read_clips(DATA / "digits")
    training, test = ([clip for clip in clips if clip.number in numbers] for numbers in (TRAINING, TEST))
    speakers = sorted({clip.speaker for clip in clips})
    print_row(f"{len(speakers)} speakers", "Right", "Share", heading=True)
    folds = (([c for c in training if c.number != n], [c for c in training if c.number == n]) for n in TRAINING)
    report("Takes 5-9, each held out in turn", *folds)
    report("Train on takes 5-9, test on 0-4", (training, test))
    for speaker in speakers:
        others, own = [c for c in training if c.speaker != speaker], [c for c in test if c.speaker == speaker]
        report(f"The same, with {speaker} unheard", (others, own))
    few = [c for c in training if c.number in TRAINING[:3]]
    alone = (([c for c in few if c.speaker == s], [c for c in test if c.speaker == s]) for s in speakers)
    report("One speaker, three takes of each word", *alone)


if __name__ == "__main__":
    main()
