"""Inside ELVIS all sound is mono float32 in [-1, 1] at one rate."""

from typing import TypeAlias

import numpy as np
import soxr
from numpy.typing import NDArray

RATE = 16_000

Samples: TypeAlias = NDArray[np.float32]


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * RATE), np.float32)


def resample(samples: Samples, rate: int, to_rate: int = RATE) -> Samples:
    return samples if rate == to_rate else np.asarray(soxr.resample(samples, rate, to_rate))
