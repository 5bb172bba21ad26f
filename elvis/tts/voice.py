"""The protocol of a text-to-speech (TTS) voice, its loading by name, and its cache.

The module of a voice has an `Engine(model, steady=...)` that makes a `Voice`.
"""

import re
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from copy import copy
from functools import partial
from itertools import chain
from typing import Protocol, Self

import numpy as np

from elvis.audio.pcm import RATE, Samples, length, resample, silence
from elvis.audio.room import with_peak
from elvis.plugins import load_plugin
from elvis.tts.clauses import clauses

VOICES = {"piper": "elvis.tts.piper", "pyttsx3": "elvis.tts.pyttsx3"}
MAX_CACHED_SECONDS = 300
"""About 19 MB, which holds the prompts that one person hears again and again."""
_PAUSE = 0.1
_AUDIBLE = 0.01
_MARGIN = length(0.01)
_WORD = re.compile(r"[^\W\d]+")
_DIGITS_OF_A_COUNT = 2


class Voice(Protocol):
    """A voice turns words into sound. One instance serves every call, from any thread."""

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


def load_voice(name: str = "piper", model: str | None = None, *, steady: bool = False) -> Voice:
    """A `steady` voice says the same words in the same way each time, as a script needs."""
    voice: Voice = load_plugin(name, "voice", "Engine", VOICES)(model, steady=steady)
    return voice


def synthesize(voice: Voice, text: str, speed: float = 1.0) -> Samples:
    """Written text of any length as one sound, with a short pause after each clause."""
    parts = ((voice.say(clause, speed), silence(_PAUSE / speed)) for clause in clauses(text))
    return np.concatenate([silence(0), *chain.from_iterable(parts)])


class _SpeechCache:
    """Sounds by their key, each made once. The least recently used are forgotten."""

    def __init__(self, max_seconds: float) -> None:
        self._room = max_seconds * RATE
        self._kept: OrderedDict[Hashable, Samples] = OrderedDict()
        self._underway: set[Hashable] = set()
        self._changed = threading.Condition()

    def get(self, key: Hashable) -> Samples | None:
        with self._changed:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def get_or_make(self, key: Hashable, make: Callable[[], Samples]) -> Samples:
        with self._changed:
            self._changed.wait_for(lambda: key not in self._underway)
            if (kept := self.get(key)) is not None:
                return kept
            self._underway.add(key)
        try:
            self._keep(key, samples := make())
            return samples
        finally:
            with self._changed:
                self._underway.remove(key)
                self._changed.notify_all()

    def _keep(self, key: Hashable, samples: Samples) -> None:
        with self._changed:
            self._kept[key] = samples
            self._room -= len(samples)
            while self._room < 0:
                self._room += len(self._kept.popitem(last=False)[1])


class CachedVoice:
    """A voice that synthesises each clause once. They may be private, so they stay in memory."""

    def __init__(
        self, voice: Voice, max_seconds: float = MAX_CACHED_SECONDS, prompts: Iterable[str] = ()
    ) -> None:
        """`prompts` are texts of ELVIS's own, whose words tell nothing about anybody's mail."""
        self._voice = voice
        self._cache = _SpeechCache(max_seconds)
        self._common_words = {word for text in prompts for word in _WORD.findall(text.lower())}
        self._owner: Hashable = None

    def of(self, owner: Hashable) -> Self:
        """The same voice for one person, who shares with others only clauses in ELVIS's own words.

        Otherwise the delay of an answer would show whether somebody else had heard the same clause.
        """
        own = copy(self)
        own._owner = owner
        return own

    def ready(self, clause: str, speed: float = 1.0) -> Samples | None:
        """The clause if it is kept. Never waits for the voice."""
        return self._cache.get(self._key(clause, speed))

    def say(self, clause: str, speed: float = 1.0) -> Samples:
        make = partial(self._voice.say, clause, speed)
        return self._cache.get_or_make(self._key(clause, speed), make)

    def _key(self, clause: str, speed: float) -> Hashable:
        is_count = sum(map(str.isdigit, clause)) <= _DIGITS_OF_A_COUNT
        is_common = is_count and self._common_words.issuperset(_WORD.findall(clause.lower()))
        return clause, speed, None if is_common else self._owner
