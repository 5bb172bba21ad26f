"""Keeps synthesised clauses. They may come from private mail, so they stay in memory."""

import threading
from collections import OrderedDict

from elvis.audio.samples import RATE, Samples
from elvis.speech.voice import Voice

MAX_SECONDS = 900
"""About 58 MB."""


class CachedVoice:
    """A voice that says each clause once, and forgets the least recently used."""

    def __init__(self, voice: Voice, max_seconds: float = MAX_SECONDS) -> None:
        self._voice = voice
        self._room = max_seconds * RATE
        self._kept: OrderedDict[tuple[str, float], Samples] = OrderedDict()
        self._underway: set[tuple[str, float]] = set()
        self._changed = threading.Condition()

    def ready(self, clause: str, speed: float) -> Samples | None:
        """The clause if it is kept. Never waits for the voice."""
        with self._changed:
            if (clause, speed) in self._kept:
                self._kept.move_to_end((clause, speed))
            return self._kept.get((clause, speed))

    def say(self, clause: str, speed: float = 1.0) -> Samples:
        key = (clause, speed)
        with self._changed:
            self._changed.wait_for(lambda: key not in self._underway)
            if (kept := self.ready(*key)) is not None:
                return kept
            self._underway.add(key)
        try:
            samples = self._voice.say(clause, speed)
            self._keep(key, samples)
            return samples
        finally:
            with self._changed:
                self._underway.remove(key)
                self._changed.notify_all()

    def _keep(self, key: tuple[str, float], samples: Samples) -> None:
        with self._changed:
            self._kept[key] = samples
            self._room -= len(samples)
            while self._room < 0:
                self._room += len(self._kept.popitem(last=False)[1])
