"""The sound that a script's caller makes, and what happens to it on its way to ELVIS."""

import re
import textwrap
from functools import lru_cache
from pathlib import Path

import numpy as np

from elvis.audio.files import read_audio
from elvis.audio.noise import noise_gain
from elvis.audio.room import Room
from elvis.audio.samples import FRAME, RATE, Samples, silence
from elvis.audio.sounds import SOUNDS, fan
from elvis.audio.telephone import PhoneChannel
from elvis.errors import ElvisError
from elvis.lines.script.schema import MAX_SOUND_SECONDS, Script, Step
from elvis.speech.cache import CachedVoice
from elvis.speech.spoken import romanized, spoken
from elvis.speech.voices import load_voice

_PAUSE_MARK = re.compile(r"\.{3,}|…")
_LETTERS_AT_ONCE = 120
"""Piper's memory grows with the length of what it is given."""
_USUAL_SPEECH = np.full(RATE, 0.15, np.float32)
"""In noise, every utterance is brought to this loudness, so that one noise level suits them all."""


class Caller:
    def __init__(self, script: Script, folder: Path) -> None:
        self._script = script
        self._folder = folder
        self._rng = np.random.default_rng(script.seed)
        self._room = Room(script.room, self._rng) if script.room else None
        self._phone = PhoneChannel() if script.phone else None
        self._noise = silence(1)
        if noise := script.noise:
            source = read_audio(folder / noise.audio) if noise.audio else fan(self._rng)
            self._noise = source * noise_gain(_USUAL_SPEECH, source, noise.db)
        self._noise_at = int(self._rng.integers(len(self._noise)))

    def sounds(self) -> list[Samples]:
        """One for each step."""
        sounds, seconds = [], 0.0
        for step in self._script.turns:
            sounds.append(self._sound(step))
            seconds += len(sounds[-1]) / RATE
            if seconds > MAX_SOUND_SECONDS:
                raise ElvisError(f"its sound is over the limit of {MAX_SOUND_SECONDS} s. Split it.")
        return sounds

    def _sound(self, step: Step) -> Samples:
        if step.say:
            sound = self._say(step.say, step)
        elif step.audio:
            sound = read_audio(self._folder / step.audio)
        elif step.sound:
            sound = SOUNDS[step.sound](self._rng)
        else:
            return silence(0)
        return sound * noise_gain(_USUAL_SPEECH, sound, 0) if self._script.noise else sound

    def carry(self, frame: Samples, played: Samples) -> Samples:
        """What reaches ELVIS of one frame from the caller, just after it played `played`."""
        frame = frame + self._noise.take(np.arange(FRAME) + self._noise_at, mode="wrap")
        self._noise_at = (self._noise_at + FRAME) % len(self._noise)
        if self._room:
            frame += self._room.echo(played)
        frame = frame.clip(-1, 1)
        return self._phone(frame) if self._phone else frame

    def _say(self, text: str, step: Step) -> Samples:
        name = step.voice or self._script.voice
        voice = _voice(str(self._folder / name) if (self._folder / name).exists() else name)
        *firsts, last = (romanized(spoken(part)) for part in _PAUSE_MARK.split(text))
        pause = silence(step.pause)
        parts = [part for words in firsts for part in (*_in_pieces(voice, f"{words},"), pause)]
        return np.concatenate([*parts, *_in_pieces(voice, last)])


def _in_pieces(voice: CachedVoice, words: str) -> list[Samples]:
    return [voice.say(piece) for piece in textwrap.wrap(words, _LETTERS_AT_ONCE) or [words]]


@lru_cache(maxsize=4)
def _voice(name: str) -> CachedVoice:
    voice = load_voice(name) if name == "pyttsx3" else load_voice("piper", name, steady=True)
    return CachedVoice(voice, max_seconds=120)
