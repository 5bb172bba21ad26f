"""A linear model of the way from loudspeaker to microphone.

Subtracting its prediction leaves the caller's voice whole, where a suppressor swallows the first
syllable. It is a partitioned frequency-domain Kalman filter with a loop that follows clock drift.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from elvis.audio.filters import Spectra
from elvis.audio.samples import FRAME, Samples

FRAMES = 24
"""How much of the reverberation is modelled."""
LEAD = FRAME // 2
"""Where in the model the loudest arrival stands."""

Response: TypeAlias = NDArray[np.complexfloating]

_CHANGE = 5e-4  # the share of the response that may change in a frame
_DECAY = (0.7 ** np.arange(FRAMES, dtype=np.float32))[:, None]
_DELAY_GAIN = 5.0
_DRIFT_GAIN = 0.25
_MAX_SLIP = 600e-6 * FRAME
_RADIANS = np.linspace(0, np.pi, FRAME + 1, dtype=np.float32)


class EchoPath:
    def __init__(self, delay: float, gain: float) -> None:
        """`gain` is a first guess at the echo's power over that of the played sound."""
        self.delay = delay - LEAD
        self.unexplained = np.zeros(FRAME + 1, np.float32)
        """The power, by frequency, of the echo that the model knows it has yet to learn."""
        self._slip = 0.0
        self._played = Spectra(FRAMES)
        self._response = np.zeros((FRAMES, FRAME + 1), np.complex64)
        self._doubt = np.full(self._response.shape, gain, np.float32) * _DECAY
        self._other_sound = np.zeros(FRAME + 1, np.float32)

    def subtract(self, heard: Samples, played: Samples) -> Samples:
        """Takes the frame that was played `delay` samples ago."""
        self._played.add(played)
        rest = heard - self._played.through(self._response)
        self._follow_drift(self._learn(rest))
        return rest

    def _learn(self, rest: Samples) -> Response:
        error = np.fft.rfft(np.concatenate([np.zeros(FRAME, np.float32), rest]))
        played = self._played.latest
        unexplained = self._doubt * np.abs(played) ** 2
        self.unexplained = unexplained.sum(axis=0)
        self._other_sound += 0.3 * (np.abs(error) ** 2 - self._other_sound)
        total = self.unexplained + 2 * self._other_sound + 1e-7
        taps = np.fft.irfft(self._doubt * played.conj() * (error / total))
        change = np.fft.rfft(taps[:, :FRAME], 2 * FRAME)
        self._response += change
        self._doubt *= 1 - _CHANGE - 0.5 * unexplained / total
        self._doubt += _CHANGE * np.abs(self._response) ** 2
        return change

    def _follow_drift(self, change: Response) -> None:
        """A response that keeps turning in phase is sliding in time."""
        turn = (self._response.conj() * change).imag.sum(axis=0) @ _RADIANS
        weight = (np.abs(self._response) ** 2).sum(axis=0) @ _RADIANS**2
        late = -float(turn / (weight + 1e-9))
        self._slip = min(max(self._slip + _DRIFT_GAIN * late, -_MAX_SLIP), _MAX_SLIP)
        self.delay += self._slip + _DELAY_GAIN * late
