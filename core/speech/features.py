"""From a sound to the evidence that an HMM sees: one short vector of numbers for each 10 ms.

signal     air pressure, 8,000 times a second
frame      25 ms of it, short enough for the mouth to be almost still
spectrum   a frame's power at each frequency
bands      that power, pooled as the ear pools it: finely at low pitch, coarsely at high (the mel scale)
cepstrum   the outline of the bands' logarithms, as amounts of a few cosines (the MFCCs)
"""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from core.arrays import Matrix, Vector

RATE = 8000
FRAME, HOP = 200, 80  # in samples
BANDS, COEFFICIENTS = 24, 13
FREQUENCIES = np.linspace(0, RATE / 2, 129, dtype=np.float64)  # of a Fourier transform of 256 samples
QUIETEST = 1e-5  # of the loudest band; anything fainter counts as equally silent


def mel(hertz: Vector) -> Vector:
    """
    >>> mel(np.array([1000.0])).round().tolist()
    [1000.0]
    """
    return 2595 * np.log10(1 + hertz / 700)


def triangles() -> Matrix:
    """[band, frequency] is that frequency's share in the band. The bands are evenly spaced in mels."""
    low, high = mel(np.array([100, 3800]))
    edges, width = np.linspace(low, high, BANDS + 2, retstep=True)
    shares: Matrix = np.maximum(0, 1 - abs(mel(FREQUENCIES) - edges[1:-1, None]) / width)
    return shares


TRIANGLES = triangles()
COSINES = np.cos(np.pi * np.arange(COEFFICIENTS)[:, None] * (np.arange(BANDS) + 0.5) / BANDS) * np.sqrt(2 / BANDS)
COSINES[0] /= np.sqrt(2)


class Analysis(NamedTuple):
    """A row for each frame."""

    spectra: Matrix
    features: Matrix  # the cepstrum, then how fast it is changing


def spectrogram(signal: Vector) -> Matrix:
    sharpened = np.append(signal[0], signal[1:] - 0.97 * signal[:-1])  # a voice's high notes are faint
    frames = sliding_window_view(sharpened, FRAME)[::HOP]
    spectra: Matrix = np.square(abs(np.fft.rfft(frames * np.hamming(FRAME), 256)))
    return spectra


def cepstra(spectra: Matrix) -> Matrix:
    """Measured against the loudest band, so that the volume makes no difference."""
    bands = spectra @ TRIANGLES.T
    outline: Matrix = np.log(bands / (bands.max() or 1) + QUIETEST) @ COSINES.T
    return outline


def changes(values: Matrix) -> Matrix:
    """The value two frames on, less the value two frames back."""
    padded = np.concatenate([values[[0, 0]], values, values[[-1, -1]]])
    return padded[4:] - padded[:-4]


def analyse(signal: Vector) -> Analysis:
    spectra = spectrogram(signal)
    outline = cepstra(spectra)
    return Analysis(spectra, np.hstack([outline, changes(outline)]))
