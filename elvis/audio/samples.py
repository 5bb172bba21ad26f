"""Inside ELVIS all sound is mono float32 in [-1, 1] at one rate."""

import math
from typing import TypeAlias

import numpy as np
import soxr
from numpy.typing import NDArray

RATE = 16_000
FRAME = RATE // 100
"""Calls move sound in steps of 10 ms, which is what the echo canceller takes."""

Samples: TypeAlias = NDArray[np.float32]


def silence(seconds: float) -> Samples:
    return np.zeros(length(seconds), np.float32)


def resample(samples: Samples, rate: int, to_rate: int = RATE) -> Samples:
    return samples if rate == to_rate else np.asarray(soxr.resample(samples, rate, to_rate))


def length(seconds: float) -> int:
    """Seconds as a count of samples."""
    return round(seconds * RATE)


def level(samples: Samples) -> float:
    """Mean power in dB below full scale; digital silence is -100."""
    return 10 * math.log10(float(samples @ samples) / max(len(samples), 1) + 1e-10)


def to_pcm(samples: Samples) -> NDArray[np.int16]:
    return np.rint(samples * 32768).clip(-32768, 32767).astype("<i2")


def from_pcm(pcm: NDArray[np.int16]) -> Samples:
    return pcm.astype(np.float32) / np.float32(32768)
