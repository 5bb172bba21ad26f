"""Moves a call on in real time, one packet at a time, so that little is in flight at a barge-in."""

import asyncio
import selectors
import time
from dataclasses import dataclass

import numpy as np

from elvis.audio.samples import FRAME, length, silence
from elvis.call.call import Floor
from elvis.call.engines import Crowd
from elvis.lines.line import PACKET_SECONDS, Channel, Line
from elvis.lines.metrics import Metrics

MAX_HOLD_SECONDS = 600

_FRAMES_PER_PACKET = length(PACKET_SECONDS) // FRAME
_READING_SECONDS = 0.001
_CATCH_UP_IN_SPEECH, _CATCH_UP_IN_SILENCE = 0.2, 0.01
"""After a stall, late speech is sent at once, since a phone's buffer may yet hide the gap. Late
silence is left out: it would only queue up at the caller's ear and delay all that follows."""


@dataclass(frozen=True)
class Limits:
    calls: int
    call_seconds: float
    idle_seconds: float


async def pace(line: Line, channel: Channel, limits: Limits, metrics: Metrics) -> None:
    """Returns when the channel's present call is over, or the channel has an ending."""
    call, hushes = channel.call, 0
    began = time.monotonic()
    due = began - began % PACKET_SECONDS  # all calls keep one beat, which spares most wake-ups
    while call.floor is not Floor.OVER and not channel.ending:
        if channel.held_since is None:
            samples = np.concatenate([call.step() for _ in range(_FRAMES_PER_PACKET)])
        else:
            samples = silence(PACKET_SECONDS)
        try:
            if call.hushes > hushes:
                hushes = call.hushes
                await line.hush()
            await line.send(channel.for_line(samples, line.rate))
        except OSError:
            channel.hang_up()
        now = time.monotonic()
        _enforce(limits, channel, began, now)
        due += PACKET_SECONDS
        if (late := now - due) > (_CATCH_UP_IN_SPEECH if samples.any() else _CATCH_UP_IN_SILENCE):
            skipped = max(round(late / PACKET_SECONDS), 1) * PACKET_SECONDS
            metrics.stalled.inc(skipped)
            due += skipped
        await asyncio.sleep(due - now)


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


def _enforce(limits: Limits, channel: Channel, began: float, now: float) -> None:
    held = now - channel.held_since if channel.held_since else 0
    if now - began > limits.call_seconds or held > MAX_HOLD_SECONDS:
        channel.hang_up("time limit")
    elif not held and now - channel.heard_at > limits.idle_seconds:
        channel.hang_up("line lost")
