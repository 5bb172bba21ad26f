"""Filters for sound that arrives piece by piece."""

import numpy as np

from elvis.audio.samples import RATE, Samples


class Filter:
    """Convolves a stream with an impulse response."""

    def __init__(self, response: Samples) -> None:
        self._response = response
        self._past = np.zeros(len(response) - 1, np.float32)

    def __call__(self, samples: Samples) -> Samples:
        if not len(samples):
            return samples
        joined = np.concatenate([self._past, samples])
        self._past = joined[len(samples) :]
        return np.convolve(joined, self._response, "valid").astype(np.float32, copy=False)


def band_pass(low: float, high: float, taps: int, rate: int = RATE) -> Samples:
    """A windowed-sinc response, 6 dB down at both edges, that delays by `taps // 2` samples."""
    time = np.arange(taps) - taps // 2
    below_high, below_low = (2 * hz / rate * np.sinc(2 * hz / rate * time) for hz in (high, low))
    return np.asarray((below_high - below_low) * np.kaiser(taps, 6), np.float32)
