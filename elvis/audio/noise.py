"""Noise at a stated level, as Picovoice's speech-to-intent benchmark defines it."""

import numpy as np
from numpy.typing import NDArray

from elvis.audio.samples import Samples

_FRAME = 2048
PEAK = 0.5


def add_noise(speech: Samples, noise: Samples, db: float, rng: np.random.Generator) -> Samples:
    """Adds a random stretch of the noise, `db` below the speech, and scales the peak to 0.5."""
    start = rng.integers(max(len(noise) - len(speech), 0) + 1)
    stretch = np.resize(noise[start : start + len(speech)], len(speech))
    return with_peak(speech + stretch * noise_gain(speech, stretch, db))


def noise_gain(speech: Samples, noise: Samples, db: float) -> np.float32:
    """What puts the noise's loudest frame `db` below the loudest frame of the speech."""
    energy = _loudest_frame(noise) * 10 ** (db / 10)
    return np.float32(np.sqrt(_loudest_frame(speech) / energy) if energy else 0)


def with_peak(samples: NDArray[np.floating], peak: float = PEAK) -> Samples:
    return np.asarray(samples * (peak / (np.abs(samples).max(initial=0) or 1)), np.float32)


def _loudest_frame(samples: Samples) -> float:
    frames = max(len(samples) // _FRAME, 1)
    whole = samples[: frames * _FRAME].reshape(frames, -1)
    return float(np.square(whole, dtype=np.float64).sum(axis=1).max())
