"""Makes one call in which every request talks over the answer to the one before."""

from collections.abc import Sequence
from dataclasses import dataclass

from benchmarks.call.delay.phone import Handset, Phone
from benchmarks.call.delay.plan import Request
from benchmarks.lines.wires import AudioSocketWire
from elvis.audio.telephone import PHONE_RATE

_LISTENS_FOR, _GLANCE = 1.2, 0.1
"""To an answer before the next request; to a greeting, or an answer before a noise."""
_GIVES_UP_AFTER = 7.0
_QUIET_FOR = 0.35
_OLD_PROMPT_WITHIN = 0.9
"""Sound that returns this soon, with the caller still talking, is the old prompt after a gap."""


@dataclass(frozen=True)
class Exchange:
    request: Request
    start: float
    end: float
    talked_over: bool
    """The system was talking when the caller began."""
    quiet: float | None
    """Seconds from the caller's start to quiet, if the system was talking and then stopped."""
    reply: float | None = None
    """Seconds from the caller's end to the answer's first sound."""
    cut_off: bool = False
    dipped: bool = False
    """The system stopped for a noise, however briefly, where the handset can know that."""


def make_call(port: int, requests: Sequence[Request]) -> list[Exchange]:
    return converse(Phone(AudioSocketWire(port)), requests)


def converse(phone: Handset, requests: Sequence[Request]) -> list[Exchange]:
    with phone:
        _await_answer(phone, 0)
        exchanges: list[Exchange] = []
        answered = phone.now - _LISTENS_FOR
        for request in requests:
            exchanges.append(last := _exchange(phone, request, answered))
            answered = answered if last.reply is None else last.end + last.reply
        return exchanges


def _exchange(phone: Handset, request: Request, answered: float) -> Exchange:
    if request.intent:
        phone.wait(max(answered + _LISTENS_FOR - phone.now, 0))
    talking = _await_sound(phone)
    start, dips = phone.now, phone.dips
    end = start + len(request.sound) / PHONE_RATE
    phone.say(request.sound)
    if not request.intent:
        phone.wait(_QUIET_FOR)
        quiet_at = phone.falls_quiet(start, _QUIET_FOR)
        stopped = talking and quiet_at < end
        quiet = quiet_at - start if stopped else None
        return Exchange(request, start, end, talking, quiet, dipped=phone.dips > dips)
    quiet_at = _await_quiet(phone, start)
    if (again := phone.first_sound(quiet_at)) and again < min(end, start + _OLD_PROMPT_WITHIN):
        quiet_at = _await_quiet(phone, again)
    early = phone.first_sound(quiet_at)
    answer = _await_answer(phone, max(end, quiet_at))
    quiet = quiet_at - start if talking else None
    reply = None if answer is None else answer - end
    return Exchange(
        request, start, end, talking, quiet, reply, cut_off=early is not None and early < end
    )


def _await_quiet(phone: Handset, after: float) -> float:
    while (quiet_at := phone.falls_quiet(after, _QUIET_FOR)) > phone.now - _QUIET_FOR:
        phone.wait()
    return quiet_at


def _await_answer(phone: Handset, after: float) -> float | None:
    while (answer := phone.first_sound(after)) is None and phone.now < after + _GIVES_UP_AFTER:
        phone.wait()
    while answer is not None and phone.now < answer + _GLANCE:
        phone.wait()
    return answer


def _await_sound(phone: Handset) -> bool:
    """So that the caller starts over a word, and not in a gap that is quiet anyway."""
    deadline = phone.now + 0.6
    while phone.first_sound(phone.now - 0.02) is None:
        if phone.now > deadline:
            return False
        phone.wait()
    return True
