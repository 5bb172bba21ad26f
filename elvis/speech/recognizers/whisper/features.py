"""Sound as Whisper's encoder takes it: a log-mel spectrogram."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from elvis.audio.samples import RATE, Samples

Floats: TypeAlias = NDArray[np.float32]

_WINDOW, _HOP = 400, 160
FRAME = 2 * _HOP
"""Samples in one frame of the encoder."""
MAX_FRAMES = 30 * RATE // FRAME
"""Whisper's window."""

_HANN = np.hanning(_WINDOW + 1)[:-1].astype(np.float32)
# In powers of ten. Every utterance is brought to one level, so silence always looks the same.
_PEAK, _RANGE = 1.2, 8.0


def log_mel(audio: Samples, frames: int, bands: int) -> Floats:
    """Two rows for each of the encoder's frames, padded with silence."""
    padded = np.pad(audio, (_WINDOW // 2, frames * FRAME + _WINDOW - len(audio)))
    windows = sliding_window_view(padded, _WINDOW)[::_HOP][: 2 * frames]
    power = np.abs(np.fft.rfft(windows * _HANN)) ** 2
    # einsum, unlike @, starts no BLAS threads to spin on the other core.
    level = np.log10(np.einsum("tf,bf->tb", power, _filters(bands)) + 1e-30)
    level = np.maximum(level - max(level.max(), -10), -_RANGE) + _PEAK
    return np.asarray((level + 4) / 4, np.float32)


@cache
def _filters(bands: int) -> Floats:
    """Triangles of equal area on Slaney's mel scale: linear to 1 kHz, logarithmic above."""
    mels = np.linspace(0, 15 + 27 * np.log(RATE / 2000) / np.log(6.4), bands + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * 6.4 ** ((mels - 15) / 27))
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)
    triangles = [
        np.interp(hertz, e, [0, 2 / (e[2] - e[0]), 0]) for e in sliding_window_view(edges, 3)
    ]
    return np.array(triangles, np.float32)
