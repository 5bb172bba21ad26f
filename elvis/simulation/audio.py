"""A simulated user's words as sound: a synthetic voice, noise, the phone, and the recogniser."""

from functools import cache
from random import Random

import numpy as np

from elvis.audio.noise import add_noise
from elvis.audio.samples import RATE, length
from elvis.audio.sounds import fan
from elvis.audio.telephone import through_phone
from elvis.call import timing
from elvis.grammar import Grammar, Recognition
from elvis.simulation.populations import Traits
from elvis.speech.cache import CachedVoice
from elvis.speech.recognizer import Recognizer
from elvis.speech.spoken import spoken
from elvis.speech.voices import load_voice

_SPEEDS = (0.9, 1.0, 1.1)
NOISE_DB = {"quiet": 30.0, "noisy": 15.0}
"""How far the noise lies below the speech."""


class AudioChannel:
    def __init__(self, recognizer: Recognizer) -> None:
        self._recognizer = recognizer
        self._noise = fan(np.random.default_rng(0))

    def carry(
        self, words: str, grammar: Grammar, speaker: Traits, rng: Random
    ) -> tuple[Recognition, float]:
        speech = _voice(speaker.voice).say(spoken(words), rng.choice(_SPEEDS))
        padded = np.pad(speech, (length(timing.LEAD_IN), length(timing.LEAD_OUT)))
        chance = np.random.default_rng(rng.getrandbits(64))
        sound = through_phone(add_noise(padded, self._noise, NOISE_DB[speaker.line], chance))
        return self._recognizer.recognize(sound, grammar), len(speech) / RATE


@cache
def _voice(name: str) -> CachedVoice:
    return CachedVoice(load_voice("piper", name, steady=True))
