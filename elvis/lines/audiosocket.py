"""Asterisk's AudioSocket: over TCP, frames of a type byte, a big-endian length and a payload."""

import asyncio
import contextlib
import struct
from collections.abc import AsyncIterator
from enum import IntEnum
from functools import partial
from typing import cast

import numpy as np

from elvis.audio.samples import RATE, Samples, from_pcm, resample, to_pcm
from elvis.audio.telephone import PHONE_RATE
from elvis.lines.address import Address
from elvis.lines.exchange import Exchange
from elvis.lines.line import PACKET_SECONDS, Channel, Line, check_drained
from elvis.lines.tones import busy_signal

HEADER = struct.Struct(">BH")

_BUSY_SECONDS = 2.0


class Type(IntEnum):
    HANG_UP = 0x00
    UUID = 0x01
    KEY = 0x03
    AUDIO_8K = 0x10
    AUDIO_16K = 0x12
    ERROR = 0xFF


_RATES = {Type.AUDIO_8K: PHONE_RATE, Type.AUDIO_16K: RATE}
_TYPES = {rate: kind for kind, rate in _RATES.items()}
_BUSY = resample(busy_signal(_BUSY_SECONDS), RATE, PHONE_RATE)


def pack(kind: Type, payload: bytes = b"") -> bytes:
    return HEADER.pack(kind, len(payload)) + payload


@contextlib.asynccontextmanager
async def listening(exchange: Exchange, address: Address) -> AsyncIterator[Address]:
    server = await asyncio.start_server(partial(_answer, exchange), *address)
    with contextlib.closing(server):
        yield address._replace(port=server.sockets[0].getsockname()[1])


async def _answer(
    exchange: Exchange, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> None:
    transport = cast(asyncio.Transport, writer.transport)
    line = AudioSocket(reader, transport)
    exchange.lobby.enter(transport)
    with contextlib.suppress(OSError, EOFError, ValueError):
        await line.open()
        if exchange.admits(line.name):
            exchange.lobby.leave(transport)
            await exchange.carry(line)
            exchange.lobby.enter(transport)  # which ends it if the peer reads no more
        else:
            for packet in np.split(_BUSY, round(_BUSY_SECONDS / PACKET_SECONDS)):
                await line.send(packet)
                await asyncio.sleep(PACKET_SECONDS)
    if not transport.is_closing():
        writer.write(pack(Type.HANG_UP))
    writer.close()
    with contextlib.suppress(OSError):
        await writer.wait_closed()
    exchange.lobby.leave(transport)


class AudioSocket(Line):
    """Answers at the rate at which the caller's sound comes."""

    name = "audiosocket"

    def __init__(self, reader: asyncio.StreamReader, transport: asyncio.Transport) -> None:
        self._reader = reader
        self._transport = transport

    async def open(self) -> None:
        """Asterisk starts with the call's UUID. Until a valid frame comes, this is no call."""
        self._frame = await self._read()

    async def listen(self, channel: Channel) -> None:
        while True:
            kind, payload = self._frame
            if kind is Type.KEY:
                channel.press(payload.decode())
            elif kind in _RATES:
                self.rate = _RATES[kind]
                channel.receive(from_pcm(np.frombuffer(payload, "<i2")), self.rate)
            await channel.throttle()
            self._frame = await self._read()

    async def send(self, samples: Samples) -> None:
        check_drained(self._transport)
        self._transport.write(pack(_TYPES[self.rate], to_pcm(samples).tobytes()))

    async def _read(self) -> tuple[Type, bytes]:
        kind, size = HEADER.unpack(await self._reader.readexactly(HEADER.size))
        if Type(kind) in (Type.HANG_UP, Type.ERROR):
            raise EOFError
        if kind == Type.UUID and size != 16:
            raise ValueError("not a UUID")
        return Type(kind), await self._reader.readexactly(size)
