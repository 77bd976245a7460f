"""A small synthetic voice: a buzz shaped by three resonances of the mouth (formants), and a hiss."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from core.arrays import Matrix, Vector, dice
from core.refusal import Refusal
from core.speech.features import FREQUENCIES, HOP, RATE
from scenarios.speech.sounds import MOMENT
from scenarios.words import quote

MAX_PHONES = 10


class Pose(NamedTuple):
    """What the mouth does for a while."""

    frames: int
    formants: tuple[int, int, int]
    buzz: float = 1
    hiss: float = 0
    hiss_pitch: int = 2500


def stop(formant: int, burst: int, voiced: bool) -> list[Pose]:
    mouth = (250, formant, 2500)
    return [Pose(5, mouth, 0.08 * voiced, 0, burst), Pose(2 if voiced else 4, mouth, 0.3 * voiced, 0.3, burst)]


VOWELS = {
    "iy": (280, 2250, 2950),
    "ih": (400, 1950, 2550),
    "eh": (540, 1800, 2480),
    "ae": (680, 1700, 2400),
    "aa": (730, 1100, 2450),
    "ao": (560, 850, 2400),
    "uh": (440, 1020, 2250),
    "uw": (300, 870, 2250),
    "ah": (630, 1200, 2400),
    "er": (480, 1350, 1700),
}
GLIDES = {"ay": ("aa", "ih"), "ey": ("eh", "iy"), "ow": ("ao", "uw"), "aw": ("aa", "uh"), "oy": ("ao", "ih")}
PHONES = {
    **{name: [Pose(16, formants)] for name, formants in VOWELS.items()},
    **{name: [Pose(15, VOWELS[first]), Pose(10, VOWELS[last], 0.7)] for name, (first, last) in GLIDES.items()},
    "y": [Pose(9, (260, 2150, 3000), 0.6)],
    "w": [Pose(9, (290, 620, 2150), 0.6)],
    "r": [Pose(7, (320, 1080, 1400), 0.6)],
    "l": [Pose(8, (330, 1050, 2850), 0.6)],
    "m": [Pose(10, (250, 1100, 2150), 0.35)],
    "n": [Pose(10, (250, 1500, 2600), 0.35)],
    "s": [Pose(13, (320, 1400, 2550), 0, 0.25, 3700)],
    "z": [Pose(10, (250, 1400, 2550), 0.25, 0.15, 3700)],
    "sh": [Pose(13, (300, 1850, 2750), 0, 0.3, 2600)],
    "f": [Pose(11, (340, 1100, 2100), 0, 0.07, 2000)],
    "v": [Pose(8, (230, 1100, 2100), 0.25, 0.05, 2000)],
    "th": [Pose(11, (320, 1300, 2550), 0, 0.07, 3200)],
    "h": [Pose(7, (500, 1500, 2500), 0, 0.1, 1400)],
    "p": stop(900, 800, False),
    "b": stop(900, 800, True),
    "t": stop(1700, 3400, False),
    "d": stop(1700, 3400, True),
    "k": stop(2000, 1900, False),
    "g": stop(2000, 1900, True),
}


def poses_of(phones: str) -> list[Pose]:
    names = phones.lower().split()
    if unknown := [name for name in names if name not in PHONES]:
        raise Refusal(f"The synthetic voice has no sound {quote(unknown[0])}. Choose from {' '.join(PHONES)}.")
    if not 1 <= len(names) <= MAX_PHONES:
        raise Refusal(f"Give the synthetic voice 1 to {MAX_PHONES} sounds with spaces between, such as “y eh s”.")
    return [pose for name in names for pose in PHONES[name]]


def resonance(pitch: Matrix, width: float) -> Matrix:
    """The response of one resonator at each frequency, with a row for each pitch."""
    pole, delay = np.exp((2j * pitch - width) * np.pi / RATE), np.exp(-2j * np.pi * FREQUENCIES / RATE)
    response: Matrix = 1 / ((1 - pole * delay) * (1 - pole.conj() * delay))
    return response


def shaped(source: Vector, responses: Matrix, loudness: Vector) -> Vector:
    """The source through a filter that changes with each frame."""
    frames = sliding_window_view(source, 2 * HOP)[::HOP] * np.hanning(2 * HOP)
    pieces = np.fft.irfft(np.fft.rfft(frames, 256) * responses)
    pieces *= (loudness / pieces.std(axis=1))[:, None]
    return np.bincount((HOP * np.arange(len(pieces))[:, None] + np.arange(256)).ravel(), pieces.ravel()).astype(float)


def spoken(phones: str, seed: int) -> Vector:
    """The seed sets the pace, the pitch and the size of the mouth, so no two takes are quite alike."""
    poses, random = poses_of(phones), dice(seed)
    pace, pitch, mouth = random.uniform([0.85, 105, 0.96], [1.15, 135, 1.04])
    lengths = np.array([pose.frames for pose in poses]) * pace * random.uniform(0.85, 1.15, len(poses))
    lengths *= np.clip(lengths.sum(), 15, 185) / lengths.sum()
    held = np.repeat([[*pose.formants, *pose[2:]] for pose in poses], lengths.round().astype(int), axis=0)

    def gliding(column: int, frames: int) -> Vector:
        return np.convolve(np.pad(held[:, column], frames // 2, "edge"), np.ones(frames) / frames, "valid")

    samples = HOP * (len(held) + 1)
    cycles = np.cumsum(np.linspace(1.1, 0.85, samples) * pitch / RATE)
    formants = [resonance(mouth * gliding(n, 7)[:, None], width) for n, width in enumerate((90, 110, 160))]
    buzz = shaped(0.5 - cycles % 1, np.prod(formants, axis=0) * (1 + FREQUENCIES / 1000), gliding(3, 3))
    hiss = shaped(random.standard_normal(samples), resonance(held[:, 5:], 900), gliding(4, 3))
    voice = buzz + hiss + 0.004 * random.standard_normal(len(buzz))
    signal: Vector = np.pad(voice / abs(voice).max(), MOMENT)  # the margin that a recording is given
    return signal
