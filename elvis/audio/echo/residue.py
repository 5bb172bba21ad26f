"""Judges whether what is left after subtraction could still be echo."""

import numpy as np
from numpy.typing import NDArray

from elvis.audio.samples import FRAME, RATE, Samples

_BANDS = [hz * 2 * FRAME // RATE for hz in (0, 450, 900, 1600, 2600, 4200)]
_MARGIN = 10.0
_STRICTNESS = np.array([4, 1, 1, 1, 1, 1])
"""When the voice's pitch falls to where the model has learned nothing, the bass leaks at once."""
_FALLS = np.array([[0.8], [0.95]])  # of power in a frame, for early and for late reverberation
_LATE_SHARE = 0.02
_MEMORY = 0.985
_ALIKE = 0.4
_FULL_SCALE = 0.9
_OVERLOAD_FRAMES = 3
_WINDOW = np.hanning(2 * FRAME).astype(np.float32)


class Residue:
    """Learns, band by band, how much of the played sound gets past the linear model."""

    def __init__(self, gain: float) -> None:
        self.misfit = 0
        """Frames in a row whose rest resembled the prediction: the room has changed."""
        self._previous = np.zeros((2, FRAME), np.float32)
        self._ringing = np.zeros((len(_FALLS), len(_BANDS)))
        self._late_limit = _LATE_SHARE * gain
        self._played = np.ones(len(_BANDS))
        self._leaked = self._played * gain
        self._products = np.zeros((2, 2))
        self._overloaded = 0

    def explains(
        self, rest: Samples, predicted: Samples, played: Samples, unexplained: Samples
    ) -> bool:
        left, source = self._band_powers(np.stack([rest, played]))
        self._ringing = np.maximum(source, self._ringing * _FALLS)
        early, late = self._ringing
        leak = self._leaked / self._played
        expected = np.maximum(early * leak, late * np.minimum(leak, self._late_limit))
        ceiling = _MARGIN * expected + np.add.reduceat(unexplained, _BANDS)
        if source.sum() > 1e-3:
            self._played = _MEMORY * self._played + early + 1e-9
            self._leaked = _MEMORY * self._leaked + np.minimum(left, ceiling)
        self._compare(rest, predicted)
        # An overloaded microphone clips the echo, which no linear model predicts.
        clipped = np.abs(predicted).max() > _FULL_SCALE
        self._overloaded = _OVERLOAD_FRAMES if clipped else self._overloaded - 1
        unreliable = self.misfit > 0 or self._overloaded > 0
        return unreliable or bool(left[left > _STRICTNESS * ceiling].sum() < left.sum() / 2)

    def _band_powers(self, frames: Samples) -> NDArray[np.floating]:
        spectra = np.fft.rfft(np.concatenate([self._previous, frames], axis=1) * _WINDOW)
        self._previous = frames
        return np.add.reduceat(np.abs(spectra) ** 2, _BANDS, axis=1)

    def _compare(self, rest: Samples, predicted: Samples) -> None:
        both = np.stack([rest, predicted])
        self._products = 0.9 * self._products + both @ both.T
        (of_rest, shared), (_, of_predicted) = self._products
        alike = shared**2 > _ALIKE**2 * of_rest * of_predicted + 1e-9
        self.misfit = self.misfit + 1 if alike and of_rest > 0.1 * of_predicted else 0
