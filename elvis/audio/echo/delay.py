"""Finds whether played sound comes back, and how late."""

import numpy as np

from elvis.audio.samples import RATE, Samples, length

MAX_DELAY = length(0.55)
WINDOW = length(0.4)

_SIZE = 2**14
_BAND = slice(200 * _SIZE // RATE, 3500 * _SIZE // RATE)
_FADE = np.hanning(length(0.02)).astype(np.float32)
_NEAR = length(0.02)
# Unrelated sounds peak at about four times their root mean square.
_ABOVE_ALL = 8.0
_ABOVE_NEAR = 6.5
_UNLIKELY = 1.5


def find_delay(heard: Samples, played: Samples, *, unlikely: bool = False) -> int | None:
    """By cross-correlation with the phase transform, over two streams that end together.

    An `unlikely` echo needs more proof, since a caller's word can match a prompt by chance.
    """
    heard, played = _faded(heard[-WINDOW:]), _faded(played[-WINDOW - MAX_DELAY :])
    cross = np.fft.rfft(heard, _SIZE).conj() * np.fft.rfft(played, _SIZE)
    phases = np.zeros_like(cross)
    phases[_BAND] = cross[_BAND] / (np.abs(cross[_BAND]) + 1e-9)
    likeness = np.fft.irfft(phases)[MAX_DELAY::-1] ** 2
    delay = int(likeness.argmax())
    near = likeness[max(delay - _NEAR, 0) : delay + _NEAR]
    chance = max(_ABOVE_ALL**2 * likeness.mean(), _ABOVE_NEAR**2 * near.mean())
    return delay if likeness[delay] > chance * (_UNLIKELY if unlikely else 1) else None


def _faded(samples: Samples) -> Samples:
    """Two sharp edges would look like an echo of each other."""
    half = len(_FADE) // 2
    return np.concatenate(
        [samples[:half] * _FADE[:half], samples[half:-half], samples[-half:] * _FADE[half:]]
    )
