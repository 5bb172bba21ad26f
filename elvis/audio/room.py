"""A simulated room, in which the microphone hears the loudspeaker."""

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from elvis.audio.filters import History, LongFilter
from elvis.audio.samples import FRAME, RATE, Samples, length


class Acoustics(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    delay: float = Field(default=0.12, ge=0.01, le=0.5)
    """Seconds from ELVIS to the microphone, the sound card's buffers included."""
    reverberation: float = Field(default=0.3, gt=0, le=1)
    """Seconds in which the echo falls by 60 dB."""
    gain: float = Field(default=0.0, ge=-60, le=12)
    """dB of the echo over the played sound. At 0 it is as loud as a synthetic caller."""
    drift: float = Field(default=100.0, ge=-500, le=500)
    """Parts per million by which the two clocks differ."""


class Room:
    _REVERBERANT_SHARE = 0.25
    _OVERDRIVE = 0.5
    _HISS = 10 ** (-65 / 20)

    def __init__(self, acoustics: Acoustics, rng: np.random.Generator) -> None:
        time = np.arange(length(acoustics.reverberation) + 1) / RATE
        response = rng.standard_normal(len(time)) * 1e-3 ** (time / acoustics.reverberation)
        response *= np.sqrt(self._REVERBERANT_SHARE) / np.linalg.norm(response)
        response[0] = np.sqrt(1 - self._REVERBERANT_SHARE)
        self._walls = LongFilter((response * 10 ** (acoustics.gain / 20)).astype(np.float32))
        self._line = History(length(1))
        self._delay = acoustics.delay * RATE
        self._slip = acoustics.drift * 1e-6 * FRAME
        self._rng = rng

    def echo(self, played: Samples) -> Samples:
        """What the microphone picks up while this frame is played."""
        self._delay += self._slip
        self._line.add(np.tanh(played * self._OVERDRIVE) / self._OVERDRIVE)
        hiss = self._rng.standard_normal(FRAME, np.float32) * self._HISS
        return self._walls(self._line.read(self._delay)) + hiss
