"""The models and workers that all calls share."""

import gc
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from elvis.audio.samples import Samples
from elvis.call import heap
from elvis.call.workers import Inline, Threads, Tiers, Workers
from elvis.options import CallOptions
from elvis.speech.cache import CachedVoice
from elvis.speech.recognizer import Recognizer
from elvis.speech.recognizers import load_recognizer
from elvis.speech.voice import Voice
from elvis.speech.voices import load_voice

CALLS_PER_CORE = 2
"""More than this is a crowd."""
SERVER_CACHE_SECONDS = 1800


class Crowd:
    """True while a server has so many calls that each must be thrifty."""

    def __init__(self) -> None:
        self.count: Callable[[], int] = lambda: 0
        self._most = CALLS_PER_CORE * _cores()

    def __bool__(self) -> bool:
        return self.count() > self._most


@dataclass(frozen=True)
class Engines:
    recognizer: Recognizer
    voice: CachedVoice
    workers: Workers
    crowd: Crowd = field(default_factory=Crowd)


@contextmanager
def live_engines(options: CallOptions, crowd: Crowd | None = None) -> Iterator[Engines]:
    """For calls in real time. A server gives its `crowd`."""
    # Each time it wants the interpreter back from a worker, the audio thread waits this long.
    sys.setswitchinterval(0.0001)
    heap.share_between_threads()
    with closing(Threads(max(_cores(), 2)) if crowd is None else Tiers(_cores())) as workers:
        loading = workers.submit(lambda: load_recognizer(options.asr, options.asr_model))
        if crowd is None:
            voice, crowd = CachedVoice(load_voice(options.tts, options.tts_model)), Crowd()
        else:
            voice = CachedVoice(_ServerVoice(options, crowd), SERVER_CACHE_SECONDS)
        engines = Engines(loading.result(), voice, workers, crowd)
        # A full collection stops every call, for as long as it takes to walk the heap.
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        yield engines


def script_engines(options: CallOptions) -> Engines:
    """Their work takes none of a call's time, and comes out the same each time."""
    voice = load_voice(options.tts, options.tts_model, steady=True)
    return Engines(load_recognizer(options.asr, options.asr_model), CachedVoice(voice), Inline())


class _ServerVoice:
    """In a crowd, Piper speaks with its lighter model."""

    def __init__(self, options: CallOptions, crowd: Crowd) -> None:
        self._crowd = crowd
        self._full: Voice = load_voice(options.tts, options.tts_model)
        self._light = self._full
        if options.tts == "piper":
            from elvis.speech.lighter import lighter_model
            from elvis.speech.voices.piper import DEFAULT_MODEL, find_model

            model = lighter_model(find_model(options.tts_model or DEFAULT_MODEL))
            self._light = load_voice(options.tts, str(model))

    def say(self, clause: str, speed: float = 1.0) -> Samples:
        return (self._light if self._crowd else self._full).say(clause, speed)


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)  # only Linux has it
    return len(affinity(0)) if affinity else os.cpu_count() or 1
