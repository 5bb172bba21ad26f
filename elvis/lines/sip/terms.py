"""What the two sides agree on in SDP: codec, keys, address and hold."""

import ipaddress
import time
from dataclasses import dataclass
from typing import Self

from aiosipua import SdpMessage, SdpNegotiationError, negotiate_sdp, parse_sdp, serialize_sdp

from elvis.lines.address import Address
from elvis.lines.g711 import A_LAW, MU_LAW

LAWS = {0: MU_LAW, 8: A_LAW}
"""By RTP payload type."""

_DIRECTIONS = ("sendrecv", "sendonly", "recvonly", "inactive")
_OWN_EVENTS = 101


@dataclass(frozen=True)
class Terms:
    codec: int
    events: int | None
    """The payload type of keys. Without one they come as tones."""
    peer: Address
    direction: str
    """As the caller sees it."""

    @classmethod
    def read(cls, sdp: SdpMessage) -> Self:
        """A ValueError if ELVIS cannot meet them."""
        audio, address = sdp.audio, sdp.rtp_address
        if not audio or not address or audio.proto != "RTP/AVP" or not 0 < audio.port < 2**16:
            raise ValueError("no plain RTP audio")
        codecs = [codec.payload_type for codec in audio.codecs if codec.payload_type in LAWS]
        host = ipaddress.ip_address(address[0])
        if not codecs or host.is_multicast:
            raise ValueError("no G.711 to one host")
        events = (
            codec.payload_type
            for codec in audio.codecs
            if (codec.encoding_name.lower(), codec.clock_rate) == ("telephone-event", 8000)
        )
        named = (name for part in (audio, sdp) for name in _DIRECTIONS if name in part.attributes)
        direction = "inactive" if host.is_unspecified else next(named, "sendrecv")
        return cls(codecs[0], next(events, None), Address(str(host), audio.port), direction)

    @property
    def held(self) -> bool:
        return self.direction in ("sendonly", "inactive")


class Descriptions:
    """ELVIS's side of one call's offers and answers."""

    def __init__(self, own: Address) -> None:
        self._own = own
        self._id = self._version = int(time.time())
        self._last = ""
        self._usual = (
            f"v=0\nc=IN IP4 0.0.0.0\nm=audio 9 RTP/AVP 0 8 {_OWN_EVENTS}\n"
            f"a=rtpmap:0 PCMU/8000\na=rtpmap:8 PCMA/8000\n"
            f"a=rtpmap:{_OWN_EVENTS} telephone-event/8000\n"
        )

    def answer(self, offer: SdpMessage, terms: Terms) -> str:
        assert offer.audio
        offer.audio.attributes = {terms.direction: []}
        return self._versioned(self._meet(offer, terms.codec, terms.events))

    def offer(self) -> str:
        """For an INVITE that makes none. Later ones must keep the streams of the last answer."""
        if self._last:
            sdp = parse_sdp(self._last)
            assert sdp.audio
            for direction in _DIRECTIONS:
                sdp.audio.attributes.pop(direction, None)
            return self._versioned(sdp)
        usual = parse_sdp(self._usual)
        sdp = self._meet(usual, 0, _OWN_EVENTS)
        sdp.media, usual.media[0].port = usual.media, self._own.port
        return self._versioned(sdp)

    def _meet(self, offer: SdpMessage, codec: int, events: int | None) -> SdpMessage:
        try:
            sdp, _ = negotiate_sdp(
                offer, *self._own, [codec], events or 0, session_id=str(self._id)
            )
        except SdpNegotiationError as error:
            raise ValueError(str(error)) from None
        return sdp

    def _versioned(self, sdp: SdpMessage) -> str:
        """RFC 3264: the version rises exactly when the description changes."""
        sdp.origin.session_version = str(self._version)
        if self._last and serialize_sdp(sdp) != self._last:
            self._version += 1
            sdp.origin.session_version = str(self._version)
        self._last = serialize_sdp(sdp)
        return self._last
