"""SYNTHETIC speech on which the phoneme head is trained: random words, in many conditions."""

import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import numpy as np
from scipy.signal import fftconvolve

from elvis.asr.whisper.model import Speller
from elvis.audio.files import read_audio
from elvis.audio.pcm import RATE, Samples, frames_of, length, resample
from elvis.audio.room import add_noise, with_peak
from elvis.audio.telephone import through_phone
from elvis.tts.voice import Voice, load_voice

VOICES = (
    *("piper kristin",) * 3,
    *("flite slt", "flite rms") * 2,
    *("flite kal16", "espeak-ng en-us"),
)
"""Taken in turn. No benchmark holds any of them out."""
_DIGITS = ["zero", "oh", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


def texts(speller: Speller, rng: np.random.Generator) -> Iterator[str]:
    """Words in no order, so that the head learns sounds and not English. They are Whisper's."""
    pieces = (speller.text([token]) for token in range(speller.end))
    words = [p[1:] for p in pieces if p[:1] == " " and p[1:].isalpha() and p.isascii()]
    words = [w for w in words if len(w) > 1 and w[1:].islower() and {*w.lower()} & {*"aeiouy"}]
    names = [word for word in words if word.istitle()]
    kinds: list[Callable[[], str]] = [
        lambda: words[rng.integers(400)],
        lambda: words[rng.integers(len(words))],
        lambda: names[rng.integers(len(names))],
        lambda: names[rng.integers(len(names))] + rng.choice([*"aio", "ia", "ush", "oy", "ej"]),
        lambda: _DIGITS[rng.integers(len(_DIGITS))],
    ]
    while True:
        if rng.random() < 0.12:
            yield ", ".join(rng.choice(_DIGITS, rng.integers(1, 6)))
        chosen = rng.choice(len(kinds), rng.integers(1, 9), p=[0.27, 0.28, 0.23, 0.12, 0.1])
        yield "".join(f" {kinds[n]()}{',' * (rng.random() < 0.15)}" for n in chosen).strip(" ,")


def say(voice: str, text: str, rng: np.random.Generator) -> Samples:
    program, name = voice.split()
    text += rng.choice([*"..?"])
    if program == "piper":
        return _piper(name).say(text, rng.uniform(0.85, 1.25))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "said.wav")
        variant = f"{name}+{rng.choice([*'mf'])}{rng.integers(1, 5)}"
        flite, espeak = ["-voice", name, "-t", text, "-o", file], ["-v", variant, "-w", file, text]
        subprocess.run([program, *(flite if program == "flite" else espeak)], check=True)
        return read_audio(file)


@cache
def _piper(name: str) -> Voice:
    return load_voice("piper", f"en_US-{name}-medium")


def distorted(speech: Samples, rng: np.random.Generator) -> Samples:
    """As from another throat and microphone, in another room, and perhaps by phone."""
    sound = resample(speech, round(rng.uniform(0.86, 1.16) * 160) * 100)
    if rng.random() < 0.2:
        sound = _gated(sound, rng.uniform(14, 28))
    sound = _coloured(np.pad(sound, rng.integers(length(0.3), size=2)), 0.5, rng)
    if rng.random() < 0.6:
        time = np.arange(length(seconds := rng.uniform(0.1, 0.6))) / RATE
        echoes = rng.standard_normal(len(time)) * 1e-3 ** (time / seconds)
        echoes *= rng.uniform(0.1, 1) / np.linalg.norm(echoes)
        echoes[0] = 1
        sound = with_peak(fftconvolve(sound, echoes)[: len(sound)])
    if rng.random() < 0.8:
        sound = add_noise(sound, _clatter(len(sound), rng), rng.uniform(5, 30), rng)
    return through_phone(with_peak(sound)) if rng.random() < 0.5 else with_peak(sound)


def _gated(sound: Samples, db: float) -> Samples:
    """Without the faint edges of words, which a noise gate cuts off."""
    frames = frames_of(sound)
    power = np.square(frames).mean(axis=1)
    is_open = np.convolve(power > power.max() * 10 ** (-db / 10), np.ones(5), "same") > 0
    return np.asarray((frames * is_open[:, None]).ravel(), np.float32)


def _coloured(sound: Samples, strength: float, rng: np.random.Generator) -> Samples:
    size = 1 << len(sound).bit_length()
    octaves = np.log2(np.fft.rfftfreq(size, 1 / RATE) / 100 + 1)
    gains = np.exp(np.interp(octaves, range(8), rng.normal(0, strength, 8)))
    return with_peak(np.fft.irfft(np.fft.rfft(sound, size) * gains)[: len(sound)])


def _clatter(size: int, rng: np.random.Generator) -> Samples:
    """Steady noise, with things that knock and ring."""
    noise = _coloured(rng.standard_normal(size, np.float32), 1, rng)
    time = np.arange(length(0.3)) / RATE
    for start in rng.integers(size, size=rng.integers(1 + 3 * size // RATE)):
        ring = np.sin(2 * np.pi * rng.uniform(400, 6000, (3, 1)) * time).sum(axis=0)
        knock = ring * rng.random() + rng.standard_normal(len(time)) * rng.random()
        knock *= rng.uniform(0.2, 1.5) * np.exp(-time / rng.uniform(0.005, 0.06))
        noise[start : start + len(knock)] += knock[: size - start]
    return noise
