"""The speech in a recording. In a call, turn-taking does this job as the sound arrives."""

import numpy as np

from elvis.audio.detector import CHUNK, VoiceDetector
from elvis.audio.samples import RATE, Samples

_VOICED = 0.3
_MARGIN_CHUNKS = 10


def speech_in(recording: Samples) -> Samples:
    """The recording without its long stretches of silence or noise."""
    if len(recording) < RATE:
        return recording
    voiced = np.array(VoiceDetector()(recording)) > _VOICED
    near = np.convolve(np.append(voiced, False), np.ones(2 * _MARGIN_CHUNKS + 1), "same") > 0
    return recording[np.repeat(near, CHUNK)[: len(recording)]]
