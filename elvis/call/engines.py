"""The models and workers that all calls share."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

from elvis.call.workers import Inline, Threads, Workers
from elvis.speech.cache import CachedVoice
from elvis.speech.recognizer import Recognizer
from elvis.speech.voice import Voice


@dataclass(frozen=True)
class Engines:
    recognizer: Recognizer
    voice: CachedVoice
    workers: Workers


@contextmanager
def live_engines(
    recognizer: Callable[[], Recognizer], voice: Callable[[], Voice]
) -> Iterator[Engines]:
    # Each time it wants the interpreter back from a worker, the audio thread waits this long.
    sys.setswitchinterval(0.0005)
    with closing(Threads(max(os.cpu_count() or 0, 2))) as workers:
        loading = workers.submit(recognizer)  # beside the voice, for a quicker start
        cached_voice = CachedVoice(voice())
        yield Engines(loading.result(), cached_voice, workers)


def inline_engines(recognizer: Recognizer, voice: Voice) -> Engines:
    return Engines(recognizer, CachedVoice(voice), Inline())
