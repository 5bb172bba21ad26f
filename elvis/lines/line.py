"""What a network line must do, its channel to the call, and the pacing of both in real time."""

import asyncio
import selectors
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from elvis.audio.dtmf import KEYS
from elvis.audio.pcm import FRAME, RATE, Samples, length, silence
from elvis.audio.telephone import PHONE_RATE, Narrowband
from elvis.call.call import Call, Floor
from elvis.call.engines import LoadMonitor
from elvis.dialogue.prompt import Prompt
from elvis.log.records import Turn

PACKET_SECONDS = 0.02
MAX_FRAME_BYTES = 65_536
MAX_FRAMES_PER_SECOND = 250
MAX_AHEAD_SECONDS = 10.0
MAX_HOLD_SECONDS = 600
MAX_UNSENT_BYTES = 64_000
"""Beyond the system's own buffer. A peer that leaves more than this unread has gone."""

_FRAMES_PER_PACKET = length(PACKET_SECONDS) // FRAME
_PACKETS_IN_CROWD = 2
_READING_SECONDS = 0.001
_CATCH_UP_IN_SPEECH, _CATCH_UP_IN_SILENCE = 0.2, 0.01
"""After a stall, late speech is sent at once, since a phone's buffer may yet hide the gap. Late
silence is left out: it would only queue up at the caller's ear and delay all that follows."""
_CLOCK_TOLERANCE = 1.05
_TAKES_TURNS_SECONDS = 0.2


class Channel:
    """The way from a line to its call, for the caller's sound and keys. It limits their rate."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.heard_at = time.monotonic()
        self.held_since: float | None = None
        self.ending: str | None = None
        self._narrowband = Narrowband()
        self._paid_until = 0.0

    def receive(self, samples: Samples, rate: int) -> None:
        if self.held_since is None:
            self.call.receive(self._narrowband.widen(samples) if rate == PHONE_RATE else samples)
        self._paid_until += max(
            len(samples) / rate / _CLOCK_TOLERANCE - 1 / MAX_FRAMES_PER_SECOND, 0
        )

    def press(self, key: str) -> None:
        if len(key) != 1 or key not in KEYS:
            raise ValueError("no such key")
        self.call.press(key)

    def hold(self, held: bool) -> None:
        """On hold the call stands still, so that the caller misses nothing."""
        self.heard_at = time.monotonic()
        self.held_since = (self.held_since or self.heard_at) if held else None

    def hang_up(self, ending: str = "hang-up") -> None:
        """Only the first ending counts."""
        self.ending = self.ending or ending

    def count_frame(self) -> None:
        self.heard_at = time.monotonic()
        self._paid_until = max(self._paid_until, self.heard_at) + 1 / MAX_FRAMES_PER_SECOND

    @property
    def too_early(self) -> float:
        """Seconds by which the peer has outrun what real time allows."""
        return self._paid_until - time.monotonic() - MAX_AHEAD_SECONDS

    async def throttle(self) -> None:
        """After each frame of a stream: a peer that floods is made to wait, and others go first."""
        self.count_frame()
        if (early := self.too_early) > _TAKES_TURNS_SECONDS - MAX_AHEAD_SECONDS:
            await asyncio.sleep(early)

    def for_line(self, samples: Samples, rate: int) -> Samples:
        return samples if rate == RATE else self._narrowband.narrow(samples)


class Line(ABC):
    """One caller's connection. A malformed frame is a ValueError, and a lost peer an OSError."""

    name: str
    rate = PHONE_RATE

    @abstractmethod
    async def listen(self, channel: Channel) -> None:
        """Passes on what the caller sends, until they hang up."""

    @abstractmethod
    async def send(self, samples: Samples) -> None:
        """One packet, now. It must not wait for the peer."""

    async def send_several(self, packets: Samples) -> None:
        """A row for each packet. A line may do this at less cost than one by one."""
        for packet in packets:
            await self.send(packet)

    async def hush(self) -> None:  # noqa: B027
        """The caller has begun to talk: drop any sound that waits at the far end."""

    def show(self, number: int, said: Turn | Prompt) -> None:  # noqa: B027
        """This turn replaces the one of its number, and any after it."""


def check_drained(transport: asyncio.WriteTransport | None) -> None:
    if not transport or transport.is_closing():
        raise ConnectionError("closed")
    if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
        transport.abort()
        raise ConnectionError("not reading")


@dataclass(frozen=True)
class Limits:
    """How many calls a server takes at once, and for how long each may last or stay mute."""

    calls: int
    call_seconds: float
    idle_seconds: float


async def pace(
    line: Line,
    channel: Channel,
    limits: Limits,
    load_monitor: LoadMonitor,
    on_stall: Callable[[float], None],
) -> None:
    """Runs the channel's call in real time, until it is over or the caller has gone.

    It sends one packet at a time, so that little sound is in flight at a barge-in. A crowded
    server sends two, which halves its wake-ups and system calls.
    """
    call, hushes = channel.call, 0
    began = time.monotonic()
    beat = int(began / PACKET_SECONDS)  # all calls keep one beat, which spares most wake-ups
    while call.floor is not Floor.OVER and not channel.ending:
        is_crowded = load_monitor.is_crowded()
        packets = _PACKETS_IN_CROWD - beat % _PACKETS_IN_CROWD if is_crowded else 1
        if channel.held_since is None:
            samples = np.concatenate([call.step() for _ in range(packets * _FRAMES_PER_PACKET)])
        else:
            samples = silence(packets * PACKET_SECONDS)
        try:
            if call.hushes > hushes:
                hushes = call.hushes
                await line.hush()
            await line.send_several(channel.for_line(samples, line.rate).reshape(packets, -1))
        except OSError:
            channel.hang_up()
        now = time.monotonic()
        _enforce(limits, channel, began, now)
        beat += packets
        late = now - beat * PACKET_SECONDS
        if late > _CATCH_UP_IN_SPEECH or (late > _CATCH_UP_IN_SILENCE and not samples.any()):
            skipped = max(round(late / PACKET_SECONDS), 1)
            on_stall(skipped * PACKET_SECONDS)
            beat += skipped
        await asyncio.sleep(beat * PACKET_SECONDS - now)


def event_loop(load_monitor: LoadMonitor) -> asyncio.AbstractEventLoop:
    """Under load it reads sockets once a beat, or each packet would interrupt a worker."""

    class Selector(selectors.DefaultSelector):
        def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
            if not load_monitor or timeout is None or timeout <= 2 * _READING_SECONDS:
                return super().select(timeout)
            if not (waiting := super().select(0)):
                time.sleep(min(timeout, _PACKETS_IN_CROWD * PACKET_SECONDS) - _READING_SECONDS)
            return waiting or super().select(0)

    return asyncio.SelectorEventLoop(Selector())


def _enforce(limits: Limits, channel: Channel, began: float, now: float) -> None:
    held = now - channel.held_since if channel.held_since else 0
    if now - began > limits.call_seconds or held > MAX_HOLD_SECONDS:
        channel.hang_up("time limit")
    elif not held and now - channel.heard_at > limits.idle_seconds:
        channel.hang_up("line lost")
