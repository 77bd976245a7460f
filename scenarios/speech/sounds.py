"""Sound files in and out, and the compact form in which a scenario holds a recording."""

import base64
import io
import math
import wave

import numpy as np

from core.arrays import Vector
from core.refusal import Refusal
from core.speech.features import RATE

SHORTEST, LONGEST = RATE * 12 // 100, RATE * 2  # of a take, in samples; the shortest has a frame for each of 10 states
MAX_FILE_SECONDS = 20
MAX_SAMPLES = 16_000_000  # in the files of one upload, however well they are compressed
RATES = range(4000, 384_001)
MU = 255

SILENT = 1e-4  # of full scale
FAINT = 1e-4  # of the loudest moment's power
PAUSE = RATE * 3 // 10  # a shorter gap is part of the word
MOMENT = RATE // 50


def packed(signal: Vector) -> str:
    """A byte for each sample, in base64. As on a telephone (µ-law), the steps are finest for faint sounds."""
    levels = np.sign(signal) * np.log1p(MU * abs(signal) / abs(signal).max()) / np.log1p(MU)
    return base64.b64encode(np.round(127 * levels).astype(np.int8).tobytes()).decode()


def unpacked(text: str) -> Vector:
    levels = np.frombuffer(base64.b64decode(text, validate=True), np.int8) / 127
    signal: Vector = np.sign(levels) * np.expm1(abs(levels) * np.log1p(MU)) / MU
    return signal


def as_wav(signal: Vector) -> bytes:
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((signal * 26_000 / (abs(signal).max() or 1)).astype("<i2").tobytes())
    return content.getvalue()


def wav_url(signal: Vector) -> str:
    return "data:audio/wav;base64," + base64.b64encode(as_wav(signal)).decode()


class Reader:
    """Reads the files of one upload. A refusal goes on from the file's name: “a.wav” is silent."""

    def __init__(self) -> None:
        self.samples = 0

    def word_in(self, content: bytes) -> Vector:
        signal, rate = self.decoded(content)
        return trimmed(resampled(signal - np.median(signal), rate))

    def decoded(self, content: bytes) -> tuple[Vector, int]:
        import soundfile

        if not content:
            raise Refusal("is empty. Choose a WAV file of one word.")
        try:
            with soundfile.SoundFile(io.BytesIO(content)) as file:
                rate = file.samplerate
                if rate not in RATES:
                    raise Refusal(f"has {rate:,} samples a second. Save it at a usual rate, such as 16,000.")
                if file.frames > MAX_FILE_SECONDS * rate:
                    raise Refusal(f"lasts more than {MAX_FILE_SECONDS} seconds. Cut it down to one word.")
                self.samples += max(file.frames, rate) * file.channels
                if self.samples > MAX_SAMPLES:
                    raise Refusal("is more sound than one upload takes. Upload fewer or shorter files at a time.")
                channels = file.read(file.frames, dtype="float32", always_2d=True)
        except soundfile.SoundFileError:
            raise Refusal("is damaged, or is not a sound file. Save it again as a WAV file.") from None
        if not len(channels):
            raise Refusal("holds no sound. Choose a WAV file of one word.")
        if not np.isfinite(channels).all():
            raise Refusal("is damaged: some samples are not numbers. Save it again as a WAV file.")
        # The loudest channel, since an average would cancel two that are wired in opposite ways.
        return channels[:, channels.var(axis=0, dtype=float).argmax()].astype(float), rate


def resampled(signal: Vector, rate: int) -> Vector:
    """At the recogniser's rate, and without the rumble and drift below a voice."""
    seconds = math.ceil(len(signal) / rate + 0.1)
    spectrum = np.fft.rfft(signal, seconds * rate, norm="forward")[: seconds * RATE // 2]
    hertz = np.arange(len(spectrum)) / seconds
    spectrum *= 1 - np.exp(-((hertz / 70) ** 4))
    return np.fft.irfft(spectrum, seconds * RATE, norm="forward")[: math.ceil(len(signal) * RATE / rate)]


def background(power: Vector) -> float:
    """The room's own noise: the level of the quietest 0.4 s, unless that could be a long “s” of the word itself."""
    moments = np.sort(power[MOMENT:-MOMENT:MOMENT])
    moments = moments[moments > power.max() * FAINT / 100]  # a recorder may begin with no signal at all
    if len(moments) <= 20:
        return 0
    return float(moments[20]) if len(moments) > 60 or moments[20] < 2 * moments[2] else 0


def trimmed(signal: Vector) -> Vector:
    """The stretch with the most sound in it, without the silence, hiss or stray clicks around it."""
    if abs(signal).max() < SILENT:
        raise Refusal("is silent. Check the microphone, and say the word again.")
    power = np.convolve(signal**2, np.ones(MOMENT) / MOMENT)
    noise = background(power)
    if noise > power.max() / 8:
        raise Refusal("has no word that stands out from the noise. Say one word, nearer the microphone.")
    loud = np.flatnonzero(power > max(power.max() * FAINT, 2.5 * noise))
    stretches = np.split(loud, np.flatnonzero(np.diff(loud) > PAUSE) + 1)
    best = max(stretches, key=lambda stretch: power[stretch].sum())
    word = signal[max(best[0] - MOMENT // 2, 0) : max(best[-1] - MOMENT // 2, 0)]
    word = np.pad(word, MOMENT)  # so that the first and last frames hold its start and its end
    if len(word) < SHORTEST:
        raise Refusal("is too short to be a word. Say the word again, more slowly.")
    if len(word) > LONGEST:
        raise Refusal(f"has more than {LONGEST // RATE} seconds of speech. Say one word or a short phrase.")
    return word
