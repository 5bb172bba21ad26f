"""The ASR and TTS engines and the workers, which all calls share."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from elvis import data
from elvis.asr.recognizer import Recognizer, load_recognizer
from elvis.audio.pcm import Samples
from elvis.call.settings import TurnTaking
from elvis.call.workers import Inline, Threads, Tiers, Workers
from elvis.options import CallOptions
from elvis.process import cores
from elvis.tts.voice import CachedVoice, Voice, load_voice

UNHURRIED_CALLS_PER_CORE = 2
"""With more than this, a server is under load."""
CROWDED_CALLS_PER_CORE = 10
SERVER_CACHE_SECONDS = 1800


class LoadMonitor:
    """Is true while a server has so many calls that each must be thrifty."""

    def __init__(self) -> None:
        self.count: Callable[[], int] = lambda: 0
        self._cores = cores()

    def __bool__(self) -> bool:
        return self.count() > UNHURRIED_CALLS_PER_CORE * self._cores

    def is_crowded(self) -> bool:
        """Whether the cores are so full that a little delay is a fair price for less work."""
        return self.count() > CROWDED_CALLS_PER_CORE * self._cores


@dataclass(frozen=True)
class Engines:
    """What every call is given: a recogniser, a voice, workers and the user's settings."""

    recognizer: Recognizer
    voice: CachedVoice
    workers: Workers
    load_monitor: LoadMonitor = field(default_factory=LoadMonitor)
    turn_taking: TurnTaking = field(default_factory=TurnTaking)


@contextmanager
def live_engines(
    options: CallOptions,
    load_monitor: LoadMonitor | None = None,
    *,
    recognizer: Recognizer | None = None,
    voice: Voice | None = None,
) -> Iterator[Engines]:
    """Engines for calls in real time. A server gives its `load_monitor`."""
    with closing(Threads(max(cores(), 2)) if load_monitor is None else Tiers(cores())) as workers:
        asr = workers.submit(lambda: recognizer or load_recognizer(options.asr, options.asr_model))
        if load_monitor is None:
            tts = CachedVoice(voice or load_voice(options.tts, options.tts_model))
            load_monitor = LoadMonitor()
        else:
            voice = voice or _ServerVoice(options, load_monitor)
            tts = CachedVoice(voice, SERVER_CACHE_SECONDS, _prompt_texts(options))
        yield Engines(asr.result(), tts, workers, load_monitor, options.turn_taking)


def script_engines(
    options: CallOptions, *, recognizer: Recognizer | None = None, voice: Voice | None = None
) -> Engines:
    """Engines whose work takes none of a call's time, and comes out the same each time."""
    tts = CachedVoice(voice or load_voice(options.tts, options.tts_model, steady=True))
    asr = recognizer or load_recognizer(options.asr, options.asr_model)
    return Engines(asr, tts, Inline(), turn_taking=options.turn_taking)


def _prompt_texts(options: CallOptions) -> Iterator[str]:
    for folder in filter(None, (data.PROMPTS, options.prompts)):
        yield from (path.read_text("utf-8", "replace") for path in folder.glob("*/*.yaml"))


class _ServerVoice:
    """Under load, Piper speaks with its lighter model."""

    def __init__(self, options: CallOptions, load_monitor: LoadMonitor) -> None:
        self._load_monitor = load_monitor
        self._full: Voice = load_voice(options.tts, options.tts_model)
        self._light = self._full
        if options.tts == "piper":
            from elvis.tts.piper import DEFAULT_MODEL, find_model
            from elvis.tts.piper_quantization import lighter_model

            model = lighter_model(find_model(options.tts_model or DEFAULT_MODEL))
            self._light = load_voice(options.tts, str(model))

    def say(self, clause: str, speed: float = 1.0) -> Samples:
        return (self._light if self._load_monitor else self._full).say(clause, speed)
