"""The speech page."""

import math
import re
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from core.refusal import Refusal
from drawing.markup import Edit, Element, Node, tag, tone
from drawing.speech.show import draw
from drawing.speech.stage import record_button, record_take, takes_in_words
from scenarios.files import require_size
from scenarios.speech.scenario import MAX_WORDS, SpeechScenario
from scenarios.speech.sounds import Reader, packed, wav_url
from scenarios.speech.takes import MAX_NAME, MAX_TAKES, Take, Word, synthetic_takes
from scenarios.speech.voice import PHONES
from scenarios.words import clip, count, quote
from shell.controls import (
    button,
    cells,
    file_button,
    folded,
    grid,
    remove_button,
    row,
    section,
    setting,
    text_box,
    typed_probability,
)
from shell.demo import Demo, Edited, Index, Upload, View, replaced, unused_name

MAX_UPLOAD_BYTES = 30_000_000
LANGUAGES = {"priors": "typed", "bigrams": "from bigrams"}


class Sound(Upload):
    name: str = ""  # empty if it comes from the microphone


Sounds = Annotated[list[Sound], Field(min_length=1)]


def read_takes(sounds: Sequence[Sound]) -> tuple[list[tuple[str, Take]], list[str]]:
    """The files' names and takes, and a notice of those that were left out. One bad file does not lose the rest."""
    require_size(sum(sound.size for sound in sounds), MAX_UPLOAD_BYTES, "upload")
    if len(sounds) > MAX_WORDS * MAX_TAKES:
        raise Refusal(f"Upload at most {MAX_WORDS * MAX_TAKES} files at a time.")
    reader, takes, faults = Reader(), [], []
    for sound in sounds:
        try:
            takes.append((sound.name, Take(samples=packed(reader.word_in(sound.content)))))
        except Refusal as fault:
            faults.append(f"{quote(sound.name) if sound.name else 'The recording'} {fault}")
    if not takes:
        raise Refusal(faults[0])
    return takes, [f"Left out: {count(len(faults), 'file')}. {fault}" for fault in faults[:1]]


def with_recordings(scenario: SpeechScenario, **changes: object) -> SpeechScenario:
    """Leave to share the earlier recordings does not cover a new one."""
    return scenario.but(allow_links=False, **changes)


def with_word(scenario: SpeechScenario, place: int, **changes: object) -> SpeechScenario:
    return scenario.but(words=replaced(scenario.words, place, scenario.words[place].but(**changes)))


def hear(scenario: SpeechScenario, sounds: Sounds) -> Edited:
    takes, notices = read_takes(sounds[:1])
    notices += [f"Only {quote(sounds[0].name)} is heard: it recognises one file at a time."] * (len(sounds) > 1)
    return Edited(with_recordings(scenario, heard=takes[0][1]), notices, jump="last")


def add_takes(scenario: SpeechScenario, place: Index, sounds: Sounds) -> Edited:
    """Recordings take the place of the word's synthetic takes."""
    takes, notices = read_takes(sounds)
    own = (*scenario.words[place].recordings, *(take for _, take in takes))
    return Edited(with_recordings(with_word(scenario, place, takes=own)), notices)


def word_named_by(file: str) -> str:
    """“yes_2.wav”, “yes2.wav” and “Yes (2).wav” are takes of “yes”, and “7_anna_0.wav” of “7”."""
    stem = re.split(r"[_.(]", file[:200])[0].strip()
    return (re.sub(r"(?<=[^\d\s-])[\s-]*\d+$", "", stem) or "word").lower()[:MAX_NAME].strip()


def add_named_takes(scenario: SpeechScenario, sounds: Sounds) -> Edited:
    """Words that have no recording make way for those of the files."""
    takes, notices = read_takes(sounds)
    words = {word.name: word for word in scenario.words if word.recordings}
    prior = math.fsum(word.prior for word in words.values()) / len(words) if words else 1
    for file, take in takes:
        name = next((name for name in words if name.lower() == word_named_by(file)), word_named_by(file))
        word = words.get(name) or Word(name=name, prior=prior)
        words[name] = word.but(takes=(*word.takes, take))
    heard = scenario.heard if scenario.heard and scenario.heard.samples else None
    return Edited(with_recordings(scenario, words=tuple(words.values()), heard=heard), notices)


def start_afresh(scenario: SpeechScenario) -> SpeechScenario:
    """The words stay, to be recorded or renamed."""
    return scenario.afresh("noise", "allow_links", words=[word.but(takes=()) for word in scenario.words], heard=None)


def add_word(scenario: SpeechScenario) -> SpeechScenario:
    """With an even share of the prior."""
    prior = math.fsum(word.prior for word in scenario.words) / max(len(scenario.words), 1)
    new = {"name": unused_name("word", scenario.names), "prior": prior or 1}
    return scenario.but(words=(*scenario.words, new))


def delete_word(scenario: SpeechScenario, place: Index) -> SpeechScenario:
    return scenario.but(words=replaced(scenario.words, place))


def rename_word(scenario: SpeechScenario, place: Index, name: str) -> SpeechScenario:
    return with_word(scenario, place, name=name)


def set_prior(scenario: SpeechScenario, place: Index, text: str) -> SpeechScenario:
    """The other words share what is left, in the proportions that they had."""
    p, others = typed_probability(text), replaced(scenario.shares, place)
    rest = [(1 - p) * (share / math.fsum(others) if any(others) else 1 / len(others)) for share in others]
    priors = [*rest[:place], p, *rest[place:]]
    return scenario.but(words=[word.but(prior=prior) for word, prior in zip(scenario.words, priors, strict=True)])


def delete_take(scenario: SpeechScenario, place: Index, take: Index) -> SpeechScenario:
    return with_word(scenario, place, takes=replaced(scenario.words[place].takes, take))


def spell_word(scenario: SpeechScenario, place: Index, phones: str) -> SpeechScenario:
    word = scenario.words[place]
    if word.recordings:
        raise Refusal(f"{quote(word.name)} has recordings. Delete them before you give it a synthetic voice.")
    return with_word(scenario, place, takes=synthetic_takes(phones, 1 + 3 * place) if phones.strip() else ())


def speak(scenario: SpeechScenario, phones: str) -> SpeechScenario:
    """A take that no word was trained on. The seed moves on, so that the next is another."""
    seed = max(100, scenario.heard.seed + 1 if scenario.heard else 0) % 2**32
    return scenario.but(heard={"phones": phones, "seed": seed} if phones.strip() else None)


def upload_button(text: str, edit: Edit, label: str, **attributes: object) -> Element:
    attributes = {"accept": "audio/*,.wav", "multiple": True, "aria_label": label, **attributes}
    return file_button(text, edit, MAX_UPLOAD_BYTES, **attributes)


def quick(scenario: SpeechScenario) -> list[Node]:
    controls: list[Node] = [
        record_button("Say a word", ("hear",)),
        upload_button("Upload a word", ("hear",), "Upload a word"),
    ]
    if scenario.has_recordings:
        return [*controls, setting(scenario, "allow_links")]
    voices = [(word.name, word.takes[0].phones) for word in scenario.words if word.takes]
    says = [button(clip(name, 10), ("speak", phones), aria_label=f"Synthesise {name}") for name, phones in voices[:4]]
    return [*controls, tag("div.control.voices", "Synthesise", *says)] if says else controls


def word_line(place: int, word: Word, chosen: bool) -> Element:
    name = text_box(f"Name of word {place + 1}", word.name, ("rename_word", place), f".name.term.{tone(place)}")
    pressed = str(chosen).lower()
    return cells(
        tag("div.control.tight", name, remove_button(f"word {word.name}", ("delete_word", place))),
        record_take(place, word),
        upload_button("Upload", ("add_takes", place), f"Upload takes of {word.name}"),
        tag("button", count(len(word.takes), "take"), data_view={"item": place}, aria_pressed=pressed),
    )


def takes_of(place: int, word: Word) -> Element:
    """Only one word's sounds are sent, since all of them would make every edit slow."""
    takes = (
        tag(
            "div.control.tight",
            tag("button", f"▶ {n + 1}", data_sound=wav_url(take.signal()), aria_label=f"Listen to take {n + 1}"),
            remove_button(f"take {n + 1}", ("delete_take", place, n)),
        )
        for n, take in enumerate(word.takes)
    )
    return section(f"“{clip(word.name, 20)}”: {takes_in_words(word)}", row(*takes))


def synthetic_voice(scenario: SpeechScenario) -> Element:
    def spelling(label: str, take: Take | None, edit: Edit) -> Element:
        return cells(clip(label, 24), text_box(label, take.phones if take else "", edit, ".phones"))

    spellings = [
        spelling(f"Sounds of {word.name}", next(iter(word.takes), None), ("spell_word", place))
        for place, word in enumerate(scenario.words)
        if not word.recordings
    ]
    table = grid([], [*spellings, spelling("Sounds to recognise", scenario.heard, ("speak",))])
    return folded("Synthetic voice", table, tag("p.hint", f"It can say: {' '.join(PHONES)}"))


def editor(scenario: SpeechScenario, view: View) -> list[Node]:
    words = scenario.words
    chosen = min(view.item, len(words) - 1)
    language = [row(setting(scenario, "language", LANGUAGES))]
    if scenario.language == "bigrams":
        text = tag("textarea", value=scenario.text, rows=4, aria_label="Text to count", data_edit=("set_text", "text"))
        before = text_box("Words said before", scenario.before, ("set_text", "before"))
        language += [text, row(tag("label.control", "Words said before", before))]
    return [
        section(
            "Words",
            grid([], (word_line(place, word, place == chosen) for place, word in enumerate(words))),
            row(
                button("Add a word", ("add_word",)),
                button("Clear all takes", ("start_afresh",)),
                upload_button("Upload by name", ("add_named_takes",), "Upload by name"),
            ),
            tag("p.hint", "Record each word two or three times. By name, yes_1.wav is a take of “yes”."),
        ),
        *([takes_of(chosen, words[chosen])] if words else []),
        section("Recognising", row(setting(scenario, "noise", slider=(0, 1, 0.01))), *language),
        synthetic_voice(scenario),
        folded("More settings", row(setting(scenario, "states"), setting(scenario, "rounds"))),
    ]


def set_text(scenario: SpeechScenario, key: Literal["text", "before"], text: str) -> SpeechScenario:
    return scenario.but(**{key: text})


SOUND_EDITS = (hear, add_takes, add_named_takes, delete_take, start_afresh, spell_word, speak)
DEMO = Demo(
    SpeechScenario, draw, editor, (*SOUND_EDITS, add_word, delete_word, rename_word, set_prior, set_text), quick
)


if __name__ == "__main__":
    from shell import site

    site.run()
