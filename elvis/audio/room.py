"""Simulates a caller's surroundings: a loudspeaker's echo, noise, and sounds such as a cough."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from elvis.audio.pcm import (
    FRAME,
    RATE,
    DelayLine,
    Filter,
    LongFilter,
    Samples,
    band_pass,
    length,
    silence,
)

_LOUDNESS_FRAME = 2048
"""Noise levels are defined on frames of this size, as in Picovoice's benchmark."""
PEAK = 0.5


class Acoustics(BaseModel):
    """The properties of a simulated room and its sound card."""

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
    """A simulated room, in which the microphone hears the loudspeaker."""

    _REVERBERANT_SHARE = 0.25
    _OVERDRIVE = 0.5
    _HISS = 10 ** (-65 / 20)

    def __init__(self, acoustics: Acoustics, rng: np.random.Generator) -> None:
        time = np.arange(length(acoustics.reverberation) + 1) / RATE
        response = rng.standard_normal(len(time)) * 1e-3 ** (time / acoustics.reverberation)
        response *= np.sqrt(self._REVERBERANT_SHARE) / np.linalg.norm(response)
        response[0] = np.sqrt(1 - self._REVERBERANT_SHARE)
        self._walls = LongFilter((response * 10 ** (acoustics.gain / 20)).astype(np.float32))
        self._line = DelayLine(length(1))
        self._delay = acoustics.delay * RATE
        self._slip = acoustics.drift * 1e-6 * FRAME
        self._rng = rng

    def echo(self, played: Samples) -> Samples:
        """What the microphone picks up while this frame is played."""
        self._delay += self._slip
        self._line.add(np.tanh(played * self._OVERDRIVE) / self._OVERDRIVE)
        hiss = self._rng.standard_normal(FRAME, np.float32) * self._HISS
        return self._walls(self._line.read(self._delay)) + hiss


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
    frames = max(len(samples) // _LOUDNESS_FRAME, 1)
    whole = samples[: frames * _LOUDNESS_FRAME].reshape(frames, -1)
    return float(np.square(whole, dtype=np.float64).sum(axis=1).max())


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


def knock(rng: np.random.Generator) -> Samples:
    """Three raps on wood."""
    time = _time(rng.uniform(0.14, 0.2))
    ringing = np.sin(2 * np.pi * rng.uniform(150, 900, (4, 1)) * time).sum(axis=0)
    rap = (ringing + _noise(len(time), 200, 3000, rng)) * np.exp(-time / 0.02)
    return with_peak(np.tile(rap, 3))


def beep(rng: np.random.Generator) -> Samples:
    """An appliance's two notes."""
    time = _time(0.2)
    notes = np.sin(2 * np.pi * rng.uniform(500, 2500, (2, 1)) * time) * np.hanning(len(time)) ** 0.2
    return with_peak(notes.ravel(), 0.3)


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
    "knock": knock,
    "beep": beep,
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
