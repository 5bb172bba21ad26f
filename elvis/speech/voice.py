"""What a call needs of a voice."""

from typing import Protocol

import numpy as np

from elvis.audio.noise import with_peak
from elvis.audio.samples import Samples, length, resample

_AUDIBLE = 0.01
_MARGIN = length(0.01)


class Voice(Protocol):
    """One instance serves every call, from any thread."""

    def say(self, clause: str, speed: float = 1.0) -> Samples:
        """A few words in their spoken form, with no silence before or after them."""


def finish(raw: Samples, rate: int) -> Samples:
    """An engine's output at ELVIS's rate and loudness, without the silence that delays a reply."""
    samples = with_peak(resample(raw, rate), 0.7)
    audible = np.flatnonzero(np.abs(samples) > _AUDIBLE)
    if not len(audible):
        return samples[:0]
    return samples[max(audible[0] - _MARGIN, 0) : audible[-1] + _MARGIN].copy()


def without_phonemes(text: str) -> str:
    """Piper and eSpeak would take whatever stands in [[ ]] as phonemes."""
    return text.replace("[", " ").replace("]", " ")
