"""A caller who keeps both sides of the call on one clock."""

import threading
import time
from abc import ABC, abstractmethod
from typing import Self

import numpy as np

from benchmarks.lines.wires import Wire
from elvis.audio.pcm import Samples, level
from elvis.audio.telephone import PHONE_RATE, Narrowband
from elvis.call.call import Call

QUIET_DB = -45.0
PACKET = PHONE_RATE // 50

_STEP = 0.01
_HISS = 10 ** (-65 / 20)


class Handset(ABC):
    """Sends packets of 20 ms, and notes when it hears sound."""

    def __init__(self) -> None:
        self.loud: list[float] = []
        """When each 10 ms above `QUIET_DB` ends at the caller's ear."""
        self.now = 0.0
        self._rng = np.random.default_rng(0)

    @property
    def dips(self) -> int:
        """How often the system has stopped its prompt. Sound alone does not show the briefest."""
        return 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._hang_up()

    def say(self, sound: Samples) -> None:
        """Takes sound at 8 kHz, and as long as it lasts."""
        packets = np.pad(sound, (0, -len(sound) % PACKET)).reshape(-1, PACKET)
        for packet in packets + self._rng.standard_normal(packets.shape, np.float32) * _HISS:
            self.now += PACKET / PHONE_RATE
            self._send(packet)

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

    def _hear(self, samples: Samples, at: float) -> float:
        """Returns when the samples end."""
        for start in range(0, len(samples), PACKET // 2):
            part = samples[start : start + PACKET // 2]
            at += len(part) / PHONE_RATE
            if level(part) > QUIET_DB:
                self.loud.append(at)
        return at

    @abstractmethod
    def _send(self, packet: Samples) -> None: ...

    @abstractmethod
    def _hang_up(self) -> None: ...


class Phone(Handset):
    """Sends a packet once its 20 ms have passed, and plays what arrives in order, unbuffered."""

    def __init__(self, wire: Wire) -> None:
        super().__init__()
        self.stalls: list[tuple[float, float]] = []
        """When the ear ran dry, and for how long."""
        self.wire = wire
        self._began = time.monotonic()
        threading.Thread(target=self._listen, daemon=True).start()

    def _send(self, packet: Samples) -> None:
        time.sleep(max(self._began + self.now - time.monotonic(), 0))
        self.wire.send(packet)

    def _hang_up(self) -> None:
        self.wire.close()

    def _listen(self) -> None:
        ear = 0.0
        while (samples := self.wire.receive()) is not None:
            if (now := time.monotonic() - self._began) > ear:
                self.stalls.append((ear, now - ear))
                ear = now
            ear = self._hear(samples, ear)


class ScriptedPhone(Handset):
    """Steps a call itself, so that times show the rules of turn-taking and no computing."""

    def __init__(self, call: Call) -> None:
        super().__init__()
        self.call = call
        self._rates = Narrowband()

    @property
    def dips(self) -> int:
        return self.call.hushes

    def _send(self, packet: Samples) -> None:
        played = self._rates.narrow(self.call.feed(self._rates.widen(packet)))
        self._hear(played, self.now - PACKET / PHONE_RATE)

    def _hang_up(self) -> None:
        self.call.hang_up().result()
