"""The speech demo's frames, each with a close-up beside the sound and marks over it."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from core.hmm import baum_welch, filtering, viterbi
from core.speech import bigrams, features, words
from core.speech.features import COEFFICIENTS, COSINES, FRAME, HOP, QUIETEST
from drawing.markup import Element, Node, frame_ranges, scroller, tag, tone
from drawing.show import Frame, Show, Telling
from drawing.speech import story
from drawing.speech.pictures import bars, chain, curve, heat_map, segments
from drawing.speech.stage import DECIBELS, decibels, stage, takes_in_words, waiting_stage
from scenarios.speech.scenario import SpeechRun, SpeechScenario
from scenarios.words import clip

SOURCES = (words, features, bigrams, filtering, viterbi, baum_welch)
TAKES_SHOWN = 3


class Step(NamedTuple):
    name: str
    telling: Telling
    detail: Element
    over: Element | None = None
    word: int | None = None  # the one that it is about


def draw(scenario: SpeechScenario) -> Show:
    if lack := scenario.lacking():
        waiting = Frame("waiting", "The recogniser starts once it has takes to learn from and a sound to name.")
        return Show(waiting_stage(scenario), [waiting], story.PSEUDOCODE, SOURCES, refusal=lack)
    run = scenario.solve()
    steps = [*hearing(run), *learning(run), *deciding(run)]
    frames = [
        Frame(step.name, *step.telling, {"detail": [step.detail], "over": [step.over] if step.over else []})
        for step in steps
    ]
    at = {step.name: n for n, step in enumerate(steps)}
    lit = {
        place: frame_ranges(n for n, step in enumerate(steps) if step.word == place)
        for place in range(len(scenario.words))
    }
    return Show(stage(run, at, lit), frames, story.PSEUDOCODE, SOURCES, notices=run.notices)


def close_up(title: str, picture: Element, left: str, right: str) -> Element:
    scale = tag("div.scale.hint", tag("span", left), tag("span", right))
    return tag("div.column", tag("h2", title), tag("div.panel", picture), scale)


def hearing(run: SpeechRun) -> Iterator[Step]:
    """The loudest frame is followed from its samples to its features."""
    spectra, rows = run.analysis
    t = int(rows[:, 0].argmax())
    mark = tag("div.mark", style=f"left:{t / len(rows):.2%};width:{1 / len(rows):.2%}")
    samples, peak = run.signal[t * HOP :][:FRAME], abs(run.signal).max()
    wave = curve("One frame’s samples", samples, -peak, peak)
    yield Step("sound", story.sound(run), close_up(f"Frame {t + 1}: air pressure", wave, "0", "25 ms"), mark)
    spectrum = curve("One frame’s spectrum", decibels(spectra)[t], -DECIBELS, 0)
    detail = close_up(f"Frame {t + 1}: power, in decibels", spectrum, "0", "4,000 Hz")
    yield Step("spectrogram", story.spectrogram(run, t), detail, mark)
    numbers = bars("One frame’s features", rows[t])
    detail = close_up(f"Frame {t + 1}: features", numbers, f"{COEFFICIENTS} cosines", "their changes")
    yield Step("features", story.features(run, t), detail, mark)


def model_card(run: SpeechRun, place: int, model: words.WordModel, *below: Node, lit: int | None = None) -> Element:
    title = tag("h2.term", f"{story.said(run, place)}: states, and P(stay)")
    return tag(f"div.column.model.{tone(place)}", title, chain(model, lit), *below)


def learning(run: SpeechRun) -> Iterator[Step]:
    """The first word slowly, and each of the others in one step."""
    states, last = run.scenario.states, run.scenario.rounds
    for place, (takes, rounds) in enumerate(run.trainings):
        shown = takes[:TAKES_SHOWN]
        for done in [last] if place else sorted({0, min(1, last), last}):
            model = rounds[done].model
            paths = [words.align(model, take).path if done else words.equal_parts(len(take), states) for take in shown]
            longest = max(map(len, paths))
            cuts = (segments("segments", path, style=f"width:{len(path) / longest:.1%}") for path in paths)
            which = f"{TAKES_SHOWN} of its" if len(takes) > TAKES_SHOWN else "Its"
            caption = tag("p.hint", f"{which} {takes_in_words(run.scenario.words[place])}, cut into states")
            detail = model_card(run, place, model, tag("div.takes", *cuts), caption)
            telling = story.training(run, place, done) if done else story.guessing(run, place)
            yield Step(f"train {place} {done if done < last else 'last'}", telling, detail, word=place)


def expected_sound(model: words.WordModel) -> list[Element]:
    """The states' means, turned from cosines back into bands."""
    bands = model.means[:, :COEFFICIENTS] @ COSINES
    picture = heat_map("The spectrum that each state expects", bands, math.log(QUIETEST), 0)
    return [tag("div.panel", picture), tag("p.hint", "The spectrum that each state expects")]


def counted_text(run: SpeechRun, place: int) -> Element:
    """The text, with the phrase's bigrams marked."""
    wanted = {(factor.previous, factor.word) for factor in run.factors[place]}
    parts: list[Node] = []
    for sentence in bigrams.sentences_of(run.scenario.text):
        marked = {n + side for n, pair in enumerate(pairwise(sentence)) if pair in wanted for side in (0, 1)}
        for n, word in enumerate(sentence[1:], start=1):
            parts += [tag("mark", word) if n in marked else word, " " if n < len(sentence) - 1 else ". "]
    before = f", after “{clip(run.scenario.before, 16)}”" * bool(run.scenario.before.strip())
    title = tag("h2.term", f"Pairs for {story.said(run, place)}{before}")
    return tag(f"div.column.{tone(place)}", title, scroller("p.grows.corpus", "The text", *parts))


def deciding(run: SpeechRun) -> Iterator[Step]:
    expectations = [expected_sound(training.model) for training in run.trainings]

    def aligned(name: str, telling: Telling, place: int, state: int | None = None) -> Step:
        detail = model_card(run, place, run.trainings[place].model, *expectations[place], lit=state)
        return Step(name, telling, detail, segments(f"cuts.{tone(place)}", run.matches[place].path, state), place)

    for place in range(len(run.matches)):
        yield aligned(f"match {place}", story.matching(run, place), place)
    for state in range(run.scenario.states):
        yield aligned(f"state {state}", story.aligning(run, run.best_fit, state), run.best_fit, state)
    for place in range(len(run.factors)):
        yield Step(f"bigrams {place}", story.counting(run, place), counted_text(run, place), word=place)
    yield aligned("priors", story.weighing(run), run.best_fit)._replace(word=None)
    yield aligned("end", story.ending(run), run.winners[0])
