"""Changes the pace and volume of finished speech, so that one synthesis serves every caller.

A voice's own speed setting cannot do this job: Piper's hardly gets beyond twice normal.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from elvis.audio.pcm import Samples, length

CEILING = 0.9
"""Leaves room for the overshoot of a line's resampling."""
_HOP = length(0.008)
_SEARCH = length(0.005)
"""Each way, so that it spans a period of a low voice."""
_LIMITER_BLOCK = length(0.005)


def in_manner(speech: Samples, speed: float, volume: float) -> Samples:
    return amplified(stretched(speech, speed), volume)


def stretched(speech: Samples, speed: float) -> Samples:
    """`speed` times as fast at the same pitch, by waveform-similarity overlap-add (WSOLA)."""
    if speed == 1 or not len(speech):
        return speech
    size, total = 2 * _HOP, round(len(speech) / speed)
    window = np.hanning(size + 1)[:-1].astype(np.float32)
    padded = np.pad(speech, (_SEARCH + _HOP, _SEARCH + round((2 + speed) * size)))
    result = np.zeros(total + 2 * size, np.float32)
    follows = _SEARCH  # where the last piece would have gone on
    for at in range(0, total + _HOP, _HOP):
        near = round(at * speed)
        candidates = padded[near : near + 2 * _SEARCH + size]
        start = near + int(np.correlate(candidates, padded[follows : follows + size]).argmax())
        result[at : at + size] += padded[start : start + size] * window
        follows = start + _HOP
    return result[_HOP : _HOP + total]


def amplified(speech: Samples, volume: float) -> Samples:
    """The gain dips smoothly around each peak that would pass the ceiling, so nothing clips."""
    if volume <= 1 or not len(speech):
        return speech if volume == 1 else speech * np.float32(volume)
    starts = np.arange(0, len(speech), _LIMITER_BLOCK)
    peaks = np.maximum.reduceat(np.abs(speech), starts)
    nearby = sliding_window_view(np.pad(peaks, 2), 5).max(axis=1)
    gains = CEILING / np.maximum(nearby, CEILING / volume)
    gain = np.interp(np.arange(len(speech)), starts + _LIMITER_BLOCK / 2, gains)
    return np.asarray(speech * gain, np.float32)
