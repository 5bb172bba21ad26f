"""Asterisk's AudioSocket: over TCP, frames of a type byte, a big-endian length and a payload."""

import logging
import struct
from enum import IntEnum

import numpy as np

from elvis.audio.pcm import RATE, Samples, from_pcm, to_pcm
from elvis.audio.telephone import PHONE_RATE
from elvis.lines.line import Channel
from elvis.lines.tcp import TcpLine

HEADER = struct.Struct(">BH")

log = logging.getLogger(__name__)


class Type(IntEnum):
    """The type byte of an AudioSocket frame."""

    HANG_UP = 0x00
    UUID = 0x01
    KEY = 0x03
    AUDIO_8K = 0x10
    AUDIO_16K = 0x12
    ERROR = 0xFF


_RATES = {Type.AUDIO_8K: PHONE_RATE, Type.AUDIO_16K: RATE}
_TYPES = {rate: kind for kind, rate in _RATES.items()}
_OTHER_RATES = (0x11, *range(0x13, 0x19))


def pack(kind: Type, payload: bytes = b"") -> bytes:
    return HEADER.pack(kind, len(payload)) + payload


class AudioSocket(TcpLine):
    """One AudioSocket call. It answers at the rate at which the caller's sound comes."""

    name = "audiosocket"
    farewell = pack(Type.HANG_UP)
    _is_call = False

    async def open(self) -> None:
        """Asterisk starts with the call's UUID."""
        self._frame = await self._read()
        self._is_call = True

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
        await self.send_several(samples[None])

    async def send_several(self, packets: Samples) -> None:
        self.write(b"".join(pack(_TYPES[self.rate], pcm.tobytes()) for pcm in to_pcm(packets)))

    async def _read(self) -> tuple[Type, bytes]:
        kind, size = HEADER.unpack(await self.reader.readexactly(HEADER.size))
        if kind in _OTHER_RATES and self._is_call:
            log.warning("AudioSocket's sound must be at 8 or 16 kHz. Have Asterisk send slin.")
        if Type(kind) in (Type.HANG_UP, Type.ERROR):
            raise EOFError
        if kind == Type.UUID and size != 16:
            raise ValueError("not a UUID")
        return Type(kind), await self.reader.readexactly(size)
