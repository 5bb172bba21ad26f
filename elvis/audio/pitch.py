"""Pitch, by autocorrelation. It tells a vowel from a bang, and one voice from another."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from elvis.audio.pcm import FRAME, RATE, Samples

WINDOW = 4 * FRAME
_PERIODIC = 0.6
"""How much of a voiced window repeats after one period."""
_SIZE = 1024
_LOWEST_PITCH, _HIGHEST_PITCH = 65, 420
_LAGS = np.arange(RATE // _HIGHEST_PITCH, RATE // _LOWEST_PITCH)
_TAPER = np.hanning(WINDOW).astype(np.float32)
_HERTZ = np.fft.rfftfreq(_SIZE, 1 / RATE)
_BAND = (_HERTZ > _LOWEST_PITCH) & (_HERTZ < 2000)
_BAND_SHARE = 0.7
_NOTE_BINS, _NOTE_SHARE = 4, 0.8
_OF_TAPER = np.fft.irfft(np.abs(np.fft.rfft(_TAPER, _SIZE)) ** 2)
_UNTAPER = _OF_TAPER[0] / _OF_TAPER[_LAGS]
_PREFERENCE = 1 - 0.06 * np.log2(_LAGS / _LAGS[0])
"""Sound repeats after two periods as well as after one, so short lags are preferred."""
_LOUD_SHARE = 0.06
"""Of the loudest window's power. Quieter ones may hold another voice."""
_FEWEST_WINDOWS = 4


def is_vowel(window: Samples) -> bool:
    """Takes `WINDOW` samples. A beep or a clink has a pitch too, but it is one high note."""
    spectra = _spectra(window[None])
    power, peak = spectra[0], int(spectra[0].argmax())
    note = power[max(peak - _NOTE_BINS, 0) : peak + _NOTE_BINS + 1].sum()
    is_note = _HERTZ[peak] > _HIGHEST_PITCH and note > _NOTE_SHARE * power.sum()
    return bool(not is_note and power @ _BAND > _BAND_SHARE * power.sum() and _pitches(spectra)[0])


def median_pitch(speech: Samples) -> float | None:
    """In semitones above 1 Hz, if enough of the sound is voiced."""
    if len(speech) < WINDOW:
        return None
    windows = sliding_window_view(speech, WINDOW)[:: WINDOW // 2]
    power = np.einsum("ij,ij->i", windows, windows)
    hertz = _pitches(_spectra(windows[power >= _LOUD_SHARE * power.max()]))
    hertz = hertz[hertz > 0]
    return float(12 * np.log2(np.median(hertz))) if len(hertz) >= _FEWEST_WINDOWS else None


def _spectra(windows: Samples) -> NDArray[np.floating]:
    return np.abs(np.fft.rfft(windows * _TAPER, _SIZE)) ** 2


def _pitches(spectra: NDArray[np.floating]) -> NDArray[np.floating]:
    """In Hz for each row, or 0 where it has none."""
    likeness = np.fft.irfft(spectra * _BAND)
    likeness = likeness[:, _LAGS] * _UNTAPER / (likeness[:, :1] + 1e-12)
    best = (likeness * _PREFERENCE).argmax(axis=1)
    return np.where(likeness[np.arange(len(best)), best] > _PERIODIC, RATE / _LAGS[best], 0.0)
