"""The synthetic callers and what they say. Both systems hear the very same samples."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from benchmarks.asr.real_voices import SPEECH
from elvis.audio.files import read_audio
from elvis.audio.pcm import RATE, Samples, length, resample, silence
from elvis.audio.room import SOUNDS, with_peak
from elvis.audio.telephone import PHONE_RATE, through_phone
from elvis.tts.voice import Voice, load_voice


@dataclass(frozen=True)
class Caller:
    voice: str
    mailbox: str
    senders: tuple[str, str, str]


CALLERS = (
    Caller("en_US-john-medium", "inbox1", ("Kim", "Michael", "Noah")),
    Caller("en_US-kristin-medium", "inbox2", ("Grace", "Emma", "Laura")),
    Caller("en_US-bryce-medium", "inbox3", ("Sarah", "Henry", "Julia")),
    Caller("en_US-norman-medium", "inbox1", ("Michael", "Owen", "Kim")),
)
_LOOKS = "read summarize count search ask who when"
"""The intents that would serve a question about what has come."""
_IN_GRAMMAR = (
    ("read my messages from {0}", "read"),
    ("summarize my messages", "summarize"),
    ("could you play what {1} sent me", "read"),
    ("repeat that", "repeat"),
    ("help", "help"),
    ("read the first message", "read"),
    ("next", "next"),
    ("summarize the messages from {0}", "summarize"),
    ("what can I say", "help"),
)
_OPEN_WORDING = (
    ("I wonder whether {0} has been in touch", _LOOKS),
    ("what's waiting in my inbox", _LOOKS),
    ("did something come in from {1} lately", _LOOKS),
    ("run through whatever {2} wrote to me", _LOOKS),
    ("what address have I got for {1}", "contact"),
    ("bring me up to date on my email", _LOOKS),
    ("I'm expecting an email from {0}, has it arrived", _LOOKS),
    ("give me a shout when {1} writes", "watch"),
)
_WITH_PAUSE = (
    # What comes before the pause is a whole request.
    "read my messages ... from {0}",
    "summarize my mail ... from {1}",
    "do I have any email ... from {2}",
    "see whether any email has turned up ... from {0}",
    "read my new messages ... from {1}",
    "read the first message ... from {0}",
    "did {1} write to me ... recently",
    # It is not.
    "read the message from ... {1}",
    "was there any word from ... {2}",
    "could you read me ... the mail from {0}",
    "I'd like to ... hear what {2} sent",
    "play the ... message from {1}",
    "how many messages ... are from {0}",
    "I wonder whether {0} ... has been in touch",
    "what did ... {2} send me",
)
_PAUSES = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
_SYNTHETIC_NOISES = ("cough", "door", "knock", "beep", "mm-hm")


@dataclass(frozen=True)
class Request:
    text: str
    sound: Samples
    """At 8 kHz."""
    intent: str | None
    """Any of these words. None for a sound that is not speech."""
    sender: str | None
    open_wording: bool = False

    def fits(self, turn: Mapping[str, Any]) -> bool:
        """Whether a logged turn is this request."""
        named = str(turn["slots"].get("sender") or turn["slots"].get("person", "")).casefold()
        intents = (self.intent or "").split()
        return turn["intent"] in intents and (self.sender or "").casefold() in named


def fluent_requests(caller: Caller) -> list[Request]:
    return [
        _request(caller, template, intent, open_wording=turns is _OPEN_WORDING)
        for turns in (_IN_GRAMMAR, _OPEN_WORDING)
        for template, intent in turns
    ]


def trials(caller: Caller) -> list[Sequence[Request]]:
    """Pairs of a request with a pause inside, and a noise to make over its answer."""
    number, count = CALLERS.index(caller), len(_WITH_PAUSE)
    pauses = np.resize(np.roll(_PAUSES, -2 * number), count)
    noises = list(_noises(count * len(CALLERS)))[number :: len(CALLERS)]
    return [
        (_request(caller, template, _LOOKS, pause), noise)
        for template, pause, noise in zip(_WITH_PAUSE, pauses, noises, strict=True)
    ]


def _request(
    caller: Caller, template: str, intent: str, pause: float = 0.0, *, open_wording: bool = False
) -> Request:
    voice, text = _voice(caller.voice), template.format(*caller.senders)
    first, _, second = text.partition(" ... ")
    # Without the full stop, one voice makes two seconds of babble out of a lone name.
    parts = [voice.say(f"{first},"), silence(pause), voice.say(f"{second}.")] if second else []
    sound = np.concatenate(parts or [voice.say(text)])
    sender = next((name for name in caller.senders if name in text), None)
    text = text.replace("...", f"[{pause} s]")
    return Request(text, _by_phone(sound), intent, sender, open_wording)


def _noises(count: int) -> Iterator[Request]:
    """Half are synthetic. The rest are the loudest moments of a real kitchen, one a second."""
    rng, kitchen = np.random.default_rng(0), read_audio(SPEECH / "kitchen.flac")
    for name in np.resize(_SYNTHETIC_NOISES, count // 2):
        yield Request(name, _by_phone(SOUNDS[name](rng)), None, None)
    for second in range(-(count - count // 2), 0):
        loudest = int(np.abs(kitchen[second * RATE :][: RATE // 2]).argmax()) + second * RATE
        clatter = with_peak(kitchen[loudest - length(0.05) : loudest + length(0.45)])
        yield Request("kitchen", _by_phone(clatter), None, None)


def _by_phone(sound: Samples) -> Samples:
    return resample(through_phone(sound), RATE, PHONE_RATE)


@cache
def _voice(name: str) -> Voice:
    return load_voice("piper", name, steady=True)
