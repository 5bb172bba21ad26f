"""One call's RTP: G.711 both ways, and DTMF keys as RFC 4733 events, as tones or in an INFO."""

import asyncio
import contextlib
import re
import secrets
import socket
import struct
import time
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from typing import Any

import numpy as np
from aiortp import RtpPacket

from elvis.audio.dtmf import DtmfDetector
from elvis.audio.pcm import Samples
from elvis.audio.telephone import PHONE_RATE
from elvis.lines.address import Address
from elvis.lines.line import Channel
from elvis.lines.sip.jitter_buffer import JitterBuffer
from elvis.lines.sip.sdp import LAWS, MediaAgreement

EVENT_KEYS = "0123456789*#ABCD"

MAX_PACKET_BYTES = 1500

_FADE = 0.6
"""A lost packet is replaced by the one before, this much quieter."""
_MAX_REPLACED = 5
"""In a row. By then the call has taken the gap as silence."""
_RTCP_TYPES = range(192, 224)
_NOTHING = np.zeros(0, np.float32)
_EVENT = struct.Struct(">BBH")
_ENDED = 0x80
_LONGEST = 0xFFFF
_INFO = re.compile(
    r"^[ \t]*+(?:(?:Signal|d)\s*=\s*)?(1[0-5]|[0-9*#A-D])(?!\w|\s*=)", re.I | re.M | re.A
)


class DtmfEvents:
    """Turns RFC 4733 events into keys. The many packets of one press share a timestamp."""

    def __init__(self) -> None:
        self._recent: deque[tuple[int, int]] = deque(maxlen=8)

    @property
    def in_use(self) -> bool:
        return bool(self._recent)

    def __call__(self, start: int, payload: bytes) -> Iterator[str]:
        """The keys that are new. One packet may hold several, each starting as the last ends."""
        whole = len(payload) - len(payload) % _EVENT.size
        for code, flags, duration in _EVENT.iter_unpack(payload[:whole]):
            last = self._recent[-1] if self._recent else None
            # The end of one press is sent three times, even after the next press has begun.
            known = (start, code) in (self._recent if flags & _ENDED else [last])
            if not known:
                self._recent.append((start, code))
                goes_on = last == ((start - _LONGEST) % 2**32, code)
                if code < len(EVENT_KEYS) and not goes_on:
                    yield EVENT_KEYS[code]
            start = (start + duration) % 2**32


def key_in_info(body: str) -> str | None:
    """Phones write the key alone, or as the value of `Signal` or of `d`."""
    if not (signal := _INFO.search(body)):
        return None
    return EVENT_KEYS[int(signal[1])] if signal[1].isdigit() else signal[1].upper()


def bind_rtp(
    family: socket.AddressFamily, host: str, ports: Sequence[int]
) -> list[socket.socket] | None:
    """For RTP and RTCP. Starts at a random port, so that stray packets seldom reach a new call."""
    start = secrets.randbelow(len(ports))
    for port in (*ports[start:], *ports[:start]):
        with contextlib.suppress(OSError), contextlib.ExitStack() as opened:
            pair = [opened.enter_context(socket.socket(family, socket.SOCK_DGRAM)) for _ in (0, 1)]
            for step, each in enumerate(pair):
                each.setblocking(False)
                each.bind((host, port + step))
            opened.pop_all()
            return pair
    return None


class RtpStream(asyncio.DatagramProtocol):
    """One call's RTP socket. It sends ELVIS's packets, and passes the caller's to the channel."""

    def __init__(
        self, rtp: socket.socket, signalling_hosts: Collection[str], channel: Channel
    ) -> None:
        self.events = DtmfEvents()
        self._socket = rtp
        self._signalling_hosts = signalling_hosts
        self._channel = channel
        self._agreement: MediaAgreement | None = None
        self._confirmed = False
        self._source: Address | None = None
        self._stream: int | None = None
        self._jitter_buffer = JitterBuffer[RtpPacket]()
        self._tones = DtmfDetector()
        self._last_sound, self._replaced = _NOTHING, 0
        number, clock, stream = map(secrets.randbits, (15, 31, 32))
        self._outgoing = RtpPacket(marker=1, sequence_number=number, timestamp=clock, ssrc=stream)
        self._sent_until = time.monotonic()
        channel.hold(True)

    def agree(self, agreement: MediaAgreement) -> None:
        if not self._agreement or self._agreement.held or agreement.peer != self._agreement.peer:
            self._source = None  # after a hold, NAT may have given the caller another port
        self._agreement = agreement
        self._outgoing.marker |= agreement.held
        self._channel.hold(agreement.held or not self._confirmed)

    def confirm(self) -> None:
        """Nothing is sent until an ACK has proved that the caller is where the INVITE came from."""
        self._confirmed = True
        self._channel.hold(not self._agreement or self._agreement.held)

    def send(self, samples: Samples) -> None:
        agreement, packet = self._agreement, self._outgoing
        if not agreement or not self._confirmed or agreement.held:
            return
        self._deliver(agreement)
        if agreement.direction == "recvonly":
            self._channel.count_frame()
        # Timestamps follow the clock, so a hold, or silence that was left out, moves them on.
        seconds = len(samples) / PHONE_RATE
        missed = int((time.monotonic() - self._sent_until) / seconds)
        if missed > 1 and (packet.marker or not samples.any()):
            self._move_on(missed * len(samples))
            packet.marker = 1
        packet.payload_type, packet.payload = agreement.codec, LAWS[agreement.codec].encode(samples)
        # Behind NAT, a caller's packets come from another host than the one that it names.
        moved = self._source if self._source and self._source.host != agreement.peer.host else None
        with contextlib.suppress(OSError):
            self._socket.sendto(packet.serialize(), moved or agreement.peer)
        packet.marker, packet.sequence_number = 0, (packet.sequence_number + 1) % 2**16
        self._move_on(len(samples))

    def datagram_received(self, data: bytes, addr: tuple[Any, ...]) -> None:
        agreement, source = self._agreement, Address(*addr[:2])
        if not agreement or not 8 <= len(data) <= MAX_PACKET_BYTES or self._channel.too_early > 0:
            return
        from_callers_host = source.host in (agreement.peer.host, *self._signalling_hosts)
        # The address in the SDP is always heard. Else only the first to send sound from that host.
        is_known = source in (agreement.peer, self._source)
        if data[1] in _RTCP_TYPES:
            if from_callers_host:  # a muted phone may send nothing but these reports
                self._channel.count_frame()
        elif is_known or (from_callers_host and not self._source):
            with contextlib.suppress(ValueError):
                packet = RtpPacket.parse(data)
                if is_known or packet.payload_type in LAWS:
                    self._source = source
                    self._take(packet, agreement)

    def _move_on(self, samples: int) -> None:
        self._outgoing.timestamp = (self._outgoing.timestamp + samples) % 2**32
        self._sent_until += samples / PHONE_RATE

    def _take(self, packet: RtpPacket, agreement: MediaAgreement) -> None:
        if packet.ssrc != self._stream:
            self._stream, self._jitter_buffer = packet.ssrc, JitterBuffer()
        self._channel.count_frame()
        self._jitter_buffer.add(packet.sequence_number, packet, time.monotonic())
        self._deliver(agreement)

    def _deliver(self, agreement: MediaAgreement) -> None:
        for packet in self._jitter_buffer.take(time.monotonic()):
            self._replaced = 0 if packet else self._replaced + 1
            if not packet:
                if self._replaced <= _MAX_REPLACED:
                    self._hear(self._last_sound * _FADE, agreement)
            elif law := LAWS.get(packet.payload_type):
                self._hear(law.decode(packet.payload), agreement)
            else:
                self._last_sound = _NOTHING  # A loss after a key or comfort noise hides no speech.
                if packet.payload_type in agreement.events:
                    for key in self.events(packet.timestamp, packet.payload):
                        self._channel.press(key)

    def _hear(self, samples: Samples, agreement: MediaAgreement) -> None:
        self._last_sound = samples
        if not agreement.events:
            samples, keys = self._tones(samples)
            for key in keys:
                self._channel.press(key)
        if len(samples):
            self._channel.receive(samples, PHONE_RATE)
