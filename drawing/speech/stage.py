"""The speech stage: the sound above, and a row for each word below it, on one axis of time."""

import math
from collections.abc import Mapping

import numpy as np

from core.arrays import Matrix
from core.speech.features import FRAME, HOP, RATE
from drawing.markup import Edit, Element, Node, meter, scroller, slot, tag, tone
from drawing.maths import chance, number
from drawing.speech.pictures import heat_map, segments, waveform
from drawing.speech.story import fixed
from scenarios.speech.scenario import SpeechRun, SpeechScenario
from scenarios.speech.sounds import wav_url
from scenarios.speech.takes import Word
from scenarios.words import count

RECORDING_SECONDS = 2.5
DECIBELS = 55  # the range that a spectrogram shows


def record_button(text: str, edit: Edit, label: str | None = None) -> Element:
    words = tag("span.idle", f"● {text}"), tag("span.live", "■ Speak")
    return tag("button.record", *words, data_record=edit, data_seconds=RECORDING_SECONDS, aria_label=label or text)


def record_take(place: int, word: Word) -> Element:
    return record_button("Record", ("add_takes", place), f"Record a take of {word.name}")


def takes_in_words(word: Word) -> str:
    return count(len(word.takes), "take" if word.recordings or not word.takes else "synthetic take")


def decibels(spectra: Matrix) -> Matrix:
    levels: Matrix = 10 * np.log10(spectra / (spectra.max() or 1) + 1e-12)
    return levels


def posterior_text(run: SpeechRun, place: int) -> str:
    """Only a prior of 0 makes anything certain, however the floats round."""
    p = math.exp(run.log_posterior[place])
    return chance(min(max(p, 1e-9), 1 - 1e-9) if run.priors[place] and np.count_nonzero(run.priors) > 1 else p, 3)


def prior_cell(run: SpeechRun, place: int, at: Mapping[str, int]) -> Element:
    prior, name = float(run.priors[place]), run.scenario.names[place]
    if run.factors:
        return tag("span.prior", tag("span.answer", number(prior), data_shown=(at[f"bigrams {place}"],)))
    edit = ("set_prior", place)
    box = tag("input.editing", type="text", value=f"{prior:.3g}", aria_label=f"P({name})", data_edit=edit)
    return tag("span.prior", number(prior), box)


def word_row(run: SpeechRun, place: int, at: Mapping[str, int], lit: list[int]) -> Element:
    word, scored = run.scenario.words[place], at[f"match {place}"]
    posterior = meter(math.exp(run.log_posterior[place])), posterior_text(run, place)
    return tag(
        f"div.word.{tone(place)}",
        tag("b.name", word.name, title=word.name),
        tag(
            "div.track",
            tag("span.hint", takes_in_words(word), data_shown=(0, scored)),
            segments("segments", run.matches[place].path, data_shown=(scored,)),
        ),
        tag(
            "div.scores",
            tag("span", tag("span", fixed(run.log_likelihoods[place]), data_shown=(scored,))),
            prior_cell(run, place, at),
            tag("span", tag("span.posterior.answer", *posterior, data_shown=(at["end"],))),
        ),
        data_lit=lit,
        data_follow=True,
    )


def sound_panels(run: SpeechRun, at: Mapping[str, int]) -> list[Node]:
    spectra, features = run.analysis
    # Each frame is drawn over the 10 ms at its middle.
    under_frames = run.signal[(FRAME - HOP) // 2 :][: HOP * len(features)]
    # Each row is drawn against its own mean, or the first few would be all that showed.
    centred = features - features.mean(axis=0)
    panels = {
        "sound": ("Sound", f"{len(run.signal) / RATE:.2f} s →", waveform("The waveform", under_frames)),
        "spectrogram": ("Spectrum", "0–4 kHz ↑", heat_map("The spectrogram", decibels(spectra), -DECIBELS, 0, True)),
        "features": ("Features", f"{features.shape[1]} a frame", heat_map("The features", centred, -4, 4)),
    }
    return [
        part
        for row, (name, (title, scale, picture)) in enumerate(panels.items(), start=1)
        for part in (
            tag("div.label", tag("b", title), tag("span.hint", scale), style=f"grid-area:{row}/1"),
            tag("div.panel", tag("div", picture, data_shown=(at[name],)), style=f"grid-area:{row}/2"),
        )
    ]


def stage(run: SpeechRun, at: Mapping[str, int], lit: Mapping[int, list[int]]) -> Element:
    """`at` is the step of each name, and `lit` the steps that are about each word."""
    scenario = run.scenario
    source = "Synthetic voice" if run.synthetic else "Recorded voice"
    strip = tag(
        "div.strip",
        tag("b.source", source + ", with noise" * bool(scenario.noise)),
        tag("button.screen-only", "▶ Listen", data_sound=wav_url(run.signal), aria_label="Listen"),
        slot("quick"),
    )
    sound = tag("div.sound", *sound_panels(run, at), slot("over", "div.over"), data_thumbnail=True)
    titles = (tag("span", title) for title in ("ln P(sound | word)", "P(word)", "P(word | sound)"))
    heading = tag("div.word.titles", tag("span", "Word"), tag("span", "Its HMM’s state"), tag("div.scores", *titles))
    rows = (word_row(run, place, at, lit[place]) for place in range(len(scenario.words)))
    upper = tag("div.upper", sound, slot("detail", "div.detail"))
    return tag("div.speech", strip, upper, heading, scroller("div.words", "Words", *rows))


def waiting_stage(scenario: SpeechScenario) -> Element:
    """While words or takes are missing: what there is so far."""
    rows = (
        tag(
            f"div.gathered.{tone(place)}",
            tag("b.name", word.name),
            tag("span.editing", record_take(place, word)),
            *(waveform(f"A take of {word.name}", take.signal(), 80) for take in word.takes[-3:]),
            tag("span.hint", takes_in_words(word)),
        )
        for place, word in enumerate(scenario.words)
    )
    advice = tag("p", "Record two or three takes of each word. Then say one of them, for the recogniser to name.")
    return tag("div.speech.waiting", advice, scroller("div.words", "Words", *rows), tag("div.strip", slot("quick")))
