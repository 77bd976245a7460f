"""What each step of the speech demo says, and its arithmetic."""

import math

import numpy as np

from core.logs import log
from core.speech.bigrams import EXTRA
from core.speech.features import BANDS, COEFFICIENTS, FRAME, FREQUENCIES, HOP, RATE
from drawing.markup import Node, tone
from drawing.maths import answer, aside, from_log, line, number, shortened, term, vector
from drawing.show import Telling
from drawing.speech.pictures import stays
from scenarios.speech.scenario import SpeechRun
from scenarios.words import clip, count, listing

PSEUDOCODE = (
    "cut the sound into frames",
    "features ← outline of each spectrum",
    "train each word’s HMM (Baum-Welch)",
    "P(sound | word) ← forward algorithm",
    "align states with frames (Viterbi)",
    "weigh each by its prior, P(word)",
    "return the likeliest word",
)


def fixed(log_value: float) -> str:
    return "−∞" if log_value == -math.inf else f"{log_value:,.1f}".replace("-", "−")


def bracketed(log_value: float) -> str:
    return f"({fixed(log_value)})" if log_value < 0 else fixed(log_value)


def ratio(log_value: float) -> str:
    """It may be too large for a float."""
    return number(math.exp(log_value), 2) if 0 < log_value < math.log(1e9) else from_log(log_value, 3)


def said(run: SpeechRun, place: int) -> str:
    return f"“{clip(run.scenario.names[place], 20)}”"


def named(run: SpeechRun, place: int) -> Node:
    return term(tone(place), clip(run.scenario.names[place], 16))


def sound(run: SpeechRun) -> Telling:
    samples, frames = len(run.signal), len(run.analysis.features)
    source = "made by a synthetic voice" if run.synthetic else "from a recording"
    maths = [
        line(f"{samples / RATE:.3f} s × {RATE:,} a second = {samples:,} samples"),
        line(f"A frame of {FRAME} starts every {HOP}: 1 + ⌊({samples:,} − {FRAME}) / {HOP}⌋ = ", answer(f"{frames}")),
    ]
    return f"Which word is this sound, {source}? It is cut into {frames} frames of 25 ms, one every 10 ms.", maths, 0


def spectrogram(run: SpeechRun, t: int) -> Telling:
    peak = int(run.analysis.spectra[t].argmax())
    say = "Each frame becomes a column of its power at each frequency. Bright bands are resonances of the mouth."
    where = f"Frame {t + 1} is strongest at Fourier term {peak}: {peak} × {FREQUENCIES[1]:g} Hz = "
    return say, [line(where, answer(f"{FREQUENCIES[peak]:,.0f} Hz"))], 1


def features(run: SpeechRun, t: int) -> Telling:
    row = run.analysis.features[t]
    say = f"Each column is reduced to {len(row)} features, which keep the shape of the mouth and drop the pitch."
    steps = f"{len(FREQUENCIES)} frequencies → {BANDS} bands → {COEFFICIENTS} cosines (MFCCs), and their changes"
    return say, [line(steps), line(f"Frame {t + 1}: {vector(row.round(1).tolist())}")], 1


def guessing(run: SpeechRun, place: int) -> Telling:
    takes, rounds = run.trainings[place]
    frames, states = sum(map(len, takes)), run.scenario.states
    say = (
        f"{said(run, place)} gets an HMM of {count(states, 'state')}, left to right. As a first guess, each take is "
        "cut into equal parts, and a state expects the mean of its part."
    )
    stay = f"P(stay) = 1 − {states} × {count(len(takes), 'take')} / {frames:,} frames = "
    maths = [
        line(stay, number(rounds[0].model.transition[0, 0], 2)) if states > 1 else line("P(stay) = 1"),
        line("ln P(takes | ", named(run, place), ") = ", answer(fixed(rounds[0].expected.log_likelihood))),
    ]
    return say, maths, 2


def training(run: SpeechRun, place: int, upto: int) -> Telling:
    takes, rounds = run.trainings[place]
    scores = [fixed(done.expected.log_likelihood) for done in rounds[: upto + 1]]
    gain = rounds[upto].expected.log_likelihood - rounds[0].expected.log_likelihood
    if place:
        say = f"{said(run, place)} gets an HMM of its own in the same way, from its {count(len(takes), 'take')} alone."
    elif upto == 1:
        say = (
            "Baum-Welch shares each frame among the states that may have made it, then refits each state to its share."
        )
    else:
        say = f"After {upto} rounds, each state of {said(run, place)} has come to stand for one stretch of the word."
    maths = [line("ln P(takes | ", named(run, place), "): ", " → ".join(shortened(scores, 4)))]
    return say, [*maths, aside(f"A gain of {fixed(abs(gain))} in {count(upto, 'round')}. No round can lower it.")], 2


def matching(run: SpeechRun, place: int) -> Telling:
    match, scores = run.matches[place], run.log_likelihoods
    if place:
        leader = int(scores[:place].argmax())
        gap = scores[place] - scores[leader]
        how = "exactly as well as" if gap == 0 else "better than" if gap > 0 else "worse than"
        say = f"The HMM of {said(run, place)} explains the sound {how} that of {said(run, leader)}."
        more = f"Against {said(run, leader)}: {fixed(scores[place])} − {bracketed(scores[leader])} = {fixed(gap)}"
        more += f", which is {ratio(gap)} times as likely."
    else:
        say = f"The forward algorithm finds how likely the HMM of {said(run, 0)} is to make this sound, by any path."
        more = f"Its likeliest path, drawn over the sound, gives {fixed(match.log_path)} alone."
    total = line("ln P(sound | ", named(run, place), ") = ln Σ P(sound, path) = ", answer(fixed(scores[place])))
    return say, [total, aside(more)], 3


def aligning(run: SpeechRun, place: int, state: int) -> Telling:
    model, path = run.trainings[place].model, run.matches[place].path
    first, frames, last = path.index(state), stays(path)[state], state == path[-1]
    fits = model.log_densities(run.analysis.features)[np.arange(len(path)), path]
    moves = np.append(model.log_transition[path[:-1], path[1:]], 0)
    own, so_far = slice(first, first + frames), (fits + moves)[: first + frames].sum()
    span = f"frame {first + 1}" if frames == 1 else f"frames {first + 1} to {first + frames}"
    start = f"{said(run, place)} fits best. Its likeliest path" if state == 0 else "The path"
    say = f"{start} spends {span} in state {state + 1}, {'where the word ends' if last else 'and then moves on'}."
    terms = [f"{frames - 1} × ln {number(model.transition[state, state])}"] * (frames > 1)
    terms += [] if last else [f"ln {number(model.transition[state, state + 1])}"]
    total = fixed(fits[own].sum() + moves[own].sum())
    maths = [
        line(f"Σ ln P(frame | state {state + 1}) + moves = {' + '.join([fixed(fits[own].sum()), *terms])} = {total}"),
        line("ln P(sound, path | ", named(run, place), ")" + " so far" * (not last) + " = ", answer(fixed(so_far))),
    ]
    return say, maths, 4


def counting(run: SpeechRun, place: int) -> Telling:
    factors = run.factors[place]
    first = factors[0]
    say = f"The prior of {said(run, place)} is counted in the text: how often each word follows the one before it."
    names = [f"P({clip(factor.word, 10)} | {clip(factor.previous, 10)})" for factor in factors]
    values = [number(factor.probability) for factor in factors]
    fraction = f"({first.together} + {EXTRA}) / ({first.followed} + {EXTRA} × {first.vocabulary} words)"
    product = [" × ".join(shortened(parts, 3)) for parts in (names, values)[: len(factors)]]
    maths = [
        line(f"{names[0]} = {fraction} = {values[0]}"),
        line("P(", named(run, place), f") = {' = '.join(product)} = ", answer(number(run.priors[place]))),
    ]
    return say, maths, 5


def ranked(run: SpeechRun) -> list[int]:
    return sorted(range(len(run.priors)), key=lambda place: (place not in run.winners, -run.log_posterior[place]))


def weighing(run: SpeechRun) -> Telling:
    joint = run.log_likelihoods + log(run.priors)
    say = "Bayes’ rule multiplies each likelihood by the word’s prior. In logarithms, that is a sum."
    maths = [
        line(
            named(run, place),
            f": {fixed(run.log_likelihoods[place])} + ln {number(run.priors[place])} = ",
            answer(fixed(joint[place])),
        )
        for place in ranked(run)[:3]
    ]
    return say, maths, 5


def ending(run: SpeechRun) -> Telling:
    winner, second = ranked(run)[:2]
    scores = run.log_likelihoods
    if len(run.winners) > 1:
        say = f"It is a tie between {listing((said(run, place) for place in run.winners), 3)}: they are equally likely."
    elif scores[winner] < scores.max():
        reason = f"{said(run, run.best_fit)} fits the sound better, but its lower prior outweighs that"
        say = f"The recogniser hears {said(run, winner)}. {reason}."
    elif scores[winner] == scores[second]:
        say = (
            f"The recogniser hears {said(run, winner)}. It sounds just like {said(run, second)}, so the prior decides."
        )
    else:
        say = f"The recogniser hears {said(run, winner)}: of all the words, it has the largest likelihood times prior."
    if not run.priors[second]:
        return say, [line("Every other prior is 0, so P(", named(run, winner), " | sound) = ", answer("1"))], 6
    fit, prior = scores[winner] - scores[second], math.log(run.priors[winner]) - math.log(run.priors[second])
    odds = f" = {ratio(fit)} × {ratio(prior)} = "
    maths = [
        line("Odds of ", named(run, winner), " against ", named(run, second), " = likelihood ratio × prior ratio"),
        line(odds.lstrip(), answer(ratio(fit + prior)), " to 1"),
    ]
    warning = aside("The HMMs treat overlapping frames as separate evidence, so such odds are overconfident.")
    return say, maths + [warning] * bool(fit > 20), 6
