"""Synthetic callers who keep to a timetable, whether or not they have been answered."""

import math
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import cycle, pairwise
from random import Random

from benchmarks.call.delay.phone import Phone
from benchmarks.call.delay.plan import CALLERS, Request
from benchmarks.lines.wires import Wire
from elvis.audio.pcm import RATE, Samples, resample
from elvis.audio.telephone import PHONE_RATE, through_phone
from elvis.tts.voice import Voice, load_voice

LONGEST_STALL = 0.06
"""What a phone's jitter buffer hides."""
LONGEST_PAUSE = 0.7
"""Longer than any pause between or within sentences."""

_VOICES = 3
"""The fourth garbles lone words, which is a matter of hearing and not of load."""
_QUIET_FOR = 0.35
_TIMEOUT_PROMPT_AFTER = 5.0
_LAST_ANSWER = 5.0
_TURNS = (
    ("read my messages from {}", "read"),
    ("next message", "next"),
    ("could you play what {} sent me", "read"),
    ("summarize my messages", "summarize"),
    ("read the message from {}", "read"),
    ("repeat that", "repeat"),
)


@dataclass(frozen=True)
class Plan:
    dial: Callable[[], Wire]
    keys: str
    delay: float
    requests: Sequence[tuple[float, Request]]
    """Each with its time from the start of the call."""


@dataclass(frozen=True)
class Outcome:
    replies: list[float]
    """Infinite where no answer began before the next request."""
    gaps: int
    seconds: float


def timetable(
    caller: int, senders: Sequence[str], seconds: float, every: float
) -> list[tuple[float, Request]]:
    rng, names = Random(caller), cycle(senders)
    voice = CALLERS[caller % _VOICES].voice
    requests, at = [], every / 2
    for number in range(round(seconds / every)):
        template, intent = _TURNS[(2 * caller + number) % len(_TURNS)]
        sender = next(names) if "{}" in template else None
        text = template.format(sender)
        requests.append((at, Request(text, _sound(voice, text), intent, sender)))
        at += every * rng.uniform(0.8, 1.2)
    return requests


def place_calls(plans: Sequence[Plan]) -> list[Outcome]:
    with ThreadPoolExecutor(len(plans)) as pool:
        return list(pool.map(_call, plans))


def _call(plan: Plan) -> Outcome:
    time.sleep(plan.delay)
    spans = []
    with Phone(plan.dial()) as phone:
        for key in plan.keys:
            phone.wire.press(key)
        for at, request in plan.requests:
            phone.wait(max(at - phone.now, 0))
            spans.append((phone.now, phone.now + len(request.sound) / PHONE_RATE))
            phone.say(request.sound)
        phone.wait(_LAST_ANSWER)
    replies, gaps = [], 0
    for (start, end), (following, _) in pairwise([*spans, (phone.now, phone.now)]):
        answer = phone.first_sound(max(end, phone.falls_quiet(start, _QUIET_FOR)))
        answered = answer is not None and answer < following
        replies.append(answer - end if answer and answered else math.inf)
        gaps += _gaps(phone, end + replies[-1], following)
    return Outcome(replies, gaps, phone.now)


def _gaps(phone: Phone, start: float, end: float) -> int:
    """Packets that came late in mid-word, and answers that paused for want of sound."""
    loud = [at for at in phone.loud if start < at < end]
    pauses = sum(LONGEST_PAUSE < b - a < _TIMEOUT_PROMPT_AFTER for a, b in pairwise(loud))
    ends = set(loud)
    return pauses + sum(at in ends for at, lasting in phone.stalls if lasting > LONGEST_STALL)


@cache
def _voice(name: str) -> Voice:
    return load_voice("piper", name, steady=True)


@cache
def _sound(voice: str, text: str) -> Samples:
    return resample(through_phone(_voice(voice).say(text)), RATE, PHONE_RATE)
