"""How a server shares out its cores. Once it is crowded it speaks with a lighter voice, and makes
no guesses at what callers will ask next."""

import asyncio
import gc
import os
import selectors
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from typing import TypeVar

from elvis.audio.samples import Samples
from elvis.call.engines import Engines
from elvis.call.workers import WHEN_IDLE, Threads, Workers
from elvis.lines.line import PACKET_SECONDS
from elvis.options import CallOptions
from elvis.speech.cache import CachedVoice
from elvis.speech.recognizers import load_recognizer
from elvis.speech.voice import Voice
from elvis.speech.voices import load_voice

CALLS_PER_CORE = 2
"""More than this is a crowd."""
CACHED_SECONDS = 1800

_URGENT_SECONDS = 0.5
_READING_SECONDS = 0.001
_URGENT_NICENESS, _AHEAD_NICENESS = 3, 9

T = TypeVar("T")


class Crowd:
    def __init__(self) -> None:
        self.count: Callable[[], int] = lambda: 0
        affinity = getattr(os, "sched_getaffinity", None)
        self.cores = len(affinity(0)) if affinity else os.cpu_count() or 1

    def __bool__(self) -> bool:
        return self.count() > CALLS_PER_CORE * self.cores


@contextmanager
def shared_engines(options: CallOptions, crowd: Crowd) -> Iterator[Engines]:
    # Each time it wants the interpreter back from a worker, the audio thread waits this long.
    sys.setswitchinterval(0.0001)
    with closing(_Tiers(crowd)) as workers:
        loading = workers.submit(lambda: load_recognizer(options.asr, options.asr_model))
        voice = CachedVoice(_Voices(options, crowd), CACHED_SECONDS)
        engines = Engines(loading.result(), voice, workers)
        # A full collection stops every call, for as long as it takes to walk the heap.
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        yield engines


def event_loop(crowd: Crowd) -> asyncio.AbstractEventLoop:
    """In a crowd it reads the sockets once a beat, where each packet would interrupt a worker."""

    class Selector(selectors.DefaultSelector):
        def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
            if not crowd or timeout is None or timeout <= 2 * _READING_SECONDS:
                return super().select(timeout)
            if not (waiting := super().select(0)):
                time.sleep(min(timeout, PACKET_SECONDS) - _READING_SECONDS)
            return waiting or super().select(0)

    return asyncio.SelectorEventLoop(Selector())


class _Voices:
    def __init__(self, options: CallOptions, crowd: Crowd) -> None:
        self._crowd = crowd
        self._full: Voice = load_voice(options.tts, options.tts_model)
        self._light = self._full
        if options.tts == "piper":
            from elvis.speech.lighter import lighter_model
            from elvis.speech.piper import DEFAULT_MODEL, find_model

            model = lighter_model(find_model(options.tts_model or DEFAULT_MODEL))
            self._light = load_voice(options.tts, str(model))

    def say(self, clause: str, speed: float = 1.0) -> Samples:
        return (self._light if self._crowd else self._full).say(clause, speed)


class _Tiers:
    """What a caller waits for has threads of its own, so it never queues behind a long clause."""

    def __init__(self, crowd: Crowd) -> None:
        self._crowd = crowd
        self._urgent = _threads(max(crowd.cores, 2), _URGENT_NICENESS)
        self._ahead = _threads(crowd.cores, _AHEAD_NICENESS)

    def submit(self, work: Callable[[], T], within: float = 0.0) -> Future[T]:
        if within == WHEN_IDLE and self._crowd:
            skipped = Future[T]()
            skipped.cancel()
            return skipped
        return (self._urgent if within < _URGENT_SECONDS else self._ahead).submit(work, within)

    def serial(self) -> Workers:
        return self._urgent.serial()

    def close(self) -> None:
        self._urgent.close()
        self._ahead.close()


def _threads(count: int, niceness: int) -> Threads:
    """On Linux each thread has its own priority. These give way to the one that moves sound."""
    threads, together = Threads(count), threading.Barrier(count)

    def give_way() -> None:
        together.wait()  # so that each thread takes one such job
        os.nice(niceness)

    for _ in range(count if sys.platform == "linux" else 0):
        threads.submit(give_way, within=-1)
    return threads
