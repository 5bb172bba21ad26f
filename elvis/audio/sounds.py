"""Synthetic sounds that are not speech, for scripted calls."""

from collections.abc import Callable

import numpy as np

from elvis.audio.filters import Filter, band_pass
from elvis.audio.noise import with_peak
from elvis.audio.samples import RATE, Samples, length, silence


def cough(rng: np.random.Generator) -> Samples:
    """Two bursts of breath, each ending in a little voice."""
    time = _time(0.22)
    breath = _noise(len(time), 300, 3000, rng) * np.exp(-time / 0.05)
    voice = _buzz(230 - 350 * time, ((600, 130), (1300, 200), (2500, 300)))
    burst = with_peak(breath) + with_peak(voice * np.hanning(len(time)), 0.3)
    return with_peak(np.concatenate([burst, silence(0.08), burst * 0.7]))


def door(rng: np.random.Generator) -> Samples:
    time = _time(0.5)
    thud = np.sin(2 * np.pi * 70 * time) * np.exp(-time / 0.08)
    return with_peak(thud + 3 * _noise(len(time), 100, 2500, rng) * np.exp(-time / 0.06), 0.8)


def hum(rng: np.random.Generator) -> Samples:
    """A closed-mouth "mm-hm"."""
    time = _time(0.24)
    swell = np.hanning(len(time)) ** 0.5
    nasal = ((250, 80), (1100, 300))
    low, high = (with_peak(_buzz(pitch + 60 * time, nasal) * swell) for pitch in (110, 135))
    return with_peak(np.concatenate([low, _noise(length(0.07), 200, 1500, rng) * 0.03, high]))


def fan(rng: np.random.Generator) -> Samples:
    """Steady noise with mains hum, to be played in a loop."""
    time = _time(10)
    return with_peak(_noise(len(time), 50, 3000, rng) + 0.3 * np.sin(2 * np.pi * 100 * time))


SOUNDS: dict[str, Callable[[np.random.Generator], Samples]] = {
    "cough": cough,
    "door": door,
    "mm-hm": hum,
    "fan": fan,
}


def _time(seconds: float) -> Samples:
    return (np.arange(length(seconds)) / RATE).astype(np.float32)


def _noise(count: int, low: float, high: float, rng: np.random.Generator) -> Samples:
    return Filter(band_pass(low, high, taps=65))(rng.standard_normal(count, np.float32))


def _buzz(pitch: Samples, resonances: tuple[tuple[int, int], ...]) -> Samples:
    """Harmonics of a gliding pitch, shaped by resonances given as centre and width in Hz."""
    harmonics = np.arange(1, 25)[:, None] * pitch
    weights = sum(1 / (1 + ((harmonics - hz) / width) ** 2) / hz for hz, width in resonances)
    waves = weights * np.sin(2 * np.pi * np.cumsum(harmonics, axis=1) / RATE)
    return np.asarray(waves.sum(axis=0), np.float32)
