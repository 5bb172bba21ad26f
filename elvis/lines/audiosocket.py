"""Asterisk's AudioSocket: over TCP, frames of a type byte, a big-endian length and a payload."""

import asyncio
import contextlib
import logging
import struct
from collections.abc import Callable
from enum import IntEnum

import numpy as np

from elvis.audio.samples import RATE, from_pcm, to_pcm
from elvis.audio.telephone import Narrowband
from elvis.call.call import Call, Floor

MAX_CALLS = 64
MAX_CALL_SECONDS = 4 * 3600
MAX_UNSENT_BYTES = 64_000
"""Beyond the system's own buffer. A peer that reads no more than this has gone."""
MAX_FRAMES_PER_SECOND = 1000

HEADER = struct.Struct(">BH")
_FRAMES_PER_PACKET = 2
_MAX_AHEAD_SECONDS = 10.0
_MAX_BURST_SECONDS = 0.01
_KEYS = b"0123456789*#ABCD"

log = logging.getLogger(__name__)


class Type(IntEnum):
    HANG_UP = 0x00
    UUID = 0x01
    KEY = 0x03
    AUDIO_8K = 0x10
    AUDIO_16K = 0x12
    ERROR = 0xFF


def pack(kind: Type, payload: bytes = b"") -> bytes:
    return HEADER.pack(kind, len(payload)) + payload


class AudioSocketServer:
    """One call for each connection."""

    def __init__(self, new_call: Callable[[], Call], max_calls: int = MAX_CALLS) -> None:
        self._new_call = new_call
        self._max_calls = max_calls
        self._calls: dict[Call, asyncio.Task[None] | None] = {}

    async def listen(self, host: str, port: int) -> int:
        """Returns the port, which the system picks if it is given as 0."""
        self._server = await asyncio.start_server(self._answer, host, port)
        return int(self._server.sockets[0].getsockname()[1])

    async def close(self) -> None:
        """Takes no new calls, ends those in progress, and waits until their logs are whole."""
        self._server.close()
        self._max_calls = 0
        for call in self._calls:
            call.hang_up("shutdown")
        await asyncio.gather(*filter(None, self._calls.values()))

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._calls) >= self._max_calls:
            log.warning("Refused a call: %d are in progress.", len(self._calls))
            await _say_goodbye(writer)
            return
        call = self._new_call()
        self._calls[call] = asyncio.current_task()
        try:
            try:
                await _Connection(call, reader, writer).run()
            finally:
                await asyncio.gather(asyncio.wrap_future(call.hang_up()), _say_goodbye(writer))
        except Exception as error:  # one call's failure must not reach the others
            log.error("A call failed: %s", error)
        finally:
            del self._calls[call]


class _Connection:
    def __init__(
        self, call: Call, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        self._call = call
        self._reader = reader
        self._writer = writer
        self._narrowband = Narrowband()
        self._audio_type = Type.AUDIO_8K
        self._received_until = 0.0

    async def run(self) -> None:
        receiving = asyncio.create_task(self._receive())
        try:
            await self._send()
        finally:
            receiving.cancel()

    async def _send(self) -> None:
        """On ELVIS's own clock, one packet at a time, so that little is in flight at a barge-in."""
        clock = asyncio.get_running_loop().time
        began = clock()
        while self._call.floor is not Floor.OVER:
            samples = np.concatenate([self._call.step() for _ in range(_FRAMES_PER_PACKET)])
            if self._audio_type is Type.AUDIO_8K:
                samples = self._narrowband.narrow(samples)
            unsent = self._writer.transport.get_write_buffer_size()
            if self._writer.is_closing() or unsent > MAX_UNSENT_BYTES:
                return
            self._writer.write(pack(self._audio_type, to_pcm(samples).tobytes()))
            if self._call.seconds > MAX_CALL_SECONDS:
                self._call.hang_up("time limit")
            # After a stall, a burst would queue up at the caller's ear and delay all that follows.
            began = max(began, clock() - self._call.seconds - _MAX_BURST_SECONDS)
            await asyncio.sleep(began + self._call.seconds - clock())

    async def _receive(self) -> None:
        try:
            while True:
                kind, size = HEADER.unpack(await self._reader.readexactly(HEADER.size))
                if Type(kind) in (Type.HANG_UP, Type.ERROR):
                    break
                await self._throttle(self._take(Type(kind), await self._reader.readexactly(size)))
        except (asyncio.IncompleteReadError, OSError):
            pass
        except ValueError as error:
            log.warning("Ended a call that sent a malformed frame: %s.", error)
            self._call.hang_up("error")
        self._call.hang_up()

    def _take(self, kind: Type, payload: bytes) -> float:
        """Returns the seconds of sound in the frame."""
        if kind in (Type.AUDIO_8K, Type.AUDIO_16K) and len(payload) % 2 == 0:
            self._audio_type = kind
            samples = from_pcm(np.frombuffer(payload, "<i2"))
            if kind is Type.AUDIO_8K:
                samples = self._narrowband.widen(samples)
            self._call.receive(samples)
            return len(samples) / RATE
        if kind is Type.KEY and len(payload) == 1 and payload in _KEYS:
            self._call.press(payload.decode())
        elif kind is not Type.UUID or len(payload) != 16:
            raise ValueError(f"{kind.name} with {len(payload)} bytes")
        return 0.0

    async def _throttle(self, seconds: float) -> None:
        """A peer that sends much faster than real time is made to wait."""
        now = self._call.seconds
        cost = max(seconds, 1 / MAX_FRAMES_PER_SECOND)
        self._received_until = max(self._received_until, now) + cost
        await asyncio.sleep(self._received_until - now - _MAX_AHEAD_SECONDS)


async def _say_goodbye(writer: asyncio.StreamWriter) -> None:
    if not writer.is_closing():
        writer.write(pack(Type.HANG_UP))
    writer.close()
    with contextlib.suppress(OSError):
        await asyncio.wait_for(writer.wait_closed(), 1.0)
    writer.transport.abort()
