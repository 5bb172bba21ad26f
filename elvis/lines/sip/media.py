"""One call's RTP: G.711 both ways, and keys as RFC 4733 events or as tones."""

import asyncio
import contextlib
import secrets
import socket
import time
from collections.abc import Sequence
from typing import Any

import numpy as np
from aiortp import RtpPacket

from elvis.audio.samples import Samples
from elvis.audio.telephone import PHONE_RATE
from elvis.lines.address import Address
from elvis.lines.line import Channel
from elvis.lines.sip.order import Order
from elvis.lines.sip.terms import LAWS, Terms
from elvis.lines.tones import KeyTones

EVENT_KEYS = "0123456789*#ABCD"
MAX_PACKET_BYTES = 1500

_FADE = 0.6
"""A lost packet is replaced by the one before, this much quieter."""


def bind_rtp(family: socket.AddressFamily, host: str, ports: Sequence[int]) -> socket.socket | None:
    """Starts at a random port, so that one call's stray packets seldom reach the next."""
    start = secrets.randbelow(len(ports))
    rtp = socket.socket(family, socket.SOCK_DGRAM)
    rtp.setblocking(False)
    for step in range(len(ports)):
        with contextlib.suppress(OSError):
            rtp.bind((host, ports[(start + step) % len(ports)]))
            return rtp
    rtp.close()
    return None


class Media(asyncio.DatagramProtocol):
    def __init__(self, rtp: socket.socket, signalling_host: str) -> None:
        self.socket = rtp
        self.channel: Channel | None = None
        self._signalling_host = signalling_host
        self._terms: Terms | None = None
        self._confirmed = False
        self._source: Address | None = None
        self._stream: int | None = None
        self._order = Order[RtpPacket]()
        self._tones = KeyTones()
        self._last_sound = np.zeros(0, np.float32)
        self._last_event: int | None = None
        number, clock, stream = map(secrets.randbits, (15, 31, 32))
        self._outgoing = RtpPacket(marker=1, sequence_number=number, timestamp=clock, ssrc=stream)

    def agree(self, terms: Terms, *, confirmed: bool = False) -> None:
        """Nothing is sent until an ACK has proved that the caller is where the INVITE came from."""
        self._confirmed |= confirmed
        if not self._terms or terms.peer != self._terms.peer:
            self._source = None
        self._terms = terms
        if self.channel:
            self.channel.hold(terms.held or not self._confirmed)

    def send(self, samples: Samples) -> None:
        terms, packet = self._terms, self._outgoing
        if not terms or not self.channel or not self._confirmed:
            return
        self._deliver(terms, self.channel)
        if terms.direction == "recvonly":
            self.channel.count_frame()
        if not terms.held:
            packet.payload_type, packet.payload = terms.codec, LAWS[terms.codec].encode(samples)
            # Behind NAT, a caller's packets come from another host than the one that it names.
            moved = self._source if self._source and self._source.host != terms.peer.host else None
            with contextlib.suppress(OSError):
                self.socket.sendto(packet.serialize(), moved or terms.peer)
            packet.sequence_number = (packet.sequence_number + 1) % 2**16
        packet.marker = int(terms.held)
        packet.timestamp = (packet.timestamp + len(samples)) % 2**32

    def datagram_received(self, data: bytes, addr: tuple[Any, ...]) -> None:
        terms, channel, source = self._terms, self.channel, Address(*addr[:2])
        if not terms or not channel or not self._is_caller(source, terms):
            return
        if len(data) > MAX_PACKET_BYTES or channel.too_early > 0:
            return
        with contextlib.suppress(ValueError):
            packet = RtpPacket.parse(data)
            if packet.payload_type in LAWS or source == self._source or source == terms.peer:
                self._take(packet, source, terms, channel)

    def _is_caller(self, source: Address, terms: Terms) -> bool:
        """The address in the SDP always is. Else only the first to send, from the caller's host."""
        if source in (terms.peer, self._source):
            return True
        return not self._source and source.host in (terms.peer.host, self._signalling_host)

    def _take(self, packet: RtpPacket, source: Address, terms: Terms, channel: Channel) -> None:
        if packet.payload_type in range(64, 96):  # RTCP on the same port
            return
        if packet.ssrc != self._stream:
            self._order = Order()
        self._source, self._stream = source, packet.ssrc
        channel.count_frame()
        self._order.add(packet.sequence_number, packet, time.monotonic())
        self._deliver(terms, channel)

    def _deliver(self, terms: Terms, channel: Channel) -> None:
        for packet in self._order.take(time.monotonic()):
            if not packet:
                self._hear(self._last_sound * _FADE, terms, channel)
            elif packet.payload_type == terms.events:
                self._press(packet, channel)
            elif law := LAWS.get(packet.payload_type):
                self._hear(law.decode(packet.payload), terms, channel)

    def _hear(self, samples: Samples, terms: Terms, channel: Channel) -> None:
        self._last_sound = samples
        if terms.events is None:
            samples, keys = self._tones(samples)
            for key in keys:
                channel.press(key)
        channel.receive(samples, PHONE_RATE)

    def _press(self, packet: RtpPacket, channel: Channel) -> None:
        """All packets of one key share a timestamp."""
        if packet.timestamp != self._last_event and len(packet.payload) >= 4:
            self._last_event = packet.timestamp
            if packet.payload[0] < len(EVENT_KEYS):
                channel.press(EVENT_KEYS[packet.payload[0]])
