"""An AudioSocket caller that keeps both sides of the call on one clock."""

import socket
import threading
import time
import uuid
from types import TracebackType
from typing import Self

import numpy as np

from elvis.audio.samples import Samples, from_pcm, level, to_pcm
from elvis.audio.telephone import PHONE_RATE
from elvis.lines.audiosocket import HEADER, Type, pack

QUIET_DB = -45.0
PACKET = PHONE_RATE // 50

_STEP = 0.01
_HISS = 10 ** (-65 / 20)


class Phone:
    """Sends a packet once its 20 ms have passed, and plays what arrives in order, unbuffered."""

    def __init__(self, port: int) -> None:
        self.loud: list[float] = []
        """When each 10 ms above `QUIET_DB` ends at the caller's ear."""
        self._socket = socket.create_connection(("127.0.0.1", port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.sendall(pack(Type.UUID, uuid.uuid4().bytes))
        self._began = time.monotonic()
        self._rng = np.random.default_rng(0)
        self.now = 0.0
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, *_: BaseException | TracebackType | None
    ) -> None:
        with self._socket:
            if not kind:
                self._socket.sendall(pack(Type.HANG_UP))
                self._socket.shutdown(socket.SHUT_WR)

    def say(self, sound: Samples) -> None:
        """Takes sound at 8 kHz, and as long as it lasts."""
        for packet in np.pad(sound, (0, -len(sound) % PACKET)).reshape(-1, PACKET):
            self.now += PACKET / PHONE_RATE
            time.sleep(max(self._began + self.now - time.monotonic(), 0))
            noisy = packet + self._rng.standard_normal(PACKET, np.float32) * _HISS
            self._socket.sendall(pack(Type.AUDIO_8K, to_pcm(noisy).tobytes()))

    def wait(self, seconds: float = PACKET / PHONE_RATE) -> None:
        self.say(np.zeros(round(seconds * PHONE_RATE), np.float32))

    def first_sound(self, after: float) -> float | None:
        return next((end - _STEP for end in self.loud if end > after + _STEP), None)

    def falls_quiet(self, after: float, lasting: float) -> float:
        """When the first quiet of this length begins."""
        for end in self.loud:
            if end - after > lasting:
                break
            after = max(after, end)
        return after

    def _listen(self) -> None:
        ear = 0.0
        with self._socket.makefile("rb") as stream:
            while len(header := stream.read(HEADER.size)) == HEADER.size:
                samples = from_pcm(np.frombuffer(stream.read(HEADER.unpack(header)[1]), "<i2"))
                ear = max(ear, time.monotonic() - self._began)
                for start in range(0, len(samples), PACKET // 2):
                    part = samples[start : start + PACKET // 2]
                    ear += len(part) / PHONE_RATE
                    if level(part) > QUIET_DB:
                        self.loud.append(ear)
